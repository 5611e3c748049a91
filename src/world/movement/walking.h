#pragma once

#include "world/movement/traffic.h"

namespace sandtable {

/// Moves a person on foot by one step, and writes only that person's body.
///
/// Looking a few seconds ahead, they turn aside by as little as gets them past. Whatever they
/// choose, they use at most half of the gap to each neighbor, so that two never overlap.
void walk(const Traffic& traffic, const Figure& person);

} // namespace sandtable
