#pragma once

#include "world/movement/traffic.h"

namespace sandtable {

/// Moves a vehicle by one step, and writes only its own body and journey.
///
/// It goes where it points, turns no tighter than its turning radius allows, slows for
/// bends and for whatever is in its way, and backs up when it cannot make a turn.
void drive(const Traffic& traffic, const Figure& vehicle);

/// The speed of that pace where the vehicle is, on a road or off it.
MetersPerSecond speedOnGround(const Traffic& traffic, ObjectId vehicle, Pace pace);

/// With easy braking.
Meters stoppingDistance(MetersPerSecond speed);

/// How far before a corner a vehicle begins to turn toward the next.
Meters turnInDistance(const Figure& vehicle, Vec2 corner, Vec2 next);

/// How far from its goal a vehicle may come to rest.
Meters parkingTolerance(const Figure& vehicle);

/// Where a box comes to lie when the walls have pushed it out. Nothing if they hem it in.
std::optional<Vec2> clearOfWalls(const Obstacles& obstacles, Box box);

} // namespace sandtable
