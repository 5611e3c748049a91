#include "world/combat/arms.h"

#include "world/notices.h"

#include <algorithm>

namespace sandtable {

Fighter initialFighter(const Scenario& scenario, const Object& object) {
    Fighter fighter{.rules = object.rules};
    fighter.arms.reserve(object.weapons.size());
    for (const WeaponId id : object.weapons) {
        const Weapon& weapon = scenario[id];
        const int loaded = std::min(weapon.magazine, weapon.rounds);
        fighter.arms.push_back({.weapon = id, .loaded = loaded, .spare = weapon.rounds - loaded});
    }
    return fighter;
}

Arm* findArm(Fighter& fighter, WeaponId weapon) {
    const auto found = std::ranges::find(fighter.arms, weapon, &Arm::weapon);
    return found != fighter.arms.end() ? &*found : nullptr;
}

const Arm* findArm(const Fighter& fighter, WeaponId weapon) {
    const auto found = std::ranges::find(fighter.arms, weapon, &Arm::weapon);
    return found != fighter.arms.end() ? &*found : nullptr;
}

const Arm* findArm(const Scenario& scenario, const Fighter& fighter, std::string_view name) {
    const auto found = std::ranges::find_if(
        fighter.arms, [&](const Arm& arm) { return scenario[arm.weapon].name == name; });
    return found != fighter.arms.end() ? &*found : nullptr;
}

int directRoundsOf(const Scenario& scenario, const Fighter& fighter) {
    int rounds = 0;
    for (const Arm& arm : fighter.arms) {
        rounds += scenario[arm.weapon].delivery == Delivery::Direct ? roundsIn(arm) : 0;
    }
    return rounds;
}

void spendRound(const Scenario& scenario, World& world, ObjectId entity, Arm& arm) {
    --arm.loaded;
    arm.readyAt = world.tick + std::max<Tick>(1, scenario.ticksIn(scenario[arm.weapon].interval));
    world.fighter(entity).firedAt = world.tick;
    world.agent(entity).nextSignals |= Signal::StatusChanged;
    if (roundsIn(arm) == 0) {
        notify(world, entity, Happening::OutOfAmmunition, {}, world.body(entity).position);
    } else if (arm.loaded == 0) {
        beginReload(scenario, world, arm);
    }
}

void beginReload(const Scenario& scenario, const World& world, Arm& arm) {
    const Weapon& weapon = scenario[arm.weapon];
    if (!arm.reloading && arm.spare > 0 && arm.loaded < weapon.magazine) {
        arm.reloading = true;
        arm.readyAt = std::max(arm.readyAt, world.tick + scenario.ticksIn(weapon.reloadTime));
    }
}

void finishReload(const Scenario& scenario, const World& world, Arm& arm) {
    if (arm.reloading && arm.readyAt <= world.tick) {
        const int added = std::min(arm.spare, scenario[arm.weapon].magazine - arm.loaded);
        arm.loaded += added;
        arm.spare -= added;
        arm.reloading = false;
    }
}

double drawFor(const Scenario& scenario, World& world, ObjectId entity, std::string_view purpose) {
    return RandomStream(world.seed, scenario[entity].name, purpose)
        .uniform(world.fighter(entity).draws++);
}

} // namespace sandtable
