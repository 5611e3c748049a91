#pragma once

#include "tasks/task_builder.h"

/// What the tasks that direct the eyes have in common.
namespace sandtable {

/// Where the entity believes a place to be: an enemy is where it last knew him to be. One that it
/// knows nothing of has been pointed out to it by whoever named him.
Vec2 believedPositionOf(const Scenario& scenario, const World& world, ObjectId entity,
                        const Value& place);

/// The same for an order that follows a place from tick to tick, and keeps `belief` as its state.
/// An enemy of whom the entity has no news stays where he was when it last had, or the order began.
Vec2 keepTrackOf(const Performer& self, const Value& place, std::optional<Vec2>& belief);

/// The arc of that width around the bearing to a position.
Sector sectorToward(const Body& body, Vec2 position, Degrees width);

} // namespace sandtable
