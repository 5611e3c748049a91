#pragma once

#include "world/world.h"

/// Begins and ends convoys. Movement carries them out.
namespace sandtable {

inline constexpr std::size_t mostInConvoy = 200;
inline constexpr Meters leastConvoySpacing = 5;
inline constexpr Meters mostConvoySpacing = 500;

/// Replaces any convoy of the same leader. It moves only the members that fall in.
void beginConvoy(World& world, Convoy convoy);

/// Stops the convoy and the vehicles in it, if the entity leads one.
void endConvoy(World& world, ObjectId leader);

/// Null if the entity leads none.
const Convoy* convoyLedBy(const World& world, ObjectId leader);

/// Lends a member's wheels to the convoy, until `standStill` takes them back.
void fallIn(World& world, const Convoy& convoy, ObjectId member);

} // namespace sandtable
