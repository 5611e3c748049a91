#pragma once

#include "world/movement/traffic.h"

namespace sandtable {

/// Plans one track for each convoy, sends its vehicles along it in the order in which they stand,
/// and sets the speeds that keep their spacing. Each steers, and goes round wrecks, by itself.
void leadConvoys(const Traffic& traffic);

} // namespace sandtable
