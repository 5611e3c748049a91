#pragma once

#include "world/world.h"

/// The flight of a grenade. It is thrown flat if nothing is in the way, and lobbed otherwise.
namespace sandtable {

/// Where one that is thrown at a spot on the ground or on a floor comes to rest: there, or at the
/// foot of what it strikes.
Vec3 endOfThrow(const Scenario& scenario, const World& world, ObjectId thrower, Vec3 mark);

/// Takes one from an arm that is ready, and sends it to within its scatter of the mark.
void throwAt(const Scenario& scenario, World& world, ObjectId thrower, Arm& arm, Vec3 mark);

} // namespace sandtable
