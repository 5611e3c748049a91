#include "world/movement/planning.h"

#include "world/building_plan.h"
#include "world/command_chain.h"
#include "world/movement/route_planning.h"
#include "world/places.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// The middle of an area, or the nearest part if the middle lies outside it.
Vec2 pointInside(const Traffic& traffic, const Value& area, Vec2 from) {
    const std::vector<Vec2> corners = pointsOf(traffic.scenario, traffic.world, area.object().id);
    Vec2 middle{};
    for (const Vec2 corner : corners) {
        middle += corner / static_cast<double>(corners.size());
    }
    if (polygonContains(corners, middle)) {
        return middle;
    }
    constexpr Meters wellInside = 1;
    const Vec2 edge = nearestPartOf(traffic.scenario, traffic.world, area, from);
    return edge + limitedTo(wellInside, edge - from);
}

class Planner {
public:
    Planner(const Traffic& traffic, const Figure& traveler, const Destination& destination,
            const std::vector<Box>& standing)
        : traffic_(traffic),
          scenario_(traffic.scenario),
          traveler_(traveler),
          destination_(destination),
          standing_(standing),
          name_(nameOfPlace(scenario_, destination.place)),
          finder_(traffic.surroundings.finder(traveler.clearance(), standing)) {}

    Plan plan() {
        if (std::string gone = whyGone(traffic_, destination_.place); !gone.empty()) {
            return {.failure = std::move(gone)};
        }
        if (destination_.nextPoint) {
            return planAlongRoute({traffic_, traveler_, finder_, standing_}, destination_);
        }
        Plan direct = toPlace();
        if (traveler_.isVehicle && !destination_.crossCountry) {
            return preferringRoads({traffic_, traveler_, finder_, standing_}, std::move(direct));
        }
        return direct;
    }

private:
    Plan toPlace() {
        const Value& place = destination_.place;
        const ObjectId body = bodyAt(traffic_, place);
        if (!body) {
            return toPoint(pointToGoTo(traffic_, place, traveler_.position));
        }
        const Meters apart = standoff(traffic_, traveler_, body);
        if (body == traveler_.id || isAlreadyBeside(body, apart)) {
            return {.corners = {{traveler_.position}}};
        }
        const ObjectKind kind = scenario_[body].kind;
        return kind == ObjectKind::Building || kind == ObjectKind::Wall ||
                       kind == ObjectKind::Vehicle
                   ? toSideOf(body, apart)
                   : stoppingShort(toPoint(traffic_.world.body(body).position), body, apart);
    }

    [[nodiscard]] bool isAlreadyBeside(ObjectId body, Meters apart) const {
        const Vec2 here = traveler_.position;
        const Vec2 there = nearestPartOf(scenario_, traffic_.world, scenario_.refTo(body), here);
        return glm::distance(here, there) <= apart &&
               traffic_.obstacles().isClear(here, here + (there - here) * 0.9, 0);
    }

    static Plan along(const Way& way) {
        Plan plan;
        plan.corners.reserve(way.corners.size());
        for (const Vec2 corner : way.corners) {
            plan.corners.push_back({corner});
        }
        return plan;
    }

    [[nodiscard]] bool isNearEnough(Vec2 point) const {
        return distanceTo(scenario_, traffic_.world, destination_.place, point) <=
               destination_.within;
    }

    [[nodiscard]] bool serves(const Way& way) const {
        return way.complete || (!way.corners.empty() && isNearEnough(way.corners.back()));
    }

    [[nodiscard]] std::string whyNobodyStandsAt(Vec2 point) const {
        if (!scenario_.ground->contains(point)) {
            return name_ + " is beyond the edge of the terrain";
        }
        for (std::size_t i = 0; i < scenario_.objects.size(); ++i) {
            const ObjectId id(i);
            const ObjectKind kind = scenario_[id].kind;
            const bool bars = kind == ObjectKind::Building || kind == ObjectKind::Wall ||
                              scenario_[id].water == Water::Deep;
            if (bars && traffic_.world.body(id).active &&
                distanceTo(scenario_, traffic_.world, scenario_.refTo(id), point) < 1e-9) {
                return fmt::format("{} is inside {}", name_, scenario_[id].name);
            }
        }
        return traffic_.obstacles().isFree(point, 0) ? "there is no room at " + name_
                                                     : name_ + " is on too steep a slope";
    }

    [[nodiscard]] std::optional<Vec2> freeSpotNear(Vec2 point) const {
        return finder_.obstacles().nearestFree(scenario_.ground->nearestTo(point),
                                               finder_.clearance());
    }

    Plan toPoint(Vec2 point) {
        const Meters tolerance = finder_.clearance() + 1;
        const std::optional<Vec2> spot = freeSpotNear(point);
        // A vehicle may stop beside one that is parked on the very point.
        const bool taken = traveler_.isVehicle && traffic_.obstacles().isFree(point, 0) &&
                           !finder_.obstacles().isFree(point, finder_.clearance());
        if (!spot || (glm::distance(*spot, point) > tolerance && !taken && !isNearEnough(*spot))) {
            return {.failure = whyNobodyStandsAt(point)};
        }
        const Way way = finder_.find(traveler_.position, *spot);
        return serves(way) ? along(way) : noPathTo(traveler_, name_);
    }

    /// Ends the last leg `apart` from a small body.
    [[nodiscard]] Plan stoppingShort(Plan plan, ObjectId body, Meters apart) const {
        if (plan.corners.empty()) {
            return plan;
        }
        Vec2& end = plan.corners.back().point;
        const Vec2 before = plan.corners.size() > 1 ? plan.corners[plan.corners.size() - 2].point
                                                    : traveler_.position;
        const Meters excess = apart - glm::distance(end, traffic_.world.body(body).position);
        end += limitedTo(std::max(0.0, excess), before - end);
        return plan;
    }

    /// To the nearest place beside a building or vehicle that can be reached.
    Plan toSideOf(ObjectId body, Meters apart) {
        std::vector<Vec2> spots;
        for (const Box& box : boxesOf(scenario_[body], boxOf(scenario_, traffic_.world, body))) {
            const Footprint outline(box);
            const std::array<Vec2, 4> corners = box.corners();
            for (const Vec2 toward : {traveler_.position, box.center, corners[0], corners[2]}) {
                std::ranges::copy_if(outline.sidesFacing(toward, apart), std::back_inserter(spots),
                                     [this](Vec2 spot) {
                                         return finder_.obstacles().isFree(spot,
                                                                           finder_.clearance());
                                     });
            }
        }
        std::ranges::stable_sort(
            spots, {}, [this](Vec2 spot) { return glm::distance(spot, traveler_.position); });
        constexpr std::size_t mostTries = 32;
        spots.resize(std::min(spots.size(), mostTries));
        for (const Vec2 spot : spots) {
            if (const Way way = finder_.find(traveler_.position, spot); serves(way)) {
                return along(way);
            }
        }
        return noPathTo(traveler_, name_);
    }

    const Traffic& traffic_;
    const Scenario& scenario_;
    const Figure& traveler_;
    const Destination& destination_;
    const std::vector<Box>& standing_;
    std::string name_;
    PathFinder& finder_;
};

} // namespace

Plan planWay(const Traffic& traffic, const Figure& traveler, const Destination& destination,
             const std::vector<Box>& standing) {
    return Planner(traffic, traveler, destination, standing).plan();
}

Plan noPathTo(const Figure& traveler, std::string_view name) {
    return {.failure = fmt::format("no path to {}{}", name,
                                   traveler.isVehicle ? " is wide enough for the vehicle" : "")};
}

Vec2 pointToGoTo(const Traffic& traffic, const Value& place, Vec2 from) {
    const bool isArea = place.isObject() && place.object().kind == TypeKind::Area;
    return isArea ? pointInside(traffic, place, from)
                  : positionOf(traffic.scenario, traffic.world, place);
}

ObjectId bodyAt(const Traffic& traffic, const Value& place) {
    if (!place.isObject()) {
        return {};
    }
    const ObjectId id = place.object().id;
    switch (traffic.scenario[id].kind) {
    case ObjectKind::Unit: {
        const ObjectId commander = commanderOf(traffic.scenario, traffic.world, id);
        return commander ? outermostCarrier(traffic.world, commander) : ObjectId{};
    }
    case ObjectKind::Person:
    case ObjectKind::Vehicle:
    case ObjectKind::Item:
    case ObjectKind::Wall:
    case ObjectKind::Building: return outermostCarrier(traffic.world, id);
    default: return {};
    }
}

Meters standoff(const Traffic& traffic, const Figure& traveler, ObjectId body) {
    if (traveler.isVehicle) {
        return std::max(traveler.reach + 1.5, traveler.clearance() + 0.1);
    }
    switch (traffic.scenario[body].kind) {
    case ObjectKind::Person: return 1.3;
    case ObjectKind::Item: return 0.6;
    default: return 0.9;
    }
}

std::string whyGone(const Traffic& traffic, const Value& place) {
    if (!place.isObject()) {
        return {};
    }
    const ObjectId id = place.object().id;
    const Object& object = traffic.scenario[id];
    if (object.kind == ObjectKind::Unit && !commanderOf(traffic.scenario, traffic.world, id)) {
        return "nobody is left in " + object.name;
    }
    // A building or marker that is switched off is still a place.
    const bool movable = object.canThink() || object.kind == ObjectKind::Item;
    return movable && !traffic.world.body(id).active ? object.name + " is switched off" : "";
}

} // namespace sandtable
