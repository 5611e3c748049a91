#pragma once

#include "compile/setup.h"
#include "sim/directive.h"
#include "world/event.h"
#include "world/world.h"

namespace sandtable {

/// Gives entities to a pilot, takes them back, and notes its wishes for when minds next think.
/// Returns why not, at the first directive that cannot be followed.
std::optional<Fault> applyDrive(const Drive& drive, const Setup& setup, World& world,
                                std::vector<Event>& events);

} // namespace sandtable
