#include "ide/viewport/overlay/strokes.h"
#include "ide/viewport/rendering/figures.h"
#include "ide/viewport/rendering/landscape.h"
#include "terrain/polygon.h"
#include "terrain/rings.h"
#include "world/building_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

struct MapInks {
    QColor road;
    QColor casing;
    QColor block; ///< What cannot be entered.
    QColor floor;
    QColor wall;
    QColor thinWall;
    QColor water;
};

MapInks mapInksOf(const Theme& colors) {
    if (colors.kind == ThemeKind::Dark) {
        return {0x6d6a5e, 0x171a1c, 0x6b727c, 0x3d434b, 0xc3c8d0, 0xc9975c, 0x24465f};
    }
    return {0xfffdf4, 0x8a7d63, 0x767b84, 0xd9d3c6, 0x2f343c, 0x9a6424, 0xa9d0ea};
}

/// At least a pixel and a half across.
void fillBox(const OverlayPass& pass, Box box, ImU32 color) {
    box.size = glm::max(box.size, Vec2{1.5 / pass.camera.pixelsPerMeter()});
    fillPolygon(pass, pass.stage.cornersOnGround(box.corners()), color);
}

/// The outline need not be convex.
void fillShape(const OverlayPass& pass, ObjectId id, std::span<const Vec2> outline, ImU32 color) {
    for (const Trapezoid& piece : pass.trapezoids.of(id, outline)) {
        fillSeamless(pass.camera.projectPolygon(pass.stage.cornersOnGround(piece)), color);
    }
}

void drawRoads(const OverlayPass& pass, const MapInks& inks) {
    const double scale = pass.camera.pixelsPerMeter();
    const auto roads = roadsOf(pass.stage);
    // All casings go under all surfaces, so that roads merge where they meet.
    for (const bool casing : {true, false}) {
        const ImU32 color = ink(casing ? inks.casing : inks.road);
        for (const RoadPlan& road : roads) {
            const double width = std::max(road.width * scale, 2.5) + (casing ? 2 : 0);
            for (std::size_t i = 0; i < road.points.size(); ++i) {
                const Vec2 to = road.points[i];
                if (const auto joint = pass.camera.projectInView(pass.stage.onGround(to), width)) {
                    sceneDrawing().AddCircleFilled(toImGui(*joint), static_cast<float>(width / 2),
                                                   color, 24);
                }
                if (i > 0) {
                    const Vec2 leg = to - road.points[i - 1];
                    fillBox(pass,
                            {to - leg / 2.0, {width / scale, glm::length(leg)}, headingOf(leg)},
                            color);
                }
            }
        }
    }
}

/// Close up, a building that can be entered shows the plan of its open floor, or of the ground
/// floor.
void drawFootprint(const OverlayPass& pass, ObjectId id, const MapInks& inks) {
    constexpr double leastPlanScale = 2.5;
    const Object& object = pass.stage.object(id);
    const float opacity = pass.stage.state(id).active ? 1 : 0.3F;
    const QColor& wall = object.construction.thin ? inks.thinWall : inks.wall;
    const Box box = pass.stage.box(id);
    if (object.kind == ObjectKind::Wall && object.construction.thin) {
        const Vec2 ahead = directionOf(box.heading);
        const Vec2 half =
            (box.size.x >= box.size.y ? rightOf(ahead) * box.size.x : ahead * box.size.y) / 2.0;
        drawLine(pass, pass.stage.draped(std::array{box.center - half, box.center + half}),
                 {wall, 2, opacity, true});
        return;
    }
    if (object.kind == ObjectKind::Wall) {
        fillBox(pass, box, ink(wall, opacity));
        return;
    }
    constexpr double leastOutlinePixels = 5;
    if (const double pixels = glm::length(box.size) * pass.camera.pixelsPerMeter();
        object.plan && pixels > leastOutlinePixels) {
        if (pass.camera.projectInView(pass.stage.onGround(box.center), pixels)) {
            const std::vector<Vec2> corners = cornersOf(object, box);
            fillShape(pass, id, corners, ink(inks.block, opacity));
            for (const std::vector<Vec2>& ring : ringsOf(corners)) {
                drawLine(pass, pass.stage.draped(ring, true), {wall, 1, 0.8F * opacity});
            }
        }
        return;
    }
    const auto& masonry = pass.stage.masonry(id);
    fillBox(pass, box, ink(masonry ? inks.floor : inks.block, opacity));
    if (!masonry || pass.camera.pixelsPerMeter() < leastPlanScale) {
        drawBox(pass, box, {wall, 1, 0.8F * opacity});
        return;
    }
    for (const Solid& solid : masonry->solids) {
        if (solid.floor == pass.stage.openFloor(id).value_or(0) &&
            (solid.barsTheWay() || solid.kind == SolidKind::Step)) {
            const bool low = solid.kind == SolidKind::Sill || solid.kind == SolidKind::Step;
            fillBox(pass, solid.footprint.box(), ink(wall, (low ? 0.3F : 1) * opacity));
        }
    }
}

} // namespace

void drawMapFeatures(OverlayPass& pass) {
    const MapInks inks = mapInksOf(pass.colors());
    for (const WaterPlan& water : watersOf(pass.stage)) {
        fillShape(pass, water.id, water.shore, ink(inks.water));
    }
    drawRoads(pass, inks);
    for (const ObjectId id : pass.stage.structures()) {
        drawFootprint(pass, id, inks);
    }
}

void drawGridNumbers(OverlayPass& pass) {
    const Camera& camera = pass.camera;
    const Meters step = gridStepOf(camera);
    const double scale = camera.pixelsPerMeter();
    const Vec2 reach = camera.size() / (2 * scale);
    const Vec2 edge = pass.stage.ground().plan().size / 2.0;
    const Vec2 low = glm::ceil(glm::max(Vec2{camera.target()} - reach, -edge) / step);
    const Vec2 high = glm::floor(glm::min(Vec2{camera.target()} + reach, edge) / step);
    for (const int axis : {0, 1}) {
        for (auto line = static_cast<int>(low[axis]); line <= high[axis]; ++line) {
            const std::string text = fmt::format("{:g}", line * step);
            const Pixel size = toPixel(ImGui::CalcTextSize(text.c_str()));
            const double offset = (line * step - camera.target()[axis]) * scale;
            const Pixel corner = axis == 0 ? Pixel{camera.size().x / 2 + offset - size.x / 2, 2}
                                           : Pixel{camera.size().x - size.x - 4,
                                                   camera.size().y / 2 - offset - size.y / 2};
            if (const auto label = pass.labels.placeAt(corner, size)) {
                drawEdgedText(pass, sceneDrawing(), label->low, text, ink(pass.colors().mutedText));
            }
        }
    }
}

} // namespace sandtable::ide
