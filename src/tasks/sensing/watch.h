#pragma once

#include "tasks/task_builder.h"

/// What the tasks that direct the eyes have in common.
namespace sandtable {

/// Where the entity believes a place to be: an enemy is where it last knew him to be.
Vec2 believedPositionOf(const Scenario& scenario, const World& world, ObjectId entity,
                        const Value& place);

/// The arc of that width around the bearing to a place.
Sector sectorToward(const Performer& self, const Value& place, Degrees width);

/// Gives the eyes back, unless another order has them.
void stopWatching(Performer& self);

} // namespace sandtable
