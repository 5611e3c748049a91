#pragma once

#include "core/geometry.h"

#include <glm/vec4.hpp>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

namespace sandtable::ide {

/// 0xRRGGBB.
using Rgb = std::uint32_t;

/// Red, green, blue and opacity, from 0 to 1.
using Tint = glm::vec4;

Tint tintOf(Rgb color, double opacity = 1);

/// From `a` at 0 to `b` at 1.
Rgb blend(Rgb a, Rgb b, double share);

/// A level rectangle.
struct Slab {
    Vec3 center{};
    Vec2 size{};
};

/// Colored triangles, counterclockwise from outside.
struct Mesh {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<Tint> tints;
    std::vector<std::uint32_t> indices;

    bool operator==(const Mesh&) const = default;

    std::uint32_t addVertex(Vec3 position, Vec3 normal, Tint tint);
    /// A flat convex polygon.
    void addFace(std::span<const Vec3> corners, Tint tint);
    void addFace(std::initializer_list<Vec3> corners, Rgb color);
    /// Lit as if it were level, whether or not it is.
    void addTopFace(const std::array<Vec3, 4>& corners, Tint tint);
    /// The solid between two rectangles, with no underside.
    void addBlock(const Slab& bottom, const Slab& top, Rgb color);
    void addBox(const Slab& bottom, Meters height, Rgb color);
    /// The same, turned, and between two heights.
    void addBox(const Box& footprint, Meters bottom, Meters top, Tint sides, Tint lid);
    /// A prism with closed ends, which tapers from `radii.x` to `radii.y`.
    void addRod(Vec3 from, Vec3 to, Vec2 radii, int sides, Rgb color);
};

} // namespace sandtable::ide
