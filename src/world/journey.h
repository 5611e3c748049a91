#pragma once

#include "core/geometry.h"
#include "core/id.h"
#include "expr/value.h"

#include <optional>
#include <vector>

/// Where everybody is going, as plain data. Tasks write the wish, and Movement does the rest.
namespace sandtable {

/// For a vehicle, its cruising speed and its top speed.
enum class Pace : std::uint8_t { Walk, Run };

enum class Formation : std::uint8_t { Wedge, Column, Line, File, Box };

enum class TravelStage : std::uint8_t {
    Idle,
    Planning, ///< Needs a path, and gets one before anybody moves.
    UnderWay,
    Alighting, ///< Leaves the vehicle as soon as that stands still.
    Arrived,
    Failed,
};

struct Destination {
    Value place;
    Meters within = 0; ///< Near enough. Zero is as near as there is room.
    /// Set to pass through the points of `place`, which is then a route, from this one on.
    std::optional<std::uint32_t> nextPoint;
    int floor = 0; ///< Of a position in a building. An object is on its own floor.
    /// Whether to get on to the leg that leads to that point, rather than make straight for it.
    bool joinsLeg = false;
    bool crossCountry = false; ///< Whether a vehicle ignores the roads.
    std::vector<Vec2> track;   ///< If any, the points that stand in for a route's.
    Meters shortBy = 0;        ///< How far before the last point to stop.

    void visit(auto& field) const {
        field("place", place);
        field("within", within);
        field("nextPoint", nextPoint);
        field("joinsLeg", joinsLeg);
        field("crossCountry", crossCountry);
        field("track", track);
        field("shortBy", shortBy);
        field("floor", floor);
    }
};

struct Corner {
    Vec2 point{};
    bool onRoute = false; ///< Whether it is one of the route's own points.
    bool indoors = false;
    int floor = 0;
    std::uint32_t skipped = 0; ///< How many others of them are left out on the way to it.

    [[nodiscard]] std::uint32_t pointsPassed() const { return skipped + (onRoute ? 1 : 0); }

    void visit(auto& field) const {
        field("point", point);
        field("onRoute", onRoute);
        field("skipped", skipped);
        field("indoors", indoors);
        field("floor", floor);
    }
};

/// Notices that a journey is getting nowhere.
struct Headway {
    Meters gained = 0; ///< Since `waited` was last zero.
    Seconds waited = 0;
    int setbacks = 0;     ///< How often it has stalled without getting any nearer in between.
    Meters stalledAt = 0; ///< How far it still had to go at the last of those.

    void visit(auto& field) const {
        field("gained", gained);
        field("waited", waited);
        field("setbacks", setbacks);
        field("stalledAt", stalledAt);
    }
};

/// One person's or vehicle's way to a destination.
struct Journey {
    TravelStage stage = TravelStage::Idle;
    Destination destination;
    Pace pace = Pace::Walk;
    ObjectId guide;                ///< The leader of its march or convoy, or this vehicle's driver.
    std::optional<Vec2> drift;     ///< The velocity of the slot that this person keeps in a march.
    std::optional<Degrees> facing; ///< Which way to turn on arriving.
    std::optional<MetersPerSecond> convoySpeed; ///< What keeps this vehicle in its place.
    bool boards = false; ///< Whether it ends in a seat of the vehicle that it leads to.

    std::vector<Corner> corners; ///< Those still ahead.
    Vec2 plannedFor{};           ///< Where the destination was when they were planned.
    Vec2 goal{};                 ///< Where they would end if nobody else wanted to stand there.
    bool claimed = false;        ///< Whether the last corner is a spot that others must leave free.
    bool reversing = false;
    Headway headway;
    Text failure;

    [[nodiscard]] bool inProgress() const {
        return stage == TravelStage::Planning || stage == TravelStage::UnderWay;
    }
    /// The length of the rest of the way.
    [[nodiscard]] Meters remainingFrom(Vec2 position) const;

    void visit(auto& field) const {
        field("stage", stage);
        field("destination", destination);
        field("pace", pace);
        field("guide", guide);
        field("drift", drift);
        field("facing", facing);
        field("convoySpeed", convoySpeed);
        field("boards", boards);
        field("corners", corners);
        field("plannedFor", plannedFor);
        field("goal", goal);
        field("claimed", claimed);
        field("reversing", reversing);
        field("headway", headway);
        field("failure", failure);
    }
};

/// People moving in formation. Its head moves along a track, and they keep their slots behind it.
struct March {
    ObjectId leader; ///< Whose order it is. The leader need not be a member.
    TravelStage stage =
        TravelStage::Planning; ///< Arrived once the head has, when members may still be walking.
    Destination destination;
    Pace pace = Pace::Walk;
    Formation formation = Formation::Wedge;
    Meters spacing = 0;
    std::vector<ObjectId> members; ///< The first takes the head. Once planned, in order of slots.

    std::vector<Vec2> track;      ///< It begins behind the last slot.
    Meters along = 0;             ///< Where on the track the head is.
    std::vector<Meters> pointsAt; ///< Where on the track the route's remaining points are.
    Vec2 plannedFor{};
    Text failure;

    void visit(auto& field) const {
        field("leader", leader);
        field("stage", stage);
        field("destination", destination);
        field("pace", pace);
        field("formation", formation);
        field("spacing", spacing);
        field("members", members);
        field("track", track);
        field("along", along);
        field("pointsAt", pointsAt);
        field("plannedFor", plannedFor);
        field("failure", failure);
    }
};

/// Vehicles that drive along one track, one behind the other.
struct Convoy {
    ObjectId leader; ///< Whose order it is. The leader need not ride in it.
    TravelStage stage = TravelStage::Planning; ///< Its vehicles' journeys say when it has arrived.
    Destination destination;                   ///< On a route, `nextPoint` is the last vehicle's.
    Pace pace = Pace::Walk;
    Meters spacing = 0;
    std::vector<ObjectId> members;

    std::vector<ObjectId> column; ///< The members that drive in it now, from the front.
    std::vector<Vec2> track;
    /// For each point of the track, the route's next point while that one lies ahead.
    std::vector<std::uint32_t> routePoints;
    Vec2 plannedFor{};
    Text failure;

    void visit(auto& field) const {
        field("leader", leader);
        field("stage", stage);
        field("destination", destination);
        field("pace", pace);
        field("spacing", spacing);
        field("members", members);
        field("column", column);
        field("track", track);
        field("routePoints", routePoints);
        field("plannedFor", plannedFor);
        field("failure", failure);
    }
};

// As files spell them, in the order of the enumerations.
std::span<const std::string> paceNames();
std::span<const std::string> formationNames();

} // namespace sandtable
