#include "ide/viewport/appearance.h"

#include "terrain/polygon.h"

#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

/// Where a ray in the building's own axes first meets it, between two distances along the ray.
std::optional<Meters> entryIntoPlan(const BuildingPlan& plan, const Ray& ray, Meters from,
                                    Meters to) {
    const Vec2 start{ray.at(from)};
    if (nearestPartOfPolygon(plan.corners, start) == start) {
        return from > 0 ? std::optional(from) : std::nullopt;
    }
    const auto cross = [](Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; };
    std::optional<Meters> first;
    for (std::size_t i = 0; i < plan.corners.size(); ++i) {
        const Vec2 side = plan.corners[(i + 1) % plan.corners.size()] - plan.corners[i];
        const Vec2 offset = plan.corners[i] - Vec2{ray.origin};
        const double turn = cross(Vec2{ray.direction}, side);
        if (turn == 0) {
            continue;
        }
        const Meters distance = cross(offset, side) / turn;
        const double share = cross(offset, Vec2{ray.direction}) / turn;
        // A side may lie on the box itself, and then rounding decides.
        if (share >= 0 && share <= 1 && distance > std::max(0.0, from - 0.001) &&
            distance <= first.value_or(to)) {
            first = distance;
        }
    }
    return first;
}

/// A model keeps `pixels` of length by growing, up to `mostGrowth` times. Smaller than `vanishing`
/// pixels even so, it gives way to a symbol.
struct Legibility {
    double pixels;
    double mostGrowth;
    double vanishing;
};

Legibility legibilityOf(ObjectKind kind, bool fromAbove) {
    switch (kind) {
    case ObjectKind::Person: return {30, 1.5, fromAbove ? 26.0 : 14.0};
    case ObjectKind::Vehicle: return {48, 1.25, 20};
    case ObjectKind::Aircraft: return {60, 1.5, 42};
    case ObjectKind::Ied: return {16, 2, 15};
    default: return {12, 4, 9};
    }
}

Appearance asSymbol(Pixel center, bool withModel) {
    const Pixel half{0, symbolRadius};
    return {.model = withModel, .symbol = true, .foot = center + half, .head = center - half};
}

} // namespace

bool isBehindBuilding(const Stage& stage, const Camera& camera, Vec3 point) {
    constexpr Meters lowestScreen = 1.5;
    if (camera.isTopDown()) {
        return false;
    }
    const Meters distance = glm::distance(camera.eye(), point);
    const Ray ray{camera.eye(), (point - camera.eye()) / distance};
    return std::ranges::any_of(stage.structures(), [&](ObjectId id) {
        return stage.object(id).size.z > lowestScreen && stage.state(id).active &&
               distanceToBody(stage, id, ray).value_or(distance) < distance;
    });
}

Appearance appearanceOf(const Stage& stage, const Camera& camera, ObjectId id) {
    const Object& object = stage.object(id);
    if (!hasPlace(object.kind) || isLine(object.kind) || stage.state(id).carrier ||
        stage.isHidden(id)) {
        return {};
    }
    const bool onMap = camera.isTopDown();
    const Vec3 position =
        onMap ? stage.onGround(Vec2{stage.pose(id).position}) : stage.pose(id).position;
    const double scale = camera.pixelsPerMeterAt(position);
    const double length = std::max({object.size.x, object.size.y, object.size.z, 0.01}) * scale;
    const auto foot = camera.projectInView(position, 2 * length + flagHeight);
    if (!foot) {
        // A long wall may reach into view from a center that is behind the eye.
        const Pixel nowhere{-1e6, -1e6};
        return {.model = isStructure(object.kind), .foot = nowhere, .head = nowhere};
    }
    const Meters height = stage.extent(id).z;
    const auto top = [&](double growth) {
        return camera.project(position + Vec3{0, 0, height * growth}).value_or(*foot);
    };
    if (isStructure(object.kind)) {
        return {.model = true, .foot = *foot, .head = top(1)};
    }
    if (object.kind == ObjectKind::Waypoint) {
        return {.symbol = true, .foot = *foot, .head = *foot - Pixel{0, flagHeight}};
    }
    if (onMap || stage.isSpent(id)) {
        return asSymbol(*foot, false);
    }
    Legibility legibility = legibilityOf(object.kind, camera.pitch() > 70);
    if (camera.isFirstPerson()) {
        legibility.mostGrowth = 1; // Or a head would show over the wall that hides it.
    }
    const double growth = std::clamp(legibility.pixels / length, 1.0, legibility.mostGrowth);
    if (length * growth < legibility.vanishing) {
        return asSymbol(*foot, false);
    }
    if (isBehindBuilding(stage, camera, position + Vec3{0, 0, height * 0.9})) {
        return asSymbol(*foot, length >= legibility.vanishing);
    }
    return {.model = true, .magnification = growth, .foot = *foot, .head = top(growth)};
}

std::vector<Appearance> appearancesOf(const Stage& stage, const Camera& camera) {
    std::vector<Appearance> appearances(stage.ids().size());
    std::ranges::transform(stage.ids(), appearances.begin(),
                           [&](ObjectId id) { return appearanceOf(stage, camera, id); });
    return appearances;
}

bool hasMilitarySymbol(const Stage& stage, ObjectId id, const Appearance& seen) {
    return seen.symbol && stage.object(id).canThink() && !stage.isDown(id);
}

std::optional<Meters> distanceToBody(const Stage& stage, ObjectId id, const Ray& ray) {
    const Pose pose = stage.pose(id);
    const Vec3 half = stage.extent(id) / 2.0;
    const Vec3 offset = ray.origin - pose.position - Vec3{0, 0, half.z};
    if (glm::length(glm::cross(offset, ray.direction)) > glm::length(half)) {
        return std::nullopt;
    }
    const Vec2 ahead = directionOf(pose.heading);
    const auto inBodyAxes = [&](Vec3 v) {
        return Vec3{glm::dot(Vec2{v}, rightOf(ahead)), glm::dot(Vec2{v}, ahead), v.z};
    };
    const Vec3 origin = inBodyAxes(offset);
    const Vec3 direction = inBodyAxes(ray.direction);
    Meters enter = 0;
    Meters leave = HUGE_VAL;
    for (int axis = 0; axis < 3; ++axis) {
        const double pace = std::abs(direction[axis]) < 1e-12 ? 1e-12 : direction[axis];
        const double a = (-half[axis] - origin[axis]) / pace;
        const double b = (half[axis] - origin[axis]) / pace;
        enter = std::max(enter, std::min(a, b));
        leave = std::min(leave, std::max(a, b));
    }
    // From inside, the walls are not drawn, so they neither hide nor catch anything.
    if (enter > leave || (enter <= 0 && !stage.object(id).plan)) {
        return std::nullopt;
    }
    const Object& object = stage.object(id);
    return object.plan ? entryIntoPlan(*object.plan, {origin, direction}, enter, leave) : enter;
}

} // namespace sandtable::ide
