#include "tasks/control/control_type.h"

namespace sandtable {

NodeType declareWaitUntil() {
    return controlType(
        NodeKind::Watch, Control::WaitUntil, "WaitUntil", "Wait until {test}",
        "Asks an expression on every tick, and succeeds as soon as it is true, which "
        "may be at once. It fails if the expression has no value.",
        {{.name = "test",
          .help = "The expression, such as `unit.strength < 0.6`.",
          .type = {TypeKind::Bool},
          .form = Parameter::Form::Expression}});
}

} // namespace sandtable
