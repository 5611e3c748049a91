#pragma once

#include "sim/revisions.h"
#include "world/event.h"

namespace sandtable {

/// Carries out a command on a world. If it is refused, the world is as it was, but for the
/// directives of a Drive that came before the one at fault.
bool intervene(const Command& command, Revisions& revisions, World& world,
               std::vector<Event>& events, Diagnostics& diagnostics);

} // namespace sandtable
