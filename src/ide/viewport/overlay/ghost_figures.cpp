#include "ide/viewport/overlay/strokes.h"

#include <algorithm>

namespace sandtable::ide {
namespace {

constexpr float ghostOpacity = 0.4F;
/// With more ghosts than this, only those in the selection get a name.
constexpr std::size_t mostNamedGhosts = 6;

/// A pale figure of its true height, or a ring where that would be too small. Returns its place.
PixelRect drawGhostBody(const OverlayPass& pass, const Ghost& ghost, Pixel foot,
                        const QColor& color) {
    constexpr float ringRadius = 7;
    constexpr float leastFigureHeight = 14;
    ImDrawList& list = sceneDrawing();
    const ImU32 fill = ink(color, ghostOpacity);
    const ImU32 edge = ink(pass.chalk(), 0.85F);
    const auto height =
        static_cast<float>(ghost.size.z * pass.camera.pixelsPerMeterAt(ghost.position));
    if (pass.isMap() || ghost.isDown || !ghost.isPerson || height < leastFigureHeight) {
        list.AddCircleFilled(toImGui(foot), ringRadius, fill);
        list.AddCircle(toImGui(foot), ringRadius, edge);
        return PixelRect{foot, foot}.grownBy(ringRadius);
    }
    const float head = height / 9;
    const PixelRect trunk{foot - Pixel{height / 7, height - 2 * head}, foot + Pixel{height / 7, 0}};
    const ImVec2 face = toImGui(foot - Pixel{0, height - head});
    list.AddRectFilled(toImGui(trunk.low), toImGui(trunk.high), fill, head);
    list.AddRect(toImGui(trunk.low), toImGui(trunk.high), edge, head);
    list.AddCircleFilled(face, head, fill);
    list.AddCircle(face, head, edge);
    return trunk;
}

} // namespace

void drawGhosts(OverlayPass& pass) {
    for (const Ghost& ghost : pass.ghosts) {
        if (ghost.id && ghost.id.index() >= pass.stage.ids().size()) {
            continue; // It is of the scene before.
        }
        if (ghost.id && pass.stage.isHidden(ghost.id)) {
            continue;
        }
        const QColor& color = sideColor(pass.colors(), ghost.side);
        const Vec3 place = asShown(pass, ghost.position);
        if (ghost.id) {
            drawLine(pass, std::array{asShown(pass, pass.stage.pose(ghost.id).position), place},
                     {color, 1, 0.6F, true});
        }
        if (!ghost.isPerson) {
            drawBox(pass, {Vec2(ghost.position), Vec2(ghost.size), ghost.heading},
                    {pass.chalk(), 1, 0.85F, true});
        }
        const std::optional<Pixel> foot = pass.camera.projectInView(place);
        if (!foot) {
            continue;
        }
        const PixelRect body = drawGhostBody(pass, ghost, *foot, color);
        if (ghost.isDown) {
            drawCrossedLines(pass, *foot, {4, 4}, {pass.chalk(), 1.5, 0.85F});
        }
        if (pass.ghosts.size() <= mostNamedGhosts ||
            (ghost.id && pass.stage.isInSelection(ghost.id))) {
            pass.notes.push_back({body, "(" + ghost.label + ")", pass.chalk()});
        }
    }
}

} // namespace sandtable::ide
