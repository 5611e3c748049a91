#pragma once

#include "world/world.h"

/// Finds places to stand in a building that can be entered. None is a place that someone else has
/// claimed, stands on or is going to.
namespace sandtable {

/// Places in one room, or in any, out of the way of the doors. The best comes first. A room's
/// number is as in `FloorPlan::room`, and means nothing on the roof.
std::vector<Vec2> freePlacesIn(const Scenario& scenario, const World& world, ObjectId person,
                               ObjectId building, int floor, std::optional<int> room);

/// Whether someone is in that room, or in any, and in no doorway.
bool isWellInside(const Scenario& scenario, const World& world, ObjectId person, ObjectId building,
                  int floor, std::optional<int> room);

struct PostWish {
    ObjectId person;
    ObjectId building;
    std::optional<int> floor;
    std::optional<Vec3> threat; ///< Without one, the side that fewest watch is best.
};

/// The windows and stretches of parapet that face the threat. The best comes first.
std::vector<CoverClaim> rankPosts(const Scenario& scenario, const World& world,
                                  const PostWish& wish);

} // namespace sandtable
