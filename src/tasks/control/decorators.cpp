#include "tasks/control/control_type.h"
#include "tasks/task_builder.h"

namespace sandtable {
namespace {

template <class... Rest>
NodeType decorator(Control control, const char* type, const char* caption, const char* help,
                   const Rest&... parameters) {
    return controlType(NodeKind::Decorator, control, type, caption, help, {parameters...});
}

Parameter loopLimit(const char* help) {
    return {.name = "times",
            .help = help,
            .type = {TypeKind::Number},
            .required = false,
            .range = wholeNumbers(0, 1e9)};
}

Parameter timeLimit(const char* help) {
    return {.name = "seconds",
            .help = help,
            .type = {TypeKind::Number},
            .range = seconds(0, longestWait)};
}

Parameter answerAmong(const char* name, const char* help, std::vector<std::string> answers) {
    return {.name = name,
            .help = help,
            .type = {TypeKind::Text},
            .form = Parameter::Form::Constant,
            .required = false,
            .initial = answers.front(),
            .choices = std::move(answers)};
}

} // namespace

std::vector<NodeType> declareDecorators() {
    return {
        decorator(
            Control::Forever, "Forever", "Forever",
            "A loop: restarts its child after success or failure. Only a Goal or a halt ends it."),
        decorator(Control::Repeat, "Repeat", "Repeat[ {times} times]",
                  "A loop: restarts its child after each success. Fails if the child fails.",
                  loopLimit("How many successes it wants; without end if left out.")),
        decorator(Control::Retry, "Retry", "Retry[ up to {times} times]",
                  "A loop: restarts its child after each failure. Succeeds if the child succeeds.",
                  loopLimit("How many attempts, the first included; without end if left out.")),
        decorator(
            Control::KeepRunningUntilFailure, "KeepRunningUntilFailure", "Until it fails",
            "A loop: restarts its child on the tick after each success, and fails when it fails."),
        decorator(Control::Inverter, "Inverter", "Not",
                  "Turns its child's success into failure, and failure into success."),
        decorator(Control::ForceSuccess, "ForceSuccess", "Always succeed",
                  "Succeeds when its child ends, however it ends."),
        decorator(Control::ForceFailure, "ForceFailure", "Always fail",
                  "Fails when its child ends, however it ends."),
        decorator(Control::Timeout, "Timeout", "Give up after {seconds}",
                  "Halts its child and fails if the child takes too long.",
                  timeLimit("How long the child may run.")),
        decorator(Control::Cooldown, "Cooldown", "Cool down for {seconds}",
                  "For a while after its child succeeds or fails, fails without running it. A halt "
                  "starts no cooldown.",
                  timeLimit("How long it refuses.")),
        decorator(Control::Hold, "Hold", "Stay true for {seconds}",
                  "Answers as its child does, but turns failure into success for a while after the "
                  "child last succeeded. It keeps a guard true through a gap.",
                  timeLimit("How long a success lasts.")),
        decorator(
            Control::ForEach, "ForEach", "For each {variable} in {items}",
            "A loop: runs its child for each item of a list, in order. Fails if the child fails.",
            Parameter{.name = "variable",
                      .help = "The variable that takes each item.",
                      .type = {TypeKind::Text},
                      .form = Parameter::Form::Variable},
            Parameter{.name = "items",
                      .help = "The list, read once at the start.",
                      .type = {TypeKind::Any, true},
                      .form = Parameter::Form::Assigned}),
    };
}

std::vector<NodeType> declareLaterDecorators() {
    return {
        decorator(Control::Precondition, "Precondition", "Only if {test}[, or else {otherwise}]",
                  "Runs its child if a test holds, and answers as that does. It fails if the test "
                  "has no value.",
                  Parameter{.name = "test",
                            .help = "What must hold.",
                            .type = {TypeKind::Bool},
                            .form = Parameter::Form::Expression},
                  answerAmong("otherwise", "Its answer if the test does not hold.",
                              {"failure", "success"}),
                  Parameter{.name = "every_tick",
                            .help = "Whether it asks again while its child runs, and halts that.",
                            .type = {TypeKind::Bool},
                            .form = Parameter::Form::Constant,
                            .required = false,
                            .initial = false}),
        decorator(Control::Delay, "Delay", "After {seconds}",
                  "Waits, and then runs its child and answers as that does.",
                  timeLimit("How long it waits.")),
        decorator(Control::RunOnce, "RunOnce", "Only once[, then {afterward}]",
                  "Runs its child until that has succeeded or failed, and never again in this "
                  "behavior. A halt does not count.",
                  answerAmong("afterward", "Its answer from then on; `same` is the child's.",
                              {"same", "success", "failure"})),
    };
}

} // namespace sandtable
