#pragma once

#include "world/scenario.h"

namespace sandtable {

/// A polygon of at least three corners and some area, stretched to fill `size`.
std::shared_ptr<const BuildingPlan> planFrom(std::vector<Vec2> corners, Vec2 size);

// Of a building, wall or vehicle that stands in `box`, whether or not it has a plan.

/// Counterclockwise. If the box is of another size than the object, they are stretched to it.
std::vector<Vec2> cornersOf(const Object& object, const Box& box);
std::vector<Box> boxesOf(const Object& object, const Box& box);
/// The point itself if it is inside.
Vec2 nearestPartOf(const Object& object, const Box& box, Vec2 point);

} // namespace sandtable
