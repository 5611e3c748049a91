#pragma once

#include "world/world.h"

namespace sandtable {

/// Switches the objects in a Group value on or off: a unit with all that is in it, and a vehicle
/// with its passengers. Returns those that were not so before, in order of name.
std::vector<ObjectId> switchGroup(const Scenario& scenario, World& world, const Value& group,
                                  bool active);

/// Switches one object. A reserve counts toward its unit's strength from when it first comes on.
void switchObject(const Scenario& scenario, World& world, ObjectId object, bool active);

} // namespace sandtable
