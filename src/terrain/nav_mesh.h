#pragma once

#include "terrain/spatial_grid.h"

#include <memory>
#include <mutex>
#include <vector>

class dtNavMesh; // NOLINT(readability-identifier-naming): Detour names it.

namespace sandtable {

class Obstacles;
class TileCache;

std::shared_ptr<TileCache> makeTileCache();

/// Where one can go: a function of the ground and the obstacles on it, and immutable. It is built
/// when it is first asked anything.
class NavMesh {
public:
    /// For those who keep `clearance` between their center and any obstacle. It covers at least
    /// the ground within `area`.
    NavMesh(std::shared_ptr<const Obstacles> obstacles, Meters clearance, const Bounds& area,
            std::shared_ptr<TileCache> cache);
    NavMesh(const NavMesh&) = delete;
    NavMesh& operator=(const NavMesh&) = delete;
    ~NavMesh();

    [[nodiscard]] const Bounds& area() const { return area_; }

    /// Convex, counterclockwise, for drawing.
    [[nodiscard]] std::vector<std::vector<Vec2>> polygons() const;
    [[nodiscard]] int polygonCount() const;

    [[nodiscard]] const dtNavMesh& detour() const;

private:
    struct Built;

    [[nodiscard]] const Built& built() const;

    std::shared_ptr<const Obstacles> obstacles_;
    Meters clearance_;
    Bounds area_;
    std::shared_ptr<TileCache> cache_;
    mutable std::once_flag once_;
    mutable std::unique_ptr<Built> built_;
};

} // namespace sandtable
