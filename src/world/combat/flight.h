#pragma once

#include "world/world.h"

/// How aircraft move. They fly like helicopters: nose first, and able to hover.
namespace sandtable {

/// Puts every aircraft at its altitude, as a run begins.
void raiseAircraft(const Scenario& scenario, World& world);

/// One tick of flight: on a sortie, or else on the aircraft's own Journey, or else at a hover.
void flyAircraft(const Scenario& scenario, World& world);

/// The spot itself, or one near it where no other aircraft hovers or means to. Those to either
/// side of `facing` come first.
Vec2 freeSpotInTheAir(const Scenario& scenario, const World& world, ObjectId aircraft, Vec2 spot,
                      Degrees facing);

bool hoversAt(const Body& aircraft, Vec2 spot);

/// Null if it is on none.
const Sortie* sortieOf(const World& world, ObjectId aircraft);

} // namespace sandtable
