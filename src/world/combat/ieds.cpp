#include "world/combat/ieds.h"

#include "terrain/footprint.h"
#include "world/combat/munitions.h"
#include "world/command_chain.h"
#include "world/sight_lines.h"

#include <algorithm>

namespace sandtable {
namespace {

/// How far through the tick an enemy first was in the trigger box, from 0 to 1.
std::optional<double> momentOfTrigger(const Battle& battle, ObjectId ied,
                                      std::span<const Vec2> setOutFrom) {
    const Body& charge = battle.world.body(ied);
    const Footprint box({charge.position, battle.scenario[ied].trigger, charge.heading});
    std::optional<double> first;
    for (std::size_t index = 0; index < setOutFrom.size(); ++index) {
        const ObjectId id(index);
        const ObjectKind kind = battle.scenario[id].kind;
        const Body& body = battle.world.body(id);
        if ((kind != ObjectKind::Person && kind != ObjectKind::Vehicle) ||
            !battle.scenario.areEnemies(ied, id) || !isPresent(battle.world, id) ||
            body.floor != charge.floor) {
            continue;
        }
        const auto inside = box.crossing(setOutFrom[index], body.position - setOutFrom[index], 0);
        if (inside && inside->enters <= first.value_or(1)) {
            first = inside->enters;
        }
    }
    return first;
}

/// Uses the IED up, and returns its charges.
std::vector<Munition> spendIed(const Scenario& scenario, World& world, ObjectId ied) {
    world.fighter(ied).firedAt = world.tick;
    world.body(ied).active = false;
    world.signalAll(Signal::ObjectSwitched);
    const Vec3 spot = footOf(scenario, world, ied);
    std::vector<Munition> charges;
    charges.reserve(scenario[ied].weapons.size());
    for (const WeaponId weapon : scenario[ied].weapons) {
        charges.push_back({.by = ied,
                           .weapon = weapon,
                           .from = spot,
                           .to = spot,
                           .launchedAt = world.tick,
                           .burstsAt = world.tick + scenario.ticksIn(scenario[weapon].delay),
                           .landsAt = world.tick});
    }
    return charges;
}

} // namespace

bool hasDetonated(const Scenario& scenario, const World& world, ObjectId ied) {
    return scenario[ied].kind == ObjectKind::Ied && world.fighter(ied).firedAt.has_value();
}

void detonate(const Scenario& scenario, World& world, ObjectId ied) {
    std::ranges::copy(spendIed(scenario, world, ied), std::back_inserter(world.combat.munitions));
}

void triggerIeds(Battle& battle, std::span<const Vec2> setOutFrom) {
    const Scenario& scenario = battle.scenario;
    World& world = battle.world;
    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        const ObjectId ied(index);
        const Object& object = scenario[ied];
        if (object.kind != ObjectKind::Ied || object.trigger == Vec2{} || !world.body(ied).active ||
            hasDetonated(scenario, world, ied)) {
            continue;
        }
        const std::optional<double> moment = momentOfTrigger(battle, ied, setOutFrom);
        if (!moment) {
            continue;
        }
        std::vector<Vec2> positions(setOutFrom.begin(), setOutFrom.end());
        for (std::size_t each = 0; each < positions.size(); ++each) {
            positions[each] += (world.bodies[each].position - positions[each]) * *moment;
        }
        for (const Munition& charge : spendIed(scenario, world, ied)) {
            if (charge.burstsAt > world.tick) {
                world.combat.munitions.push_back(charge);
            } else {
                burst(battle, {world.tick, ied, charge.weapon, charge.to}, positions);
            }
        }
    }
}

} // namespace sandtable
