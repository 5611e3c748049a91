#pragma once

#include "compile/setup.h"
#include "world/world.h"

namespace sandtable {

/// The world as a run begins, before any behavior is given. The checker evaluates the behaviors'
/// inputs in the same one, so that what passes it has a value in the run.
World openingWorld(const Setup& setup, Seed seed);

} // namespace sandtable
