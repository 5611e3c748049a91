#pragma once

#include "world/movement/traffic.h"

namespace sandtable {

/// The whole way to a destination, or why there is none.
struct Plan {
    std::vector<Corner> corners;
    std::string failure;
};

/// A way that only comes near is a failure, unless the destination's `within` allows it.
/// `standing` are bodies to go round, besides the obstacles.
Plan planWay(const Traffic& traffic, const Figure& traveler, const Destination& destination,
             const std::vector<Box>& standing = {});

Plan noPathTo(const Figure& traveler, std::string_view name);

/// Where a journey ends that leads to a position, a marker or an area.
Vec2 pointToGoTo(const Traffic& traffic, const Value& place, Vec2 from);

/// The person, vehicle, item or building that a place stands for: a unit's commander, or whatever
/// carries the object. Nothing for a position or a mere marker.
ObjectId bodyAt(const Traffic& traffic, const Value& place);

/// How far from the nearest part of that body the traveler's center comes to rest.
Meters standoff(const Traffic& traffic, const Figure& traveler, ObjectId body);

/// Why the place can no longer be gone to. Empty if it can.
std::string whyGone(const Traffic& traffic, const Value& place);

} // namespace sandtable
