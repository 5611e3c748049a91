#include "tasks/control/control_type.h"

namespace sandtable {

std::vector<NodeType> declareFlow() {
    using Form = Parameter::Form;
    const Type text{TypeKind::Text};
    return {
        controlType(NodeKind::Subtree, Control::Subtree, "Subtree", "Run {file}",
                    "Runs another tree, with variables of its own, and answers as that does.",
                    {{.name = "file", .help = "The tree.", .type = text, .form = Form::File},
                     {.name = "inputs",
                      .help = "Values for its inputs, copied when it starts.",
                      .form = Form::Inputs,
                      .required = false},
                     {.name = "outputs",
                      .help = "The variables that take its outputs when it succeeds.",
                      .form = Form::Outputs,
                      .required = false}}),
        controlType(NodeKind::Goal, Control::Goal, "Goal", "Goal",
                    "Ends the whole behavior with success, even from inside a subtree or a loop."),
        controlType(NodeKind::Mock, Control::Scripted, "Scripted", "Answer {returns}",
                    "A stand-in for trying a tree's logic. On each tick it gives the next of its "
                    "answers, and starts over after the last.",
                    {{.name = "returns",
                      .help = "Letters: S for success, F for failure and R for running.",
                      .type = text,
                      .form = Form::Constant}}),
    };
}

} // namespace sandtable
