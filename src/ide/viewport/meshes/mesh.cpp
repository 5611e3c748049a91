#include "ide/viewport/meshes/mesh.h"

#include <algorithm>
#include <cmath>

namespace sandtable::ide {

Tint tintOf(Rgb color, double opacity) {
    const auto channel = [&](unsigned shift) { return ((color >> shift) & 0xffU) / 255.0; };
    return {channel(16), channel(8), channel(0), opacity};
}

Rgb blend(Rgb a, Rgb b, double share) {
    Rgb result = 0;
    for (const unsigned shift : {16U, 8U, 0U}) {
        const double channel = std::lerp((a >> shift) & 0xffU, (b >> shift) & 0xffU, share);
        result |= static_cast<Rgb>(std::lround(channel)) << shift;
    }
    return result;
}

std::uint32_t Mesh::addVertex(Vec3 position, Vec3 normal, Tint tint) {
    positions.emplace_back(position);
    normals.emplace_back(normal);
    tints.push_back(tint);
    return static_cast<std::uint32_t>(positions.size() - 1);
}

void Mesh::addFace(std::span<const Vec3> corners, Tint tint) {
    Vec3 area{};
    for (std::size_t i = 2; i < corners.size(); ++i) {
        area += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    }
    if (glm::length(area) < 1e-9) {
        return;
    }
    const Vec3 normal = glm::normalize(area);
    const auto first = static_cast<std::uint32_t>(positions.size());
    for (const Vec3& corner : corners) {
        if (const std::uint32_t index = addVertex(corner, normal, tint); index >= first + 2) {
            indices.insert(indices.end(), {first, index - 1, index});
        }
    }
}

void Mesh::addFace(std::initializer_list<Vec3> corners, Rgb color) {
    addFace(std::span{corners}, tintOf(color));
}

void Mesh::addTopFace(const std::array<Vec3, 4>& corners, Tint tint) {
    const auto first = static_cast<std::uint32_t>(positions.size());
    for (const Vec3& corner : corners) {
        addVertex(corner, {0, 0, 1}, tint);
    }
    indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
}

void Mesh::addBlock(const Slab& bottom, const Slab& top, Rgb color) {
    const auto cornersOf = [](const Slab& slab) {
        const Vec3 x{slab.size.x / 2, 0, 0};
        const Vec3 y{0, slab.size.y / 2, 0};
        const Vec3 c = slab.center;
        return std::array{c - x - y, c + x - y, c + x + y, c - x + y};
    };
    const auto low = cornersOf(bottom);
    const auto high = cornersOf(top);
    for (std::size_t i = 0; i < low.size(); ++i) {
        const std::size_t next = (i + 1) % low.size();
        addFace({low[i], low[next], high[next], high[i]}, color);
    }
    addFace(high, tintOf(color));
}

void Mesh::addBox(const Slab& bottom, Meters height, Rgb color) {
    addBlock(bottom, {bottom.center + Vec3{0, 0, height}, bottom.size}, color);
}

void Mesh::addBox(const Box& footprint, Meters bottom, Meters top, Tint sides, Tint lid) {
    const auto corners = footprint.corners();
    std::array<Vec3, 4> high{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 next = corners[(i + 1) % corners.size()];
        high[i] = {corners[i], top};
        addFace(std::array{Vec3{corners[i], bottom}, Vec3{next, bottom}, Vec3{next, top}, high[i]},
                sides);
    }
    addFace(high, lid);
}

void Mesh::addRod(Vec3 from, Vec3 to, Vec2 radii, int sides, Rgb color) {
    const Vec3 axis = glm::normalize(to - from);
    const Vec3 u =
        glm::normalize(glm::cross(std::abs(axis.y) < 0.7 ? Vec3{0, 1, 0} : Vec3{0, 0, 1}, axis));
    const Vec3 v = glm::cross(axis, u);
    std::vector<Vec3> start;
    std::vector<Vec3> end;
    for (int i = 0; i < sides; ++i) {
        const Vec2 around = directionOf(-360.0 * (i + 0.5) / sides);
        const Vec3 spoke = u * around.x + v * around.y;
        start.push_back(from + spoke * radii.x);
        end.push_back(to + spoke * radii.y);
    }
    for (std::size_t i = 0; i < start.size(); ++i) {
        const std::size_t next = (i + 1) % start.size();
        addFace({start[i], start[next], end[next], end[i]}, color);
    }
    std::ranges::reverse(start);
    addFace(start, tintOf(color));
    addFace(end, tintOf(color));
}

} // namespace sandtable::ide
