#include "ide/viewport/appearance.h"
#include "ide/viewport/figures.h"
#include "ide/viewport/overlay_pass.h"

#include <QAction>
#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

struct Stroke {
    QColor color;
    float width = 1.5;
    float opacity = 1;
    bool dashed = false;
};

std::vector<ImVec2> pointsOf(std::span<const Pixel> pixels) {
    std::vector<ImVec2> points(pixels.size());
    std::ranges::transform(pixels, points.begin(), toImGui);
    return points;
}

void drawDashes(std::span<const Pixel> line, ImU32 color, float width) {
    constexpr double period = 11;
    constexpr double dash = 7;
    double start = 0; // Of the next dash, from the start of the leg.
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double length = glm::distance(line[i - 1], line[i]);
        const auto at = [&](double along) {
            return toImGui(glm::mix(line[i - 1], line[i], std::clamp(along / length, 0.0, 1.0)));
        };
        while (start < length && length > 0) {
            ImGui::GetBackgroundDrawList()->AddLine(at(start), at(start + dash), color, width);
            if (start + dash > length) {
                break;
            }
            start += period;
        }
        start -= length;
    }
}

void drawLine(const OverlayPass& pass, std::span<const Vec3> line, const Stroke& stroke) {
    const ImU32 color = ink(stroke.color, stroke.opacity);
    const ImU32 edge = ink(sceneColors().canvas, 0.25F * stroke.opacity);
    for (const auto& stretch : pass.camera.projectLine(line)) {
        if (stroke.dashed) {
            drawDashes(stretch, color, stroke.width);
            continue;
        }
        const auto points = pointsOf(stretch);
        const int count = static_cast<int>(points.size());
        ImGui::GetBackgroundDrawList()->AddPolyline(points.data(), count, edge, 0,
                                                    stroke.width + 2);
        ImGui::GetBackgroundDrawList()->AddPolyline(points.data(), count, color, 0, stroke.width);
    }
}

/// Leaves out what the object's own body hides.
void drawLineBehind(const OverlayPass& pass, ObjectId body, std::span<const Vec3> line,
                    const Stroke& stroke) {
    const auto isHidden = [&](Vec3 point) {
        const Vec3 eye = pass.camera.eye();
        const Meters distance = glm::distance(eye, point);
        const auto met = distanceToBody(pass.stage, body, {eye, (point - eye) / distance});
        return met && *met < distance;
    };
    while (!line.empty()) {
        const auto hidden = std::ranges::find_if(line, isHidden);
        drawLine(pass, {line.begin(), hidden}, stroke);
        line = {std::find_if_not(hidden, line.end(), isHidden), line.end()};
    }
}

void drawArrowhead(const OverlayPass& pass, std::span<const Vec3> line, const Stroke& stroke) {
    if (line.size() < 2) {
        return;
    }
    const auto tip = pass.camera.projectInView(line.back());
    const auto before = pass.camera.project(glm::mix(line.back(), line[line.size() - 2], 0.05));
    if (!tip || !before || *tip == *before) {
        return;
    }
    const Pixel ahead = glm::normalize(*tip - *before) * (5.0 + 1.5 * stroke.width);
    const Pixel side = rightOf(ahead) * 0.5;
    ImGui::GetBackgroundDrawList()->AddTriangleFilled(
        toImGui(*tip + ahead * 0.3), toImGui(*tip - ahead * 0.7 - side),
        toImGui(*tip - ahead * 0.7 + side), ink(stroke.color, stroke.opacity));
}

void drawKnob(const OverlayPass& pass, Vec3 point, bool hot) {
    if (const auto pixel = pass.camera.projectInView(point, 8)) {
        ImDrawList& list = *ImGui::GetBackgroundDrawList();
        list.AddCircleFilled(toImGui(*pixel), hot ? 6.5 : 4.5, ink(sceneColors().canvas, 0.7F), 16);
        list.AddCircleFilled(toImGui(*pixel), hot ? 5.5 : 3.5, IM_COL32_WHITE, 16);
    }
}

void drawNavMesh(const OverlayPass& pass) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const QColor color{0x35e0e8};
    for (const auto& polygon : pass.stage.frame().mesh->polygons()) {
        std::vector<Vec3> corners(polygon.size());
        std::ranges::transform(polygon, corners.begin(),
                               [&](Vec2 corner) { return pass.stage.onGround(corner); });
        const auto face = pointsOf(pass.camera.projectPolygon(corners));
        if (face.empty()) {
            continue;
        }
        // Smoothed edges would show as seams between neighbors.
        list.Flags &= ~ImDrawListFlags_AntiAliasedFill;
        list.AddConvexPolyFilled(face.data(), static_cast<int>(face.size()), ink(color, 0.16F));
        list.Flags |= ImDrawListFlags_AntiAliasedFill;
        for (const auto& stretch : pass.camera.projectLine(pass.stage.draped(polygon, true))) {
            const auto points = pointsOf(stretch);
            list.AddPolyline(points.data(), static_cast<int>(points.size()), ink(color, 0.4F), 0,
                             1);
        }
    }
}

void drawLineObject(const OverlayPass& pass, ObjectId id) {
    const Object& object = pass.stage.object(id);
    const bool active = pass.stage.state(id).active;
    const bool marked = id == pass.stage.selected() || id == pass.gestures.hovered().object;
    if (object.kind == ObjectKind::Road && active && !marked) {
        return;
    }
    const Stroke stroke{.color = marked ? QColor{Qt::white} : QColor{colorOf(object)},
                        .opacity = active || marked ? 0.85F : 0.35F,
                        .dashed = object.kind != ObjectKind::Area || !active};
    const auto line = pass.stage.outline(id);
    drawLine(pass, line, stroke);
    if (object.kind == ObjectKind::Route) {
        drawArrowhead(pass, line, stroke);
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
    const QColor& side = sideColor(sceneColors(), pass.stage.object(id).side);
    const Stroke stroke = lit        ? Stroke{sceneColors().running, 3}
                          : selected ? Stroke{side, 2}
                                     : Stroke{side, 1, 0.7F};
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
    if (!appearanceOf(stage, pass.camera, id).visible()) {
        return;
    }
    std::vector<Vec2> rim;
    if (stage.object(id).kind == ObjectKind::Building) {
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
    drawLineBehind(pass, id, stage.draped(rim, true), stroke);
}

void drawHandles(const OverlayPass& pass, ObjectId id) {
    const Stage& stage = pass.stage;
    const Hit& hovered = pass.gestures.hovered();
    if (isLine(stage.object(id).kind)) {
        const auto points = stage.points(id);
        for (std::size_t i = 0; i < points.size(); ++i) {
            drawKnob(pass, stage.onGround(points[i]), hovered == Hit{id, Hit::Part::Point, i});
        }
    } else if (const auto handle = turnHandleOf(stage, pass.camera)) {
        drawLine(pass, std::array{handle->base, handle->knob}, {Qt::white, 1});
        drawKnob(pass, handle->knob, hovered.part == Hit::Part::TurnHandle);
    }
}

void drawPlacing(const OverlayPass& pass, const Placing& placing) {
    std::vector<Vec2> points = placing.points;
    if (placing.cursor) {
        points.push_back(*placing.cursor);
    }
    drawLine(pass, pass.stage.draped(points, placing.what.kind == ObjectKind::Area),
             {Qt::white, 2});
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
        if (stage.isInSelection(id)) {
            drawSelectionMark(pass, id, {Qt::white, 1.5});
        } else if (id == pass.gestures.hovered().object) {
            drawSelectionMark(pass, id, {Qt::white, 1, 0.7F});
        }
    }
    if (const auto& placing = pass.gestures.placing()) {
        drawPlacing(pass, *placing);
    } else if (stage.selected()) {
        drawHandles(pass, stage.selected());
    }
}

} // namespace sandtable::ide
