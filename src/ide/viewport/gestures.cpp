#include "ide/viewport/gestures.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sandtable::ide {
namespace {

/// A press that moves fewer pixels than this is a click.
constexpr double dragThreshold = 4;
constexpr Degrees orbitPerPixel = 0.35;
constexpr Degrees turnStep = 15;
constexpr double zoomPerStep = 0.82;

} // namespace

Gestures::Gestures(Stage& stage, Camera& camera, GestureOutcomes outcomes)
    : stage_(stage), camera_(camera), outcomes_(std::move(outcomes)) {}

void Gestures::press(Pixel cursor, Button button) {
    if (stage_.empty() || grip_) {
        return;
    }
    grip_ = Grip{.button = button, .start = cursor, .last = cursor};
    if (button == Button::Primary && !placing_) {
        takeHold(*grip_, pick(stage_, camera_, cursor));
    }
}

void Gestures::move(Pixel cursor, bool shift) {
    hovered_ = {};
    if (stage_.empty()) {
        return;
    }
    if (!grip_) {
        if (placing_) {
            placing_->cursor = spotUnder(cursor);
        } else {
            hovered_ = pick(stage_, camera_, cursor);
        }
        return;
    }
    if (!grip_->dragging && glm::distance(cursor, grip_->start) < dragThreshold) {
        return;
    }
    const bool begins = !std::exchange(grip_->dragging, true);
    const Pixel last = std::exchange(grip_->last, cursor);
    if (grip_->holds) {
        dragObject(cursor, shift);
        if (begins && !stage_.isInSelection(stage_.scenario().find(grip_->name))) {
            outcomes_.picked(std::string{grip_->name});
        }
    } else if (grip_->button == Button::Orbit && !camera_.isTopDown()) {
        orbit((cursor.x - last.x) * orbitPerPixel, (cursor.y - last.y) * orbitPerPixel);
    } else {
        pan(last, cursor);
    }
}

void Gestures::release(bool shift) {
    const auto grip = std::exchange(grip_, std::nullopt);
    if (!grip || stage_.empty()) {
        return;
    }
    if (!grip->dragging) {
        click(*grip, shift);
    } else if (grip->holds) {
        drop(*grip);
    }
}

void Gestures::leave() {
    hovered_ = {};
    if (placing_) {
        placing_->cursor.reset();
    }
}

void Gestures::zoom(Pixel cursor, double steps) {
    if (stage_.empty()) {
        return;
    }
    // Toward the sky or the far horizon, one step would throw the camera across the terrain.
    const Ray ray = camera_.rayThrough(cursor);
    Vec3 pivot = groundAlong(ray, stage_.ground()).value_or(camera_.target());
    if (const Meters limit = 6 * camera_.distance(); glm::distance(pivot, ray.origin) > limit) {
        pivot = stage_.onGround(Vec2{ray.at(limit)});
    }
    // Further out than this, the terrain would be a speck that is hard to find again.
    const Meters widest = std::max(camera_.span(), 3 * glm::length(stage_.ground().plan().size));
    camera_.zoom(std::min(std::pow(zoomPerStep, steps), widest / camera_.span()), pivot);
    camera_.keepOver(stage_.ground());
}

void Gestures::pan(Pixel from, Pixel to) {
    if (stage_.empty()) {
        return;
    }
    const Meters before = stage_.ground().heightAt(Vec2{camera_.target()});
    camera_.pan(from, to);
    const Meters after = stage_.ground().heightAt(Vec2{camera_.target()});
    camera_.lookAt(camera_.target() + Vec3{0, 0, after - before});
    camera_.keepOver(stage_.ground());
    outcomes_.panned();
}

void Gestures::orbit(Degrees right, Degrees down) {
    if (!stage_.empty()) {
        camera_.orbit(right, down);
        camera_.keepOver(stage_.ground());
    }
}

void Gestures::startPlacing(Placeable what) {
    reset();
    placing_ = Placing{.what = std::move(what)};
}

void Gestures::finishPlacing() {
    if (placing_ && placing_->canFinish()) {
        const Placing done = *std::exchange(placing_, std::nullopt);
        outcomes_.placed(done.what.prefab, done.points);
    }
}

void Gestures::takeBackPoint() {
    if (placing_ && !placing_->points.empty()) {
        placing_->points.pop_back();
    }
}

void Gestures::escape() {
    if (grip_) {
        grip_.reset();
        stage_.hold(std::nullopt);
    } else if (placing_) {
        placing_.reset();
    } else {
        outcomes_.picked("");
    }
}

void Gestures::reset() {
    grip_.reset();
    placing_.reset();
    hovered_ = {};
    stage_.hold(std::nullopt);
}

void Gestures::takeHold(Grip& grip, Hit hit) const {
    if (!hit.object) {
        return;
    }
    if (const auto& via = stage_.object(hit.object).via;
        hit.part == Hit::Part::Point && hit.point < via.size() && via[hit.point]) {
        hit = {via[hit.point]};
    }
    grip.name = stage_.object(hit.object).name;
    grip.part = hit.part;
    grip.point = hit.point;
    grip.holds = hit.part != Hit::Part::Line;
    if (hit.part == Hit::Part::Body) {
        const auto foot = camera_.project(stage_.onGround(Vec2{stage_.pose(hit.object).position}));
        grip.toFoot = foot.value_or(grip.start) - grip.start;
    }
}

void Gestures::dragObject(Pixel cursor, bool shift) {
    const ObjectId id = stage_.scenario().find(grip_->name);
    const auto spot = spotUnder(cursor + grip_->toFoot);
    if (!id || !spot) {
        return;
    }
    const auto points = stage_.points(id);
    Held held{grip_->name, stage_.pose(id), {points.begin(), points.end()}};
    if (grip_->part == Hit::Part::TurnHandle) {
        const Degrees step = shift ? turnStep : 1;
        const Degrees heading = headingOf(*spot - Vec2{held.pose.position});
        held.pose.heading = normalizedHeading(std::round(heading / step) * step);
    } else if (grip_->part == Hit::Part::Body) {
        // An aircraft keeps its height above the ground.
        const Vec3 from = stage_.state(id).position;
        held.pose.position = stage_.onGround(*spot) + (from - stage_.onGround(Vec2{from}));
    } else if (grip_->point < held.points.size()) {
        held.points[grip_->point] = *spot;
    }
    stage_.hold(std::move(held));
}

void Gestures::drop(const Grip& grip) {
    // A copy, since whoever hears of the drop may show a new frame at once.
    const std::optional<Held> held = stage_.held();
    if (!held || held->name != grip.name || !stage_.scenario().find(grip.name)) {
        return;
    }
    if (grip.part == Hit::Part::TurnHandle) {
        outcomes_.turned(held->name, held->pose.heading);
    } else if (grip.part == Hit::Part::Body) {
        outcomes_.moved(held->name, Vec2{held->pose.position});
    } else if (grip.point < held->points.size()) {
        outcomes_.pointMoved(held->name, grip.point, held->points[grip.point]);
    }
}

void Gestures::click(const Grip& grip, bool shift) {
    if (!placing_) {
        if (grip.button == Button::Primary) {
            outcomes_.picked(grip.name);
        }
        return;
    }
    if (grip.button == Button::Orbit) {
        finishPlacing();
        placing_.reset();
        return;
    }
    const auto spot = spotUnder(grip.start);
    if (!spot || grip.button != Button::Primary) {
        return;
    }
    if (isLine(placing_->what.kind)) {
        if (placing_->points.empty() || placing_->points.back() != *spot) {
            placing_->points.push_back(*spot);
        }
        return;
    }
    const std::string prefab = placing_->what.prefab;
    if (!shift) {
        placing_.reset();
    }
    outcomes_.placed(prefab, {*spot});
}

std::optional<Vec2> Gestures::spotUnder(Pixel cursor) const {
    const auto point = groundAlong(camera_.rayThrough(cursor), stage_.ground());
    if (!point) {
        return std::nullopt;
    }
    constexpr double stepsPerMeter = 10;
    const Vec2 edge = glm::max(stage_.ground().plan().size / 2.0 - 1.0, Vec2{});
    // Adding zero turns -0 into 0.
    return glm::round(glm::clamp(Vec2{*point}, -edge, edge) * stepsPerMeter) / stepsPerMeter + 0.0;
}

} // namespace sandtable::ide
