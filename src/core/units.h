#pragma once

#include <cstdint>

namespace sandtable {

using Meters = double;
using MetersPerSecond = double;
using Seconds = double;

/// As a heading: clockwise from north.
using Degrees = double;

/// A run starts at tick 0, and its first step is tick 1. What a step does carries that step's tick.
using Tick = std::int64_t;

} // namespace sandtable
