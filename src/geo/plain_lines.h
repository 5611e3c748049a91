#pragma once

#include "core/geometry.h"

/// Most of a map's shapes are so plain that GDAL would hand them back unchanged, which takes it
/// many times as long as these tests. When in doubt, they say no.
namespace sandtable::geo {

/// Whether it neither crosses nor touches itself, except that its ends may meet.
bool isPlainlySimple(std::span<const Vec2> line);

/// Whether simplifying it by that much would drop no point.
bool bendsAtEveryPoint(std::span<const Vec2> line, Meters tolerance);

} // namespace sandtable::geo
