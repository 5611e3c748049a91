#pragma once

#include "world/world.h"

/// The weapons that an entity carries: their rounds, their rate, and reloading.
namespace sandtable {

/// With every weapon loaded.
Fighter initialFighter(const Scenario& scenario, const Object& object);

// Null if it carries no such weapon.
Arm* findArm(Fighter& fighter, WeaponId weapon);
const Arm* findArm(const Fighter& fighter, WeaponId weapon);
const Arm* findArm(const Scenario& scenario, const Fighter& fighter, std::string_view name);

inline int roundsIn(const Arm& arm) {
    return arm.loaded + arm.spare;
}

/// The rounds for all of its direct-fire weapons together.
int directRoundsOf(const Scenario& scenario, const Fighter& fighter);

/// Whether a round could leave it on this tick.
inline bool isReady(const World& world, const Arm& arm) {
    return arm.loaded > 0 && !arm.reloading && arm.readyAt <= world.tick;
}

/// Takes a round from an arm that has one. An empty magazine is then reloaded unasked.
void spendRound(const Scenario& scenario, World& world, ObjectId entity, Arm& arm);

/// Does nothing if it is full, is being reloaded, or has no spare rounds.
void beginReload(const Scenario& scenario, const World& world, Arm& arm);

/// Fills the magazine, if the time for that is up. No round is lost in a reload.
void finishReload(const Scenario& scenario, const World& world, Arm& arm);

/// The entity's next random number for a purpose in combat, in [0, 1).
double drawFor(const Scenario& scenario, World& world, ObjectId entity, std::string_view purpose);

} // namespace sandtable
