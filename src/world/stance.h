#pragma once

#include "world/world.h"

namespace sandtable {

/// Changes the stance of a person on foot, and lets their minds know. It does nothing to others.
void takeStance(const Scenario& scenario, World& world, ObjectId entity, Stance stance);

} // namespace sandtable
