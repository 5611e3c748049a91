#pragma once

#include "terrain/spatial_grid.h"
#include "world/scenario.h"

#include <optional>

namespace sandtable {

/// A door or a window.
struct Opening {
    Meters middle = 0; ///< Along the wall's axis.
    Meters width = 0;
    bool isDoor = false;
};

/// One straight wall of one floor.
struct WallRun {
    Bounds area;
    int axis = 0;                    ///< It runs along x or y.
    Vec2 outward{};                  ///< Zero for an inner wall.
    std::vector<Opening> openings{}; ///< In rising order.

    /// The point of its center line that is this far along the axis.
    [[nodiscard]] Vec2 pointAt(Meters along) const;
    /// A stretch of it.
    [[nodiscard]] Bounds between(Meters from, Meters to) const;
};

/// The inside of a building that can be entered, generated from its size and Construction. Places
/// are in the building's own terms: x to the right of its center, and y ahead.
///
/// The rooms are a grid, with a doorway between any two neighbors. If there is a way up, a hall
/// runs behind the rooms, with a doorway at each end and between them a flight that rises to the
/// right. The flights of all floors lie above each other.
class FloorPlan {
public:
    static constexpr Meters doorWidth = 1.5;
    static constexpr Meters sillHeight = 0.9; ///< Also of a parapet.
    static constexpr Meters lintelHeight = 2.1;
    static constexpr Meters slabThickness = 0.2;
    static constexpr Meters lowestStory = 2.4;
    static constexpr Meters longestSide = 100;

    explicit FloorPlan(const Object& building);

    /// The least width, length and height that have room for such a plan.
    static Vec3 leastSizeOf(const Construction& construction);

    [[nodiscard]] int floors() const { return construction_.floors; }
    /// The highest floor that can be reached. The roof has the number `floors()`.
    [[nodiscard]] int topFloor() const { return floors() - (construction_.roofAccess ? 0 : 1); }
    [[nodiscard]] Meters storyHeight() const { return size_.z / floors(); }

    /// All that is within the outer walls.
    [[nodiscard]] Bounds inside() const;
    [[nodiscard]] int roomCount() const { return construction_.rooms[0] * construction_.rooms[1]; }
    /// From 0, left to right and then front to back. It reaches to the middle of its inner walls.
    [[nodiscard]] Bounds room(int index) const;
    [[nodiscard]] std::optional<Bounds> stairs() const;

    /// On the roof, the parapet and the railing of the stairs.
    [[nodiscard]] std::vector<WallRun> wallsOn(int floor) const;
    /// The middle of each.
    [[nodiscard]] std::vector<Vec2> doorwaysOn(int floor) const;

private:
    /// Where the rooms meet along an axis, in rising order, with both ends.
    [[nodiscard]] std::vector<Meters> roomEdges(int axis) const;
    [[nodiscard]] WallRun outerWall(Facade facade, int floor) const;
    void pierce(WallRun& wall, Facade facade, int floor) const;
    void addPartitions(std::vector<WallRun>& walls, int axis) const;

    Vec3 size_;
    Construction construction_;
};

} // namespace sandtable
