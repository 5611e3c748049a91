#include "terrain/nav_mesh.h"

#include "terrain/obstacles.h"
#include "terrain/tile_cache.h"

#include <DetourNavMesh.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>

namespace sandtable {
namespace {

/// A polygon's reference has this many bits for its tile and its place in the tile together.
constexpr unsigned referenceBits = 22;
constexpr unsigned mostTiles = 1U << 14U;
constexpr unsigned mostPolygonsInTile = 1U << 12U;

/// How the ground is cut into tiles. Cells are as fine as the number of tiles allows.
struct Tiling {
    Meters cellSize = 0.5;
    int cellsEast = 0;
    int cellsNorth = 0;

    explicit Tiling(Vec2 groundSize) {
        for (;; cellSize *= 2) {
            cellsEast = std::max(1, static_cast<int>(groundSize.x / cellSize));
            cellsNorth = std::max(1, static_cast<int>(groundSize.y / cellSize));
            if (tiles() <= mostTiles) {
                break;
            }
        }
    }

    [[nodiscard]] int columns() const { return (cellsEast - 1) / TilePlan::cellsAcross + 1; }
    [[nodiscard]] int rows() const { return (cellsNorth - 1) / TilePlan::cellsAcross + 1; }
    [[nodiscard]] unsigned tiles() const { return static_cast<unsigned>(columns() * rows()); }
    [[nodiscard]] Meters tileSize() const { return cellSize * TilePlan::cellsAcross; }
    [[nodiscard]] int mostPolygons() const {
        const unsigned room = (1U << referenceBits) / std::bit_ceil(tiles());
        return static_cast<int>(std::min(mostPolygonsInTile, room));
    }
};

TilePlan planTile(const Tiling& tiling, const Obstacles& obstacles, Meters clearance, int column,
                  int row) {
    constexpr int across = TilePlan::cellsAcross;
    TilePlan plan{.column = column,
                  .row = row,
                  .corner = Vec2(column, row) * tiling.tileSize() - obstacles.groundSize() / 2.0,
                  .cellSize = tiling.cellSize,
                  .width = std::min(across, tiling.cellsEast - column * across),
                  .height = std::min(across, tiling.cellsNorth - row * across),
                  // With less, a thin wall could slip between the centers of two cells.
                  .clearance = std::max(clearance, 0.75 * tiling.cellSize),
                  .mostPolygons = tiling.mostPolygons()};
    const Bounds area = Bounds::around(plan.corner, plan.corner + tiling.tileSize(),
                                       TilePlan::borderCells * tiling.cellSize);
    plan.obstacles = obstacles.near(area, plan.clearance);
    return plan;
}

} // namespace

NavMesh::NavMesh(const Obstacles& obstacles, Meters clearance, TileCache& cache)
    : mesh_(std::make_unique<dtNavMesh>()) {
    const Tiling tiling(obstacles.groundSize());
    dtNavMeshParams params{};
    params.orig[0] = static_cast<float>(-obstacles.groundSize().x / 2);
    params.orig[2] = static_cast<float>(-obstacles.groundSize().y / 2);
    params.tileWidth = params.tileHeight = static_cast<float>(tiling.tileSize());
    params.maxTiles = static_cast<int>(tiling.tiles());
    params.maxPolys = tiling.mostPolygons();
    [[maybe_unused]] const dtStatus status = mesh_->init(&params);
    assert(dtStatusSucceed(status));

    // Always in the same order, since the order of the links between tiles settles ties.
    for (int row = 0; row < tiling.rows(); ++row) {
        for (int column = 0; column < tiling.columns(); ++column) {
            const TilePlan plan = planTile(tiling, obstacles, clearance, column, row);
            add(plan.obstacles.empty() ? buildTile(plan) : cache.tileFor(plan));
        }
    }
}

NavMesh::~NavMesh() = default;

void NavMesh::add(std::vector<unsigned char> tile) {
    if (tile.empty()) {
        return;
    }
    TileData& kept = tiles_.emplace_back(std::move(tile));
    dtTileRef added = 0;
    [[maybe_unused]] const dtStatus status =
        mesh_->addTile(kept.data(), static_cast<int>(kept.size()), 0, 0, &added);
    assert(dtStatusSucceed(status));
    polygonCount_ += mesh_->getTileByRef(added)->header->polyCount;
}

std::vector<std::vector<Vec2>> NavMesh::polygons() const {
    std::vector<std::vector<Vec2>> all;
    all.reserve(polygonCount_);
    for (int index = 0; index < detour().getMaxTiles(); ++index) {
        const dtMeshTile& tile = *detour().getTile(index);
        if (tile.header == nullptr) {
            continue;
        }
        for (const dtPoly& polygon : std::span(tile.polys, tile.header->polyCount)) {
            std::vector<Vec2>& corners = all.emplace_back();
            for (int corner = polygon.vertCount - 1; corner >= 0; --corner) {
                const float* vertex = &tile.verts[std::size_t{3} * polygon.verts[corner]];
                corners.emplace_back(vertex[0], vertex[2]);
            }
        }
    }
    return all;
}

} // namespace sandtable
