#include "world/places.h"

#include "terrain/polygon.h"
#include "world/building_plan.h"
#include "world/command_chain.h"
#include "world/sight_lines.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable {

Box boxOf(const Scenario& scenario, const World& world, ObjectId object) {
    const Body& body = world.body(object);
    return {body.position, Vec2(scenario[object].size), body.heading};
}

std::vector<Vec2> pointsOf(const Scenario& scenario, const World& world, ObjectId line) {
    const Object& object = scenario[line];
    const Vec2 dragged = world.body(line).position - object.position;
    std::vector<Vec2> points = object.points;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const ObjectId waypoint = i < object.via.size() ? object.via[i] : ObjectId{};
        points[i] = waypoint ? world.body(waypoint).position : points[i] + dragged;
    }
    return points;
}

Vec2 nearestPartOf(const Scenario& scenario, const World& world, const Value& place, Vec2 from) {
    if (!place.isObject()) {
        return place.position();
    }
    const ObjectId id = place.object().id;
    const ObjectKind kind = scenario[id].kind;
    if (kind == ObjectKind::Building || kind == ObjectKind::Wall || kind == ObjectKind::Vehicle) {
        return nearestPartOf(scenario[id], boxOf(scenario, world, id), from);
    }
    const std::vector<Vec2> points = pointsOf(scenario, world, id);
    if (points.empty()) {
        return positionOf(scenario, world, id);
    }
    return kind == ObjectKind::Area ? nearestPartOfPolygon(points, from)
                                    : projectOnto(points, from).nearest;
}

Meters distanceTo(const Scenario& scenario, const World& world, const Value& place, Vec2 from) {
    return glm::distance(from, nearestPartOf(scenario, world, place, from));
}

std::string nameOfPlace(const Scenario& scenario, const Value& place) {
    if (place.isObject()) {
        return scenario[place.object().id].name;
    }
    // Adding zero turns -0 into 0.
    const auto rounded = [](Meters coordinate) { return std::round(coordinate * 10) / 10 + 0.0; };
    return fmt::format("[{}, {}]", rounded(place.position().x), rounded(place.position().y));
}

ObjectId outermostCarrier(const World& world, ObjectId object) {
    // At most, an item is held by a person who sits in a vehicle.
    for (int depth = 0; depth < 2 && world.body(object).carrier; ++depth) {
        object = world.body(object).carrier;
    }
    return object;
}

bool hasSightLine(const Scenario& scenario, const World& world, ObjectId viewer, ObjectId object) {
    const Vec3 eyes = eyesOf(scenario, world, viewer);
    const Vec3 top = nearestTopOf(scenario, world, object, Vec2(eyes));
    return !obstructionBetween(scenario, world, eyes, top, Passing::Sight, object);
}

} // namespace sandtable
