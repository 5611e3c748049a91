#pragma once

#include "sim/frame.h"

#include <algorithm>

namespace sandtable::ide {

/// A frame made by hand, with each object where the scenario puts it.
inline std::shared_ptr<Frame> frameOf(std::vector<Object> objects, const GroundPlan& plan = {},
                                      const std::string& name = "Village") {
    std::ranges::sort(objects, {}, &Object::name);
    const auto ground = std::make_shared<const Ground>(plan);
    auto frame = std::make_shared<Frame>();
    for (const Object& object : objects) {
        frame->objects.push_back({.active = object.active,
                                  .position = ground->surfaceAt(object.position),
                                  .heading = object.heading,
                                  .health = object.health,
                                  .stance = object.stance,
                                  .look = object.heading,
                                  .points = object.points});
    }
    frame->scenario = std::make_shared<const Scenario>(
        Scenario{.name = name, .ground = ground, .objects = std::move(objects)});
    return frame;
}

inline Object soldier(const std::string& name, Vec2 position, Side side = Side::Blue) {
    return {.name = name,
            .kind = ObjectKind::Person,
            .side = side,
            .position = position,
            .size = {0.6, 0.4, 1.8}};
}

inline Object building(const std::string& name, Vec2 position, Vec3 size = {10, 8, 4}) {
    return {.name = name, .kind = ObjectKind::Building, .position = position, .size = size};
}

inline Object line(const std::string& name, ObjectKind kind, const std::vector<Vec2>& points) {
    return {.name = name, .kind = kind, .position = points.front(), .points = points, .width = 6};
}

/// Three soldiers and two vehicles on a road, south of some houses, with one of everything else.
inline std::vector<Object> village() {
    Object ruin = building("Ruin", {16, 50});
    ruin.active = false;
    Object enemy = soldier("Enemy", {5, 150}, Side::Red);
    enemy.heading = 180;
    return {
        soldier("SL", {0, -2}),
        soldier("Left", {-5, -7}),
        soldier("Right", {5, -7}),
        soldier("Farmer", {-8, 12}, Side::Civilian),
        enemy,
        building("House", {-15, 30}),
        building("Mill", {-22, 80}, {20, 18, 11}),
        ruin,
        {.name = "Car",
         .kind = ObjectKind::Vehicle,
         .position = {9, 10},
         .heading = 40,
         .size = {1.8, 4.4, 1.5}},
        {.name = "Truck",
         .kind = ObjectKind::Vehicle,
         .position = {14, 26},
         .heading = 230,
         .size = {2.5, 7.5, 3}},
        {.name = "Keys", .kind = ObjectKind::Item, .position = {-11, 2}, .size = {0.2, 0.2, 0.1}},
        {.name = "Rally point", .kind = ObjectKind::Waypoint, .position = {-3, 60}},
        line("Main road", ObjectKind::Road, {{0, -60}, {0, 100}, {40, 200}}),
        line("Detour", ObjectKind::Route, {{25, -10}, {40, 40}, {35, 90}}),
        line("Field", ObjectKind::Area, {{-60, 0}, {-30, 0}, {-30, 50}, {-60, 50}}),
    };
}

inline ObjectFrame& stateOf(Frame& frame, std::string_view name) {
    return frame.objects[frame.scenario->find(name).index()];
}

} // namespace sandtable::ide
