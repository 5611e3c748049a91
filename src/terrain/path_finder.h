#pragma once

#include "terrain/nav_mesh.h"
#include "terrain/obstacles.h"

class dtNavMeshQuery; // NOLINT(readability-identifier-naming): Detour names it.

namespace sandtable {

/// The corners of a way, without its start.
struct Way {
    std::vector<Vec2> corners;
    /// If not, the corners lead only as near as one can get, and may be none.
    bool complete = false;
};

/// Finds ways among one set of obstacles, for bodies of one clearance.
///
/// The mesh chooses the side on which to pass each obstacle, and the way is then pulled taut
/// against the exact boxes. The mesh is not built until a straight line fails.
class PathFinder {
public:
    PathFinder(std::shared_ptr<const Obstacles> obstacles, Meters clearance,
               std::shared_ptr<TileCache> cache);
    PathFinder(const PathFinder&) = delete;
    PathFinder& operator=(const PathFinder&) = delete;
    ~PathFinder();

    [[nodiscard]] const Obstacles& obstacles() const { return *obstacles_; }
    [[nodiscard]] Meters clearance() const { return clearance_; }
    const std::shared_ptr<const NavMesh>& mesh();

    Way find(Vec2 from, Vec2 to);

private:
    struct Foothold;

    dtNavMeshQuery& query();
    std::optional<Foothold> footholdNear(Vec2 point);
    Way search(const Foothold& start, const Foothold& end);
    [[nodiscard]] std::vector<Vec2> pulledTaut(Vec2 from, std::vector<Vec2> corners) const;
    void roundClippedBoxes(std::vector<Vec2>& line) const;
    void slideCorners(std::vector<Vec2>& line) const;
    [[nodiscard]] Meters berth() const;

    std::shared_ptr<const Obstacles> obstacles_;
    Meters clearance_;
    std::shared_ptr<TileCache> cache_;
    std::shared_ptr<const NavMesh> mesh_;
    std::unique_ptr<dtNavMeshQuery> query_;
};

} // namespace sandtable
