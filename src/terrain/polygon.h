#pragma once

#include "core/geometry.h"

#include <vector>

namespace sandtable {

// A polygon is its corners, in either direction, and does not cross itself. To have a hole, it goes
// in to it along a slit, round it the other way, and back.

inline constexpr std::size_t maxPolygonCorners = 1000;

/// Positive if the corners run counterclockwise.
double signedAreaOf(std::span<const Vec2> polygon);

/// Whether two sides cross. Touching is not crossing.
bool crossesItself(std::span<const Vec2> polygon);

/// The point itself if it is inside.
Vec2 nearestPartOfPolygon(std::span<const Vec2> polygon, Vec2 point);

/// Counterclockwise, from the southwest corner. Its first and third sides run east and west.
using Trapezoid = std::array<Vec2, 4>;

/// Pieces that together are exactly the polygon.
std::vector<Trapezoid> trapezoidsOf(std::span<const Vec2> polygon);

/// How far a box of `boxesCovering` may stick out of its polygon.
inline constexpr Meters coverTolerance = 0.15;
/// How far a point of the polygon may be from them all, as `Footprint::gapTo` measures. Nobody fits
/// into a chink twice as wide.
inline constexpr Meters coverGap = 2 * coverTolerance;

/// Boxes that stand for a polygon wherever the world knows only boxes. They overlap, and each side
/// of the polygon lies along theirs. A rectangle gives one, and an L two.
std::vector<Box> boxesCovering(std::span<const Vec2> polygon);

/// The smallest box round the polygon that lies along one of its sides.
Box boxAround(std::span<const Vec2> polygon);

} // namespace sandtable
