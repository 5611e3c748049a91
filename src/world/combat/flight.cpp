#include "world/combat/flight.h"

#include "world/combat/missions.h"
#include "world/combat/targeting.h"
#include "world/command_chain.h"
#include "world/places.h"

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

constexpr double airAcceleration = 8; ///< In m/s², in any direction.
/// It plans to brake with half of that, and to cover the last few meters in about this time.
constexpr Seconds settlingTime = 1;
/// To a spot this near it slides, without turning.
constexpr Meters slidesWithin = 15;
/// It has passed a point of a route, or caught up with something that moves, when this near.
constexpr Meters overheadWithin = 30;
constexpr Meters hoverSpacing = 60;
/// Two that will come within `airClearance` in this time fly `levelSpacing` apart in height.
constexpr Seconds airForesight = 6;
constexpr Meters airClearance = 30;
constexpr Meters levelSpacing = 15;
constexpr Meters leastFlyingHeight = 3;

std::vector<ObjectId> aircraftAloft(const Scenario& scenario, const World& world) {
    std::vector<ObjectId> aloft;
    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        if (scenario.objects[index].kind == ObjectKind::Aircraft &&
            isPresent(world, ObjectId(index))) {
            aloft.emplace_back(index);
        }
    }
    return aloft;
}

bool willMeetInTheAir(const Body& one, const Body& other) {
    const Vec2 offset = other.position - one.position;
    const Vec2 closing = other.velocity - one.velocity;
    const double squared = glm::dot(closing, closing);
    const Seconds nearestIn =
        squared > 0 ? std::clamp(-glm::dot(offset, closing) / squared, 0.0, airForesight) : 0;
    return glm::length(offset + closing * nearestIn) < airClearance;
}

/// For each its altitude, or more where it must pass over one that comes before it.
std::vector<Meters> flightLevels(const Scenario& scenario, const World& world,
                                 std::span<const ObjectId> aloft) {
    std::vector<Meters> levels;
    levels.reserve(aloft.size());
    for (const ObjectId aircraft : aloft) {
        std::vector<Meters> taken;
        for (std::size_t other = 0; other < levels.size(); ++other) {
            if (willMeetInTheAir(world.body(aircraft), world.body(aloft[other]))) {
                taken.push_back(levels[other]);
            }
        }
        std::ranges::sort(taken);
        Meters level = scenario[aircraft].altitude;
        for (const Meters each : taken) {
            level = std::abs(level - each) < levelSpacing ? each + levelSpacing : level;
        }
        levels.push_back(level);
    }
    return levels;
}

/// Where an aircraft is to go on this tick, and what it is to face once there.
struct Course {
    std::optional<Vec2> goal;
    MetersPerSecond speed = 0;
    std::optional<Vec2> facing;
};

class Aviator {
public:
    Aviator(const Scenario& scenario, World& world, ObjectId aircraft)
        : scenario_(scenario), world_(world), id_(aircraft), body_(world.body(aircraft)) {}

    void fly(Meters level) {
        const Ground& ground = *scenario_.ground;
        const Meters floorBefore = ground.heightAt(body_.position);
        steer(course());
        const Vec2 next = body_.position + body_.velocity * scenario_.tickLength;
        body_.position = ground.nearestTo(next);

        const Meters floor = ground.heightAt(body_.position);
        const Meters rise =
            ground.heightAt(body_.position + body_.velocity * airForesight / 2.0) - floor;
        const Meters height = body_.elevation + (floorBefore - floor);
        const Meters most = scenario_[id_].climbRate * scenario_.tickLength;
        body_.elevation = std::max(leastFlyingHeight, std::clamp(level + std::max(0.0, rise),
                                                                 height - most, height + most));
    }

private:
    Course course() {
        if (const Sortie* sortie = sortieOf(world_, id_)) {
            const FireMission* mission = openMissionOf(world_, id_);
            return mission != nullptr ? Course{sortie->station, body_.runSpeed, mission->center}
                                      : Course{sortie->home, body_.walkSpeed};
        }
        Journey& journey = world_.journey(id_);
        if (journey.inProgress()) {
            review(journey);
        }
        if (journey.inProgress()) {
            return {journey.goal, journey.pace == Pace::Run ? body_.runSpeed : body_.walkSpeed};
        }
        const std::optional<Aim>& aim = world_.fighter(id_).aim;
        if (!aim) {
            return {};
        }
        return {.facing = markOf(world_, *aim)};
    }

    void review(Journey& journey) {
        Destination& destination = journey.destination;
        const Value& place = destination.place;
        Vec2 wanted = nearestPartOf(scenario_, world_, place, body_.position);
        if (destination.nextPoint) {
            const std::vector<Vec2> points = pointsOf(scenario_, world_, place.object().id);
            std::uint32_t& next = *destination.nextPoint;
            while (next + 1 < points.size() &&
                   glm::distance(body_.position, points[next]) < overheadWithin) {
                ++next;
            }
            wanted = points[std::min<std::size_t>(next, points.size() - 1)];
            if (next + 1 < points.size()) {
                headFor(journey, wanted, wanted);
                return;
            }
        }
        const Meters distance = glm::distance(body_.position, wanted);
        if (journey.stage == TravelStage::Planning || wanted != journey.plannedFor) {
            const Vec2 back = distance > 0 ? (body_.position - wanted) / distance : Vec2{};
            const Vec2 spot = wanted + back * std::max(0.0, destination.within - 1);
            headFor(journey, wanted,
                    freeSpotInTheAir(scenario_, world_, id_, spot, headingOf(-back)));
        }
        const bool moves = place.isObject() && world_.body(place.object().id).velocity != Vec2{};
        if (hoversAt(body_, journey.goal) || distance <= destination.within ||
            (moves && glm::distance(body_.position, journey.goal) < overheadWithin)) {
            journey.stage = TravelStage::Arrived;
            journey.corners.clear();
        }
    }

    void headFor(Journey& journey, Vec2 wanted, Vec2 spot) const {
        journey.stage = TravelStage::UnderWay;
        journey.plannedFor = wanted;
        journey.goal = scenario_.ground->nearestTo(spot);
        journey.corners = {{.point = journey.goal}};
    }

    void steer(const Course& course) {
        const Vec2 way = course.goal.value_or(body_.position) - body_.position;
        const Meters distance = glm::length(way);
        Vec2 wish{};
        if (distance > 0) {
            wish = way / distance *
                   std::min({course.speed, std::sqrt(airAcceleration * distance),
                             distance / settlingTime});
        }
        if (distance > slidesWithin) {
            turnTo(way);
            wish *= std::max(0.0, glm::dot(directionOf(body_.heading), way / distance));
        } else if (course.facing && *course.facing != body_.position) {
            turnTo(*course.facing - body_.position);
        }
        const Vec2 change = wish - body_.velocity;
        const double most = airAcceleration * scenario_.tickLength;
        const double needed = glm::length(change);
        body_.velocity = needed <= most ? wish : body_.velocity + change * (most / needed);
    }

    void turnTo(Vec2 direction) {
        const Degrees most = scenario_[id_].turnRate * scenario_.tickLength;
        body_.heading = normalizedHeading(
            body_.heading +
            std::clamp(turnBetween(body_.heading, headingOf(direction)), -most, most));
    }

    const Scenario& scenario_;
    World& world_;
    ObjectId id_;
    Body& body_;
};

} // namespace

void raiseAircraft(const Scenario& scenario, World& world) {
    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        if (scenario.objects[index].kind == ObjectKind::Aircraft &&
            world.bodies[index].health > 0) {
            world.bodies[index].elevation = scenario.objects[index].altitude;
        }
    }
    const std::vector<ObjectId> aloft = aircraftAloft(scenario, world);
    const std::vector<Meters> levels = flightLevels(scenario, world, aloft);
    for (std::size_t index = 0; index < aloft.size(); ++index) {
        world.body(aloft[index]).elevation = levels[index];
    }
}

void flyAircraft(const Scenario& scenario, World& world) {
    const std::vector<ObjectId> aloft = aircraftAloft(scenario, world);
    const std::vector<Meters> levels = flightLevels(scenario, world, aloft);
    for (std::size_t index = 0; index < aloft.size(); ++index) {
        Aviator(scenario, world, aloft[index]).fly(levels[index]);
    }
}

Vec2 freeSpotInTheAir(const Scenario& scenario, const World& world, ObjectId aircraft, Vec2 spot,
                      Degrees facing) {
    std::vector<Vec2> taken;
    for (const ObjectId other : aircraftAloft(scenario, world)) {
        if (other == aircraft) {
            continue;
        }
        if (const Sortie* sortie = sortieOf(world, other)) {
            taken.push_back(sortie->homeward ? sortie->home : sortie->station);
        } else {
            const Journey& journey = world.journey(other);
            taken.push_back(journey.stage == TravelStage::UnderWay ? journey.goal
                                                                   : world.body(other).position);
        }
    }
    const auto isFree = [&taken](Vec2 candidate) {
        return std::ranges::none_of(taken, [candidate](Vec2 each) {
            return glm::distance(each, candidate) < airClearance;
        });
    };
    for (std::size_t ring = 0; ring <= taken.size(); ++ring) {
        for (const Degrees side : {90.0, -90.0, 180.0, 0.0}) {
            const Vec2 candidate = scenario.ground->nearestTo(
                spot + directionOf(facing + side) * (hoverSpacing * static_cast<double>(ring)));
            if (isFree(candidate)) {
                return candidate;
            }
        }
    }
    return scenario.ground->nearestTo(spot);
}

bool hoversAt(const Body& aircraft, Vec2 spot) {
    constexpr Meters nearEnough = 0.5;
    constexpr MetersPerSecond slowEnough = 1;
    return glm::distance(aircraft.position, spot) < nearEnough &&
           glm::length(aircraft.velocity) < slowEnough;
}

const Sortie* sortieOf(const World& world, ObjectId aircraft) {
    const auto found = std::ranges::find(world.combat.sorties, aircraft, &Sortie::aircraft);
    return found != world.combat.sorties.end() ? &*found : nullptr;
}

} // namespace sandtable
