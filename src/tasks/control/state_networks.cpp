#include "tasks/control/control_type.h"
#include "tasks/task_builder.h"

namespace sandtable {
namespace {

Parameter fixedText(const char* name, const char* help, std::vector<std::string> choices = {},
                    const char* insteadOf = "") {
    return {.name = name,
            .help = help,
            .type = {TypeKind::Text},
            .form = Parameter::Form::Constant,
            .required = false,
            .choices = std::move(choices),
            .insteadOf = insteadOf};
}

NodeType transition() {
    using Form = Parameter::Form;
    NodeType type = controlType(
        NodeKind::Decorator, Control::Transition, "Transition",
        "Go[ to {to}][ out with {ends}][ after {after}][ when {when}]",
        "Leaves its state, or any state if it is directly under States. Its child, if it has one, "
        "is a further test.",
        {fixedText("to", "The name of the state to enter.", {}, "ends"),
         fixedText("ends", "Ends the network so, instead.", {"success", "failure"}),
         fixedText("after", "How what the state runs must have ended; at any time if left out.",
                   {"success", "failure", "ending"}),
         {.name = "when",
          .help = "What must hold.",
          .type = {TypeKind::Bool},
          .form = Form::Expression,
          .required = false,
          .initial = true},
         {.name = "priority",
          .help = "A higher one is tried first.",
          .type = {TypeKind::Number},
          .form = Form::Constant,
          .required = false,
          .initial = 0,
          .range = wholeNumbers(-1000, 1000)},
         {.name = "interrupts",
          .help =
              "Whether the state that it leaves is taken up again afterwards, where it left off.",
          .type = {TypeKind::Bool},
          .form = Form::Constant,
          .required = false,
          .initial = false}});
    type.leastChildren = 0;
    return type;
}

} // namespace

std::vector<NodeType> declareStateNetworks() {
    NodeType state = controlType(
        NodeKind::Composite, Control::State, "State", "State",
        "One state of a network, known by its name. It runs one task, tree or network, and waits "
        "for one of its Transitions. With none, it ends the network as that ends.");
    state.leastChildren = 0;
    return {controlType(NodeKind::Composite, Control::States, "States", "Start",
                        "A state network. It begins in its first State, and follows Transitions "
                        "from one to another."),
            state, transition()};
}

} // namespace sandtable
