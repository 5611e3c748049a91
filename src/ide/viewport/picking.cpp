#include "ide/viewport/picking.h"

#include "ide/viewport/symbol_layout.h"
#include "ide/viewport/tools/handles.h"

#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace sandtable::ide {
namespace {

/// How many pixels a click may miss by.
constexpr double pickReach = 8;

double gapTo(std::span<const Vec2> line, Vec2 point) {
    return glm::distance(projectOnto(line, point).nearest, point);
}

/// The object with the least measure, if any has one below the limit.
ObjectId nearestBy(const Stage& stage, double limit, const auto& measure) {
    ObjectId best;
    for (const ObjectId id : stage.ids()) {
        if (const double value = measure(id); value < limit) {
            limit = value;
            best = id;
        }
    }
    return best;
}

ObjectId pickSmallThing(const Stage& stage, const Camera& camera, Pixel cursor) {
    const auto appearances = appearancesOf(stage, camera);
    for (const Symbol& symbol : symbolsOf(stage, camera, appearances)) {
        if (symbol.area().grownBy(1).contains(cursor)) {
            return symbol.id;
        }
    }
    return nearestBy(stage, HUGE_VAL, [&](ObjectId id) {
        const Object& object = stage.object(id);
        const Appearance& seen = appearances[id.index()];
        if (!seen.visible() || isStructure(object.kind) || hasMilitarySymbol(stage, id, seen)) {
            return HUGE_VAL;
        }
        const double gap = gapTo(std::array{seen.foot, seen.head}, cursor);
        // Whoever stands on a waypoint, or over the dead, is picked first.
        const bool yields = object.kind == ObjectKind::Waypoint || stage.isDown(id);
        const double handicap = yields ? 2 * pickReach : 0;
        return gap < pickReach ? gap + glm::distance(seen.middle(), cursor) / 4 + handicap
                               : HUGE_VAL;
    });
}

ObjectId pickBody(const Stage& stage, const Camera& camera, const Ray& ray, Meters limit) {
    return nearestBy(stage, limit, [&](ObjectId id) {
        const auto distance = distanceToBody(stage, id, ray);
        return distance && appearanceOf(stage, camera, id).model ? *distance : HUGE_VAL;
    });
}

/// From afar or above, a wall is too thin to hit.
ObjectId pickWall(const Stage& stage, const Camera& camera, const std::optional<Vec3>& ground) {
    return nearestBy(stage, pickReach / 2, [&](ObjectId id) {
        if (!ground || stage.object(id).kind != ObjectKind::Wall) {
            return HUGE_VAL;
        }
        const Vec2 point{*ground};
        return glm::distance(stage.box(id).nearestTo(point), point) *
               camera.pixelsPerMeterAt(*ground);
    });
}

ObjectId pickLine(const Stage& stage, const Camera& camera, Pixel cursor,
                  const std::optional<Vec3>& ground) {
    return nearestBy(stage, HUGE_VAL, [&](ObjectId id) {
        const Object& object = stage.object(id);
        if (!isLine(object.kind) || stage.points(id).empty()) {
            return HUGE_VAL;
        }
        double gap = HUGE_VAL;
        for (const std::vector<Vec3>& line : stage.outlines(id)) {
            for (const auto& stretch : camera.projectLine(line)) {
                gap = std::min(gap, gapTo(stretch, cursor));
            }
        }
        const bool near = gap < pickReach / 2;
        if (object.kind != ObjectKind::Road) {
            return near ? gap : HUGE_VAL;
        }
        // A route often runs along a road, and is the narrower of the two.
        const bool on = ground && gapTo(stage.points(id), Vec2{*ground}) < object.width / 2;
        return near || on ? pickReach + gap : HUGE_VAL;
    });
}

} // namespace

std::optional<Vec3> groundAlong(const Ray& ray, const Ground& ground) {
    if (const auto point = ground.intersect(ray.origin, ray.direction)) {
        return point;
    }
    const Meters level = (ground.lowest() + std::min(ground.highest(), ray.origin.z)) / 2;
    if (ray.direction.z > -1e-4) {
        return std::nullopt;
    }
    return ground.surfaceAt(Vec2{ray.at((level - ray.origin.z) / ray.direction.z)});
}

std::optional<Vec2> spotOn(const Ground& ground, const Camera& camera, Pixel cursor) {
    const auto point = groundAlong(camera.rayThrough(cursor), ground);
    if (!point) {
        return std::nullopt;
    }
    constexpr double stepsPerMeter = 10;
    const Vec2 edge = glm::max(ground.plan().size / 2.0 - 1.0, Vec2{});
    // Adding zero turns -0 into 0.
    return glm::round(glm::clamp(Vec2{*point}, -edge, edge) * stepsPerMeter) / stepsPerMeter + 0.0;
}

Hit pick(const Stage& stage, const Camera& camera, Pixel cursor) {
    for (const Handle& handle : handlesOf(stage, camera)) {
        const auto pixel = camera.project(handle.at);
        if (pixel && glm::distance(*pixel, cursor) < pickReach) {
            return handle.hit;
        }
    }
    return pickObject(stage, camera, cursor);
}

Hit pickObject(const Stage& stage, const Camera& camera, Pixel cursor) {
    if (stage.empty()) {
        return {};
    }
    if (const ObjectId id = pickSmallThing(stage, camera, cursor)) {
        return {id};
    }
    const Ray ray = camera.rayThrough(cursor);
    const auto ground = groundAlong(ray, stage.ground());
    const Meters limit = ground ? glm::distance(ray.origin, *ground) + 1 : HUGE_VAL;
    if (const ObjectId id = pickBody(stage, camera, ray, limit)) {
        return {id};
    }
    if (const ObjectId id = pickWall(stage, camera, ground)) {
        return {id};
    }
    const ObjectId line = pickLine(stage, camera, cursor, ground);
    return line ? Hit{line, Hit::Part::Line} : Hit{};
}

ObjectId pickWater(const Stage& stage, const Camera& camera, Pixel cursor) {
    if (stage.empty()) {
        return {};
    }
    const auto ground = groundAlong(camera.rayThrough(cursor), stage.ground());
    for (const ObjectId id : stage.ids()) {
        if (ground && stage.object(id).water != Water::None && stage.state(id).active &&
            polygonContains(stage.points(id), Vec2{*ground})) {
            return id;
        }
    }
    return {};
}

std::optional<TurnHandle> turnHandleOf(const Stage& stage, const Camera& camera) {
    const ObjectId id = stage.selected();
    if (!id || stage.object(id).kind == ObjectKind::Waypoint ||
        !appearanceOf(stage, camera, id).visible()) {
        return std::nullopt;
    }
    // From where a soldier is lost in a unit's symbol, a knob would seem to turn the unit.
    const Pose pose = stage.pose(id);
    if (stage.state(id).unit && camera.pixelsPerMeterAt(pose.position) < 2) {
        return std::nullopt;
    }
    const Meters edge = isStructure(stage.object(id).kind) ? stage.object(id).size.y / 2
                                                           : ringRadiusOf(stage, camera, id);
    const auto ahead = [&](double pixels) {
        const Meters reach = edge + pixels / camera.pixelsPerMeterAt(pose.position);
        return stage.onGround(Vec2{pose.position} + directionOf(pose.heading) * reach);
    };
    // Seen from behind and low down, a short stalk would put the knob on the object itself.
    const Appearance seen = appearanceOf(stage, camera, id);
    for (const double pixels : {24, 48, 72, 96}) {
        const auto knob = camera.project(ahead(pixels));
        if (knob && gapTo(std::array{seen.foot, seen.head}, *knob) > 1.5 * pickReach) {
            return TurnHandle{ahead(0), ahead(pixels)};
        }
    }
    return std::nullopt;
}

Meters ringRadiusOf(const Stage& stage, const Camera& camera, ObjectId id) {
    const Meters own = glm::length(Vec2{stage.object(id).size}) / 2 + 0.3;
    return std::max(own, 11 / camera.pixelsPerMeterAt(stage.pose(id).position));
}

std::optional<Pixel> pixelOn(const Stage& stage, const Camera& camera, ObjectId id) {
    if (isLine(stage.object(id).kind)) {
        const auto stretches = camera.projectLine(stage.outlines(id).front());
        if (stretches.empty()) {
            return std::nullopt;
        }
        return pointAlong(stretches.front(), lengthOf(stretches.front()) / 2);
    }
    const auto symbols = symbolsOf(stage, camera, appearancesOf(stage, camera));
    if (const auto own = std::ranges::find(symbols, id, &Symbol::id); own != symbols.end()) {
        return PixelRect{{}, camera.size()}.contains(own->center) ? std::optional{own->center}
                                                                  : std::nullopt;
    }
    if (stage.state(id).commander) {
        id = stage.state(id).commander;
    }
    // An item may be carried by a passenger, but no chain is longer.
    for (int link = 0; link < 2 && stage.state(id).carrier; ++link) {
        id = stage.state(id).carrier;
    }
    const Appearance seen = appearanceOf(stage, camera, id);
    const bool inView = seen.visible() && PixelRect{{}, camera.size()}.contains(seen.middle());
    return inView ? std::optional{seen.middle()} : std::nullopt;
}

} // namespace sandtable::ide
