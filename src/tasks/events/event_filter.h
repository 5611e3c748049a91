#pragma once

#include "tasks/task_builder.h"
#include "world/notices.h"

namespace sandtable {

/// The arguments and results of the nodes that ask about events.
struct EventFilter {
    Text event;
    Place about;

    Entity subject;
    Place place;
    Vec2 position{};

    /// The entity's newest such notice from one tick to another, both included; or null.
    [[nodiscard]] const Notice* newestIn(const World& world, ObjectId entity, Tick from,
                                         Tick to) const;

    /// Makes the notice the task's results.
    void take(const Scenario& scenario, const Notice& notice);
};

template <class Task>
TaskBuilder<Task> askingOfEvent(TaskBuilder<Task> task) {
    return task.template arg<Text>(&Task::event, "event", "The event's name.")
        .naming(Referent::Event)
        .template option<Place>(
            &Task::about, "about",
            "The object that it must be about. A unit stands for its members too.");
}

template <class Task>
TaskBuilder<Task> withEventResults(TaskBuilder<Task> task) {
    return task
        .template result<Entity>(&Task::subject, "subject",
                                 "The entity that it was about, or None.")
        .template result<Place>(&Task::place, "place",
                                "What it was about, be that a line or an area; else its position.")
        .template result<Vec2>(&Task::position, "position", "Where it happened.");
}

} // namespace sandtable
