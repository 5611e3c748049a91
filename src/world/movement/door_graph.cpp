#include "world/movement/door_graph.h"

#include <algorithm>
#include <queue>

namespace sandtable {

DoorGraph::DoorGraph(const Traffic& traffic, ObjectId building, std::span<const Box> standing,
                     int crowdedFloor)
    : interior_(traffic.scenario, traffic.world, building) {
    for (int floor = 0; floor <= interior_.plan().topFloor(); ++floor) {
        auto obstacles = traffic.surroundings.indoors().onFloor(traffic.scenario, traffic.world,
                                                                building, floor);
        if (floor == crowdedFloor && !standing.empty()) {
            obstacles = std::make_shared<const Obstacles>(obstacles, standing);
        }
        floors_.push_back(std::move(obstacles));
        addDoorways(floor);
        addStairs(floor);
    }
    constexpr Meters berth = indoorClearance + 0.1;
    for (const Box& body : standing) {
        if (interior_.outline().gapTo(body.center) < 0 &&
            crowdedFloor <= interior_.plan().topFloor()) {
            for (const Vec2 corner : Box{body.center, body.size + 2 * berth}.corners()) {
                add(interior_.outline().toLocal(corner), crowdedFloor);
            }
        }
    }
}

const Obstacles& DoorGraph::obstaclesOn(int floor) const {
    return *floors_.at(static_cast<std::size_t>(floor));
}

void DoorGraph::add(Vec2 local, int floor) {
    const Vec2 point = interior_.outline().toWorld(local);
    if (interior_.outline().gapTo(point) < 0 && obstaclesOn(floor).isFree(point, indoorClearance)) {
        nodes_.push_back({.point = point, .indoors = true, .floor = floor});
    }
}

void DoorGraph::addDoorways(int floor) {
    constexpr Meters beforeDoor = 0.8;
    constexpr Meters toDoorstep = 1.2;
    for (const WallRun& wall : interior_.plan().wallsOn(floor)) {
        const Vec2 across = wall.axis == 0 ? Vec2{0, 1} : Vec2{1, 0};
        for (const Opening& opening : wall.openings) {
            if (!opening.isDoor) {
                continue;
            }
            const Vec2 middle = wall.pointAt(opening.middle);
            add(middle + across * beforeDoor, floor);
            add(middle - across * beforeDoor, floor);
            const Vec2 doorstep = interior_.outline().toWorld(middle + wall.outward * toDoorstep);
            if (wall.outward != Vec2{} && obstaclesOn(0).isFree(doorstep, walkingClearance)) {
                doorsteps_.push_back({doorstep});
            }
        }
    }
}

void DoorGraph::addStairs(int floor) {
    const std::optional<Bounds> well = interior_.plan().stairs();
    if (!well) {
        return;
    }
    constexpr Meters firstSteps = 0.6;
    constexpr Meters landing = 0.8;
    const Meters middle = (well->low.y + well->high.y) / 2;
    for (const double side : {-1.0, 1.0}) {
        add({side * (well->high.x - firstSteps), middle}, floor);
        if (floor == interior_.plan().floors()) {
            // Round the railing.
            add({side * (well->high.x + landing), middle}, floor);
            add({side * (well->high.x + landing), well->high.y + 1}, floor);
        }
    }
}

bool DoorGraph::isDirect(const Corner& from, const Corner& to) const {
    if (interior_.floorAfter(from.point, from.floor, to.point) != to.floor) {
        return false;
    }
    return from.floor == to.floor
               ? obstaclesOn(from.floor).isClear(from.point, to.point, indoorClearance)
               : interior_.isOnStairs(from.point, from.floor) &&
                     interior_.isOnStairs(to.point, to.floor);
}

std::optional<Corner> DoorGraph::nearestFree(Vec2 point, int floor) const {
    // A point in an outer wall belongs to the room, and not to the air outside.
    constexpr Meters margin = indoorClearance + 0.01;
    const Bounds inside = interior_.plan().inside();
    const Footprint& outline = interior_.outline();
    const Box room{outline.box().center, inside.high - inside.low - 2 * margin,
                   outline.box().heading};
    const std::optional<Vec2> free =
        obstaclesOn(floor).nearestFree(room.nearestTo(point), indoorClearance);
    if (!free || outline.gapTo(*free) >= 0) {
        return std::nullopt;
    }
    return Corner{.point = *free, .indoors = true, .floor = floor};
}

std::vector<Corner> DoorGraph::find(const Corner& from, const Corner& to) const {
    std::vector<Corner> nodes{from, to};
    nodes.insert(nodes.end(), nodes_.begin(), nodes_.end());
    std::vector<Meters> walked(nodes.size(), endless);
    std::vector<std::size_t> previous(nodes.size());
    std::vector<bool> settled(nodes.size());
    using Prospect = std::pair<Meters, std::size_t>;
    std::priority_queue<Prospect, std::vector<Prospect>, std::greater<>> open;
    walked[0] = 0;
    open.emplace(0, 0);
    while (!open.empty() && !settled[1]) {
        const std::size_t at = open.top().second;
        open.pop();
        if (settled[at]) {
            continue;
        }
        settled[at] = true;
        for (std::size_t next = 1; next < nodes.size() && at != 1; ++next) {
            if (settled[next] || std::abs(nodes[next].floor - nodes[at].floor) > 1) {
                continue;
            }
            const Meters length = walked[at] + glm::distance(nodes[at].point, nodes[next].point);
            if (length < walked[next] && isDirect(nodes[at], nodes[next])) {
                walked[next] = length;
                previous[next] = at;
                open.emplace(length + glm::distance(nodes[next].point, to.point), next);
            }
        }
    }
    std::vector<Corner> way;
    for (std::size_t at = 1; settled[1] && at != 0; at = previous[at]) {
        way.push_back(nodes[at]);
    }
    std::ranges::reverse(way);
    return way;
}

} // namespace sandtable
