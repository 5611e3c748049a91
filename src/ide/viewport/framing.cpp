#include "ide/viewport/framing.h"

#include "ide/viewport/appearance.h"

#include <algorithm>

namespace sandtable::ide {
namespace {

/// Entities spread wider than this are no group that one could stand behind.
constexpr Meters widestGroup = 120;

std::vector<Vec3> extentOf(const Stage& stage, const auto& includes) {
    std::vector<Vec3> extent;
    for (const ObjectId id : stage.ids()) {
        const Object& object = stage.object(id);
        if (!hasPlace(object.kind) || !includes(id)) {
            continue;
        }
        if (isLine(object.kind)) {
            for (const Vec2 point : stage.points(id)) {
                extent.push_back(stage.onGround(point));
            }
            continue;
        }
        for (const Vec2 corner : stage.box(id).corners()) {
            extent.push_back(stage.onGround(corner));
            extent.emplace_back(corner, stage.pose(id).position.z + object.size.z);
        }
    }
    return extent;
}

/// What is switched off may wait far from the fight, and counts only if there is nothing else.
std::vector<Vec3> extentOfScene(const Stage& stage) {
    auto extent = extentOf(stage, [&](ObjectId id) { return stage.state(id).active; });
    if (extent.empty()) {
        extent = extentOf(stage, [](ObjectId) { return true; });
    }
    return extent;
}

Vec2 centroidOf(std::span<const Vec3> points) {
    Vec2 sum{};
    for (const Vec3& point : points) {
        sum += Vec2{point};
    }
    return sum / static_cast<double>(points.size());
}

PixelRect shareOfView(const Camera& camera, Vec2 low, Vec2 high) {
    return {camera.size() * low, camera.size() * high};
}

std::vector<Vec3> protagonistsOf(const Stage& stage) {
    const auto acts = [&](ObjectId id) {
        return stage.object(id).canThink() && stage.object(id).kind != ObjectKind::Aircraft &&
               stage.state(id).active;
    };
    auto group = extentOf(
        stage, [&](ObjectId id) { return acts(id) && stage.object(id).side == Side::Blue; });
    if (group.empty()) {
        group = extentOf(stage, acts);
    }
    return group;
}

} // namespace

bool frameOpening(Camera& camera, const Stage& stage) {
    const auto group = protagonistsOf(stage);
    const Vec2 middle = group.empty() ? Vec2{} : centroidOf(group);
    const bool scattered = std::ranges::any_of(
        group, [&](Vec3 point) { return glm::distance(Vec2{point}, middle) > widestGroup / 2; });
    if (group.empty() || scattered || camera.isTopDown()) {
        camera.lookFrom(0, 42);
        frameEverything(camera, stage);
        return false;
    }
    // A little to one side, so that a file of soldiers does not hide behind its last man, and
    // further round if a building is in the way.
    const Vec2 ahead = centroidOf(extentOfScene(stage)) - middle;
    for (const Degrees aside : {-14, 14, -45, 45, -90, 90, 180}) {
        camera.lookFrom(headingOf(ahead) + aside, 19);
        camera.fit(group, shareOfView(camera, {0.12, 0.5}, {0.8, 0.84}), 24);
        camera.keepOver(stage.ground());
        if (!isBehindBuilding(stage, camera, stage.onGround(middle) + Vec3{0, 0, 1})) {
            break;
        }
    }
    return true;
}

void frameEverything(Camera& camera, const Stage& stage) {
    auto extent = extentOfScene(stage);
    if (extent.empty()) {
        for (const Vec2 corner : Box{{}, stage.ground().plan().size}.corners()) {
            extent.push_back(stage.onGround(corner));
        }
    }
    if (!camera.isTopDown()) {
        camera.lookFrom(camera.heading(), std::max(camera.pitch(), 35.0));
    }
    camera.fit(extent, shareOfView(camera, {0.08, 0.16}, {0.92, 0.88}), 40);
    camera.keepOver(stage.ground());
}

void frameSelection(Camera& camera, const Stage& stage) {
    const auto extent = extentOf(stage, [&](ObjectId id) { return stage.isInSelection(id); });
    if (extent.empty()) {
        frameEverything(camera, stage);
        return;
    }
    camera.fit(extent, shareOfView(camera, {0.2, 0.25}, {0.8, 0.75}), 12);
    camera.keepOver(stage.ground());
}

void Follower::follow(Camera& camera, const Stage& stage, bool isPointedAt) {
    const ObjectId id = stage.selected();
    const bool canMove =
        id && (stage.object(id).canThink() || stage.object(id).kind == ObjectKind::Item ||
               stage.state(id).commander);
    if (!canMove || stage.selection().size() > 1) {
        letGo();
        return;
    }
    if (!stage.held().empty()) {
        // The drop is no move to follow.
        name_.clear();
        return;
    }
    const Vec3 position = stage.pose(id).position;
    const auto isWithin = [&](double inset) {
        const auto pixel = camera.project(position);
        return pixel && shareOfView(camera, Vec2{inset}, Vec2{1 - inset}).contains(*pixel);
    };
    bool recenter = false;
    if (name_ != stage.object(id).name) {
        recenter = recenter_ || !isWithin(isPointedAt ? 0 : 0.1);
    } else if (stage.time() != time_) {
        camera.lookAt(camera.target() + position - position_);
        recenter = !isWithin(0);
    }
    if (recenter) {
        camera.lookAt(position + Vec3{0, 0, 1});
    }
    camera.keepOver(stage.ground());
    name_ = stage.object(id).name;
    position_ = position;
    time_ = stage.time();
    recenter_ = false;
}

void Follower::letGo(bool recenter) {
    name_.clear();
    recenter_ = recenter;
}

} // namespace sandtable::ide
