#pragma once

#include "world/harm.h"

/// What an explosion does to those around it, of any side.
namespace sandtable {

/// The share of its damage that a blast does at that distance: all of it, falling in a straight
/// line to none.
double blastShareAt(const Weapon& weapon, Meters distance);

/// Harms, suppresses and alerts, and keeps the blast to be heard and drawn. If it went off partway
/// through the tick's movement, `positions` says where each object then was.
void explode(Battle& battle, const Blast& blast, std::span<const Vec2> positions = {});

void forgetOldBlasts(const Scenario& scenario, World& world);

} // namespace sandtable
