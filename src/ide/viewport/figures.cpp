#include "ide/viewport/figures.h"

#include "ide/viewport/appearance.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace sandtable::ide {
namespace {

bool isMilitary(const Object& object) {
    return object.side == Side::Blue || object.side == Side::Red;
}

Shape shapeOf(const Object& object) {
    switch (object.kind) {
    case ObjectKind::Person: return isMilitary(object) ? Shape::Soldier : Shape::Civilian;
    case ObjectKind::Vehicle: return object.size.y > 5.5 ? Shape::Truck : Shape::Car;
    case ObjectKind::Building: return Shape::Building;
    default: return Shape::Item;
    }
}

/// With a `slope`, in meters of rise per meter east and north, the model leans with the ground.
glm::dmat4 placementOf(const Pose& pose, Vec3 scale, Vec2 slope = {}) {
    const Vec2 ahead = directionOf(pose.heading);
    const auto onSlope = [&](Vec2 axis) { return glm::dvec4{axis, glm::dot(axis, slope), 0}; };
    return {onSlope(rightOf(ahead)) * scale.x, onSlope(ahead) * scale.y,
            glm::dvec4{0, 0, scale.z, 0}, glm::dvec4{pose.position, 1}};
}

/// On its back, with its head to the rear.
glm::dmat4 fallen(const glm::dmat4& upright) {
    return {upright[0], upright[2] * (glm::length(upright[1]) / glm::length(upright[2])),
            -upright[1] * (glm::length(upright[2]) / glm::length(upright[1])),
            upright[3] + glm::dvec4{0, 0, 0.2, 0}};
}

Vec2 slopeAt(const Ground& ground, Vec2 point) {
    const auto rise = [&](Vec2 step) {
        return (ground.heightAt(point + step) - ground.heightAt(point - step)) / 2;
    };
    return {rise({1, 0}), rise({0, 1})};
}

/// A function of the time, so that stepping back takes the legs back too.
int strideOf(const Stage& stage, ObjectId id) {
    const ObjectFrame& state = stage.state(id);
    if (state.speed < 0.1) {
        return -1;
    }
    const double stridesPerSecond = state.speed > 2.2 ? 1.45 : 0.9;
    const double strides = stage.time() * stridesPerSecond + 0.37 * static_cast<double>(id.index());
    return static_cast<int>((strides - std::floor(strides)) * stridePoses);
}

/// What the frame, or the preview, adds to an object.
struct Standing {
    Pose pose;
    double magnification = 1;
    bool solid = true;
    bool alive = true;
    int stride = -1;
};

void addBuilding(std::vector<Figure>& figures, const Ground& ground, const Object& object,
                 const Standing& standing) {
    const Pose& pose = standing.pose;
    Model model{.shape = Shape::Building,
                .color = colorOf(object),
                .size = {object.size.x, object.size.y, object.size.z}};
    for (const Vec2 corner : Box{Vec2{pose.position}, Vec2{object.size}, pose.heading}.corners()) {
        const Meters drop = pose.position.z - ground.heightAt(corner);
        model.footing = std::max(model.footing, std::ceil(drop * 4) / 4);
    }
    figures.push_back(
        {model, placementOf(pose, Vec3{1}), standing.solid ? Finish::Solid : Finish::Ghost});
    if (standing.solid) {
        figures.push_back(
            {{.shape = Shape::BuildingShadow, .size = model.size, .heading = pose.heading},
             placementOf({pose.position}, Vec3{1}, slopeAt(ground, Vec2{pose.position})),
             Finish::Shadow});
    }
}

void addFigure(std::vector<Figure>& figures, const Ground& ground, const Object& object,
               const Standing& standing) {
    if (object.kind == ObjectKind::Building) {
        addBuilding(figures, ground, object, standing);
        return;
    }
    const bool person = object.kind == ObjectKind::Person;
    const Vec3 size = glm::max(object.size, Vec3{0.01}) * standing.magnification;
    const Vec2 slope = slopeAt(ground, Vec2{standing.pose.position});
    const Rgb color = standing.alive ? colorOf(object) : blend(colorOf(object), 0x303030, 0.6);
    glm::dmat4 placement = person ? placementOf(standing.pose, {Vec2{size.z / 1.8}, size.z})
                                  : placementOf(standing.pose, size, slope);
    if (person && !standing.alive) {
        placement = fallen(placement);
    }
    figures.push_back({{shapeOf(object), color, person ? standing.stride : -1},
                       placement,
                       standing.solid ? Finish::Solid : Finish::Ghost});
    if (standing.solid) {
        Pose under = standing.pose;
        under.position -= Vec3{Vec2{sunDirection} * (size.z * 0.2), 0};
        const Vec2 spread = person ? Vec2{size.z * 0.75} : Vec2{size} * Vec2{1.9, 1.5};
        figures.push_back(
            {{Shape::BlobShadow}, placementOf(under, {spread, 1}, slope), Finish::Shadow});
    }
}

/// An item hangs at the side of the person who carries it.
void addCarriedItem(std::vector<Figure>& figures, const Stage& stage, const Camera& camera,
                    ObjectId item) {
    const ObjectId carrier = stage.state(item).carrier;
    const Appearance seen = appearanceOf(stage, camera, carrier);
    if (!seen.model || stage.object(carrier).kind != ObjectKind::Person) {
        return;
    }
    const Vec3 size = glm::clamp(stage.object(item).size, Vec3{0.18}, Vec3{0.5});
    Pose pose = stage.pose(carrier);
    pose.position += Vec3{rightOf(directionOf(pose.heading)) * (0.3 + size.x / 2), 0.88 - size.z} *
                     seen.magnification;
    figures.push_back(
        {{Shape::Item, colorOf(stage.object(item))}, placementOf(pose, size * seen.magnification)});
}

} // namespace

std::vector<Figure> figuresOf(const Stage& stage, const Camera& camera,
                              const std::optional<Placing>& placing) {
    std::vector<Figure> figures;
    for (const ObjectId id : stage.ids()) {
        const Object& object = stage.object(id);
        const ObjectFrame& state = stage.state(id);
        if (object.kind == ObjectKind::Item && state.carrier && state.active) {
            addCarriedItem(figures, stage, camera, id);
        } else if (const Appearance seen = appearanceOf(stage, camera, id); seen.model) {
            addFigure(figures, stage.ground(), object,
                      {stage.pose(id), seen.magnification, state.active, state.health > 0,
                       strideOf(stage, id)});
        }
    }
    if (placing && placing->cursor && !isLine(placing->what.kind) &&
        placing->what.kind != ObjectKind::Waypoint) {
        const Placeable& what = placing->what;
        addFigure(figures, stage.ground(),
                  {.kind = what.kind, .side = what.side, .size = what.size},
                  {.pose = {stage.onGround(*placing->cursor)}, .solid = false});
    }
    return figures;
}

Rgb colorOf(const Object& object) {
    if (const std::string& text = object.color; text.size() == 7) {
        Rgb named = 0;
        if (std::from_chars(text.data() + 1, text.data() + 7, named, 16).ec == std::errc{}) {
            return named;
        }
    }
    if (isMilitary(object) && object.kind != ObjectKind::Building) {
        return object.side == Side::Blue ? 0x3478dc : 0xd63c34;
    }
    switch (object.kind) {
    case ObjectKind::Person: return 0xf0e6d2;
    case ObjectKind::Vehicle: return 0xd8dde2;
    case ObjectKind::Item: return 0xf2b632;
    case ObjectKind::Building: return 0xe6dac2;
    case ObjectKind::Road: return 0x63656a;
    case ObjectKind::Area: return 0xe9c6ff;
    default: return 0xffe08a;
    }
}

} // namespace sandtable::ide
