#include "world/floor_plan.h"

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

constexpr Meters outerWallThickness = 0.3;
constexpr Meters innerWallThickness = 0.2;
constexpr Meters windowWidth = 1.2;
constexpr Meters narrowestRoom = 2.5;
constexpr Meters hallWidth = 1.7;
constexpr Meters shortestLanding = 1.8;
constexpr Meters shortestFlight = 2.8;
constexpr Meters longestFlight = 4.2;
/// From the end of the hall to the middle of its doorway.
constexpr Meters hallDoorInset = FloorPlan::doorWidth / 2 + 0.2;

bool hasWayUp(const Construction& construction) {
    return construction.floors > 1 || construction.roofAccess;
}

Meters depthOfHall(const Construction& construction) {
    return hasWayUp(construction) ? hallWidth + innerWallThickness : 0;
}

} // namespace

Vec2 WallRun::pointAt(Meters along) const {
    Vec2 point = (area.low + area.high) / 2.0;
    point[axis] = along;
    return point;
}

Bounds WallRun::between(Meters from, Meters to) const {
    Bounds stretch = area;
    stretch.low[axis] = from;
    stretch.high[axis] = to;
    return stretch;
}

FloorPlan::FloorPlan(const Object& building)
    : size_(building.size), construction_(building.construction) {}

Vec3 FloorPlan::leastSizeOf(const Construction& construction) {
    const Meters hallLength = hasWayUp(construction) ? shortestFlight + 2 * shortestLanding : 0;
    return {std::max(hallLength, narrowestRoom * construction.rooms[0]) + 2 * outerWallThickness,
            narrowestRoom * construction.rooms[1] + depthOfHall(construction) +
                2 * outerWallThickness,
            lowestStory * construction.floors};
}

Bounds FloorPlan::inside() const {
    const Vec2 half = Vec2(size_) / 2.0 - outerWallThickness;
    return {-half, half};
}

std::vector<Meters> FloorPlan::roomEdges(int axis) const {
    const int count = construction_.rooms.at(static_cast<std::size_t>(axis));
    const Meters first = inside().low[axis] + (axis == 1 ? depthOfHall(construction_) : 0);
    const Meters last = inside().high[axis];
    std::vector<Meters> edges;
    edges.reserve(static_cast<std::size_t>(count) + 1);
    for (int i = 0; i <= count; ++i) {
        edges.push_back(first + (last - first) * i / count);
    }
    return edges;
}

Bounds FloorPlan::room(int index) const {
    const auto [across, along] = construction_.rooms;
    const auto column = static_cast<std::size_t>(index % across);
    const auto row = static_cast<std::size_t>(along - 1 - index / across);
    const std::vector<Meters> xs = roomEdges(0);
    const std::vector<Meters> ys = roomEdges(1);
    return {{xs[column], ys[row]}, {xs[column + 1], ys[row + 1]}};
}

std::optional<Bounds> FloorPlan::stairs() const {
    if (!hasWayUp(construction_)) {
        return std::nullopt;
    }
    const Bounds all = inside();
    const Meters half = std::min(longestFlight / 2, all.high.x - shortestLanding);
    return Bounds{{-half, all.low.y}, {half, all.low.y + hallWidth}};
}

WallRun FloorPlan::outerWall(Facade facade, int floor) const {
    const Vec2 half = Vec2(size_) / 2.0;
    const Vec2 inner = inside().high;
    const std::array<WallRun, 4> byFacade{{
        {{{-half.x, inner.y}, half}, 0, {0, 1}},
        {{{inner.x, -inner.y}, {half.x, inner.y}}, 1, {1, 0}},
        {{-half, {half.x, -inner.y}}, 0, {0, -1}},
        {{{-half.x, -inner.y}, {-inner.x, inner.y}}, 1, {-1, 0}},
    }};
    WallRun wall = byFacade.at(static_cast<std::size_t>(facade));
    if (floor < floors()) {
        pierce(wall, facade, floor);
    }
    return wall;
}

/// Each room has its windows evenly spread, and a door takes the place of the middle one.
void FloorPlan::pierce(WallRun& wall, Facade facade, int floor) const {
    const Meters spacing = construction_.windowSpacing;
    std::vector<Meters> places;
    if (facade == Facade::Back && hasWayUp(construction_)) {
        places = {inside().low.x + hallDoorInset, inside().high.x - hallDoorInset};
    } else {
        const std::vector<Meters> edges = roomEdges(wall.axis);
        for (std::size_t i = 1; i < edges.size(); ++i) {
            const Meters length = edges[i] - edges[i - 1];
            const double fitting = spacing > 0 ? length / std::max(spacing, narrowestRoom) : 1;
            const int count = std::max(1, static_cast<int>(fitting));
            for (int place = 0; place < count; ++place) {
                places.push_back(edges[i - 1] + length * (place + 0.5) / count);
            }
        }
    }
    const bool hasDoor = floor == 0 && construction_.doors.at(static_cast<std::size_t>(facade));
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (hasDoor && i == (places.size() - 1) / 2) {
            wall.openings.push_back({places[i], doorWidth, true});
        } else if (spacing > 0) {
            wall.openings.push_back({places[i], windowWidth, false});
        }
    }
}

void FloorPlan::addPartitions(std::vector<WallRun>& walls, int axis) const {
    const std::vector<Meters> along = roomEdges(axis);
    const std::vector<Meters> across = roomEdges(1 - axis);
    for (std::size_t line = 1; line + 1 < across.size(); ++line) {
        WallRun wall{.area = {Vec2(across[line] - innerWallThickness / 2),
                              Vec2(across[line] + innerWallThickness / 2)},
                     .axis = axis};
        wall.area = wall.between(along.front(), along.back());
        for (std::size_t i = 1; i < along.size(); ++i) {
            wall.openings.push_back({(along[i - 1] + along[i]) / 2, doorWidth, true});
        }
        walls.push_back(std::move(wall));
    }
}

std::vector<WallRun> FloorPlan::wallsOn(int floor) const {
    std::vector<WallRun> walls{outerWall(Facade::Front, floor), outerWall(Facade::Right, floor),
                               outerWall(Facade::Back, floor), outerWall(Facade::Left, floor)};
    const bool isRoof = floor == floors();
    if (!isRoof) {
        addPartitions(walls, 0);
        addPartitions(walls, 1);
    }
    if (const std::optional<Bounds> flight = stairs()) {
        const Meters side = flight->high.y;
        WallRun hall{.area = {{flight->low.x, side}, {flight->high.x, side + innerWallThickness}}};
        if (!isRoof) {
            const Meters end = inside().high.x;
            hall.area = hall.between(-end, end);
            hall.openings = {{hallDoorInset - end, doorWidth, true},
                             {end - hallDoorInset, doorWidth, true}};
        }
        walls.push_back(std::move(hall));
    }
    return walls;
}

std::vector<Vec2> FloorPlan::doorwaysOn(int floor) const {
    std::vector<Vec2> points;
    for (const WallRun& wall : wallsOn(floor)) {
        for (const Opening& opening : wall.openings) {
            if (opening.isDoor) {
                points.push_back(wall.pointAt(opening.middle));
            }
        }
    }
    return points;
}

} // namespace sandtable
