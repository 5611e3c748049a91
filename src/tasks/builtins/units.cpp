#include "tasks/builtins/declaring.h"
#include "world/command_chain.h"

#include <algorithm>

namespace sandtable::builtins {
namespace {

double sizeNow(const Viewpoint& view, Arguments it) {
    return static_cast<double>(peopleOf(view.scenario, view.world, idOf(it[0])).size());
}

Outcome readSubunits(const Viewpoint& view, Arguments it) {
    std::vector<ObjectId> subunits;
    std::ranges::copy_if(membersOf(view.world, idOf(it[0])), std::back_inserter(subunits),
                         [&](ObjectId id) { return view.scenario[id].kind == ObjectKind::Unit; });
    return listOf(view, subunits);
}

Outcome readVehicles(const Viewpoint& view, Arguments it) {
    std::vector<ObjectId> vehicles = everyoneIn(view.world, it[0]);
    std::erase_if(vehicles, [&](ObjectId id) {
        return view.scenario[id].kind != ObjectKind::Vehicle || !isPresent(view.world, id);
    });
    return listOf(view, vehicles);
}

} // namespace

std::vector<Builtin> ofUnits() {
    return {
        property(unit, "name", text, "Its name in the scene.", never,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(Text(view.scenario[idOf(it[0])].name));
                 }),
        property(unit, "echelon", text, "team, squad, platoon and so on.", never,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     const Echelon echelon = view.scenario[idOf(it[0])].echelon;
                     return Value(Text(echelonNames()[static_cast<std::size_t>(echelon)]));
                 }),
        property(unit, "position", position, "Where its commander is.", anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(positionOf(view.scenario, view.world, idOf(it[0])));
                 }),
        property(unit, "commander", entity, "Who commands it now, or None.", withCommand,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return valueOf(view, commanderOf(view.scenario, view.world, idOf(it[0])));
                 }),
        property(unit, "second", entity, "Who would take over from the commander, or None.",
                 withCommand,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return valueOf(view, secondOf(view.scenario, view.world, idOf(it[0])));
                 }),
        property(unit, "members", {TypeKind::Entity, true},
                 "Its living people at any depth, the commander first.", withCommand,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return listOf(view, peopleOf(view.scenario, view.world, idOf(it[0])));
                 }),
        property(unit, "size", number, "How many living people it has.", withCommand,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(sizeNow(view, it));
                 }),
        property(unit, "strength", number,
                 "Its size as a share of its size with no losses. Reserves count once they are "
                 "switched on, and the detached count where they are.",
                 withCommand,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(strengthOf(view.scenario, view.world, idOf(it[0])));
                 }),
        property(unit, "subunits", {TypeKind::Unit, true},
                 "The units directly under it, in order of name.", withCommand, readSubunits),
        property(unit, "vehicles", {TypeKind::Entity, true},
                 "Its vehicles in action at any depth, in order of name.", withCommand,
                 readVehicles),
        property(unit, "parent", unit, "The unit directly above it, or None.", withCommand,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return valueOf(view, view.world.body(idOf(it[0])).unit);
                 }),
    };
}

} // namespace sandtable::builtins
