#pragma once

#include "world/movement/traffic.h"

/// What moving does to a person's stance and cover.
namespace sandtable {

/// The share of their speed that people keep in a stance.
double paceIn(Stance stance);

/// Stands a person up for any move but a short walk of their own, and gives up the cover that they
/// have left behind.
void adjustPosture(const Traffic& traffic, const Figure& person);

} // namespace sandtable
