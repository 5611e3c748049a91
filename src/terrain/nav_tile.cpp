#include "terrain/nav_tile.h"

#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>

namespace sandtable {
namespace {

/// Three corners for each vertex, and for each polygon its vertices and then its neighbors.
struct TilePolygons {
    std::span<const unsigned short> vertices;
    std::span<const unsigned short> polygons;
    int cornersEach = 0;
};

TileData packForDetour(const TilePlan& plan, const TilePolygons& mesh) {
    const int count = static_cast<int>(mesh.polygons.size()) / (2 * mesh.cornersEach);
    if (count == 0 || count > plan.mostPolygons) {
        return {};
    }
    const std::vector<unsigned short> flags(count, 1);
    const std::vector<unsigned char> areas(count, 0);
    const Vec2 far = plan.corner + TilePlan::cellsAcross * plan.cellSize;

    dtNavMeshCreateParams params{};
    params.verts = mesh.vertices.data();
    params.vertCount = static_cast<int>(mesh.vertices.size() / 3);
    params.polys = mesh.polygons.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = count;
    params.nvp = mesh.cornersEach;
    params.tileX = plan.column;
    params.tileY = plan.row;
    rcVcopy(params.bmin, std::array{float(plan.corner.x), 0.0F, float(plan.corner.y)}.data());
    rcVcopy(params.bmax, std::array{float(far.x), 1.0F, float(far.y)}.data());
    params.walkableHeight = 2;
    params.walkableRadius = static_cast<float>(plan.clearance);
    params.walkableClimb = 1;
    params.cs = static_cast<float>(plan.cellSize);
    params.ch = 1;

    unsigned char* bytes = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &bytes, &size)) {
        return {};
    }
    const std::unique_ptr<unsigned char, decltype(&dtFree)> owner(bytes, dtFree);
    return {bytes, bytes + size};
}

/// Open ground is one rectangle, whose four sides lead to the neighboring tiles.
TileData buildOpenTile(const TilePlan& plan) {
    const auto width = static_cast<unsigned short>(plan.width);
    const auto height = static_cast<unsigned short>(plan.height);
    const std::array<unsigned short, 12> vertices{0,     0, 0,      0,     0, height,
                                                  width, 0, height, width, 0, 0};
    constexpr unsigned short portal = 0x8000;
    const std::array<unsigned short, 8> polygon{0,      1,          2,          3,
                                                portal, portal + 1, portal + 2, portal + 3};
    return packForDetour(plan, {vertices, polygon, 4});
}

constexpr int fieldCells = TilePlan::cellsAcross + 2 * TilePlan::borderCells;

/// Outlines are simplified, and those on the two sides of a thinner band of cells could meet.
Footprint thickened(const Footprint& obstacle, const TilePlan& plan) {
    constexpr double leastCells = 3.1;
    const Meters least = leastCells * plan.cellSize - 2 * plan.clearance;
    Box box = obstacle.box();
    box.size = {std::max(box.size.x, least), std::max(box.size.y, least)};
    return Footprint(box);
}

/// For each cell of the tile and its border, whether its center is too near to an obstacle.
std::vector<char> blockedCells(const TilePlan& plan) {
    std::vector<char> blocked(std::size_t{fieldCells} * fieldCells, 0);
    const Vec2 firstCenter = plan.corner + (0.5 - TilePlan::borderCells) * plan.cellSize;
    const auto cellFrom = [](double cells) {
        return static_cast<std::ptrdiff_t>(std::min<double>(std::ceil(cells), fieldCells));
    };
    for (const Footprint* given : plan.obstacles) {
        const Footprint obstacle = thickened(*given, plan);
        for (std::ptrdiff_t row = 0; row < fieldCells; ++row) {
            const Vec2 start{firstCenter.x, firstCenter.y + double(row) * plan.cellSize};
            if (const auto inside = obstacle.crossing(start, {plan.cellSize, 0}, plan.clearance)) {
                const auto cells = blocked.begin() + row * fieldCells;
                std::fill(cells + cellFrom(inside->enters), cells + cellFrom(inside->leaves), 1);
            }
        }
    }
    return blocked;
}

bool rasterize(const TilePlan& plan, rcContext& context, rcHeightfield& field) {
    const auto size = static_cast<float>(plan.cellSize);
    const std::array low{0.0F, 0.0F, 0.0F};
    const std::array high{fieldCells * size, 1.0F, fieldCells * size};
    if (!rcCreateHeightfield(&context, field, fieldCells, fieldCells, low.data(), high.data(), size,
                             1)) {
        return false;
    }
    const auto extent = [](int cells) {
        return cells < TilePlan::cellsAcross ? TilePlan::borderCells + cells : fieldCells;
    };
    const int columns = extent(plan.width);
    const int rows = extent(plan.height);
    const std::vector<char> blocked = blockedCells(plan);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            if (blocked[std::size_t{fieldCells} * row + column] == 0 &&
                !rcAddSpan(&context, field, column, row, 0, 0, RC_WALKABLE_AREA, 1)) {
                return false;
            }
        }
    }
    return true;
}

TileData buildObstructedTile(const TilePlan& plan) {
    constexpr int headroom = 3;
    constexpr int climb = 1;
    constexpr int smallestIsland = 4;
    constexpr int mergedBelow = 100;
    constexpr float outlineError = 1.1F;
    constexpr int anyEdgeLength = 0;

    rcContext context(false);
    rcHeightfield field;
    rcCompactHeightfield compact;
    rcContourSet outlines;
    rcPolyMesh mesh;
    const bool built =
        rasterize(plan, context, field) &&
        rcBuildCompactHeightfield(&context, headroom, climb, field, compact) &&
        compact.spanCount > 0 && rcBuildDistanceField(&context, compact) &&
        rcBuildRegions(&context, compact, TilePlan::borderCells, smallestIsland, mergedBelow) &&
        rcBuildContours(&context, compact, outlineError, anyEdgeLength, outlines) &&
        outlines.nconts > 0 && rcBuildPolyMesh(&context, outlines, DT_VERTS_PER_POLYGON, mesh);
    if (!built) {
        return {};
    }
    return packForDetour(plan, {{mesh.verts, std::size_t{3} * mesh.nverts},
                                {mesh.polys, std::size_t{2} * mesh.nvp * mesh.npolys},
                                mesh.nvp});
}

} // namespace

std::string TilePlan::key() const {
    std::vector<double> numbers{double(column), double(row), corner.x,
                                corner.y,       cellSize,    double(width),
                                double(height), clearance,   double(mostPolygons)};
    for (const Footprint* obstacle : obstacles) {
        const auto& [center, size, heading] = obstacle->box();
        numbers.insert(numbers.end(), {center.x, center.y, size.x, size.y, heading});
    }
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(double)};
}

TileData buildTile(const TilePlan& plan) {
    return plan.obstacles.empty() ? buildOpenTile(plan) : buildObstructedTile(plan);
}

} // namespace sandtable
