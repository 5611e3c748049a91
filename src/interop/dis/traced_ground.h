#pragma once

#include "terrain/ground.h"

#include <span>

namespace sandtable::dis {

/// Ground for a simulation whose own we do not have: just under the places where things stood, and
/// smooth between them. With no such places it is level, at `otherwise`.
HeightMap groundUnder(std::span<const Vec3> places, Vec2 size, Meters otherwise);

} // namespace sandtable::dis
