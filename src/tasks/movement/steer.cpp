#include "tasks/draws.h"
#include "tasks/movement/travel.h"
#include "tasks/task_builder.h"
#include "world/command_chain.h"
#include "world/movement.h"
#include "world/places.h"
#include "world/sight_lines.h"

#include <numeric>

namespace sandtable {
namespace {

/// Each urge is a step of at most this length, and the person makes for their weighted sum.
constexpr Meters stride = 6;
constexpr Seconds steeringPeriod = 0.5;

struct Steer {
    Place seek;
    Place flee;
    Entity follow;
    Group flock;
    double wander = 0;
    double seekWeight = 1;
    double fleeWeight = 1;
    double followWeight = 1;
    double flockWeight = 1;
    std::optional<Meters> within;
    Meters fleeRange = 50;
    Meters distance = 3;
    std::optional<Degrees> bearing;
    Area area;
    Pace pace = Pace::Walk;
    std::optional<Seconds> time;
    Degrees course = 0; ///< Of its wandering.

    Progress start(Performer& self) {
        if (const std::string reason = whyNotAPerson(self); !reason.empty()) {
            return Progress::failed(reason);
        }
        course = self.resuming() ? course : 360 * draw(self);
        return steer(self);
    }

    Progress advance(Performer& self) {
        const Tick elapsed = self.world().tick - self.order().placedAt + 1;
        const bool isThere =
            within && !seek.value.isNone() && glm::length(offsetTo(self, seek.value)) <= *within;
        if (isThere || (time && elapsed >= self.scenario().ticksIn(*time))) {
            return Progress::done();
        }
        const bool isDue =
            elapsed % std::max<Tick>(1, self.scenario().ticksIn(steeringPeriod)) == 0;
        return isDue ? steer(self) : Progress::running();
    }

private:
    static double draw(const Performer& self) { return nextDraw(self, "wander"); }

    static Vec2 offsetTo(const Performer& self, const Value& place) {
        return positionOf(self.scenario(), self.world(), place) - self.body().position;
    }

    static bool isClear(const Performer& self, Vec2 offset) {
        const Vec3 from = footOf(self.scenario(), self.world(), self.id()) + Vec3(0, 0, 1.5);
        const auto obstruction = obstructionBetween(self.scenario(), self.world(), from,
                                                    from + Vec3(offset, 0), Passing::Sight);
        return self.scenario().ground->contains(Vec2(from) + offset) &&
               !(obstruction && obstruction->by);
    }

    Progress steer(Performer& self) {
        if (follow.id && !isPresent(self.world(), follow.id)) {
            return Progress::failed(self.scenario()[follow.id].name + " is out of action");
        }
        const Vec2 toSlot = follow.id ? offsetToSlot(self) : Vec2{};
        const Vec2 toGoal = seek.value.isNone() ? Vec2{} : offsetTo(self, seek.value);
        const Vec2 toArea = offsetToArea(self);
        const Vec2 away = fleeing(self);
        Vec2 step = limitedTo(stride, limitedTo(stride, toGoal) * seekWeight +
                                          limitedTo(stride, toSlot) * followWeight + away +
                                          flocking(self) * flockWeight + wandering(self) +
                                          limitedTo(stride, toArea) * 2.0);
        // An urge cannot find its way round a building, but the planner can.
        const Vec2 far = follow.id && followWeight > 0        ? toSlot
                         : seekWeight > 0 && toGoal != Vec2{} ? toGoal
                                                              : toArea;
        step = far != Vec2{} && away == Vec2{} && !isClear(self, far) ? far : pastWalls(self, step);
        if (constexpr Meters shuffle = 0.8; glm::length(step) < shuffle && !self.body().carrier) {
            standStill(self.world(), self.id());
            return Progress::running();
        }
        const bool lags = glm::length(toSlot) > stride;
        return beginTravel(
            self, {.place = self.scenario().ground->nearestTo(self.body().position + step)},
            lags ? Pace::Run : pace);
    }

    /// To where its place beside the leader will be in a moment.
    [[nodiscard]] Vec2 offsetToSlot(const Performer& self) const {
        const Body& leader = self.world().body(follow.id);
        const Vec2 toLeader = leader.position + leader.velocity - self.body().position;
        return bearing ? toLeader + directionOf(leader.heading + *bearing) * distance
                       : toLeader - limitedTo(distance, toLeader);
    }

    /// Nothing while it is inside.
    Vec2 offsetToArea(const Performer& self) {
        if (!area.id || polygonContains(pointsOf(self.scenario(), self.world(), area.id),
                                        self.body().position)) {
            return {};
        }
        const Vec2 offset = offsetTo(self, self.scenario().refTo(area.id));
        course = headingOf(offset);
        return offset;
    }

    /// It fades over the outer half of the range.
    [[nodiscard]] Vec2 fleeing(const Performer& self) const {
        if (flee.value.isNone()) {
            return {};
        }
        const Vec2 away = -offsetTo(self, flee.value);
        const double urge = std::clamp(2 - 2 * glm::length(away) / fleeRange, 0.0, 1.0);
        return directionOf(away == Vec2{} ? course : headingOf(away)) *
               (stride * urge * fleeWeight);
    }

    Vec2 wandering(const Performer& self) {
        constexpr Degrees widestTurn = 30;
        course = normalizedHeading(course + (wander > 0 ? widestTurn * (2 * draw(self) - 1) : 0));
        return directionOf(course) * (stride * wander);
    }

    /// Reynolds's three: toward the middle of its neighbors, their way, and apart from the nearest.
    [[nodiscard]] Vec2 flocking(const Performer& self) const {
        constexpr Meters neighborhood = 30;
        constexpr Meters elbowRoom = 2;
        Vec2 middle{};
        Vec2 velocity{};
        Vec2 apart{};
        double count = 0;
        for (const ObjectId other : entitiesOf(self.scenario(), self.world(), flock.value)) {
            const Body& body = self.world().body(other);
            const Vec2 offset = body.position - self.body().position;
            const Meters gap = glm::length(offset);
            if (gap > 0 && gap <= neighborhood && isPresent(self.world(), other)) {
                middle += offset;
                velocity += body.velocity;
                apart -= offset / gap * std::max(0.0, elbowRoom - gap);
                ++count;
            }
        }
        return count == 0 ? Vec2{}
                          : limitedTo(stride, (middle * 0.4 + velocity) / count + apart * 3.0);
    }

    /// The step, turned as little as it takes not to meet a wall.
    Vec2 pastWalls(const Performer& self, Vec2 step) {
        for (const Degrees turn : {0, 45, -45, 90, -90, 135, -135}) {
            const Vec2 turned = directionOf(headingOf(step) + turn) * glm::length(step);
            if (isClear(self, turned)) {
                course += turn;
                return turned;
            }
        }
        return {};
    }
};

} // namespace

NodeType declareSteer() {
    constexpr Range weight{0, 10};
    return lastingAction<Steer>("Steer")
        .holds(Channel::Legs)
        .help(
            "Moves a person by a blend of urges, for crowds and herds. It runs until `seconds` or "
            "`within` is met, and fails if the one whom it follows is out of action.")
        .caption("Steer[ to {seek}][ from {flee}][ after {follow}][ with {flock}][ in {area}][ for "
                 "{seconds}]")
        .option(&Steer::seek, "seek", "A place to go toward.")
        .option(&Steer::flee, "flee", "A place to get away from.")
        .option(&Steer::follow, "follow", "Someone to keep up with, at a run if need be.")
        .option(&Steer::flock, "flock", "Those to stay among, and to move with.")
        .audience()
        .option(&Steer::wander, "wander", "The weight of going nowhere in particular.", weight)
        .option(&Steer::seekWeight, "seek_weight", "How much `seek` counts.", weight)
        .option(&Steer::fleeWeight, "flee_weight", "How much `flee` counts.", weight)
        .option(&Steer::followWeight, "follow_weight", "How much `follow` counts.", weight)
        .option(&Steer::flockWeight, "flock_weight", "How much `flock` counts.", weight)
        .option(&Steer::within, "within", "It succeeds this near to `seek`.",
                meters(0, longestRange))
        .option(&Steer::fleeRange, "flee_range", "How far away is far enough.",
                meters(1, longestRange))
        .option(&Steer::distance, "distance", "How far from the one whom it follows.",
                meters(0, 200))
        .option(&Steer::bearing, "bearing",
                "On which side of him, clockwise from his front; any if left out.",
                degrees(-360, 360))
        .option(&Steer::area, "area", "An area to turn back into.")
        .choice(&Steer::pace, "pace", "How fast.", paceNames())
        .option(&Steer::time, "seconds", "It succeeds after this long.", seconds(0, longestWait))
        .state(&Steer::course);
}

} // namespace sandtable
