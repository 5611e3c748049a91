#pragma once

#include "world/harm.h"

/// Grenades, shells and rockets, from when they leave until they burst, and the smoke of some.
namespace sandtable {

/// Where something that is dropped there comes to rest: on a roof, a floor or the ground.
Vec3 surfaceBelow(const Scenario& scenario, const World& world, Vec3 point);

/// A random point within the weapon's scatter of a mark, every part of that disc being as likely.
Vec2 scatterAround(const Scenario& scenario, World& world, ObjectId by, WeaponId weapon, Vec2 mark);

/// Sets off a round: its blast, its smoke, or both. `positions` are as for `explode`.
void burst(Battle& battle, const Blast& round, std::span<const Vec2> positions = {});

/// Bursts the munitions whose time has come.
void burstMunitions(Battle& battle);

/// One tick in which smoke spreads, stands or thins.
void ageSmoke(const Scenario& scenario, World& world);

} // namespace sandtable
