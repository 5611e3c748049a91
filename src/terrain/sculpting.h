#pragma once

#include "terrain/ground.h"

#include <span>

/// What a brush does to a grid of heights.
namespace sandtable {

/// How many times over all strokes together may cover the terrain. It bounds the time to load.
inline constexpr double mostStrokeCoverage = 500;

/// The heights at the corners of a grid that is centered on the origin, row by row from the south.
struct HeightGrid {
    int columns = 1;
    int rows = 1;
    Vec2 cellSize{};
    std::span<Meters> heights;
    Meters farthest = 0; ///< No pile of strokes takes the land further than this from height zero.
};

/// `level` is the height that a flattening stroke levels to.
void sculpt(const HeightGrid& grid, const GroundStroke& stroke, Meters level);

/// The rectangles around each stroke and each of its legs, as a multiple of the terrain's area.
double strokeCoverageOf(const GroundPlan& plan);

/// Whether there are few enough strokes, and each is within its limits.
bool hasSoundStrokes(const GroundPlan& plan);

} // namespace sandtable
