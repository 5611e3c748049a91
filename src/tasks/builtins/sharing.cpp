#include "tasks/builtins/declaring.h"
#include "world/unit_variables.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable::builtins {
namespace {

Outcome readUnitVariable(const Viewpoint& view, Arguments it) {
    if (!it[0].isObject()) {
        return Fault{"a position has no variables"};
    }
    if (const Value* written = findUnitVariable(view.world, idOf(it[0]), it[1].text())) {
        return *written;
    }
    return it.size() > 2 ? it[2] : Value();
}

Outcome readSharedBy(const Viewpoint& view, Arguments it) {
    const std::string_view level = it.back().text().view();
    if (level != "unit" && std::ranges::count(echelonNames(), level) == 0) {
        return Fault{fmt::format("'{}' is neither 'unit' nor an echelon", level)};
    }
    return valueOf(view, it.size() == 1
                             ? sharedBy(view, level)
                             : sharingUnit(view.scenario, view.world, idOf(it[0]), level));
}

Builtin alwaysSomeone(Builtin builtin) {
    builtin.signature.neverNone = true;
    return builtin;
}

} // namespace

std::vector<Builtin> ofSharing() {
    const Changes withWrites{Signal::UnitVariableChanged};
    return {
        function("unit_variable", {{"holder", place}, {"variable", text}}, any,
                 "A unit's shared variable, or None if nobody has written it.", withWrites,
                 readUnitVariable),
        function("unit_variable", {{"holder", place}, {"variable", text}, {"default", any}}, any,
                 "The same, but `default` if nobody has written it.", withWrites, readUnitVariable),
        inBehaviors(alwaysSomeone(function(
            "shared_by", {{"level", text}}, place,
            "The unit that holds this behavior's variables of a level: 'unit', or an echelon. An "
            "entity in no unit holds them itself.",
            withCommand, readSharedBy))),
        alwaysSomeone(function("shared_by", {{"unit", unit}, {"level", text}}, place,
                               "The same for the behaviors of that unit.", withCommand,
                               readSharedBy)),
    };
}

} // namespace sandtable::builtins
