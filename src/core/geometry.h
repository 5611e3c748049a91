#pragma once

#include "core/units.h"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <span>

/// Plane geometry in meters: x east, y north, z up.
///
/// The trigonometry here uses only operations that IEEE 754 rounds exactly, so a seed replays on
/// any machine. Simulation code must not call std::sin, std::atan2, std::hypot or their kin.
namespace sandtable {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;

/// The unit vector of a heading.
Vec2 directionOf(Degrees heading);

/// In [0, 360). The zero vector gives 0.
Degrees headingOf(Vec2 direction);

/// The same heading in [0, 360).
Degrees normalizedHeading(Degrees heading);

/// The shorter turn, in (-180, 180]; positive is clockwise.
Degrees turnBetween(Degrees from, Degrees to);

/// A quarter turn clockwise.
inline Vec2 rightOf(Vec2 direction) {
    return {direction.y, -direction.x};
}

/// A rectangle turned to a heading. `size.x` runs across that heading and `size.y` along it.
struct Box {
    Vec2 center{};
    Vec2 size{};
    Degrees heading = 0;

    /// Counterclockwise.
    [[nodiscard]] std::array<Vec2, 4> corners() const;
    /// The point itself if it is inside.
    [[nodiscard]] Vec2 nearestTo(Vec2 point) const;
    [[nodiscard]] bool contains(Vec2 point) const;
    bool operator==(const Box&) const = default;
};

bool polygonContains(std::span<const Vec2> corners, Vec2 point);

/// Where a point lies in relation to a polyline.
struct Projection {
    Vec2 nearest{};
    Meters along = 0;  ///< From the start of the line to `nearest`.
    Meters offset = 0; ///< From `nearest` to the point; positive on the right.
};

// A polyline has at least one point.
Meters lengthOf(std::span<const Vec2> line);
Projection projectOnto(std::span<const Vec2> line, Vec2 point);
/// Stops at either end.
Vec2 pointAlong(std::span<const Vec2> line, Meters along);
/// North if the line has no length.
Vec2 directionAlong(std::span<const Vec2> line, Meters along);

/// The same vector, or a shorter one in its direction.
inline Vec2 limitedTo(double length, Vec2 vector) {
    const double present = glm::length(vector);
    return present > length ? vector * (length / present) : vector;
}

} // namespace sandtable
