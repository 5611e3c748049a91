#include "world/movement/route_planning.h"

#include "world/movement/driving.h"
#include "world/places.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

/// How much of a line a traveler takes to get on to it, or off it, without a sharp turn.
Meters mergingLength(const Figure& traveler) {
    return traveler.isVehicle ? 5 + 1.5 * traveler.turningRadius : 0;
}

Meters lengthOfPlan(Vec2 start, const Plan& plan) {
    return Journey{.corners = plan.corners}.remainingFrom(start);
}

/// Puts a plan together from point to point.
class LineFollower {
public:
    explicit LineFollower(const Wayfarer& wayfarer)
        : wayfarer_(wayfarer), self_(wayfarer.figure), here_(self_.position) {}

    /// Gets on to a line from beside its first leg, and returns how many points lie behind then.
    std::size_t join(std::span<const Vec2> line, bool crossCountry) {
        const Projection abreast = projectOnto(line.first(2), here_);
        const Meters merging = mergingLength(self_);
        const Meters away = glm::distance(here_, abreast.nearest);
        const bool fromBehind = abreast.along == 0 && away > 2 * merging;
        const Meters along = abreast.along + (fromBehind ? 0 : merging);
        std::size_t behind = 1;
        for (Meters length = glm::distance(line[0], line[1]);
             behind + 1 < line.size() && length <= along + merging / 2; ++behind) {
            length += glm::distance(line[behind], line[behind + 1]);
        }
        skipped_ = static_cast<std::uint32_t>(behind - 1);
        const Vec2 entry = pointAlong(line, along);
        const bool onLineAlready = away < 1 && behind == 1;
        if (!onLineAlready && glm::distance(entry, line[behind]) > merging / 2 &&
            isOpen(entry, line[behind] - entry)) {
            approach(entry, crossCountry);
        }
        return behind;
    }

    /// Goes to a point by whatever way is best. Returns whether it can.
    bool approach(Vec2 point, bool crossCountry) {
        const std::size_t before = plan_.corners.size();
        if (!findWayTo(point)) {
            return false;
        }
        if (self_.isVehicle && !crossCountry && before == 0) {
            plan_ = preferringRoads(wayfarer_, std::move(plan_));
        }
        return true;
    }

    /// Goes to a point, and leaves the straight line only for as long as a body is in the way.
    bool follow(Vec2 point) {
        if (self_.isVehicle && wayfarer_.traffic.obstacles().isClear(here_, point, self_.radius)) {
            for (const Vec2 stop : pointsAroundBodies(point)) {
                findWayTo(stop);
            }
        }
        return findWayTo(point);
    }

    /// Whether a vehicle can pass through a point of a line that runs in that direction, with no
    /// body standing on the line just before or after it.
    [[nodiscard]] bool isOpen(Vec2 point, Vec2 direction) const {
        if (!self_.isVehicle || direction == Vec2{}) {
            return true;
        }
        const Vec2 swing = glm::normalize(direction) * (mergingLength(self_) / 2);
        return std::ranges::none_of(wayfarer_.standing, [&](const Box& body) {
            const std::optional inside =
                Footprint(body).crossing(point - swing, 2.0 * swing, self_.clearance());
            return inside && inside->enters < 1;
        });
    }

    void skipPoint() { ++skipped_; }

    /// Says that the last corner is one of the route's own points, or else stands for those
    /// skipped.
    void settleCount(bool onRoute) {
        if (!plan_.corners.empty()) {
            plan_.corners.back().onRoute = onRoute;
            plan_.corners.back().skipped += std::exchange(skipped_, 0);
        }
    }

    [[nodiscard]] Plan take() { return std::move(plan_); }

private:
    bool findWayTo(Vec2 point) {
        PathFinder& finder = wayfarer_.finder;
        const std::optional<Vec2> spot = finder.obstacles().nearestFree(
            wayfarer_.traffic.scenario.ground->nearestTo(point), finder.clearance());
        const Way way = spot ? finder.find(here_, *spot) : Way{};
        if (!way.complete) {
            return false;
        }
        for (const Vec2 corner : way.corners) {
            plan_.corners.push_back({corner});
        }
        here_ = plan_.corners.back().point;
        return true;
    }

    /// Where to leave the straight line before each body that stands on it, and to get back on.
    [[nodiscard]] std::vector<Vec2> pointsAroundBodies(Vec2 end) const {
        const std::array line{here_, end};
        const Meters length = glm::distance(here_, end);
        const Meters merging = mergingLength(self_);
        std::vector<Meters> stops;
        for (const Box& body : wayfarer_.standing) {
            const std::optional inside =
                Footprint(body).crossing(here_, end - here_, self_.clearance());
            if (inside && inside->enters < 1) {
                stops.push_back(inside->enters * length - merging);
                stops.push_back(std::min(inside->leaves, 1.0) * length + merging);
            }
        }
        std::ranges::sort(stops);
        std::vector<Vec2> points;
        Meters last = 0;
        for (const Meters along : stops) {
            const Vec2 point = pointAlong(line, along);
            if (along > last + merging / 2 && along < length - merging / 2 &&
                isOpen(point, end - here_)) {
                points.push_back(point);
                last = along;
            }
        }
        return points;
    }

    const Wayfarer& wayfarer_;
    const Figure& self_;
    Vec2 here_;
    Plan plan_;
    std::uint32_t skipped_ = 0;
};

/// A vehicle that is past that place already rolls to a halt.
void stopShort(Plan& plan, const Figure& vehicle, Meters shortBy) {
    Meters left = lengthOfPlan(vehicle.position, plan) - shortBy;
    const Meters rolling = stoppingDistance(glm::length(vehicle.velocity));
    if (left < rolling + 1) {
        plan.corners = {{vehicle.position + vehicle.outline.forward() * rolling}};
        return;
    }
    Vec2 from = vehicle.position;
    for (std::size_t i = 0; i < plan.corners.size(); ++i) {
        Vec2& corner = plan.corners[i].point;
        const Meters leg = glm::distance(from, corner);
        // It could not turn for a stub beyond the corner.
        if (left <= leg + vehicle.reach) {
            corner = from + limitedTo(left, corner - from);
            plan.corners.resize(i + 1);
            return;
        }
        left -= leg;
        from = corner;
    }
}

} // namespace

Plan planAlongRoute(const Wayfarer& wayfarer, const Destination& destination) {
    const Traffic& traffic = wayfarer.traffic;
    const Figure& traveler = wayfarer.figure;
    const std::vector<Vec2> points =
        destination.track.empty()
            ? pointsOf(traffic.scenario, traffic.world, destination.place.object().id)
            : destination.track;
    LineFollower follower(wayfarer);
    std::size_t next = destination.nextPoint.value_or(0);
    bool onLine = false;
    if (next > 0 && next < points.size()) {
        const std::span rest = std::span(points).subspan(next - 1);
        const Vec2 abreast = projectOnto(rest.first(2), traveler.position).nearest;
        onLine = destination.joinsLeg ||
                 (traveler.isVehicle && glm::distance(abreast, traveler.position) <= besideLine);
        if (onLine) {
            next += follower.join(rest, destination.crossCountry) - 1;
            follower.settleCount(false);
        }
    }
    for (; next < points.size(); ++next) {
        if (onLine && next + 1 < points.size() &&
            !follower.isOpen(points[next], points[next + 1] - points[next - 1])) {
            follower.skipPoint();
            continue;
        }
        if (!(onLine ? follower.follow(points[next])
                     : follower.approach(points[next], destination.crossCountry))) {
            const std::string name = nameOfPlace(traffic.scenario, destination.place);
            return noPathTo(traveler, destination.track.empty()
                                          ? fmt::format("point {} of {}", next + 1, name)
                                          : name);
        }
        follower.settleCount(true);
        onLine = true;
    }
    Plan plan = follower.take();
    if (plan.corners.empty()) {
        plan.corners.push_back({traveler.position});
    }
    if (destination.shortBy > 0) {
        stopShort(plan, traveler, destination.shortBy);
    }
    // The last point stays the next one until the journey is over.
    plan.corners.back().onRoute = false;
    return plan;
}

Plan preferringRoads(const Wayfarer& wayfarer, Plan direct) {
    const Figure& vehicle = wayfarer.figure;
    if (direct.corners.empty()) {
        return direct;
    }
    const Vec2 end = direct.corners.back().point;
    std::vector<Vec2> road = wayfarer.traffic.roads.wayBetween(vehicle.position, end);
    const Meters merging = mergingLength(vehicle);
    if (road.size() < 2 || lengthOf(road) < 3 * merging) {
        return direct;
    }
    // It turns off a little early, so as not to meet its goal at a right angle.
    for (Meters early = merging; early > 0;) {
        const Vec2 lastLeg = road[road.size() - 2] - road.back();
        if (glm::length(lastLeg) > early + merging / 2 || road.size() == 2) {
            road.back() += limitedTo(early, lastLeg);
            break;
        }
        early -= glm::length(lastLeg);
        road.pop_back();
    }
    LineFollower follower(wayfarer);
    for (std::size_t next = follower.join(road, true); next < road.size(); ++next) {
        if (follower.isOpen(road[next], road[next] - road[next - 1]) &&
            !follower.follow(road[next])) {
            return direct;
        }
    }
    if (!follower.follow(end)) {
        return direct;
    }
    Plan byRoad = follower.take();
    const bool worthwhile = lengthOfPlan(vehicle.position, byRoad) <=
                            offRoadCost * lengthOfPlan(vehicle.position, direct);
    return worthwhile ? byRoad : direct;
}

std::uint32_t endOfNearestLeg(std::span<const Vec2> line, std::uint32_t first,
                              std::span<const Vec2> travelers) {
    first = std::max(first, 1U);
    if (first >= line.size()) {
        return line.empty() ? 0 : static_cast<std::uint32_t>(line.size() - 1);
    }
    const auto distanceOf = [line](std::size_t end, Vec2 point) {
        return glm::distance(point, projectOnto(line.subspan(end - 1, 2), point).nearest);
    };
    Meters least = endless;
    for (const Vec2 traveler : travelers) {
        for (std::size_t end = first; end < line.size(); ++end) {
            least = std::min(least, distanceOf(end, traveler));
        }
    }
    std::size_t earliest = line.size() - 1;
    for (const Vec2 traveler : travelers) {
        std::size_t end = first;
        while (end < earliest && distanceOf(end, traveler) > least + besideLine / 2) {
            ++end;
        }
        // A later leg that is only just nearer may be the way back.
        constexpr Meters clearlyNearer = 0.01;
        while (end < earliest &&
               distanceOf(end + 1, traveler) < distanceOf(end, traveler) - clearlyNearer) {
            ++end;
        }
        earliest = end;
    }
    return static_cast<std::uint32_t>(earliest);
}

} // namespace sandtable
