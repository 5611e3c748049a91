#pragma once

#include "world/world.h"

namespace sandtable {

/// Shares people out over the free seats of vehicles. For each person, a vehicle, or nobody for the
/// last ones if the seats run out.
///
/// A vehicle that belongs to a subunit takes that subunit's people first. The others go by
/// subunits, which are split only to use an empty vehicle or because they fit in none.
std::vector<ObjectId> shareOutSeats(const Scenario& scenario, const World& world,
                                    std::span<const ObjectId> people,
                                    std::span<const ObjectId> vehicles);

} // namespace sandtable
