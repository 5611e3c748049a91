#pragma once

#include "world/event.h"
#include "world/world.h"

/// Phase lines, areas and objectives, which tell when entities cross, enter, leave and take them.
namespace sandtable {

/// Notes who begins in which area and holds which objective. None of that is an event.
void plotOpeningPositions(const Scenario& scenario, World& world);

/// Raises the events and notices that follow from where everyone has got to since the last call.
void watchControlMeasures(const Scenario& scenario, World& world, std::vector<Event>& events);

/// Whether an entity has ever crossed the phase line, in either direction.
bool hasCrossed(const World& world, ObjectId entity, ObjectId line);

/// The side that last stood alone on an objective. Neutral until one has.
Side holderOf(const World& world, ObjectId objective);

} // namespace sandtable
