#pragma once

#include "world/harm.h"

/// The part of a tick that belongs to everything that explodes.
namespace sandtable {

/// Where each object is, taken before anybody moves.
void notePositions(const World& world, std::vector<Vec2>& positions);

/// After direct fire: missions fire, IEDs are triggered, munitions burst and smoke ages.
void deliverFireSupport(Battle& battle, std::span<const Vec2> setOutFrom);

/// Whether a munition, a mission or an aircraft's flight home keeps the run going.
bool isFireSupportPending(const World& world);

} // namespace sandtable
