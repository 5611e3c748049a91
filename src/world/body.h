#pragma once

#include "world/equipment.h"

#include <optional>

namespace sandtable {

/// How far an entity got on a route that it has not finished.
struct RouteMark {
    ObjectId route;
    std::uint32_t nextPoint = 0;

    void visit(auto& field) const {
        field("route", route);
        field("nextPoint", nextPoint);
    }
};

/// A spot behind something, which one person has claimed.
struct CoverClaim {
    Vec2 position{};
    int floor = 0;
    Stance stance = Stance::Standing; ///< The one to take there.
    Degrees facing = 0;

    void visit(auto& field) const {
        field("position", position);
        field("floor", floor);
        field("stance", stance);
        field("facing", facing);
    }
};

/// The physical state of one object.
struct Body {
    bool active = true;
    Vec2 position{};
    Meters elevation = 0; ///< Above the ground: on an upper floor, or in the air.
    int floor = 0;        ///< Zero is the ground, indoors or out.
    Degrees heading = 0;
    Stance stance = Stance::Standing;
    Vec2 velocity{};
    double health = 100;
    MetersPerSecond walkSpeed = 0;
    MetersPerSecond runSpeed = 0;
    ObjectId carrier; ///< Who holds this item, or the vehicle that this person sits in.
    ObjectId unit;    ///< The one that it is a direct member of now.
    std::optional<CoverClaim> cover;
    std::vector<RouteMark> routeMarks;

    void visit(auto& field) const {
        field("active", active);
        field("position", position);
        field("elevation", elevation);
        field("floor", floor);
        field("heading", heading);
        field("stance", stance);
        field("velocity", velocity);
        field("health", health);
        field("walkSpeed", walkSpeed);
        field("runSpeed", runSpeed);
        field("carrier", carrier);
        field("unit", unit);
        field("cover", cover);
        field("routeMarks", routeMarks);
    }
};

} // namespace sandtable
