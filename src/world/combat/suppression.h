#pragma once

#include "world/world.h"

/// How being shot at wears on a person. It builds with each near miss, and fades with time.
namespace sandtable {

/// Does nothing to a vehicle, or to a person who cannot be suppressed.
void suppress(const Scenario& scenario, World& world, ObjectId victim, double amount);

/// One tick's worth.
void recoverFromSuppression(const Scenario& scenario, World& world, ObjectId entity);

} // namespace sandtable
