#include "expr/convert.h"
#include "tasks/task_builder.h"
#include "world/unit_variables.h"

namespace sandtable {
namespace {

struct SetUnitVariable {
    Text variable;
    Value value;
    Unit unit;

    void act(Performer& self) const {
        const std::size_t dot = variable.view().find('.');
        const std::string_view level = variable.view().substr(0, dot);
        const Text name = variable.string().substr(dot + 1);
        const ObjectId holder = unit.id ? sharingUnit(self.scenario(), self.world(), unit, level)
                                        : sharedBy(self.host().view(), level);
        if (writeUnitVariable(self.world(), holder, name, value, self.id())) {
            self.log(EventKind::UnitVariableSet,
                     Json::Object{{"unit", self.scenario()[holder].name},
                                  {"variable", name.view()},
                                  {"value", toJson(value, self.host())}});
        }
    }
};

} // namespace

NodeType declareSetUnitVariable() {
    return instantAction<SetUnitVariable>("SetUnitVariable")
        .help("Gives a shared variable a new value, which everyone reads as `unit.NAME` from the "
              "next tick on. Of two who write it on one tick, the senior prevails.")
        .caption("Set unit.{variable} to {value}[ in {unit}]")
        .arg(&SetUnitVariable::variable, "variable", "The name of a variable declared as shared.")
        .written(Parameter::Form::UnitVariable)
        .arg(&SetUnitVariable::value, "value", "A value of the variable's type, or None.")
        .written(Parameter::Form::Assigned)
        .option(&SetUnitVariable::unit, "unit", "Another unit to write it for.");
}

} // namespace sandtable
