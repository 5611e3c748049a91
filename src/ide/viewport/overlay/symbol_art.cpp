#include "ide/viewport/overlay/strokes.h"

#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

constexpr QRgb symbolLineColor = 0x10141a;

/// The light fills by which a map reader knows the sides.
QColor fillOf(Side side) {
    switch (side) {
    case Side::Blue: return QColor{0x80d4ff};
    case Side::Red: return QColor{0xff8a84};
    case Side::Civilian: return QColor{0xe3b5ff};
    default: return QColor{0xaaf0aa};
    }
}

/// Half the width and height of the frame.
Pixel halfSizeOf(Side side, double radius) {
    if (side == Side::Red) {
        return Pixel{std::round(radius * 1.25)};
    }
    return glm::round(side == Side::Blue ? Pixel{1.3, 0.88} * radius : Pixel{0.9 * radius});
}

/// Clockwise. A friend is a rectangle, a hostile a diamond, and a neutral a square.
std::array<ImVec2, 4> symbolFrame(Side side, Pixel center, Pixel half) {
    if (side == Side::Red) {
        return {toImGui(center - Pixel{0, half.y}), toImGui(center + Pixel{half.x, 0}),
                toImGui(center + Pixel{0, half.y}), toImGui(center - Pixel{half.x, 0})};
    }
    const Pixel other{half.x, -half.y};
    return {toImGui(center - half), toImGui(center + other), toImGui(center + half),
            toImGui(center - other)};
}

void drawSegment(Pixel from, Pixel to, ImU32 color, float width = 1) {
    const std::array ends{toImGui(from), toImGui(to)};
    sceneDrawing().AddPolyline(ends.data(), ends.size(), color, 0, width);
}

/// `inner` is half the largest upright rectangle inside the frame.
void drawBranchIcon(Branch branch, Pixel center, Pixel half, Pixel inner, ImU32 color) {
    ImDrawList& list = sceneDrawing();
    const double r = std::min(half.y, inner.y * 1.35);
    const auto at = [&](double x, double y) { return center + Pixel{x, y} * r; };
    switch (branch) {
    case Branch::Motorized:
        drawSegment(center - Pixel{0, half.y}, center + Pixel{0, half.y}, color);
        [[fallthrough]];
    case Branch::Infantry:
        for (const Pixel arm : {inner, Pixel{inner.x, -inner.y}}) {
            drawSegment(center - arm, center + arm, color);
        }
        break;
    case Branch::Wheeled:
        drawSegment(at(-0.8, -0.2), at(0.8, -0.2), color);
        for (const double x : {-0.48, 0.48}) {
            list.AddCircleFilled(toImGui(at(x, 0.25)), static_cast<float>(0.28 * r), color, 10);
        }
        break;
    case Branch::Mortar:
        drawSegment(at(0, 0.25), at(0, -0.75), color);
        drawSegment(at(-0.35, -0.35), at(0, -0.75), color);
        drawSegment(at(0.35, -0.35), at(0, -0.75), color);
        list.AddCircle(toImGui(at(0, 0.5)), static_cast<float>(0.27 * r + 0.5), color, 10);
        break;
    case Branch::RotaryWing:
        for (const double x : {-1.0, 1.0}) {
            list.AddTriangleFilled(toImGui(center), toImGui(at(0.85 * x, -0.45 * x)),
                                   toImGui(at(0.85 * x, 0.45 * x)), color);
        }
        break;
    case Branch::None: break;
    }
}

/// A struck ring for a team; then one to three dots, bars and crosses.
void drawEchelon(Echelon echelon, Pixel center, ImU32 color, float weight) {
    ImDrawList& list = sceneDrawing();
    if (echelon == Echelon::Team) {
        list.AddCircle(toImGui(center), 3.2F, color, 12, weight);
        drawSegment(center + Pixel{-4, 3}, center + Pixel{4, -3}, color, weight);
        return;
    }
    const int rank = static_cast<int>(echelon) - 1;
    const int count = rank % 3 + 1;
    const double pitch = rank < 6 ? 5.5 : 8;
    for (int i = 0; i < count; ++i) {
        const Pixel at = center + Pixel{(i - (count - 1) / 2.0) * pitch, 0};
        if (rank < 3) {
            list.AddCircleFilled(toImGui(at), 1.5F + weight / 2, color, 10);
        } else if (rank < 6) {
            drawSegment(at - Pixel{0, 3}, at + Pixel{0, 3}, color, weight);
        } else {
            drawSegment(at - 3.0, at + 3.0, color, weight);
            drawSegment(at + Pixel{-3, 3}, at + Pixel{3, -3}, color, weight);
        }
    }
}

/// A short line from the frame, the way that it looks.
void drawLookTick(const OverlayPass& pass, const Symbol& symbol, Pixel center) {
    const Pixel ahead = directionOf(pass.stage.look(symbol.id)) * Vec2{1, -1};
    drawLine(pass, std::array{center, center + ahead * (symbol.radius + 7)},
             {sideColor(pass.colors(), pass.stage.object(symbol.id).side), 1.5});
}

} // namespace

void drawBar(const OverlayPass& pass, Pixel center, Pixel size, double share, float opacity) {
    const Theme& colors = themeOf(ThemeKind::Dark);
    share = std::clamp(share, 0.0, 1.0);
    const QColor color =
        share > 0.6 ? mixed(colors.running, colors.success, static_cast<float>((share - 0.6) / 0.4))
                    : mixed(QColor{0xff3b30}, colors.running,
                            static_cast<float>(std::max(0.0, share - 0.25) / 0.35));
    const Pixel low = glm::round(center - size / 2.0);
    const Pixel filled{std::max(1.0, std::round(size.x * share)), size.y};
    sceneDrawing().AddRectFilled(toImGui(low - 1.0), toImGui(low + size + 1.0),
                                 ink(colors.canvas, (pass.isMap() ? 0.85F : 0.7F) * opacity), 1);
    sceneDrawing().AddRectFilled(toImGui(low), toImGui(low + filled), ink(color, opacity));
}

void drawMilitarySymbol(const OverlayPass& pass, const Symbol& symbol) {
    ImDrawList& list = sceneDrawing();
    const Object& object = pass.stage.object(symbol.id);
    const Side side = object.side;
    const float opacity = pass.stage.state(symbol.id).active ? 1 : 0.4F;
    const ImU32 dark = ink(QColor{symbolLineColor}, opacity);
    const Pixel center = glm::floor(symbol.center) + 0.5;
    const Pixel half = halfSizeOf(side, symbol.radius);
    if (symbol.center != symbol.anchor) {
        drawLine(pass, std::array{symbol.anchor, center}, {pass.chalk(), 1, 0.7F * opacity});
    } else if (pass.isMap() && !symbol.isUnit && symbol.others == 0) {
        drawLookTick(pass, symbol, center);
    }
    const bool chosen = symbol.holdsSelection || pass.stage.isInSelection(symbol.id);
    if (chosen || pass.isPointedAt(symbol.id)) {
        const auto halo = symbolFrame(side, center, half + (side == Side::Red ? 3.5 : 2.5));
        list.AddPolyline(halo.data(), halo.size(), ink(pass.chalk(), chosen ? 1 : 0.6F),
                         ImDrawFlags_Closed, chosen ? 2 : 1);
    }
    // A stack shows the edge of a second frame behind the first.
    for (int layer = symbol.others > 0 ? 1 : 0; layer >= 0; --layer) {
        const auto frame =
            symbolFrame(side, center + Pixel{3, -3} * static_cast<double>(layer), half);
        list.AddConvexPolyFilled(frame.data(), frame.size(), ink(fillOf(side), opacity));
        list.AddPolyline(frame.data(), frame.size(), dark, ImDrawFlags_Closed, 1);
    }
    drawBranchIcon(symbol.branch, center, half, side == Side::Red ? half / 2.0 : half, dark);
    if (symbol.isUnit) {
        const Pixel mark = center - Pixel{0, half.y + (chosen ? 7 : 5)};
        drawEchelon(object.echelon, mark, ink(pass.colors().canvas, 0.6F), 3);
        drawEchelon(object.echelon, mark, ink(pass.chalk()), 1.2F);
        drawBar(pass, center + Pixel{0, half.y + (chosen ? 6.5 : 4.5)}, {22, 2},
                static_cast<double>(symbol.living) / std::max(symbol.total, 1), 1);
    }
}

} // namespace sandtable::ide
