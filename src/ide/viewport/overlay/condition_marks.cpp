#include "ide/viewport/overlay/strokes.h"

#include <QAction>
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace sandtable::ide {
namespace {

/// Less suppression than this is not worth a mark.
constexpr double leastSuppression = 0.12;

void drawCross(const OverlayPass& pass, Pixel center, double reach, Side side) {
    center = glm::round(center);
    for (const bool edge : {true, false}) {
        const ImU32 color =
            edge ? ink(pass.colors().canvas, 0.75F) : ink(sideColor(pass.colors(), side));
        const double length = reach + (edge ? 0.7 : 0);
        for (const Pixel arm : {Pixel{length, length}, Pixel{length, -length}}) {
            sceneDrawing().AddLine(toImGui(center - arm), toImGui(center + arm), color,
                                   edge ? 4 : 2);
        }
    }
}

/// One to three chevrons that press down on the head. Returns how high they reach.
double drawSuppression(const OverlayPass& pass, Pixel bottom, double suppression) {
    if (suppression < leastSuppression) {
        return 0;
    }
    const int count = std::min(3, 1 + static_cast<int>(suppression * 3));
    for (int i = 0; i < count; ++i) {
        const Pixel tip = glm::round(bottom) - Pixel{0, 1 + 4 * i};
        drawLine(pass, std::array{tip + Pixel{-4, -3}, tip, tip + Pixel{4, -3}},
                 {pass.colors().running, 1.6F});
    }
    return 4.0 * count + 2;
}

double drawWhiteFlag(const OverlayPass& pass, Pixel bottom) {
    constexpr double height = 13;
    const Pixel top = glm::round(bottom) - Pixel{3, height};
    drawLine(pass, std::array{top + Pixel{0, height}, top}, {QColor(Qt::white), 1.4F});
    sceneDrawing().AddRectFilled(toImGui(top), toImGui(top + Pixel{10, 7}), ink(QColor(Qt::white)));
    sceneDrawing().AddRect(toImGui(top), toImGui(top + Pixel{10, 7}), ink(QColor(Qt::black), 0.6F));
    return height + 1;
}

/// Returns how far above the head the marks reach.
double drawCondition(const OverlayPass& pass, ObjectId id, Pixel head, bool onModel) {
    const Object& object = pass.stage.object(id);
    const ObjectFrame& state = pass.stage.state(id);
    const bool hurt = state.health < object.health;
    double height = 0;
    if (hurt || (onModel && pass.stage.hasEnemies())) {
        const double width = (onModel ? 20 : 14) + (object.kind == ObjectKind::Person ? 0 : 10);
        drawBar(pass, head - Pixel{0, 5}, {width, hurt ? 3 : 1}, state.health / object.health,
                hurt ? 1 : 0.45F);
        height = hurt ? 8 : 6;
    }
    if (state.fighter.surrendered) {
        return height + drawWhiteFlag(pass, head - Pixel{0, height + 1});
    }
    return height + drawSuppression(pass, head - Pixel{0, height + 1}, state.fighter.suppression);
}

} // namespace

void drawFallen(OverlayPass& pass) {
    const Stage& stage = pass.stage;
    std::map<ObjectId, int> deadAboard;
    // From afar, people who fell within one cell of the view share a cross.
    constexpr double cellPixels = 8;
    std::set<std::tuple<long, long, Side>> crossed;
    for (const ObjectId id : stage.ids()) {
        const ObjectId carrier = stage.state(id).carrier;
        const Appearance& seen = pass.appearances[(carrier ? carrier : id).index()];
        if (!stage.isDown(id) || !stage.state(id).active || !seen.visible()) {
            continue;
        }
        const Pixel at = seen.model ? seen.foot : seen.middle();
        if (carrier) {
            // Those who died aboard lie in rows beside the vehicle.
            const int place = deadAboard[carrier]++;
            const int row = place / 4;
            drawCross(pass, at + Pixel{14 + 9 * (place % 4), 9 * row}, 2.5, stage.object(id).side);
        } else if (seen.model || stage.object(id).kind != ObjectKind::Person ||
                   crossed
                       .emplace(std::lround(at.x / cellPixels), std::lround(at.y / cellPixels),
                                stage.object(id).side)
                       .second) {
            const double scale = pass.camera.pixelsPerMeterAt(stage.pose(id).position);
            const double reach = std::clamp(2 + scale, 2.5, 4.0);
            drawCross(pass, at, stage.object(id).kind == ObjectKind::Person ? reach : 1.6 * reach,
                      stage.object(id).side);
        }
    }
}

std::vector<double> drawConditions(OverlayPass& pass, std::span<const Symbol> symbols) {
    const Stage& stage = pass.stage;
    std::vector<double> heights(stage.ids().size());
    if (!pass.actions.health->isChecked()) {
        return heights;
    }
    for (const ObjectId id : stage.ids()) {
        const Appearance& seen = pass.appearances[id.index()];
        if (stage.object(id).canThink() && stage.state(id).active && !stage.isDown(id) &&
            seen.model && !seen.symbol) {
            heights[id.index()] = drawCondition(pass, id, seen.head, true);
        }
    }
    for (const Symbol& symbol : symbols) {
        if (!symbol.isUnit) {
            heights[symbol.id.index()] =
                drawCondition(pass, symbol.id, symbol.center - Pixel{0, symbol.radius}, false);
        }
    }
    return heights;
}

} // namespace sandtable::ide
