#include "terrain/sculpting.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

using Brush = GroundStroke::Brush;

/// The southwest and northeast corners of what a brush reaches from these points.
std::array<Vec2, 2> reachOf(std::span<const Vec2> points, Meters radius) {
    Vec2 low = points.front();
    Vec2 high = low;
    for (const Vec2 point : points) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    return {low - radius, high + radius};
}

/// A stroke of one point has one leg, of no length.
void forEachLeg(const GroundStroke& stroke, const auto& visit) {
    const std::span<const Vec2> points = stroke.points;
    const std::size_t ends = std::min<std::size_t>(points.size(), 2);
    for (std::size_t first = 0; ends > 0 && first + ends <= points.size(); ++first) {
        visit(points.subspan(first, ends));
    }
}

/// A rectangle of a grid's corners, with a number for each.
struct GridPatch {
    glm::ivec2 first{};
    glm::ivec2 last{};
    std::vector<double> values;

    [[nodiscard]] double& at(glm::ivec2 corner) {
        const glm::ivec2 offset = corner - first;
        return values[static_cast<std::size_t>(offset.y) * (last.x - first.x + 1) + offset.x];
    }

    void fill(double value) {
        const glm::ivec2 count = last - first + 1;
        values.assign(static_cast<std::size_t>(count.x) * count.y, value);
    }

    void forEach(const auto& visit) const {
        for (int row = first.y; row <= last.y; ++row) {
            for (int column = first.x; column <= last.x; ++column) {
                visit(glm::ivec2{column, row});
            }
        }
    }
};

GridPatch patchAround(const HeightGrid& grid, std::span<const Vec2> points, Meters radius) {
    const Vec2 cells(grid.columns, grid.rows);
    const auto [low, high] = reachOf(points, radius);
    const auto within = [&](Vec2 corner) { return glm::ivec2(glm::clamp(corner, Vec2{}, cells)); };
    return {within(glm::floor(low / grid.cellSize + cells / 2.0)),
            within(glm::ceil(high / grid.cellSize + cells / 2.0)),
            {}};
}

Meters& heightIn(const HeightGrid& grid, glm::ivec2 corner) {
    return grid.heights[static_cast<std::size_t>(corner.y) * (grid.columns + 1) + corner.x];
}

/// One on the stroke's path, falling to zero at its radius. Crossing itself adds nothing.
GridPatch nearnessTo(const HeightGrid& grid, const GroundStroke& stroke) {
    GridPatch nearness = patchAround(grid, stroke.points, stroke.radius);
    nearness.fill(0);
    const Vec2 middle = Vec2(grid.columns, grid.rows) / 2.0;
    forEachLeg(stroke, [&](std::span<const Vec2> leg) {
        const Vec2 run = leg.back() - leg.front();
        const double squared = glm::dot(run, run);
        patchAround(grid, leg, stroke.radius).forEach([&](glm::ivec2 corner) {
            const Vec2 offset = (Vec2(corner) - middle) * grid.cellSize - leg.front();
            const double along =
                squared > 0 ? std::clamp(glm::dot(offset, run) / squared, 0.0, 1.0) : 0.0;
            double& most = nearness.at(corner);
            most = std::max(most, 1 - glm::length(offset - run * along) / stroke.radius);
        });
    });
    return nearness;
}

/// Replaces each value by the mean of those within `reach` corners of it along one axis.
void blurAlong(GridPatch& patch, int axis, int reach) {
    const int across = 1 - axis;
    const int count = patch.last[axis] - patch.first[axis] + 1;
    std::vector<double> sums(static_cast<std::size_t>(count) + 1);
    for (int line = patch.first[across]; line <= patch.last[across]; ++line) {
        const auto value = [&](int index) -> double& {
            glm::ivec2 corner{line};
            corner[axis] = patch.first[axis] + index;
            return patch.at(corner);
        };
        for (int index = 0; index < count; ++index) {
            sums[index + 1] = sums[index] + value(index);
        }
        for (int index = 0; index < count; ++index) {
            const int from = std::max(0, index - reach);
            const int to = std::min(count, index + reach + 1);
            value(index) = (sums[to] - sums[from]) / (to - from);
        }
    }
}

GridPatch blurredUnder(const HeightGrid& grid, const GroundStroke& stroke) {
    const Meters reach = stroke.radius / 3;
    GridPatch patch = patchAround(grid, stroke.points, stroke.radius + reach);
    patch.fill(0);
    patch.forEach([&](glm::ivec2 corner) { patch.at(corner) = heightIn(grid, corner); });
    for (const int axis : {0, 1}) {
        blurAlong(patch, axis, std::max(1, static_cast<int>(reach / grid.cellSize[axis])));
    }
    return patch;
}

} // namespace

void sculpt(const HeightGrid& grid, const GroundStroke& stroke, Meters level) {
    GridPatch nearness = nearnessTo(grid, stroke);
    GridPatch blurred = stroke.brush == Brush::Smooth ? blurredUnder(grid, stroke) : GridPatch{};
    nearness.forEach([&](glm::ivec2 corner) {
        const double peaked = glm::smoothstep(0.0, 1.0, nearness.at(corner));
        const double broad = glm::smoothstep(0.0, 0.5, nearness.at(corner));
        Meters& height = heightIn(grid, corner);
        switch (stroke.brush) {
        case Brush::Raise: height += stroke.height * peaked; break;
        case Brush::Lower: height -= stroke.height * peaked; break;
        case Brush::Smooth: height = glm::mix(height, blurred.at(corner), broad); break;
        case Brush::Flatten: height = glm::mix(height, level, broad); break;
        }
        height = std::clamp(height, -grid.farthest, grid.farthest);
    });
}

double strokeCoverageOf(const GroundPlan& plan) {
    double coverage = 0;
    for (const GroundStroke& stroke : plan.strokes) {
        const auto cover = [&](std::span<const Vec2> points) {
            const auto [low, high] = reachOf(points, stroke.radius);
            const Vec2 share = glm::min((high - low) / plan.size, Vec2{1});
            coverage += share.x * share.y;
        };
        cover(stroke.points);
        forEachLeg(stroke, cover);
    }
    return coverage;
}

bool hasSoundStrokes(const GroundPlan& plan) {
    const auto isNear = [](Vec2 point) {
        return std::max(std::abs(point.x), std::abs(point.y)) <= GroundPlan::largestSize;
    };
    const auto isSound = [&](const GroundStroke& stroke) {
        return stroke.radius >= GroundStroke::smallestRadius &&
               stroke.radius <= GroundStroke::largestRadius && stroke.height >= 0 &&
               stroke.height <= GroundStroke::largestHeight && !stroke.points.empty() &&
               stroke.points.size() <= GroundStroke::mostPoints &&
               std::ranges::all_of(stroke.points, isNear);
    };
    return plan.strokes.size() <= GroundPlan::mostStrokes &&
           std::ranges::all_of(plan.strokes, isSound) &&
           strokeCoverageOf(plan) <= mostStrokeCoverage;
}

} // namespace sandtable
