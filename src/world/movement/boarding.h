#pragma once

#include "world/event.h"
#include "world/movement/traffic.h"

/// Gets people in and out of vehicles that stand still.
namespace sandtable {

/// Before anybody moves. Returns whether anybody got out.
bool letPassengersOut(const Traffic& traffic, std::vector<Event>& events);

/// After everybody has moved: seats those who have come to the vehicle that they are to board.
void letPassengersIn(const Traffic& traffic, std::vector<Event>& events);

} // namespace sandtable
