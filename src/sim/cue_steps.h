#pragma once

#include "sim/revisions.h"
#include "world/event.h"

namespace sandtable {

/// Carries out a cue's steps, and logs what each did or why it could not. One that cannot be done
/// does not stop the rest.
void performCue(const Cue& cue, Revisions& revisions, World& world, std::vector<Event>& events);

} // namespace sandtable
