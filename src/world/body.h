#pragma once

#include "core/geometry.h"
#include "core/id.h"

#include <vector>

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

/// The physical state of one object.
struct Body {
    bool active = true;
    Vec2 position{};
    Degrees heading = 0;
    Vec2 velocity{};
    double health = 100;
    MetersPerSecond walkSpeed = 0;
    MetersPerSecond runSpeed = 0;
    ObjectId carrier; ///< Who holds this item, or the vehicle that this person sits in.
    std::vector<RouteMark> routeMarks;

    void visit(auto& field) const {
        field("active", active);
        field("position", position);
        field("heading", heading);
        field("velocity", velocity);
        field("health", health);
        field("walkSpeed", walkSpeed);
        field("runSpeed", runSpeed);
        field("carrier", carrier);
        field("routeMarks", routeMarks);
    }
};

} // namespace sandtable
