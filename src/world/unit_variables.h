#pragma once

#include "world/world.h"

/// The variables that the behaviors of a unit share.
namespace sandtable {

/// The highest of `unit` and the units above it that is no larger than the echelon `level`. It is
/// `unit` itself if that is larger, or if `level` names no echelon.
ObjectId sharingUnit(const Scenario& scenario, const World& world, ObjectId unit,
                     std::string_view level);

/// Null if nobody has written it.
const Value* findUnitVariable(const World& world, ObjectId unit, const Text& name);

/// Does nothing if someone else has written it on this tick, as seniors act first. Returns whether
/// the value changed.
bool writeUnitVariable(World& world, ObjectId unit, const Text& name, const Value& value,
                       ObjectId writer);

} // namespace sandtable
