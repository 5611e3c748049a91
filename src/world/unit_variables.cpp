#include "world/unit_variables.h"

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

/// They are kept in order of unit and name.
auto placeOfUnitVariable(auto& variables, ObjectId unit, const Text& name) {
    return std::ranges::lower_bound(
        variables, std::pair(unit, name.view()), {},
        [](const UnitVariable& each) { return std::pair(each.unit, each.name.view()); });
}

} // namespace

ObjectId sharingUnit(const Scenario& scenario, const World& world, ObjectId unit,
                     std::string_view level) {
    const std::span<const std::string> echelons = echelonNames();
    const auto named = std::ranges::find(echelons, level);
    if (named == echelons.end()) {
        return unit;
    }
    const auto largest = static_cast<Echelon>(named - echelons.begin());
    while (scenario[unit].echelon < largest && world.body(unit).unit &&
           scenario[world.body(unit).unit].echelon <= largest) {
        unit = world.body(unit).unit;
    }
    return unit;
}

const Value* findUnitVariable(const World& world, ObjectId unit, const Text& name) {
    const std::vector<UnitVariable>& variables = world.command.unitVariables;
    const auto found = placeOfUnitVariable(variables, unit, name);
    const bool there = found != variables.end() && found->unit == unit && found->name == name;
    return there ? &found->value : nullptr;
}

bool writeUnitVariable(World& world, ObjectId unit, const Text& name, const Value& value,
                       ObjectId writer) {
    std::vector<UnitVariable>& variables = world.command.unitVariables;
    const auto place = placeOfUnitVariable(variables, unit, name);
    UnitVariable written{unit, name, value, world.tick, writer};
    bool changed = true;
    if (findUnitVariable(world, unit, name) == nullptr) {
        variables.insert(place, std::move(written));
    } else if (place->writtenAt == world.tick && place->writtenBy && writer &&
               place->writtenBy != writer) {
        return false;
    } else {
        changed = place->value != value;
        *place = std::move(written);
    }
    if (changed) {
        world.signalAll(Signal::UnitVariableChanged);
    }
    return changed;
}

} // namespace sandtable
