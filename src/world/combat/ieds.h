#pragma once

#include "world/harm.h"

/// Charges that lie in wait. Each goes off once, and is then switched off.
namespace sandtable {

bool hasDetonated(const Scenario& scenario, const World& world, ObjectId ied);

/// Has an IED that is still there go off in this tick's battle, or after its charge's delay.
void detonate(const Scenario& scenario, World& world, ObjectId ied);

/// Sets off each IED whose trigger box an enemy touched on the way from `setOutFrom` to where he is
/// now. The blast finds everyone where they were at that moment, however long the tick.
void triggerIeds(Battle& battle, std::span<const Vec2> setOutFrom);

} // namespace sandtable
