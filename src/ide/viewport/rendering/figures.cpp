#include "ide/viewport/rendering/figures.h"

#include "ide/viewport/appearance.h"
#include "model/wall_run.h"
#include "world/building_plan.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace sandtable::ide {
namespace {

constexpr Rgb charred = 0x2b2927;

/// How far a soldier's shoulders turn before the legs must follow.
constexpr Degrees widestTwist = 70;

Rgb paintOf(Side side) {
    return side == Side::Blue ? 0x3478dc : 0xd63c34;
}

FigureShape shapeOf(const Object& object) {
    constexpr Meters longestCar = 5.5;
    constexpr Meters tallestCar = 1.7;
    switch (object.kind) {
    case ObjectKind::Vehicle:
        if (object.size.y > longestCar) {
            return FigureShape::Truck;
        }
        return !object.weapons.empty() || (isMilitary(object) && object.size.z > tallestCar)
                   ? FigureShape::ArmoredCar
                   : FigureShape::Car;
    case ObjectKind::Aircraft: return FigureShape::Helicopter;
    case ObjectKind::Ied: return FigureShape::Ied;
    default: return FigureShape::Item;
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
    Stance stance = Stance::Standing;
    Degrees look = 0;
    bool aiming = false;
    bool hasMortar = false;
    Degrees rotor = 0;
    std::shared_ptr<const Masonry> masonry;
    int openFloor = -1;
    std::span<const int> mannedFloors;
    std::shared_ptr<const Mesh> modelMesh;

    [[nodiscard]] Finish finish() const { return solid ? Finish::Solid : Finish::Ghost; }
};

Standing standingOf(const Stage& stage, ObjectId id, const Appearance& seen) {
    constexpr Degrees rotorTurnPerSecond = 610;
    const ObjectFrame& state = stage.state(id);
    return {.pose = stage.pose(id),
            .magnification = seen.magnification,
            .solid = state.active,
            .alive = !stage.isDown(id),
            .stride = strideOf(stage, id),
            .stance = state.stance,
            .look = stage.look(id),
            .aiming = state.fighter.aim.has_value(),
            .hasMortar = stage.carries(id, Delivery::Indirect),
            .rotor = stage.object(id).kind == ObjectKind::Aircraft
                         ? normalizedHeading(-stage.time() * rotorTurnPerSecond)
                         : 0,
            .masonry = stage.masonry(id),
            .openFloor = stage.openFloor(id).value_or(-1),
            .mannedFloors = stage.mannedFloors(id),
            .modelMesh = stage.modelMesh(id)};
}

void addBuilding(std::vector<Figure>& figures, const Ground& ground, const Object& object,
                 const Standing& standing) {
    const Pose& pose = standing.pose;
    Model model{.shape = FigureShape::Building,
                .color = colorOf(object),
                .size = {object.size.x, object.size.y, object.size.z},
                .plan = object.plan};
    for (const Vec2 corner :
         cornersOf(object, {Vec2{pose.position}, Vec2{object.size}, pose.heading})) {
        const Meters drop = pose.position.z - ground.heightAt(corner);
        model.footing = std::max(model.footing, std::ceil(drop * 4) / 4);
    }
    if (!standing.masonry) {
        figures.push_back({model, placementOf(pose, Vec3{1}), standing.finish()});
    } else {
        Model parts{.shape = FigureShape::Masonry,
                    .color = model.color,
                    .masonry = standing.masonry,
                    .openFloor = standing.openFloor};
        const glm::dmat4 placement = placementOf({standing.masonry->pose.position}, Vec3{1});
        figures.push_back({parts, placement, standing.finish()});
        if (standing.openFloor >= 0) {
            parts.shape = FigureShape::CutMasonry;
            figures.push_back({parts, placement, Finish::Ghost});
            parts.shape = FigureShape::KeptFloor;
            for (const int floor : standing.mannedFloors) {
                if (floor > standing.openFloor) {
                    parts.openFloor = floor;
                    figures.push_back({parts, placement, Finish::Sheer});
                }
            }
        }
    }
    if (standing.solid) {
        figures.push_back(
            {{.shape = FigureShape::BuildingShadow,
              .size = model.size,
              .heading = pose.heading,
              .plan = object.plan},
             placementOf({pose.position}, Vec3{1}, slopeAt(ground, Vec2{pose.position})),
             Finish::Shadow});
    }
}

void addBlobShadow(std::vector<Figure>& figures, const Ground& ground, Pose pose, Vec2 spread,
                   Meters height) {
    const Vec2 under = Vec2{pose.position} - Vec2{sunDirection} * (height * 0.2);
    pose.position = ground.surfaceAt(under);
    figures.push_back({{FigureShape::BlobShadow},
                       placementOf(pose, {spread, 1}, slopeAt(ground, under)),
                       Finish::Shadow});
}

void addPerson(std::vector<Figure>& figures, const Ground& ground, const Object& object,
               const Standing& standing) {
    const Meters height = std::max(object.size.z, 0.01) * standing.magnification;
    const Vec3 position = standing.pose.position;
    const bool onGround = position.z < ground.heightAt(Vec2{position}) + 0.5;
    const bool lies = !standing.alive || standing.stance >= Stance::Prone;
    const Vec2 slope = lies && onGround ? slopeAt(ground, Vec2{position}) : Vec2{};
    const auto facing = [&](Degrees heading) {
        return placementOf({position, heading}, {Vec2{height / 1.8}, height}, slope);
    };
    const Degrees heading = standing.pose.heading;
    const Degrees twist =
        std::clamp(turnBetween(standing.look, heading), -widestTwist, widestTwist);
    const bool soldier = isMilitary(object);
    Model model{.shape = soldier ? FigureShape::Soldier : FigureShape::Civilian,
                .color = standing.alive ? colorOf(object) : blend(colorOf(object), charred, 0.6),
                .stride = standing.alive ? standing.stride : -1,
                .stance = standing.alive ? standing.stance : Stance::Prone,
                .armed = standing.alive && !object.weapons.empty(),
                .aiming = standing.aiming};
    const Degrees lying = standing.alive && standing.stride < 0 ? standing.look : heading;
    if (!soldier) {
        figures.push_back(
            {model, lies ? fallen(facing(heading)) : facing(heading), standing.finish()});
    } else if (lies) {
        figures.push_back({model, facing(lying), standing.finish()});
    } else {
        figures.push_back({{FigureShape::Legs, model.color, model.stride, model.stance},
                           facing(standing.look + twist),
                           standing.finish()});
        model.stride = -1;
        figures.push_back({model, facing(standing.look), standing.finish()});
    }
    if (standing.hasMortar && standing.stride < 0) {
        figures.push_back({{FigureShape::Mortar}, facing(heading), standing.finish()});
    }
    if (standing.solid && onGround) {
        addBlobShadow(figures, ground, {position, lying}, Vec2{0.75, lies ? 1.4 : 0.75} * height,
                      lies ? 0 : height);
    }
}

/// Tipped to one side, and sunk onto its axles.
glm::dmat4 wrecked(glm::dmat4 placement) {
    placement[0].z += 0.16 * glm::length(placement[0]);
    placement[1].z -= 0.04 * glm::length(placement[1]);
    placement[2] *= 0.8;
    placement[3].z -= 0.15;
    return placement;
}

void addModelFromFile(std::vector<Figure>& figures, const Ground& ground, const Object& object,
                      const Standing& standing) {
    const Pose& pose = standing.pose;
    const Vec2 slope =
        object.kind == ObjectKind::Vehicle ? slopeAt(ground, Vec2{pose.position}) : Vec2{};
    const Vec3 size = object.size * standing.magnification;
    figures.push_back({{.shape = FigureShape::FromFile, .fromFile = standing.modelMesh},
                       placementOf({pose.position, pose.heading + object.model.turn},
                                   Vec3{object.model.scale * standing.magnification}, slope),
                       standing.finish()});
    if (standing.solid) {
        addBlobShadow(figures, ground, pose, Vec2{size} * 1.7, size.z);
    }
}

void addFigure(std::vector<Figure>& figures, const Ground& ground, const Object& object,
               const Standing& standing) {
    // A model has one pose and no rooms, so the usual shape shows the dead, the low and the inside.
    if (standing.modelMesh && standing.alive && standing.stance == Stance::Standing &&
        standing.openFloor < 0) {
        addModelFromFile(figures, ground, object, standing);
        return;
    }
    if (isStructure(object.kind)) {
        addBuilding(figures, ground, object, standing);
        return;
    }
    if (object.kind == ObjectKind::Person) {
        addPerson(figures, ground, object, standing);
        return;
    }
    const Pose& pose = standing.pose;
    const bool flies = object.kind == ObjectKind::Aircraft;
    const Vec3 size = glm::max(object.size, Vec3{0.01}) * standing.magnification;
    const Rgb color = standing.alive ? colorOf(object) : blend(colorOf(object), charred, 0.88);
    const glm::dmat4 placement =
        flies ? placementOf(pose, Vec3{size.y})
              : placementOf(pose, size, slopeAt(ground, Vec2{pose.position}));
    const Rgb accent = standing.alive && isMilitary(object) ? paintOf(object.side) : color;
    figures.push_back({{.shape = shapeOf(object), .color = color, .accent = accent},
                       standing.alive ? placement : wrecked(placement),
                       standing.finish()});
    if (standing.alive && flies) {
        figures.push_back({{FigureShape::Rotor},
                           placementOf({pose.position, standing.rotor}, Vec3{size.y}),
                           standing.solid ? Finish::Sheer : Finish::Ghost});
    } else if (standing.alive && object.kind == ObjectKind::Vehicle && !object.weapons.empty()) {
        const glm::dvec4 mount{0, shapeOf(object) == FigureShape::Truck ? 0.25 : -0.06, 0.97, 1};
        figures.push_back(
            {{FigureShape::MountedGun, color},
             placementOf({Vec3{placement * mount}, standing.look}, Vec3{standing.magnification}),
             standing.finish()});
    }
    if (standing.solid) {
        const Vec2 spread = flies ? Vec2{0.7, 1.1} * size.y : Vec2{size} * Vec2{1.9, 1.5};
        addBlobShadow(figures, ground, pose, spread * (standing.alive ? 1 : 1.5), size.z);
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
    figures.push_back({{FigureShape::Item, colorOf(stage.object(item))},
                       placementOf(pose, size * seen.magnification)});
}

void addPreview(std::vector<Figure>& figures, const Stage& stage, const Placing& placing) {
    std::vector<Placeable::Member> bodies = placing.what.bodies();
    if (placing.what.kind == ObjectKind::Wall && !placing.points.empty()) {
        const Vec3 size = placing.what.size;
        std::vector<Vec2> line = placing.points;
        line.push_back(*placing.cursor);
        bodies.clear();
        for (const Box& box : wallsAlong(line, std::min(size.x, size.y))) {
            bodies.push_back({ObjectKind::Wall,
                              {box.size, size.z},
                              placing.what.side,
                              box.center - *placing.cursor,
                              box.heading});
        }
    }
    for (const Placeable::Member& body : bodies) {
        if (hasPlace(body.kind) && !isLine(body.kind) && body.kind != ObjectKind::Waypoint) {
            addFigure(figures, stage.ground(),
                      {.kind = body.kind, .side = body.side, .size = body.size},
                      {.pose = {stage.onGround(*placing.cursor + body.position), body.heading},
                       .solid = false,
                       .look = body.heading});
        }
    }
}

} // namespace

std::vector<Figure> figuresOf(const Stage& stage, const Camera& camera,
                              const std::optional<Placing>& placing) {
    std::vector<Figure> figures;
    if (camera.isTopDown()) {
        return figures;
    }
    for (const ObjectId id : stage.ids()) {
        const Object& object = stage.object(id);
        const ObjectFrame& state = stage.state(id);
        if (object.kind == ObjectKind::Item && state.carrier && state.active) {
            addCarriedItem(figures, stage, camera, id);
        } else if (const Appearance seen = appearanceOf(stage, camera, id); seen.model) {
            addFigure(figures, stage.ground(), object, standingOf(stage, id, seen));
        }
    }
    if (placing && placing->cursor) {
        addPreview(figures, stage, *placing);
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
    if (isMilitary(object) && object.canThink()) {
        return paintOf(object.side);
    }
    if (isMilitary(object) && !isStructure(object.kind) && object.kind != ObjectKind::Ied) {
        return object.side == Side::Blue ? 0x6cb8ff : 0xff7a70;
    }
    switch (object.kind) {
    case ObjectKind::Person: return 0xf0e6d2;
    case ObjectKind::Vehicle:
    case ObjectKind::Aircraft: return 0xd8dde2;
    case ObjectKind::Ied: return 0xff5a3c;
    case ObjectKind::Wall: return object.construction.thin ? 0xb98a55 : 0xb9b5aa;
    case ObjectKind::PhaseLine: return 0x9ff0ec;
    case ObjectKind::Item: return 0xf2b632;
    case ObjectKind::Building: return object.construction.thin ? 0xc9a274 : 0xe6dac2;
    case ObjectKind::Road: return 0x63656a;
    case ObjectKind::Area:
        return object.water == Water::None   ? 0xe9c6ff
               : object.water == Water::Deep ? 0x4a7fa6
                                             : 0x74a5b8;
    default: return 0xffe08a;
    }
}

} // namespace sandtable::ide
