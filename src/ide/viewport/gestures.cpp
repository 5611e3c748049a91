#include "ide/viewport/gestures.h"

#include "terrain/rings.h"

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

Degrees inTurnSteps(Degrees angle, bool shift) {
    const Degrees step = shift ? turnStep : 1;
    return std::round(angle / step) * step;
}

Gestures::Gestures(Stage& stage, Camera& camera, GestureOutcomes outcomes)
    : stage_(stage), camera_(camera), outcomes_(std::move(outcomes)) {}

void Gestures::press(Pixel cursor, Button button, bool extends) {
    if (stage_.empty() || grip_) {
        return;
    }
    grip_ = Grip{.button = button, .start = cursor, .last = cursor, .extends = extends};
    if (button != Button::Primary || placing_) {
        return;
    }
    const Hit hit = pick(stage_, camera_, cursor);
    grip_->tool = tool_ ? tool_ : toolFor(hit, extends);
    if (grip_->tool) {
        grip_->tool->press(cursor, extends);
    } else {
        takeHold(*grip_, hit);
    }
}

/// Null where the drag is of one object or point, or of the ground.
std::shared_ptr<Tool> Gestures::toolFor(const Hit& hit, bool extends) const {
    switch (hit.part) {
    case Hit::Part::Point:
    case Hit::Part::TurnHandle: return nullptr;
    case Hit::Part::NewPoint: return makePointDrag(bench(), hit);
    case Hit::Part::Side:
    case Hit::Part::Height:
    case Hit::Part::WallEnd: return makeSizingDrag(bench(), hit);
    case Hit::Part::Body:
    case Hit::Part::Line: break;
    default: return makeArrangingDrag(bench(), hit);
    }
    const bool takesAll = stage_.selection().size() > 1 || hit.part == Hit::Part::Line;
    if (extends) {
        return makeSelectionBox(bench());
    }
    return takesAll && stage_.isInSelection(hit.object) ? makeArrangingDrag(bench(), hit) : nullptr;
}

void Gestures::move(Pixel cursor, bool shift) {
    hovered_ = {};
    aimsBehavior_ = false;
    if (stage_.empty()) {
        return;
    }
    if (!grip_) {
        if (placing_) {
            placing_->cursor = spotUnder(cursor);
        } else if (tool_) {
            tool_->hover(cursor);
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
    if (grip_->tool && grip_->tool->takesDrags()) {
        grip_->tool->drag(cursor, shift);
    } else if (grip_->holds) {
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
    const ToolKind kind = toolKind();
    if (grip->tool) {
        grip->tool->release(grip->dragging);
    }
    if (kind == ToolKind::Box && grip->tool && grip->dragging && !grip->extends) {
        tool_.reset(); // What comes next is most likely a drag of what was caught.
    }
    if (grip->dragging && grip->holds) {
        drop(*grip);
    } else if (!grip->dragging && (!grip->tool || kind <= ToolKind::Box)) {
        click(*grip, shift);
    }
}

void Gestures::leave() {
    hovered_ = {};
    aimsBehavior_ = false;
    if (placing_) {
        placing_->cursor.reset();
    }
    if (tool_) {
        tool_->hover(std::nullopt);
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

void Gestures::use(std::shared_ptr<Tool> tool) {
    reset();
    tool_ = std::move(tool);
}

void Gestures::escape() {
    if (const auto grip = std::exchange(grip_, std::nullopt)) {
        if (grip->tool) {
            grip->tool->giveUp();
        }
        stage_.letGo();
    } else if (placing_) {
        placing_.reset();
    } else if (!tool_) {
        outcomes_.picked("");
    } else if (!tool_->giveUp()) {
        tool_.reset();
    }
}

void Gestures::reset() {
    grip_.reset();
    placing_.reset();
    tool_.reset();
    leave();
    stage_.letGo();
}

bool Gestures::isHoldingObject() const {
    return grip_ && (grip_->tool ? grip_->tool->previews() : grip_->dragging && grip_->holds);
}

bool Gestures::isMovingCamera() const {
    return isDragging() && !grip_->holds && !(grip_->tool && grip_->tool->takesDrags());
}

bool Gestures::showsHandles() const {
    return !tool_ && !(isDragging() && grip_->tool);
}

const Tool* Gestures::tool() const {
    return isDragging() && grip_->tool ? grip_->tool.get() : tool_.get();
}

ToolKind Gestures::toolKind() const {
    return placing_ ? ToolKind::Place : tool_ ? tool_->kind() : ToolKind::Select;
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
        const Degrees heading = headingOf(*spot - Vec2{held.pose.position});
        held.pose.heading = normalizedHeading(inTurnSteps(heading, shift));
    } else if (grip_->part == Hit::Part::Body) {
        // An aircraft keeps its height above the ground.
        const Vec3 from = stage_.state(id).position;
        held.pose.position = stage_.onGround(*spot) + (from - stage_.onGround(Vec2{from}));
    } else if (grip_->point < stage_.state(id).points.size()) {
        held.points = stage_.state(id).points;
        const bool isArea = stage_.object(id).kind == ObjectKind::Area;
        for (const std::size_t index :
             isArea ? cornersJoinedTo(held.points, grip_->point) : std::vector{grip_->point}) {
            held.points[index] = *spot;
        }
    }
    stage_.hold({std::move(held)});
}

void Gestures::drop(const Grip& grip) {
    // A copy, since whoever hears of the drop may show a new frame at once.
    const std::optional<Held> held =
        stage_.held().empty() ? std::nullopt : std::optional{stage_.held().front()};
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
    if (grip.button == Button::Pan) {
        return;
    }
    if (placing_ && grip.button == Button::Primary) {
        clickToPlace(grip.start, shift);
    } else if (grip.button == Button::Orbit && (placing_ || tool_)) {
        finishPlacing();
        placing_.reset();
        tool_.reset();
    } else {
        clickToSelect(grip);
    }
}

void Gestures::clickToSelect(const Grip& grip) {
    Hit hit = pick(stage_, camera_, grip.start);
    if (!hit.object && grip.button == Button::Primary) {
        hit = {pickWater(stage_, camera_, grip.start)};
    }
    const bool onHandle = hit.part != Hit::Part::Body && hit.part != Hit::Part::Line;
    const std::string name = hit.object ? stage_.object(hit.object).name : std::string();
    if (grip.extends) {
        ObjectNames names = stage_.selectedNames();
        if (!name.empty() && !onHandle && std::erase(names, name) == 0) {
            names.push_back(name);
        }
        outcomes_.pickedMany(names);
    } else if (grip.button == Button::Orbit) {
        if (hit.object && !stage_.isInSelection(hit.object)) {
            outcomes_.picked(name);
        }
        outcomes_.menuWanted(grip.start);
    } else if (!onHandle) {
        outcomes_.picked(name);
    }
}

} // namespace sandtable::ide
