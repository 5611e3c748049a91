#include "tasks/task_builder.h"

namespace sandtable {
namespace {

struct Condition {
    bool test = false;

    bool think(Actor& /*self*/) const { return test; }
};

} // namespace

NodeType declareCondition() {
    return condition<Condition>("Condition")
        .help("Succeeds if an expression is true, and fails if not.")
        .caption("{test}?")
        .arg(&Condition::test, "test", "The expression, such as `laps < 3`.")
        .written(Parameter::Form::Expression);
}

} // namespace sandtable
