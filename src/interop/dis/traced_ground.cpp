#include "interop/dis/traced_ground.h"

#include "terrain/footprint.h"

#include <algorithm>
#include <cmath>

namespace sandtable::dis {
namespace {

/// A square of heights, some of which are not known yet.
struct Patchwork {
    int points = 0;
    std::vector<Meters> heights =
        std::vector<Meters>(static_cast<std::size_t>(points) * points, endless);

    Meters& at(int column, int row) {
        return heights[(static_cast<std::size_t>(std::clamp(row, 0, points - 1)) * points) +
                       std::clamp(column, 0, points - 1)];
    }
};

/// Fills in the unknown from a coarser square, and then lets them settle among their neighbors.
void fillIn(Patchwork& fine, Meters otherwise) {
    if (fine.points == 1) {
        fine.at(0, 0) = fine.at(0, 0) == endless ? otherwise : fine.at(0, 0);
        return;
    }
    Patchwork coarse{(fine.points + 1) / 2};
    std::vector<glm::ivec2> unknown;
    for (int row = 0; row < fine.points; ++row) {
        for (int column = 0; column < fine.points; ++column) {
            coarse.at(column / 2, row / 2) =
                std::min(coarse.at(column / 2, row / 2), fine.at(column, row));
            if (fine.at(column, row) == endless) {
                unknown.emplace_back(column, row);
            }
        }
    }
    fillIn(coarse, otherwise);
    for (const glm::ivec2 point : unknown) {
        fine.at(point.x, point.y) = coarse.at(point.x / 2, point.y / 2);
    }
    constexpr int passes = 12;
    for (int pass = 0; pass < passes; ++pass) {
        for (const glm::ivec2 point : unknown) {
            fine.at(point.x, point.y) =
                (fine.at(point.x - 1, point.y) + fine.at(point.x + 1, point.y) +
                 fine.at(point.x, point.y - 1) + fine.at(point.x, point.y + 1)) /
                4;
        }
    }
}

} // namespace

HeightMap groundUnder(std::span<const Vec3> places, Vec2 size, Meters otherwise) {
    constexpr int cells = 128;
    const auto bounded = [](Meters height) {
        return std::clamp(height, -HeightMap::farthestHeight, HeightMap::farthestHeight);
    };
    Patchwork ground{cells + 1};
    for (const Vec3 place : places) {
        const Vec2 cell = (Vec2(place) / size + 0.5) * static_cast<double>(cells);
        if (std::min(cell.x, cell.y) < 0 || std::max(cell.x, cell.y) > cells) {
            continue;
        }
        for (const glm::ivec2 corner : {glm::ivec2{0, 0}, {0, 1}, {1, 0}, {1, 1}}) {
            Meters& height =
                ground.at(static_cast<int>(cell.x) + corner.x, static_cast<int>(cell.y) + corner.y);
            height = std::min(height, bounded(place.z));
        }
    }
    fillIn(ground, bounded(otherwise));
    return {ground.points, std::move(ground.heights)};
}

} // namespace sandtable::dis
