#pragma once

#include "terrain/spatial_grid.h"
#include "world/world.h"

namespace sandtable {

/// In choosing a way, a meter across country counts as this many on a road.
inline constexpr double offRoadCost = 2;

/// The roads that are switched on, joined wherever they cross or touch. It is derived from the
/// world, and made again when a road is switched or dragged.
class RoadMap {
public:
    void update(const Scenario& scenario, const World& world);

    /// Whether a point is on a road or its shoulder.
    [[nodiscard]] bool covers(Vec2 point) const;

    /// The part on roads of the cheapest way between two points, from where it gets on to where it
    /// gets off. Empty if the straight line is as cheap.
    [[nodiscard]] std::vector<Vec2> wayBetween(Vec2 from, Vec2 to) const;

private:
    /// A straight piece of road, between two nodes.
    struct Stretch {
        std::size_t from = 0;
        std::size_t to = 0;
        Meters halfWidth = 0;
    };
    /// Where each node can be reached from, and at what cost.
    struct Reach {
        std::vector<double> costs;
        std::vector<std::size_t> previous; ///< The node itself, if the way gets on just before it.
        std::vector<Vec2> entries;         ///< For such a node, where it gets on.
    };

    void build(const Scenario& scenario, const World& world);
    void joinStretches();
    void index();
    [[nodiscard]] Vec2 nearestOn(const Stretch& stretch, Vec2 point) const;
    [[nodiscard]] std::optional<Vec2> crossingOf(const Stretch& one, const Stretch& other) const;
    [[nodiscard]] Reach reachFrom(Vec2 start) const;

    std::optional<std::vector<ObjectId>> roads_;
    std::vector<Vec3> madeFor_; ///< Where each road and its waypoints were, and whether it was on.
    std::vector<Vec2> nodes_;
    std::vector<Stretch> stretches_;
    std::vector<std::vector<std::size_t>> neighbors_; ///< Of each node.
    SpatialGrid grid_;                                ///< Of the stretches.
};

} // namespace sandtable
