#pragma once

#include "tasks/task_builder.h"

namespace sandtable {

/// Where the entity takes fire from a threat to come from. With None, the threat is the enemy in
/// sight who is nearest, or else the latest that it knows of; nothing if there is none.
std::optional<Vec3> muzzleOfThreat(const Scenario& scenario, const World& world, ObjectId entity,
                                   const Value& threat);

} // namespace sandtable
