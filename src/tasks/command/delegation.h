#pragma once

#include "tasks/task_builder.h"

/// What the tasks that give, await and stop others' behaviors have in common.
namespace sandtable {

/// The arguments that say who gets which behavior.
struct Delegation {
    enum class UnitRule : std::uint8_t { Everyone, Commander };

    Group to;
    ProgramId file;
    Fields inputs;
    Fields each;
    int priority = 0;
    UnitRule inUnit = UnitRule::Everyone;

    /// Entities, and the units whose commanders are to run it. One that is named keeps its place
    /// even if it is out of action, so that the others still get their own items of `each`.
    [[nodiscard]] std::vector<ObjectId> recipients(const Viewpoint& view) const;

    /// Why it can be given to nobody, if it cannot.
    [[nodiscard]] std::optional<Fault> obstacle(const Viewpoint& view) const;

    /// Gives it to every recipient that is in action, and returns the first fault, if any.
    std::optional<Fault> give(Performer& self, bool awaited) const;
};

template <class Task>
TaskBuilder<Task> delegating(TaskBuilder<Task> builder) {
    using Form = Parameter::Form;
    static const std::vector<std::string> rules{"everyone", "commander"};
    return builder.template arg<Group>(&Task::to, "to", "Who is to run it.")
        .template arg<ProgramId>(&Task::file, "file", "The tree or HTN.")
        .written(Form::File)
        .template option<Fields>(&Task::inputs, "inputs",
                                 "Values for its inputs, the same for all.")
        .written(Form::Inputs)
        .template option<Fields>(&Task::each, "each",
                                 "Values that differ: for each input, a list with an item for "
                                 "every recipient, in order.")
        .written(Form::InputLists)
        .template option<int>(&Task::priority, "priority",
                              "Its orders suspend those of a lower priority.",
                              wholeNumbers(-maxPriority, maxPriority))
        .template choice<Delegation::UnitRule>(
            &Task::inUnit, "in_unit",
            "Who in a unit runs it: everyone, or whoever commands it at the time.", rules);
}

/// The entity itself, or a unit's commander.
ObjectId runnerFor(const Viewpoint& view, ObjectId recipient);
bool isInAction(const Viewpoint& view, ObjectId recipient);

/// How far a recipient has got with a behavior that someone is waiting for. It may be null.
Progress progressOf(const Performer& self, ObjectId recipient, const Behavior* behavior);

/// Failure if either has failed, and success once both have succeeded.
Progress both(Progress one, Progress other);

} // namespace sandtable
