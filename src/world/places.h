#pragma once

#include "world/world.h"

/// The shapes of objects as they stand now, and how far and how visible they are.
namespace sandtable {

/// The ground that an object covers.
Box boxOf(const Scenario& scenario, const World& world, ObjectId object);

/// A road's, route's or area's points, with its waypoints where they are now.
std::vector<Vec2> pointsOf(const Scenario& scenario, const World& world, ObjectId line);

/// The nearest part of a Place value: of a building's or vehicle's sides, an area's inside or a
/// route's line. Anything else is a point.
Vec2 nearestPartOf(const Scenario& scenario, const World& world, const Value& place, Vec2 from);
Meters distanceTo(const Scenario& scenario, const World& world, const Value& place, Vec2 from);

/// The object's name, or "[12.5, 40]".
std::string nameOfPlace(const Scenario& scenario, const Value& place);

/// The object itself, or whoever or whatever ultimately carries it.
ObjectId outermostCarrier(const World& world, ObjectId object);

/// Whether neither the land nor a building lies between the viewer's eyes and the top of the
/// nearest part of the object.
bool hasSightLine(const Scenario& scenario, const World& world, ObjectId viewer, ObjectId object);

} // namespace sandtable
