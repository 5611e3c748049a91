#pragma once

#include "compile/setup.h"
#include "world/world.h"

namespace sandtable {

/// What one entity knows, as the protocol spells it. Its sounds and events are those that it has
/// noticed after `since`.
Json perceptsOf(const Setup& setup, const World& world, ObjectId entity, Tick since);

Json toJson(const Pilot::Feedback& feedback, const Setup& setup, const World& world);

/// What anyone could read from a map: buildings, walls, roads and control measures.
Json mapOf(const Scenario& scenario, const World& world);

Json sceneVariablesOf(const Setup& setup, const World& world);

} // namespace sandtable
