#pragma once

#include "ide/viewport/overlay/overlay_pass.h"

/// The lines and shapes that the overlay draws on the scene.
namespace sandtable::ide {

struct Stroke {
    QColor color;
    float width = 1.5;
    float opacity = 1;
    bool dashed = false;
};

/// Behind the instruments.
inline ImDrawList& sceneDrawing() {
    return *ImGui::GetBackgroundDrawList();
}

std::vector<ImVec2> toImGui(std::span<const Pixel> pixels);

/// A solid line gets a faint edge, so that it reads on any ground.
void drawLine(const OverlayPass& pass, std::span<const Pixel> line, const Stroke& stroke);
void drawLine(const OverlayPass& pass, std::span<const Vec3> line, const Stroke& stroke);
/// Two lines at right angles, of which one reaches `arm` to either side of the center.
void drawCrossedLines(const OverlayPass& pass, Pixel center, Pixel arm, const Stroke& stroke);
void drawArrowhead(const OverlayPass& pass, std::span<const Vec3> line, const Stroke& stroke);

/// On the ground.
void drawRing(const OverlayPass& pass, Vec2 center, Meters radius, const Stroke& stroke);
void drawBox(const OverlayPass& pass, const Box& box, const Stroke& stroke);

/// Convex, and counterclockwise from above.
void fillPolygon(const OverlayPass& pass, std::span<const Vec3> corners, ImU32 color);

/// A convex piece of a larger shape. Smoothed edges would show as seams between the pieces.
void fillSeamless(std::span<const Pixel> piece, ImU32 color);
/// A disc that fades out toward its rim.
void drawPuff(Pixel center, double radius, const QColor& color, double opacity);

/// Where a point in the air shows: on the map, at the ground under it.
Vec3 asShown(const OverlayPass& pass, Vec3 point);

} // namespace sandtable::ide
