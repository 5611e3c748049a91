#pragma once

#include "world/scenario.h"
#include "world/world.h"

namespace sandtable {

/// Works out `World::inCrowds`, twice a second: those who fight, and have three civilians on foot
/// within a few steps.
void findThoseInCrowds(const Scenario& scenario, World& world, std::span<const ObjectId> civilians);

inline bool isInCrowd(const World& world, ObjectId entity) {
    return std::ranges::binary_search(world.inCrowds, entity);
}

} // namespace sandtable
