#include "world/movement/goal_slots.h"

#include "world/movement/indoor_ways.h"

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

constexpr Meters elbowRoom = 0.65;
constexpr int mostRings = 24;

Meters slotPitch(const Figure& figure) {
    return 2 * figure.reach + elbowRoom + 0.05;
}

Meters claimRange(const Figure& figure) {
    return figure.isVehicle ? 50 : 10;
}

bool isTaken(const Traffic& traffic, const Figure& traveler, Vec2 spot,
             std::span<const Figure* const> others) {
    return std::ranges::any_of(others, [&](const Figure* other) {
        // People step aside for a vehicle.
        if (traveler.isVehicle && !other->isVehicle) {
            return false;
        }
        const Journey& journey = traffic.world.journey(other->id);
        if (journey.stage == TravelStage::UnderWay && journey.claimed && !journey.corners.empty()) {
            return glm::distance(journey.corners.back().point, spot) <
                   traveler.reach + other->reach + elbowRoom;
        }
        const bool stays = !other->underWay || (journey.claimed && journey.corners.empty());
        const Meters room = other->isVehicle ? elbowRoom / 2 : elbowRoom;
        return stays && other->separationOf(spot).gap < traveler.reach + room;
    });
}

/// The free spot nearest to the goal, and of those the one nearest to the traveler.
std::optional<Vec2> bestSlot(const Traffic& traffic, const Figure& traveler, Vec2 goal) {
    const Meters pitch = slotPitch(traveler);
    const int floor = traffic.world.body(traveler.id).floor;
    for (int ring = 0; ring <= mostRings; ++ring) {
        const Meters radius = ring * pitch / 2;
        const auto others =
            traffic.crowd.around(goal, radius + pitch + claimRange(traveler), traveler.id);
        const int count = std::max(1, 6 * ring);
        const Degrees nearSide = headingOf(traveler.position - goal);
        for (int i = 0; i < count; ++i) {
            const int turn = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
            const Vec2 spot = goal + directionOf(nearSide + 360.0 * turn / count) * radius;
            if (!isTaken(traffic, traveler, spot, others) &&
                (ring == 0 ||
                 (traffic.obstacles().isFree(spot, traveler.clearance()) &&
                  traffic.obstacles().isClear(goal, spot, traveler.radius) &&
                  endsOnFloorOf(traffic, traveler, goal, {.point = spot, .floor = floor})))) {
                return spot;
            }
        }
    }
    return std::nullopt;
}

} // namespace

void claimGoalSlot(const Traffic& traffic, const Figure& traveler) {
    Journey& journey = traffic.world.journey(traveler.id);
    const Body& body = traffic.world.body(traveler.id);
    if (journey.corners.empty() || journey.corners.back().floor != body.floor) {
        return;
    }
    // A window that has been claimed is nobody else's, however near the next one is.
    if (journey.corners.back().indoors && body.cover &&
        journey.destination.place == Value(body.cover->position)) {
        journey.claimed = true;
        return;
    }
    // A place in a convoy is clear of the others already.
    if (journey.destination.shortBy > 0) {
        journey.claimed = true;
        return;
    }
    if (journey.claimed) {
        const Vec2 spot = journey.corners.back().point;
        auto others = traffic.crowd.around(spot, slotPitch(traveler), traveler.id);
        std::erase_if(others, [](const Figure* other) { return other->underWay; });
        if (!isTaken(traffic, traveler, spot, others)) {
            return;
        }
    } else if (journey.remainingFrom(traveler.position) > claimRange(traveler)) {
        return;
    }
    journey.claimed = true;
    const Vec2 slot = bestSlot(traffic, traveler, journey.goal).value_or(journey.goal);
    const std::size_t count = journey.corners.size();
    const Vec2 before = count > 1 ? journey.corners[count - 2].point : traveler.position;
    if (traffic.obstacles().isClear(before, slot, traveler.radius)) {
        journey.corners.back().point = slot;
    } else if (slot != journey.corners.back().point) {
        journey.corners.push_back(
            {.point = slot, .indoors = journey.corners.back().indoors, .floor = body.floor});
    }
}

bool isAtEdgeOfCrowd(const Traffic& traffic, const Figure& traveler) {
    const Vec2 goal = traffic.world.journey(traveler.id).goal;
    const Meters distance = glm::distance(goal, traveler.position);
    const auto nearer = std::ranges::count_if(
        traffic.crowd.around(goal, distance, traveler.id), [&](const Figure* other) {
            return other->isStanding() && glm::distance(other->position, goal) < distance;
        });
    const Meters crowdRadius = slotPitch(traveler) * (0.5 + std::sqrt(static_cast<double>(nearer)));
    return distance <= crowdRadius && traffic.obstacles().isClear(traveler.position, goal, 0);
}

std::optional<Vec2> spotBeside(const Traffic& traffic, const Figure& vehicle,
                               std::span<const Vec2> taken) {
    constexpr Meters pitch = 1.3;
    constexpr Meters fromSide = 1.2;
    constexpr int mostRows = 12;
    const auto others =
        traffic.crowd.around(vehicle.position, vehicle.reach + (mostRows + 2) * pitch, vehicle.id);
    const auto isFree = [&](Vec2 spot) {
        const auto crowds = [spot](const Figure* other) {
            return other->separationOf(spot).gap < elbowRoom;
        };
        const auto isGiven = [spot](Vec2 other) { return glm::distance(spot, other) < 1; };
        return traffic.obstacles().isFree(spot, walkingClearance) &&
               traffic.obstacles().isClear(vehicle.position, spot, 0) &&
               std::ranges::none_of(others, crowds) && std::ranges::none_of(taken, isGiven);
    };
    const int doors = std::max(1, static_cast<int>(2 * vehicle.reach / pitch));
    for (int row = 0; row < mostRows; ++row) {
        const Meters out = fromSide + row * pitch;
        for (int door = 0; door < doors; ++door) {
            const Meters ahead = ((doors - 1) / 2.0 - door) * pitch;
            for (const double side : {1.0, -1.0}) {
                const Vec2 spot = vehicle.outline.toWorld({side * (vehicle.radius + out), ahead});
                if (isFree(spot)) {
                    return spot;
                }
            }
        }
        if (const Vec2 behind = vehicle.outline.toWorld({0, -vehicle.reach - out});
            isFree(behind)) {
            return behind;
        }
    }
    return std::nullopt;
}

} // namespace sandtable
