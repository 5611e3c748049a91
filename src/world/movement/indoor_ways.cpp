#include "world/movement/indoor_ways.h"

#include "world/command_chain.h"
#include "world/movement/door_graph.h"
#include "world/places.h"
#include "world/structures.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// The one that someone is in, or in a doorway of.
ObjectId buildingHolding(const Traffic& traffic, const Figure& person) {
    constexpr Meters brush = 0.005;
    return traffic.world.structures->buildingAt(person.position, person.radius - brush);
}

int floorOf(const Traffic& traffic, const Destination& destination) {
    const ObjectId body = bodyAt(traffic, destination.place);
    return body ? traffic.world.body(body).floor : destination.floor;
}

/// Joins the way out of one building, the way over land, and the way into another.
class DoorPlanner {
public:
    DoorPlanner(const Traffic& traffic, const Figure& traveler, const Destination& destination,
                const std::vector<Box>& standing)
        : traffic_(traffic),
          traveler_(traveler),
          destination_(destination),
          standing_(standing),
          start_{.point = traveler.position, .floor = traffic.world.body(traveler.id).floor},
          target_(bodyAt(traffic, destination.place)) {}

    Plan plan() {
        const ObjectId from = buildingHolding(traffic_, traveler_);
        const std::optional<Vec2> point = pointToReach();
        const ObjectId into = point ? traffic_.world.structures->buildingAt(*point) : ObjectId{};
        if ((!from && !into) || !whyGone(traffic_, destination_.place).empty()) {
            return planWay(traffic_, traveler_, destination_, standing_);
        }
        if (point && into) {
            const DoorGraph graph(traffic_, into, standing_, start_.floor);
            const int floor = floorOf(traffic_, destination_);
            const std::optional<Corner> goal = floor <= graph.interior().plan().topFloor()
                                                   ? graph.nearestFree(*point, floor)
                                                   : std::nullopt;
            if (!goal) {
                return {.failure = "there is no room at " + name()};
            }
            goIn(from, graph, *goal);
        } else {
            goOut(from);
        }
        if (best_.corners.empty() && best_.failure.empty()) {
            best_.failure = fmt::format("no path to {} through the doors of {}", name(),
                                        traffic_.scenario[into ? into : from].name);
        }
        return best_;
    }

private:
    [[nodiscard]] std::string name() const {
        return nameOfPlace(traffic_.scenario, destination_.place);
    }

    /// Nothing for a route, or for what is only ever gone to the side of.
    [[nodiscard]] std::optional<Vec2> pointToReach() const {
        if (destination_.nextPoint) {
            return std::nullopt;
        }
        if (!target_) {
            return pointToGoTo(traffic_, destination_.place, traveler_.position);
        }
        const ObjectKind kind = traffic_.scenario[target_].kind;
        return kind == ObjectKind::Person || kind == ObjectKind::Item
                   ? std::optional(traffic_.world.body(target_).position)
                   : std::nullopt;
    }

    /// The ways to each doorstep, or the one empty way of someone who is outdoors.
    [[nodiscard]] std::vector<std::vector<Corner>> waysOutOf(ObjectId building) const {
        if (!building) {
            return {{}};
        }
        const DoorGraph graph(traffic_, building, standing_, start_.floor);
        std::vector<std::vector<Corner>> ways;
        for (const Corner& doorstep : graph.doorsteps()) {
            if (std::vector<Corner> way = graph.find(start_, doorstep); !way.empty()) {
                ways.push_back(std::move(way));
            }
        }
        return ways;
    }

    /// Carries a way on over land.
    [[nodiscard]] Plan onward(std::vector<Corner> way, const Destination& destination) const {
        Figure outside = traveler_;
        outside.position = way.empty() ? traveler_.position : way.back().point;
        Plan plan = planWay(traffic_, outside, destination, standing_);
        if (!plan.corners.empty()) {
            plan.corners.insert(plan.corners.begin(), way.begin(), way.end());
        }
        return plan;
    }

    void goOut(ObjectId from) {
        for (std::vector<Corner>& way : waysOutOf(from)) {
            Plan plan = onward(std::move(way), destination_);
            if (plan.corners.empty() && best_.corners.empty()) {
                best_.failure = std::move(plan.failure);
            }
            consider(std::move(plan.corners));
        }
    }

    void goIn(ObjectId from, const DoorGraph& graph, const Corner& goal) {
        if (from == graph.interior().id()) {
            consider(stoppingShort(graph, start_, graph.find(start_, goal)));
            return;
        }
        const std::vector<std::vector<Corner>> waysOut = waysOutOf(from);
        for (const Corner& doorstep : graph.doorsteps()) {
            const std::vector<Corner> inside =
                stoppingShort(graph, doorstep, graph.find(doorstep, goal));
            for (const std::vector<Corner>& way : waysOut) {
                if (Plan plan = onward(way, {doorstep.point});
                    !plan.corners.empty() && !inside.empty()) {
                    plan.corners.insert(plan.corners.end(), inside.begin(), inside.end());
                    consider(std::move(plan.corners));
                }
            }
        }
    }

    /// Ends the last leg before the person or item that it leads to.
    [[nodiscard]] std::vector<Corner> stoppingShort(const DoorGraph& graph, const Corner& from,
                                                    std::vector<Corner> way) const {
        if (target_ && !way.empty()) {
            const Corner before = way.size() > 1 ? way[way.size() - 2] : from;
            Corner& end = way.back();
            end.point +=
                limitedTo(standoff(traffic_, traveler_, target_), before.point - end.point);
            end.floor = graph.interior().floorAfter(before.point, before.floor, end.point);
        }
        return way;
    }

    void consider(std::vector<Corner> way) {
        if (way.empty()) {
            return;
        }
        Meters length = 0;
        Vec2 at = traveler_.position;
        for (const Corner& corner : way) {
            length += glm::distance(at, corner.point);
            at = corner.point;
        }
        if (length < shortest_) {
            shortest_ = length;
            best_ = {.corners = std::move(way)};
        }
    }

    const Traffic& traffic_;
    const Figure& traveler_;
    const Destination& destination_;
    const std::vector<Box>& standing_;
    Corner start_;
    ObjectId target_;
    Plan best_;
    Meters shortest_ = endless;
};

} // namespace

Traffic trafficFor(const Traffic& traffic, const Figure& figure) {
    Traffic seen = traffic;
    seen.indoors = traffic.surroundings.indoors().seenBy(traffic.scenario, traffic.world, figure.id,
                                                         figure.radius);
    return seen;
}

bool isAmongWalls(const Traffic& traffic, const Figure& person) {
    constexpr Meters fewSteps = 3;
    if (traffic.indoors == nullptr) {
        return false;
    }
    const std::vector<Corner>& corners = traffic.world.journey(person.id).corners;
    return buildingHolding(traffic, person) || (!corners.empty() && corners[0].indoors) ||
           (corners.size() > 1 && corners[1].indoors &&
            glm::distance(person.position, corners[0].point) < fewSteps);
}

bool standsInPassage(const Traffic& traffic, const Figure& person, const Figure& passer) {
    constexpr Meters beforeDoor = 1.8;
    const Body& body = traffic.world.body(person.id);
    const ObjectId building = traffic.world.structures->buildingAt(person.position, beforeDoor);
    const Obstacles* walls = building ? trafficFor(traffic, passer).indoors : nullptr;
    if (walls == nullptr || (body.cover && !passer.heldUp) ||
        !walls->isClear(passer.position, person.position, 0)) {
        return false;
    }
    const Interior interior(traffic.scenario, traffic.world, building);
    const Vec2 local = interior.outline().toLocal(person.position);
    const std::optional<Bounds> well = interior.plan().stairs();
    return (passer.heldUp && !body.cover) || (well && local.y < well->high.y) ||
           std::ranges::any_of(interior.plan().doorwaysOn(body.floor), [&](Vec2 doorway) {
               return glm::distance(doorway, local) < beforeDoor;
           });
}

Plan planThroughDoors(const Traffic& traffic, const Figure& traveler,
                      const Destination& destination, const std::vector<Box>& standing) {
    if (traveler.isVehicle || traffic.world.structures->enterable().empty()) {
        return planWay(traffic, traveler, destination, standing);
    }
    Traffic outdoors = traffic;
    outdoors.indoors = nullptr;
    return DoorPlanner(outdoors, traveler, destination, standing).plan();
}

Vec2 doorstepToward(const Traffic& traffic, const Figure& person, const Destination& destination) {
    if (!buildingHolding(traffic, person)) {
        return person.position;
    }
    const std::vector<Corner> way = planThroughDoors(traffic, person, destination).corners;
    const auto doorstep = std::ranges::find(way, false, &Corner::indoors);
    return doorstep != way.end() ? doorstep->point : person.position;
}

bool endsOnFloorOf(const Traffic& traffic, const Figure& traveler, Vec2 from,
                   const Corner& corner) {
    const int floor = traffic.world.body(traveler.id).floor;
    const ObjectId building =
        traffic.indoors != nullptr ? traffic.world.structures->buildingAt(from) : ObjectId{};
    return corner.floor == (building ? Interior(traffic.scenario, traffic.world, building)
                                           .floorAfter(from, floor, corner.point)
                                     : floor);
}

Meters stairsBetween(const Traffic& traffic, const Figure& traveler,
                     const Destination& destination) {
    constexpr Meters perFloor = 10;
    return perFloor *
           std::abs(traffic.world.body(traveler.id).floor - floorOf(traffic, destination));
}

void followStairs(const Traffic& traffic, const Figure& person) {
    Body& body = traffic.world.body(person.id);
    if (traffic.indoors == nullptr || body.position == person.position) {
        return;
    }
    if (const ObjectId building = buildingAround(traffic.world, person.id)) {
        body.floor = Interior(traffic.scenario, traffic.world, building)
                         .floorAfter(person.position, body.floor, body.position);
    }
    settleOnFloor(traffic.scenario, traffic.world, person.id);
}

} // namespace sandtable
