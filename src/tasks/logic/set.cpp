#include "tasks/task_builder.h"

namespace sandtable {
namespace {

struct Set {
    Text variable;
    Value value;

    bool think(Actor& self) const {
        self.setResult("variable", value);
        return true;
    }
};

} // namespace

NodeType declareSet() {
    return instantAction<Set>("Set")
        .help("Gives a variable a new value.")
        .caption("Set {variable} to {value}")
        .arg(&Set::variable, "variable", "The variable's name.")
        .written(Parameter::Form::Variable)
        .arg(&Set::value, "value", "A value of the variable's type, or None.")
        .written(Parameter::Form::Assigned);
}

} // namespace sandtable
