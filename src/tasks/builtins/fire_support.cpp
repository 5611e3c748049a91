#include "tasks/builtins/declaring.h"
#include "world/combat/ieds.h"
#include "world/combat/missions.h"
#include "world/command_chain.h"

#include <algorithm>

namespace sandtable::builtins {
namespace {

Outcome readDetonated(const Viewpoint& view, Arguments it) {
    const ObjectId ied = idOf(it[0]);
    if (view.scenario[ied].kind != ObjectKind::Ied) {
        return Fault{view.scenario[ied].name + " is not an IED"};
    }
    return Value(hasDetonated(view.scenario, view.world, ied));
}

Outcome readRoundsInAir(const Viewpoint& view, Arguments /*none*/) {
    return Value(static_cast<double>(std::ranges::count_if(
        view.world.combat.munitions, [](const Munition& round) { return round.mission != 0; })));
}

Outcome readInSmoke(const Viewpoint& view, Arguments it) {
    const Vec2 spot = positionOf(view.scenario, view.world, it[0]);
    return Value(std::ranges::any_of(view.world.combat.smokes, [spot](const Smoke& smoke) {
        return glm::distance(spot, smoke.center) < smoke.radius;
    }));
}

} // namespace

std::vector<Builtin> ofFireSupport() {
    return {
        function("detonated", {{"ied", entity}}, boolean, "Whether an IED has been set off.",
                 {Signal::ObjectSwitched}, readDetonated),
        function("fire_mission_active", {{"firer", entity}}, boolean,
                 "True from a call until the firer's last round has landed, or the aircraft turns "
                 "for home.",
                 anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(hasMission(view.world, idOf(it[0])));
                 }),
        function("rounds_in_air", {}, number,
                 "How many rounds of indirect fire, of any side, have yet to land.", anyTick,
                 readRoundsInAir),
        function("in_smoke", {{"place", place}}, boolean, "Whether smoke covers a place.", anyTick,
                 readInSmoke),
        property(entity, "altitude", number, "How far it is above the ground.", anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(view.world.body(idOf(it[0])).elevation);
                 }),
    };
}

} // namespace sandtable::builtins
