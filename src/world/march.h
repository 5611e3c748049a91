#pragma once

#include "world/world.h"

/// Begins and ends marches. Movement carries them out.
namespace sandtable {

inline constexpr std::size_t mostMarchers = 1000;
inline constexpr Meters leastSpacing = 1.5;
inline constexpr Meters mostSpacing = 100;

/// Replaces any march of the same leader. It needs a member, and moves only those who fall in.
void beginMarch(World& world, March march);

/// Stops the march and whoever is in its ranks, if the entity leads one.
void endMarch(World& world, ObjectId leader);

/// Null if the entity leads none.
const March* marchLedBy(const World& world, ObjectId leader);

/// Lends a member's legs to the march, until `standStill` takes them back.
void fallIn(World& world, const March& march, ObjectId member);

} // namespace sandtable
