#include "ide/viewport/overlay/strokes.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sandtable::ide {
namespace {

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
            sceneDrawing().AddLine(at(start), at(start + dash), color, width);
            if (start + dash > length) {
                break;
            }
            start += period;
        }
        start -= length;
    }
}

} // namespace

std::vector<ImVec2> toImGui(std::span<const Pixel> pixels) {
    std::vector<ImVec2> points(pixels.size());
    std::ranges::transform(pixels, points.begin(), [](Pixel pixel) { return toImGui(pixel); });
    return points;
}

void drawLine(const OverlayPass& pass, std::span<const Pixel> line, const Stroke& stroke) {
    const ImU32 color = ink(stroke.color, stroke.opacity);
    if (stroke.dashed) {
        drawDashes(line, color, stroke.width);
        return;
    }
    const auto points = toImGui(line);
    const int count = static_cast<int>(points.size());
    sceneDrawing().AddPolyline(points.data(), count,
                               ink(pass.colors().canvas, 0.25F * stroke.opacity), 0,
                               stroke.width + 2);
    sceneDrawing().AddPolyline(points.data(), count, color, 0, stroke.width);
}

void drawLine(const OverlayPass& pass, std::span<const Vec3> line, const Stroke& stroke) {
    for (const auto& stretch : pass.camera.projectLine(line)) {
        drawLine(pass, stretch, stroke);
    }
}

void drawCrossedLines(const OverlayPass& pass, Pixel center, Pixel arm, const Stroke& stroke) {
    for (const Pixel half : {arm, rightOf(arm)}) {
        drawLine(pass, std::array{center - half, center + half}, stroke);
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
    sceneDrawing().AddTriangleFilled(
        toImGui(*tip + ahead * 0.3), toImGui(*tip - ahead * 0.7 - side),
        toImGui(*tip - ahead * 0.7 + side), ink(stroke.color, stroke.opacity));
}

void drawRing(const OverlayPass& pass, Vec2 center, Meters radius, const Stroke& stroke) {
    std::array<Vec3, 41> rim{};
    for (std::size_t i = 0; i < rim.size(); ++i) {
        const Degrees around = 360.0 * static_cast<double>(i) / (rim.size() - 1);
        rim[i] = pass.stage.onGround(center + directionOf(around) * radius);
    }
    drawLine(pass, rim, stroke);
}

void drawBox(const OverlayPass& pass, const Box& box, const Stroke& stroke) {
    drawLine(pass, pass.stage.draped(box.corners(), true), stroke);
}

void fillPolygon(const OverlayPass& pass, std::span<const Vec3> corners, ImU32 color) {
    // ImGui smooths the edges of what runs clockwise on the screen.
    auto face = toImGui(pass.camera.projectPolygon(corners));
    std::ranges::reverse(face);
    sceneDrawing().AddConvexPolyFilled(face.data(), static_cast<int>(face.size()), color);
}

void fillSeamless(std::span<const Pixel> piece, ImU32 color) {
    ImDrawList& list = sceneDrawing();
    const ImDrawListFlags flags =
        std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
    const auto face = toImGui(piece);
    list.AddConvexPolyFilled(face.data(), static_cast<int>(face.size()), color);
    list.Flags = flags;
}

void drawPuff(Pixel center, double radius, const QColor& color, double opacity) {
    const int sides = radius < 12 ? 8 : 16;
    if (opacity < 0.01 || radius < 1) {
        return;
    }
    ImDrawList& list = sceneDrawing();
    const ImVec2 blank = ImGui::GetFontTexUvWhitePixel();
    const auto strength = static_cast<float>(std::min(opacity, 1.0));
    list.PrimReserve(9 * sides, 1 + 2 * sides);
    const auto first = static_cast<int>(list._VtxCurrentIdx);
    list.PrimWriteVtx(toImGui(center), blank, ink(color, strength));
    for (int i = 0; i < sides; ++i) {
        const Pixel out = directionOf(360.0 * i / sides) * radius;
        list.PrimWriteVtx(toImGui(center + out * 0.55), blank, ink(color, 0.8F * strength));
        list.PrimWriteVtx(toImGui(center + out), blank, ink(color, 0));
        const int here = 1 + 2 * i;
        const int next = 1 + 2 * ((i + 1) % sides);
        for (const int corner : {0, here, next, here, here + 1, next + 1, here, next + 1, next}) {
            list.PrimWriteIdx(static_cast<ImDrawIdx>(first + corner));
        }
    }
}

Vec3 asShown(const OverlayPass& pass, Vec3 point) {
    return pass.isMap() ? pass.stage.onGround(Vec2{point}) : point;
}

void drawEdgedText(const OverlayPass& pass, ImDrawList& list, Pixel corner, const std::string& text,
                   ImU32 color) {
    const ImU32 edge = ink(pass.colors().canvas, 0.6F);
    for (const Pixel offset : {Pixel{-1, 0}, Pixel{1, 0}, Pixel{0, -1}, Pixel{0, 1}, Pixel{1, 1}}) {
        list.AddText(toImGui(corner + offset), edge, text.c_str());
    }
    list.AddText(toImGui(corner), color, text.c_str());
}

} // namespace sandtable::ide
