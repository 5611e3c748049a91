#pragma once

#include "core/geometry.h"

#include <memory>
#include <vector>

namespace sandtable {

/// Finished pieces of navigation mesh, by what went into them. Safe to share among threads.
class TileCache;
std::shared_ptr<TileCache> makeTileCache();

/// Where one can go: a function of the ground and the obstacles on it, and immutable.
class NavMesh {
public:
    /// Convex, counterclockwise, for drawing.
    [[nodiscard]] std::vector<std::vector<Vec2>> polygons() const;
};

} // namespace sandtable
