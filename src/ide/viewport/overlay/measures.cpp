#include "ide/viewport/overlay/strokes.h"
#include "ide/viewport/rendering/figures.h"
#include "ide/viewport/rendering/ground_paint.h"

#include <fmt/format.h>

#include <QAction>
#include <QRegularExpression>
#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

/// A label hangs on the part of a line that is highest in the view.
void noteOn(OverlayPass& pass, std::span<const Vec3> line, std::string text, const QColor& color) {
    const PixelRect room{{40, 70}, pass.camera.size() - Pixel{40, 30}};
    std::optional<Pixel> best;
    for (const auto& stretch : pass.camera.projectLine(line)) {
        constexpr int samples = 12;
        for (int i = 0; i <= samples; ++i) {
            const Pixel pixel = pointAlong(stretch, lengthOf(stretch) * i / samples);
            if (room.contains(pixel) && (!best || pixel.y < best->y - 1)) {
                best = pixel;
            }
        }
    }
    if (best) {
        pass.notes.push_back({PixelRect{*best, *best}.grownBy(2), std::move(text), color, true});
    }
}

void drawControlMeasure(OverlayPass& pass, ObjectId id) {
    const Object& object = pass.stage.object(id);
    const bool active = pass.stage.state(id).active;
    const QColor color = pass.isPointedAt(id) ? pass.chalk() : pass.legible(colorOf(object));
    const auto lines = pass.stage.outlines(id);
    for (const std::vector<Vec3>& line : lines) {
        drawLine(pass, line, {color, object.objective ? 2.5F : 2, active ? 0.95F : 0.4F, !active});
    }
    if (!pass.isPointedAt(id)) {
        noteOn(pass, lines.front(), measureTitleOf(object), color);
    }
}

void drawMission(OverlayPass& pass, const FireMission& mission) {
    const Box box = mission.box();
    const QColor color = pass.legible(missionColor);
    drawBox(pass, box, {color, 2, 0.95F, !mission.firing});
    if (const auto center = pass.camera.projectInView(pass.stage.onGround(mission.center))) {
        drawCrossedLines(pass, *center, {7, 0}, {color, 1.5});
    }
    const bool byAir =
        mission.firer && pass.stage.object(mission.firer).kind == ObjectKind::Aircraft;
    std::string text = byAir ? "Air support" : "Fire mission";
    if (const Seconds wait = -pass.stage.ageOf(mission.nextAt);
        !mission.firing && !mission.closed && wait > 0) {
        text += fmt::format(" in {:.0f} s", std::ceil(wait));
    } else if (mission.closed) {
        text += byAir ? " · ended" : " · last rounds";
    } else if (!byAir) {
        text += fmt::format(" · {} left", mission.roundsLeft);
    }
    noteOn(pass, pass.stage.draped(box.corners(), true), std::move(text), color);
}

/// Many may make for one point, which is marked once.
void drawActiveWaypoints(const OverlayPass& pass) {
    std::vector<Vec2> marked;
    for (const ObjectId id : pass.stage.ids()) {
        const auto& waypoint = pass.stage.state(id).nextWaypoint;
        if (!waypoint || std::ranges::find(marked, *waypoint) != marked.end()) {
            continue;
        }
        marked.push_back(*waypoint);
        const Vec3 point = pass.stage.onGround(*waypoint);
        const auto pixel = pass.camera.projectInView(point, 30);
        if (!pixel) {
            continue;
        }
        const QColor& color = pass.colors().running;
        const Meters radius = std::max(1.2, 9 / pass.camera.pixelsPerMeterAt(point));
        drawRing(pass, *waypoint, radius, {color, 2});
        const Pixel tip = *pixel - Pixel{0, pass.isMap() ? 12 : flagHeight + 4};
        const std::array pointer{toImGui(tip), toImGui(tip + Pixel{-5, -8}),
                                 toImGui(tip + Pixel{5, -8})};
        sceneDrawing().AddConvexPolyFilled(pointer.data(), pointer.size(), ink(color));
        sceneDrawing().AddPolyline(pointer.data(), pointer.size(), ink(pass.colors().canvas, 0.7F),
                                   ImDrawFlags_Closed, 1);
    }
}

} // namespace

std::string measureTitleOf(const Object& object) {
    // By whole words, since "Plum" and "Objection" do not say what they are.
    static const QRegularExpression phaseLine("^(pl|phase(line)?)(?![a-z])",
                                              QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression objective("^obj(ective)?(?![a-z])",
                                              QRegularExpression::CaseInsensitiveOption);
    const QString name = QString::fromStdString(object.name);
    if (object.kind == ObjectKind::PhaseLine && !name.contains(phaseLine)) {
        return "PL " + object.name;
    }
    return object.objective && !name.contains(objective) ? "OBJ " + object.name : object.name;
}

void drawMeasures(OverlayPass& pass) {
    const Stage& stage = pass.stage;
    for (const ObjectId id : stage.ids()) {
        if (isControlMeasure(stage.object(id)) &&
            (pass.actions.measures->isChecked() || pass.isPointedAt(id))) {
            drawControlMeasure(pass, id);
        }
        if (const auto box = triggerBoxOf(stage, id); box && pass.actions.boxes->isChecked()) {
            drawBox(pass, *box, {pass.legible(triggerColor), 1.5, 0.95F, true});
        }
    }
    if (pass.actions.boxes->isChecked()) {
        for (const FireMission& mission : stage.frame().combat.missions) {
            drawMission(pass, mission);
        }
    }
    if (pass.actions.waypoints->isChecked()) {
        drawActiveWaypoints(pass);
    }
}

} // namespace sandtable::ide
