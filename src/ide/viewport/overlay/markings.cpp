#include "ide/viewport/appearance.h"
#include "ide/viewport/overlay/strokes.h"
#include "ide/viewport/rendering/figures.h"
#include "ide/viewport/tools/handles.h"

#include <QAction>
#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

/// Leaves out what the object's own body hides.
void drawLineBehind(const OverlayPass& pass, ObjectId body, std::span<const Vec3> line,
                    const Stroke& stroke) {
    const auto isHidden = [&](Vec3 point) {
        const Vec3 eye = pass.camera.eye();
        const Meters distance = glm::distance(eye, point);
        const auto met = distanceToBody(pass.stage, body, {eye, (point - eye) / distance});
        return !pass.isMap() && met && *met < distance;
    };
    while (!line.empty()) {
        const auto hidden = std::ranges::find_if(line, isHidden);
        drawLine(pass, std::span<const Vec3>{line.begin(), hidden}, stroke);
        line = {std::find_if_not(hidden, line.end(), isHidden), line.end()};
    }
}

void drawNavMesh(const OverlayPass& pass) {
    ImDrawList& list = sceneDrawing();
    const QColor color{0x35e0e8};
    for (const auto& polygon : pass.stage.frame().mesh->polygons()) {
        std::vector<Vec3> corners(polygon.size());
        std::ranges::transform(polygon, corners.begin(),
                               [&](Vec2 corner) { return pass.stage.onGround(corner); });
        const auto face = pass.camera.projectPolygon(corners);
        if (face.empty()) {
            continue;
        }
        fillSeamless(face, ink(color, 0.16F));
        for (const auto& stretch : pass.camera.projectLine(pass.stage.draped(polygon, true))) {
            const auto points = toImGui(stretch);
            list.AddPolyline(points.data(), static_cast<int>(points.size()), ink(color, 0.4F), 0,
                             1);
        }
    }
}

void drawLineObject(const OverlayPass& pass, ObjectId id) {
    const Object& object = pass.stage.object(id);
    const bool active = pass.stage.state(id).active;
    const bool marked = pass.isPointedAt(id);
    const bool isPainted = object.kind == ObjectKind::Road || object.water != Water::None;
    if (isControlMeasure(object) || (isPainted && active && !marked)) {
        return;
    }
    const Stroke stroke{.color = marked ? pass.chalk() : pass.legible(colorOf(object)),
                        .opacity = active || marked ? 0.85F : 0.35F,
                        .dashed = object.kind != ObjectKind::Area || !active};
    for (const std::vector<Vec3>& line : pass.stage.outlines(id)) {
        drawLine(pass, line, stroke);
        if (object.kind == ObjectKind::Route) {
            drawArrowhead(pass, line, stroke);
        }
    }
}

bool isLit(const NodeLabel& moving, std::string_view litAddress) {
    const std::string_view address = moving.address.view();
    return !litAddress.empty() && address.starts_with(litAddress) &&
           (address.size() == litAddress.size() || address[litAddress.size()] == '/');
}

void drawPath(const OverlayPass& pass, ObjectId id) {
    const ObjectFrame& state = pass.stage.state(id);
    const ObjectId chosen = pass.stage.selected();
    const bool selected =
        pass.stage.isInSelection(id) || (chosen && pass.stage.state(chosen).carrier == id);
    const bool lit = isLit(state.moving, pass.litAddress);
    if (state.path.empty() || !(lit || pass.actions.paths->isChecked())) {
        return;
    }
    std::vector<Vec2> path{Vec2{pass.stage.pose(id).position}};
    path.insert(path.end(), state.path.begin(), state.path.end());
    const QColor& side = sideColor(pass.colors(), pass.stage.object(id).side);
    // Thin solid lines in a side's color are its tracers.
    const Stroke stroke = lit        ? Stroke{pass.colors().running, 3}
                          : selected ? Stroke{side, 2}
                                     : Stroke{side, 1, 0.6F, true};
    // From afar the paths of a whole platoon would be one tangle.
    if (!lit && !selected && lengthOf(path) * pass.camera.pixelsPerMeterAt(state.position) < 16) {
        return;
    }
    const auto line = pass.stage.draped(path);
    drawLine(pass, line, stroke);
    drawArrowhead(pass, line, stroke);
}

/// The footprint of a building, or a ring round anything else.
void drawSelectionMark(const OverlayPass& pass, ObjectId id, const Stroke& stroke) {
    const Stage& stage = pass.stage;
    if (const ObjectId carrier = stage.state(id).carrier) {
        id = carrier;
    }
    // A military symbol has a mark of its own.
    const Appearance& seen = pass.appearances[id.index()];
    if (!seen.visible() || hasMilitarySymbol(stage, id, seen)) {
        return;
    }
    std::vector<Vec2> rim;
    if (isStructure(stage.object(id).kind)) {
        Box margin = stage.box(id);
        margin.size += 8 / pass.camera.pixelsPerMeterAt(stage.pose(id).position) + 0.8;
        const auto corners = margin.corners();
        constexpr std::size_t steps = 16;
        for (std::size_t i = 0; i < corners.size() * steps; ++i) {
            rim.push_back(glm::mix(corners[i / steps], corners[(i / steps + 1) % corners.size()],
                                   static_cast<double>(i % steps) / steps));
        }
    } else {
        const Meters radius = ringRadiusOf(stage, pass.camera, id);
        for (int heading = 0; heading < 360; heading += 6) {
            rim.push_back(Vec2{stage.pose(id).position} + directionOf(heading) * radius);
        }
    }
    auto line = stage.draped(rim, true);
    if (stage.state(id).floor > 0) {
        for (Vec3& point : line) {
            point.z = stage.pose(id).position.z;
        }
    }
    drawLineBehind(pass, id, line, stroke);
}

/// From an aircraft to the ground under it.
void drawDropLine(const OverlayPass& pass, ObjectId id) {
    const Vec3 position = pass.stage.pose(id).position;
    const Vec3 under = pass.stage.onGround(Vec2{position});
    if (!pass.isMap() && pass.stage.state(id).active && position.z > under.z + 1) {
        const QColor& color = sideColor(pass.colors(), pass.stage.object(id).side);
        drawLine(pass, std::array{under, position}, {color, 1, 0.8F, true});
        drawRing(pass, Vec2{under}, 5 / pass.camera.pixelsPerMeterAt(under), {color, 1, 0.8F});
    }
}

void drawPlacing(const OverlayPass& pass, const Placing& placing) {
    std::vector<Vec2> points = placing.points;
    if (placing.cursor) {
        points.push_back(*placing.cursor);
    }
    drawLine(pass, pass.stage.draped(points, placing.what.kind == ObjectKind::Area),
             {pass.chalk(), 2});
    if (pass.isMap() && placing.cursor && isStructure(placing.what.kind) &&
        placing.points.empty()) {
        drawBox(pass, {*placing.cursor, Vec2{placing.what.size}}, {pass.chalk(), 1.5});
    }
    for (const Placeable::Member& member : placing.what.members) {
        if (placing.cursor) {
            const Vec2 spot = *placing.cursor + member.position;
            const Meters dot = 4 / pass.camera.pixelsPerMeterAt(pass.stage.onGround(spot));
            drawRing(pass, spot, std::max(dot, member.size.y / 2),
                     {sideColor(pass.colors(), member.side), 2});
        }
    }
    for (const Vec2 point : points) {
        drawKnob(pass, pass.stage.onGround(point), false);
    }
}

} // namespace

void drawMarkings(OverlayPass& pass) {
    const Stage& stage = pass.stage;
    if (stage.frame().mesh && pass.actions.navMesh->isChecked()) {
        drawNavMesh(pass);
    }
    for (const ObjectId id : stage.ids()) {
        if (isLine(stage.object(id).kind)) {
            drawLineObject(pass, id);
        }
    }
    for (const ObjectId id : stage.ids()) {
        drawPath(pass, id);
        if (stage.isHidden(id)) {
            continue;
        }
        if (stage.object(id).kind == ObjectKind::Aircraft) {
            drawDropLine(pass, id);
        }
        if (stage.isInSelection(id)) {
            drawSelectionMark(pass, id, {pass.chalk(), 1.5});
        } else if (id == pass.gestures.hovered().object) {
            drawSelectionMark(pass, id, {pass.chalk(), 1, 0.7F});
        }
    }
    if (const auto& placing = pass.gestures.placing()) {
        drawPlacing(pass, *placing);
    } else if (!pass.bare && pass.gestures.showsHandles()) {
        drawHandles(pass);
    }
}

} // namespace sandtable::ide
