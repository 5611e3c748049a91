#pragma once

#include "core/geometry.h"

#include <memory>
#include <vector>

class dtNavMesh; // NOLINT(readability-identifier-naming): Detour names it.

namespace sandtable {

class Obstacles;

/// Finished pieces of navigation mesh, by what went into them. Safe to share among threads.
class TileCache;
std::shared_ptr<TileCache> makeTileCache();

/// Where one can go: a function of the ground and the obstacles on it, and immutable.
class NavMesh {
public:
    /// For those who keep `clearance` between their center and any obstacle.
    NavMesh(const Obstacles& obstacles, Meters clearance, TileCache& cache);
    NavMesh(const NavMesh&) = delete;
    NavMesh& operator=(const NavMesh&) = delete;
    ~NavMesh();

    /// Convex, counterclockwise, for drawing.
    [[nodiscard]] std::vector<std::vector<Vec2>> polygons() const;
    [[nodiscard]] int polygonCount() const { return polygonCount_; }

    [[nodiscard]] const dtNavMesh& detour() const { return *mesh_; }

private:
    void add(std::vector<unsigned char> tile);

    std::vector<std::vector<unsigned char>> tiles_; ///< Detour links them in place.
    std::unique_ptr<dtNavMesh> mesh_;
    int polygonCount_ = 0;
};

} // namespace sandtable
