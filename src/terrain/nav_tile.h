#pragma once

#include "terrain/footprint.h"

#include <string>
#include <vector>

namespace sandtable {

/// All that goes into one square of a navigation mesh.
///
/// The mesh is flat: the ground has one level, and its steep parts come as obstacles. Detour's x
/// is east and its z is north.
struct TilePlan {
    static constexpr int cellsAcross = 64;
    /// Recast looks this many cells into the neighboring tiles.
    static constexpr int borderCells = 2;

    int column = 0;
    int row = 0;
    Vec2 corner{}; ///< The southwest one.
    Meters cellSize = 0;
    int width = cellsAcross;  ///< In cells. Less at the east edge of the ground.
    int height = cellsAcross; ///< In cells. Less at the north edge.
    Meters clearance = 0;
    int mostPolygons = 0;
    std::vector<const Footprint*> obstacles;

    /// Equal for plans that give the same tile.
    [[nodiscard]] std::string key() const;
};

/// A tile in Detour's format.
using TileData = std::vector<unsigned char>;

/// Empty if there is nowhere to stand, or if the tile would need too many polygons.
TileData buildTile(const TilePlan& plan);

} // namespace sandtable
