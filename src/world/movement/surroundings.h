#pragma once

#include "terrain/path_finder.h"
#include "world/movement/indoor_obstacles.h"

#include <list>

namespace sandtable {

/// What a person on foot keeps between their center and any wall when planning a path.
inline constexpr Meters walkingClearance = 0.5;

/// The obstacles of a world, and path finders among them. All of it is derived from the world, and
/// made again whenever that has other buildings, as after a switch, a drag or a rewind.
class Surroundings {
public:
    Surroundings(const Scenario& scenario, std::shared_ptr<TileCache> tiles);

    void update(const World& world);

    /// Changes when the obstacles do.
    [[nodiscard]] std::uint64_t layout() const { return layout_; }
    [[nodiscard]] const Obstacles& obstacles() const { return *obstacles_; }
    IndoorObstacles& indoors() { return indoors_; }

    /// `standing` are bodies to go round as well. The result lasts until the next call.
    PathFinder& finder(Meters clearance, const std::vector<Box>& standing = {});

private:
    struct KeptFinder {
        KeptFinder(std::vector<Box> bodies, std::shared_ptr<const Obstacles> obstacles,
                   Meters clearance, std::shared_ptr<TileCache> tiles)
            : standing(std::move(bodies)),
              finder(std::move(obstacles), clearance, std::move(tiles)) {}

        std::vector<Box> standing;
        PathFinder finder;
    };

    [[nodiscard]] std::vector<Box> boxesIn(const World& world) const;

    const Scenario& scenario_;
    std::shared_ptr<TileCache> tiles_;
    std::vector<ObjectId> barriers_; ///< Buildings, walls and deep water.
    std::vector<double> madeFor_;    ///< How those stood when the obstacles were made.
    std::shared_ptr<const Obstacles> slopes_;

    std::vector<Box> boxes_;
    std::uint64_t layout_ = 0;
    std::shared_ptr<const Obstacles> obstacles_;
    IndoorObstacles indoors_;
    std::list<KeptFinder> finders_; ///< The most recently used first.
};

} // namespace sandtable
