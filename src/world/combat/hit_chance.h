#pragma once

#include "world/world.h"

namespace sandtable {

/// The weapon's table, with straight lines between its entries and level beyond its ends.
double chanceAtRange(const Weapon& weapon, Meters range);

/// The share of a target that no solid thing shields from there: 0, or a number of quarters.
double exposureOf(const Scenario& scenario, const World& world, ObjectId target, Vec3 from);

/// The chance that a round aimed now hits, if all of the target is exposed.
double chanceInTheOpen(const Scenario& scenario, const World& world, ObjectId shooter,
                       const Weapon& weapon, ObjectId target);

} // namespace sandtable
