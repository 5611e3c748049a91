#include "debug/views/trails.h"
#include "ide/viewport/overlay/strokes.h"

#include <QAction>

namespace sandtable::ide {
namespace {

/// More would take long to draw, and hide the ground.
constexpr int mostTrails = 200;

/// In pieces, each as faint as it is old. Points that the eye could not tell apart are left out.
void drawTrail(const OverlayPass& pass, std::span<const TrailPoint> trail, Stroke stroke) {
    constexpr Seconds piece = 3;
    constexpr double leastPixels = 2;
    std::vector<Vec3> line;
    Seconds began = trail.front().time;
    for (const TrailPoint& point : trail) {
        const Vec3 shown = asShown(pass, point.position);
        if (line.empty() ||
            glm::distance(line.back(), shown) * pass.camera.pixelsPerMeterAt(shown) > leastPixels) {
            line.push_back(shown);
        }
        if (point.time - began >= piece || &point == &trail.back()) {
            stroke.opacity = static_cast<float>(1 - (pass.stage.time() - began) / Trails::length);
            drawLine(pass, line, stroke);
            line.erase(line.begin(), line.end() - 1);
            began = point.time;
        }
    }
}

} // namespace

void drawTracks(const OverlayPass& pass) {
    constexpr double leastPixels = 4;
    for (const MapTrack& track : pass.tracks) {
        std::vector<Vec3> line;
        for (const Vec3 point : track.points) {
            if (line.empty() ||
                glm::distance(line.back(), point) * pass.camera.pixelsPerMeterAt(point) >
                    leastPixels) {
                line.push_back(point);
            }
        }
        if (line.size() > 1) {
            const Stroke stroke{sideColor(pass.colors(), pass.stage.object(track.entity).side),
                                1.2F};
            drawLine(pass, line, stroke);
            drawArrowhead(pass, line, stroke);
        }
    }
}

void drawTrails(OverlayPass& pass) {
    const Stage& stage = pass.stage;
    const Trails* trails = pass.insights.trails.get();
    if (!pass.actions.wantsTrails() || trails == nullptr || !stage.frame().history ||
        !trails->belongTo(*stage.frame().history)) {
        return;
    }
    int others = pass.actions.allTrails->isChecked() ? mostTrails : 0;
    for (const ObjectId id : stage.ids()) {
        const bool chosen = stage.isInSelection(id);
        const bool secret = stage.options().onlyKnown && stage.frame().inspected &&
                            stage.scenario().areEnemies(stage.frame().inspected, id);
        if (!stage.object(id).canThink() || secret || (!chosen && others-- <= 0)) {
            continue;
        }
        const Stroke stroke{sideColor(pass.colors(), stage.object(id).side), chosen ? 2.5F : 1.5F};
        for (const auto& trail : trails->of(id, {stage.pose(id).position, stage.time()})) {
            drawTrail(pass, trail, stroke);
        }
    }
}

} // namespace sandtable::ide
