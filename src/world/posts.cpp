#include "world/posts.h"

#include "world/command_chain.h"
#include "world/interior.h"
#include "world/sight_lines.h"
#include "world/stance.h"

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

/// Where the others stand or mean to, on any floor of a building.
class Occupancy {
public:
    Occupancy(const Scenario& scenario, const World& world, const Interior& interior,
              ObjectId asker) {
        const auto note = [&](const CoverClaim& place, bool isPost) {
            if (interior.outline().gapTo(place.position) < 0) {
                places_.emplace_back(place, isPost);
            }
        };
        for (std::size_t i = 0; i < scenario.objects.size(); ++i) {
            const ObjectId id(i);
            if (scenario[id].kind != ObjectKind::Person || id == asker || !isPresent(world, id)) {
                continue;
            }
            const Body& body = world.body(id);
            const Journey& journey = world.journey(id);
            if (body.cover) {
                note(*body.cover, true);
            }
            if (!journey.inProgress()) {
                note({body.position, body.floor}, false);
            } else if (!journey.destination.place.isObject() && !journey.guide) {
                note({journey.destination.place.position(), journey.destination.floor}, false);
            }
        }
    }

    [[nodiscard]] bool isTaken(Vec2 point, int floor, Meters room) const {
        return std::ranges::any_of(places_, [&](const auto& place) {
            return place.first.floor == floor && glm::distance(place.first.position, point) < room;
        });
    }

    [[nodiscard]] double watchersOf(Degrees heading) const {
        constexpr Degrees sameSide = 45;
        return static_cast<double>(std::ranges::count_if(places_, [&](const auto& place) {
            return place.second && std::abs(turnBetween(place.first.facing, heading)) < sameSide;
        }));
    }

private:
    std::vector<std::pair<CoverClaim, bool>> places_;
};

/// The middles of a floor's doorways, and on the roof the head of the stairs.
std::vector<Vec2> thoroughfaresOn(const FloorPlan& plan, int floor) {
    std::vector<Vec2> points = plan.doorwaysOn(floor);
    if (const auto well = plan.stairs(); well && floor == plan.floors()) {
        points.emplace_back(well->high.x + 1, well->high.y);
    }
    return points;
}

Meters distanceToNearest(std::span<const Vec2> points, Vec2 from) {
    Meters least = endless;
    for (const Vec2 point : points) {
        least = std::min(least, glm::distance(point, from));
    }
    return least;
}

std::vector<Bounds> roomsAskedFor(const FloorPlan& plan, int floor, std::optional<int> room) {
    if (floor == plan.floors()) {
        return {{{plan.inside().low.x, plan.room(plan.roomCount() - 1).low.y}, plan.inside().high}};
    }
    std::vector<Bounds> rooms;
    for (int index = 0; index < plan.roomCount(); ++index) {
        if (room.value_or(index) == index) {
            rooms.push_back(plan.room(index));
        }
    }
    return rooms;
}

constexpr Meters clearOfDoorway = 1.2;

/// A window, or a stretch of parapet.
struct Lookout {
    Vec2 middle{};
    Vec2 outward{};
    int floor = 0;
};

void addLookoutsOn(const Interior& interior, int floor, std::vector<Lookout>& lookouts) {
    constexpr Meters parapetForOne = 2.5;
    constexpr Meters clearOfStairs = 1.8;
    const Footprint& outline = interior.outline();
    const std::optional<Bounds> well = interior.plan().stairs();
    for (const WallRun& wall : interior.plan().wallsOn(floor)) {
        const auto add = [&](Meters along) {
            const Vec2 middle = wall.pointAt(along);
            if (!well || !well->overlaps(Bounds::around(middle, clearOfStairs))) {
                lookouts.push_back({outline.toWorld(middle),
                                    rightOf(outline.forward()) * wall.outward.x +
                                        outline.forward() * wall.outward.y,
                                    floor});
            }
        };
        for (const Opening& opening : wall.openings) {
            if (!opening.isDoor) {
                add(opening.middle);
            }
        }
        if (floor == interior.plan().floors() && wall.outward != Vec2{}) {
            const Meters length = 2 * interior.plan().inside().high[wall.axis];
            const int count = std::max(1, static_cast<int>(length / parapetForOne));
            for (int i = 0; i < count; ++i) {
                add(length * ((i + 0.5) / count - 0.5));
            }
        }
    }
}

class PostSurvey {
public:
    PostSurvey(const Scenario& scenario, const World& world, const Interior& interior,
               const PostWish& wish)
        : scenario_(scenario),
          world_(world),
          interior_(interior),
          wish_(wish),
          others_(scenario, world, interior, wish.person) {}

    /// The post and its score, if it is free and faces the threat.
    [[nodiscard]] std::optional<std::pair<double, CoverClaim>> judge(const Lookout& lookout) const {
        constexpr Meters setBack = 0.7;
        constexpr Meters mostAside = 0.55;
        constexpr Meters roomAtPost = 0.9;
        constexpr double leastSquareness = 0.5;
        const Vec2 toThreat = wish_.threat ? Vec2(*wish_.threat) - lookout.middle : lookout.outward;
        const Meters ahead = glm::dot(toThreat, lookout.outward);
        if (ahead <= leastSquareness * glm::length(toThreat)) {
            return std::nullopt;
        }
        // To look out at a slant, one stands to the other side.
        const Vec2 right = rightOf(lookout.outward);
        const Vec2 square = lookout.middle - lookout.outward * setBack;
        const Vec2 position =
            square -
            right * std::clamp(setBack * glm::dot(toThreat, right) / ahead, -mostAside, mostAside);
        if (others_.isTaken(square, lookout.floor, roomAtPost) ||
            others_.isTaken(position, lookout.floor, roomAtPost)) {
            return std::nullopt;
        }
        CoverClaim claim{hasRoom(position, lookout.floor) ? position : square, lookout.floor,
                         Stance::Crouching, headingOf(toThreat)};
        const std::optional<Stance> seeing = stanceToSeeFrom(claim);
        claim.stance = seeing.value_or(claim.stance);

        // Scores are in meters of walking.
        constexpr double sightWorth = 1000;
        constexpr double sideWorth = 30;
        constexpr Meters perFloor = 10;
        const Body& body = world_.body(wish_.person);
        const Meters walk = glm::distance(body.position, claim.position) +
                            perFloor * std::abs(body.floor - lookout.floor);
        const double crowding = wish_.threat ? 0 : others_.watchersOf(claim.facing);
        return std::pair((seeing ? sightWorth : 0) - sideWorth * crowding - walk, claim);
    }

private:
    [[nodiscard]] bool hasRoom(Vec2 point, int floor) const {
        constexpr Meters elbow = 0.45;
        return std::ranges::none_of(world_.structures->near(point, 1), [&](const Solid* solid) {
            return solid->floor == floor && solid->barsTheWay() &&
                   solid->footprint.gapTo(point) < elbow;
        });
    }

    [[nodiscard]] std::optional<Stance> stanceToSeeFrom(const CoverClaim& claim) const {
        const Meters foot = scenario_.ground->heightAt(claim.position) +
                            interior_.elevationAt(claim.position, claim.floor);
        for (const Stance stance : {Stance::Crouching, Stance::Standing}) {
            const Vec3 eyes{claim.position, foot + scenario_[wish_.person].size.z *
                                                       heightShareOf(stance) * eyeShare};
            if (wish_.threat &&
                !obstructionBetween(scenario_, world_, eyes, *wish_.threat, Passing::Sight)) {
                return stance;
            }
        }
        return std::nullopt;
    }

    const Scenario& scenario_;
    const World& world_;
    const Interior& interior_;
    const PostWish& wish_;
    Occupancy others_;
};

template <class Thing>
std::vector<Thing> bestFirst(std::vector<std::pair<double, Thing>> scored) {
    std::ranges::stable_sort(scored, std::greater(), &std::pair<double, Thing>::first);
    std::vector<Thing> things(scored.size());
    std::ranges::transform(scored, things.begin(), &std::pair<double, Thing>::second);
    return things;
}

} // namespace

std::vector<Vec2> freePlacesIn(const Scenario& scenario, const World& world, ObjectId person,
                               ObjectId building, int floor, std::optional<int> room) {
    constexpr Meters fromWall = 0.65;
    constexpr Meters pitch = 1.3;
    constexpr Meters roomInRoom = 1.2;
    // Those who come first go farthest, and so are in nobody's way. But nobody crosses a hangar.
    constexpr Meters farEnough = 8;
    const Interior interior(scenario, world, building);
    const Occupancy others(scenario, world, interior, person);
    const std::vector<Vec2> doors = thoroughfaresOn(interior.plan(), floor);
    std::vector<std::pair<double, Vec2>> scored;
    for (const Bounds& area : roomsAskedFor(interior.plan(), floor, room)) {
        const Vec2 extent = area.high - area.low - 2 * fromWall;
        const int columns = std::max(1, static_cast<int>(extent.x / pitch));
        const int rows = std::max(1, static_cast<int>(extent.y / pitch));
        for (int row = 0; row <= rows; ++row) {
            for (int column = 0; column <= columns; ++column) {
                const Vec2 local =
                    area.low + fromWall + extent * Vec2(column, row) / Vec2(columns, rows);
                const Vec2 point = interior.outline().toWorld(local);
                const Meters fromDoor = distanceToNearest(doors, local);
                if (fromDoor >= clearOfDoorway && !others.isTaken(point, floor, roomInRoom)) {
                    scored.emplace_back(-std::abs(fromDoor - farEnough), point);
                }
            }
        }
    }
    return bestFirst(std::move(scored));
}

bool isWellInside(const Scenario& scenario, const World& world, ObjectId person, ObjectId building,
                  int floor, std::optional<int> room) {
    const Interior interior(scenario, world, building);
    const Body& body = world.body(person);
    const Vec2 local = interior.outline().toLocal(body.position);
    return body.floor == floor &&
           std::ranges::any_of(roomsAskedFor(interior.plan(), floor, room),
                               [&](const Bounds& area) { return area.overlaps({local, local}); }) &&
           distanceToNearest(thoroughfaresOn(interior.plan(), floor), local) >= clearOfDoorway;
}

std::vector<CoverClaim> rankPosts(const Scenario& scenario, const World& world,
                                  const PostWish& wish) {
    const Interior interior(scenario, world, wish.building);
    std::vector<Lookout> lookouts;
    for (int floor = 0; floor <= interior.plan().topFloor(); ++floor) {
        if (wish.floor.value_or(floor) == floor) {
            addLookoutsOn(interior, floor, lookouts);
        }
    }
    const PostSurvey survey(scenario, world, interior, wish);
    std::vector<std::pair<double, CoverClaim>> scored;
    for (const Lookout& lookout : lookouts) {
        if (const auto post = survey.judge(lookout)) {
            scored.push_back(*post);
        }
    }
    return bestFirst(std::move(scored));
}

} // namespace sandtable
