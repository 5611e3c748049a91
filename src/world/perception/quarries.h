#pragma once

#include "terrain/spatial_grid.h"
#include "world/world.h"

namespace sandtable {

/// Someone who can be seen, with all that decides from how far.
struct Quarry {
    ObjectId id;
    bool hasFired = false; ///< So lately that it gives him away, whatever his stance and the light.
    Vec2 position{};
    double rangeShare = 1; ///< What his stance, and a crowd round him, leave of a sensor's range.
};

/// Present, and not inside a vehicle.
bool canBeSeen(const World& world, ObjectId entity);

Quarry quarryOf(const Scenario& scenario, const World& world, ObjectId entity);

/// Those of one side who can be seen, by where they are.
class Quarries {
public:
    /// `entities` are all of that side.
    void gather(const Scenario& scenario, const World& world, std::span<const ObjectId> entities);

    /// Visits at least those within `range`, in no order that means anything.
    void forEachNear(Vec2 point, Meters range, const auto& visit) const {
        const Bounds area = Bounds::around(point, range);
        grid_.forEachWithin(area, [&](std::uint32_t group) {
            const std::size_t first = group * groupSize;
            for (std::size_t i = first; i < std::min(first + groupSize, all_.size()); ++i) {
                visit(all_[i]);
            }
        });
    }

private:
    /// Those next to each other by name are mostly next to each other on the ground, so the grid
    /// holds them by the handful, and a look runs through each handful without a jump.
    static constexpr std::size_t groupSize = 8;

    std::vector<Quarry> all_;
    SpatialGrid grid_;
};

} // namespace sandtable
