#include "tasks/control/control_type.h"
#include "tasks/task_builder.h"

namespace sandtable {
namespace {

template <class... Rest>
NodeType composite(Control control, const char* type, const char* caption, const char* help,
                   const Rest&... parameters) {
    return controlType(NodeKind::Composite, control, type, caption, help, {parameters...});
}

NodeType branching(Control control, const char* type, const char* caption, const char* help) {
    NodeType declared = composite(control, type, caption, help);
    declared.leastChildren = 2;
    declared.mostChildren = 3;
    return declared;
}

Parameter threshold(const char* name, const char* help, Json initial) {
    return {.name = name,
            .help = help,
            .type = {TypeKind::Number},
            .form = Parameter::Form::Constant,
            .required = false,
            .initial = std::move(initial),
            .range = wholeNumbers(-maxChildren, maxChildren)};
}

} // namespace

std::vector<NodeType> declareComposites() {
    return {
        composite(
            Control::Sequence, "Sequence", "Sequence",
            "Runs its children in order. Fails as soon as one fails; succeeds when all have."),
        composite(Control::Selector, "Selector", "Selector",
                  "Tries its children in order. Succeeds as soon as one succeeds; fails when all "
                  "have failed."),
        composite(Control::ReactiveSequence, "ReactiveSequence", "Reactive sequence",
                  "A Sequence that starts from its first child on every tick, so that an earlier "
                  "condition can interrupt a later action."),
        composite(Control::ReactiveSelector, "ReactiveSelector", "Reactive selector",
                  "A Selector that starts from its first child on every tick, so that an earlier "
                  "branch can interrupt a later one."),
        composite(
            Control::SequenceWithMemory, "SequenceWithMemory", "Sequence with memory",
            "A Sequence that, after an interruption or a failure, resumes at the same child."),
        composite(
            Control::Parallel, "Parallel", "Parallel[ until {successes} succeed]",
            "Runs all its children at once, until enough have succeeded or too many have failed. "
            "It then halts the rest.",
            threshold("successes", "How many must succeed; all if left out, all but one if -2.",
                      {}),
            threshold("failures", "How many failures make it fail; all if -1.", 1)),
        branching(Control::IfThenElse, "IfThenElse", "If, then, else",
                  "Runs its second child if the first succeeds, and its third, if any, if the "
                  "first fails. It does not ask again while a branch runs."),
        branching(Control::WhileDoElse, "WhileDoElse", "While, do, else",
                  "Like IfThenElse, but asks its first child on every tick, and switches branches "
                  "when the answer changes. It ends when its branch does."),
        drawingAtRandom(composite(
            Control::WeightedRandom, "WeightedRandom", "Pick at random[ by {weights}]",
            "A Selector that draws its children at random. When one fails it draws among the "
            "rest, and it fails when none with any weight is left.",
            Parameter{.name = "weights",
                      .help = "A number from 0 to 1,000,000,000 for each child, read at each "
                              "draw; all alike if left out.",
                      .type = {TypeKind::Number, true},
                      .required = false})),
    };
}

std::vector<NodeType> declareLaterComposites() {
    NodeType tryCatch =
        composite(Control::TryCatch, "TryCatch", "Try, and clean up",
                  "Runs all its children but the last as a Sequence. If one fails, it runs the "
                  "last to clean up, and then fails.");
    tryCatch.leastChildren = 2;
    return {
        composite(Control::ParallelAll, "ParallelAll", "Parallel, to the end",
                  "Runs all its children at once, and halts none. When the last has ended, it "
                  "succeeds unless too many have failed.",
                  threshold("failures", "How many failures make it fail; all if -1.", 1)),
        std::move(tryCatch),
        composite(Control::AsyncSequence, "AsyncSequence", "Sequence, a step a tick",
                  "A Sequence that waits for the next tick after each child that took no time, so "
                  "that a reactive node above can interrupt it there."),
        composite(Control::AsyncSelector, "AsyncSelector", "Selector, a step a tick",
                  "A Selector that waits for the next tick after each child that took no time."),
    };
}

} // namespace sandtable
