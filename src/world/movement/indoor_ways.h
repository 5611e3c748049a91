#pragma once

#include "world/movement/planning.h"

/// Journeys that begin or end in a building.
namespace sandtable {

/// The same traffic, with the obstacles that this figure must go round where it is.
Traffic trafficFor(const Traffic& traffic, const Figure& figure);

/// Whether someone is in a building, or a few steps from going in.
bool isAmongWalls(const Traffic& traffic, const Figure& person);

/// Whether someone who stands is in a doorway, on stairs, or anywhere indoors that holds the other
/// up.
bool standsInPassage(const Traffic& traffic, const Figure& person, const Figure& passer);

/// As `planWay`, but a person leaves and enters buildings by their doors and stairs.
Plan planThroughDoors(const Traffic& traffic, const Figure& traveler,
                      const Destination& destination, const std::vector<Box>& standing = {});

/// Where someone would come out on the way to a destination. If outdoors, where they are.
Vec2 doorstepToward(const Traffic& traffic, const Figure& person, const Destination& destination);

/// Whether a straight walk from a point on the traveler's floor ends on the corner's floor.
bool endsOnFloorOf(const Traffic& traffic, const Figure& traveler, Vec2 from, const Corner& corner);

/// What the stairs add to the distance from the traveler to a destination.
Meters stairsBetween(const Traffic& traffic, const Figure& traveler,
                     const Destination& destination);

/// Takes someone who has just made a step to the floor and the height that it led to.
void followStairs(const Traffic& traffic, const Figure& person);

} // namespace sandtable
