#pragma once

#include "sim/revisions.h"
#include "world/event.h"

/// Runs a scene's cues. They come as a tick begins, in the order that the scene lists them.
namespace sandtable {

void direct(Revisions& revisions, World& world, std::vector<Event>& events);

/// Whether a cue is sure to come, even if nothing else happens from now on.
bool isCuePending(const Setup& setup, const World& world);

/// False if the scene has none.
bool endConditionHolds(const Setup& setup, const World& world);

} // namespace sandtable
