#pragma once

#include "world/event.h"
#include "world/world.h"

namespace sandtable {

/// Damage that has been dealt on this tick, and not yet taken.
struct Harm {
    ObjectId victim;
    ObjectId by;
    WeaponId weapon;
    double damage = 0;
    Vec2 from{};
};

/// One tick's fighting. Everything fires at the world as it stands, and only then is the harm
/// taken, so two who shoot on one tick can kill each other.
struct Battle {
    const Scenario& scenario;
    World& world;
    std::vector<Event>& events;
    std::vector<Harm> harms;

    void log(EventKind kind, ObjectId entity, Json details = {}) const {
        events.push_back({world.tick, kind, entity, {}, std::move(details)});
    }
};

/// What a hit or a blast at its center takes from this victim's health.
double damageTo(const Scenario& scenario, WeaponId weapon, ObjectId victim);

/// Takes all of the tick's harm at once. Then whoever has no health left dies, whatever the cause,
/// and those who have just died are returned.
std::vector<ObjectId> takeHarm(Battle& battle);

} // namespace sandtable
