#pragma once

#include "tasks/movement/travel.h"
#include "world/march.h"

namespace sandtable {

/// The part that the two tasks in formation share. One leader runs it for everybody.
struct FormationOrder {
    Group who;
    Formation formation = Formation::Wedge;
    Meters spacing = 5;
    Pace pace = Pace::Walk;

    /// Those of `who` that are on foot: the leader first, if among them.
    [[nodiscard]] std::vector<ObjectId> marchers(const Performer& self) const;

    Progress begin(Performer& self, Destination destination) const;

    /// Takes back those whom other orders have let go. Done when all in the ranks have formed up.
    static Progress supervise(Performer& self);
};

/// Declares the members of FormationOrder.
template <class Task>
TaskBuilder<Task>& inFormation(TaskBuilder<Task>& task) {
    return task.holds(Channel::Legs)
        .template option<Group>(&Task::who, "who",
                                "The people or units to move; the leader's own unit if left out. "
                                "The leader takes the head, or else the first of them.")
        .template choice<Formation>(&Task::formation, "formation", "Its shape.", formationNames())
        .template option<Meters>(&Task::spacing, "spacing", "From one person to the next.",
                                 meters(leastSpacing, mostSpacing))
        .template choice<Pace>(&Task::pace, "pace", "That of the slowest member.", paceNames());
}

} // namespace sandtable
