#include "ide/viewport/rendering/ground_paint.h"

#include <glm/common.hpp>

#include <algorithm>

namespace sandtable::ide {
namespace {

/// Counterclockwise.
void paintQuad(Mesh& mesh, const Stage& stage, const std::array<Vec2, 4>& corners, Tint tint) {
    mesh.addTopFace(stage.cornersOnGround(corners), tint);
}

/// Into how many pieces to cut a length, for it to follow the hills.
int piecesIn(const Stage& stage, Meters length) {
    constexpr double most = 24;
    return static_cast<int>(std::min(length / (3 * stage.ground().cellSize().x), most)) + 1;
}

void paintBox(Mesh& mesh, const Stage& stage, const Box& box, Tint tint) {
    paintQuadrangle(mesh, stage, box.corners(), tint);
}

} // namespace

void paintQuadrangle(Mesh& mesh, const Stage& stage, const std::array<Vec2, 4>& corners,
                     Tint tint) {
    const auto piecesAlong = [&](std::size_t a, std::size_t b, std::size_t c, std::size_t d) {
        return piecesIn(stage, std::max(glm::distance(corners.at(a), corners.at(b)),
                                        glm::distance(corners.at(c), corners.at(d))));
    };
    const int across = piecesAlong(0, 1, 3, 2);
    const int along = piecesAlong(0, 3, 1, 2);
    const auto at = [&](double u, double v) {
        return glm::mix(glm::mix(corners[0], corners[1], u / across),
                        glm::mix(corners[3], corners[2], u / across), v / along);
    };
    for (int u = 0; u < across; ++u) {
        for (int v = 0; v < along; ++v) {
            paintQuad(mesh, stage, {at(u, v), at(u + 1, v), at(u + 1, v + 1), at(u, v + 1)}, tint);
        }
    }
}

std::optional<Box> triggerBoxOf(const Stage& stage, ObjectId id) {
    const Object& object = stage.object(id);
    if (object.kind != ObjectKind::Ied || stage.isSpent(id) || object.trigger.x <= 0 ||
        object.trigger.y <= 0 || stage.isHidden(id)) {
        return std::nullopt;
    }
    const Pose pose = stage.pose(id);
    return Box{Vec2{pose.position}, object.trigger, pose.heading};
}

void paintFloors(Mesh& mesh, const Stage& stage) {
    constexpr Rgb boards = 0xa88a66;
    for (const ObjectId id : stage.structures()) {
        if (stage.object(id).construction.enterable && stage.state(id).active) {
            paintBox(mesh, stage, stage.box(id), tintOf(boards));
        }
    }
}

void paintSight(Mesh& mesh, const Stage& stage, Tint tint) {
    if (!stage.viewer()) {
        return;
    }
    const Vec2 apex{stage.pose(stage.viewer()).position};
    for (const SeenStretch& stretch : stage.frame().sight.seen) {
        const Vec2 left = directionOf(stretch.arc.middle - stretch.arc.width / 2);
        const Vec2 right = directionOf(stretch.arc.middle + stretch.arc.width / 2);
        const int pieces = piecesIn(stage, stretch.to - stretch.from);
        const Meters step = (stretch.to - stretch.from) / pieces;
        for (int i = 0; i < pieces; ++i) {
            const Meters near = stretch.from + i * step;
            const Meters far = near + step;
            paintQuad(
                mesh, stage,
                {apex + left * near, apex + right * near, apex + right * far, apex + left * far},
                tint);
        }
    }
}

void paintBoxes(Mesh& mesh, const Stage& stage) {
    for (const ObjectId id : stage.ids()) {
        if (const auto box = triggerBoxOf(stage, id)) {
            paintBox(mesh, stage, *box, tintOf(triggerColor, 0.2));
        }
    }
    for (const FireMission& mission : stage.frame().combat.missions) {
        paintBox(mesh, stage, mission.box(), tintOf(missionColor, mission.firing ? 0.26 : 0.12));
    }
}

} // namespace sandtable::ide
