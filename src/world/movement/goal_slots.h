#pragma once

#include "world/movement/traffic.h"

/// Gives those who are sent to one point a spot each.
///
/// A spot is claimed on the approach, so the first to come get the inner ones and nobody has to
/// push through those who are already there. Claims are part of the journeys, and so rewind.
namespace sandtable {

/// Ends the traveler's way on the best free spot, once it is near or if its spot has been taken.
void claimGoalSlot(const Traffic& traffic, const Figure& traveler);

/// Whether so many stand round the traveler's goal that it is as near as can be expected.
bool isAtEdgeOfCrowd(const Traffic& traffic, const Figure& traveler);

/// Free ground beside a vehicle, for a passenger to get out on. `taken` are spots just given out.
std::optional<Vec2> spotBeside(const Traffic& traffic, const Figure& vehicle,
                               std::span<const Vec2> taken);

} // namespace sandtable
