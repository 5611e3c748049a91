#include "ide/viewport/appearance.h"
#include "ide/viewport/gestures.h"
#include "ide/viewport/tools/handles.h"
#include "terrain/rings.h"

#include <algorithm>
#include <cmath>
#include <utility>

// Placing prefabs, drawing lines and changing their points, and the hint.

namespace sandtable::ide {
namespace {

std::string hintForPlacing(const Placing& placing) {
    if (placing.dragged) {
        return isLine(placing.what.kind) ? "Let go at its first point" : "Let go to place it";
    }
    if (!placing.isDrawn()) {
        return "Click to place · Shift for more · Esc cancels";
    }
    if (placing.canFinish() && placing.points.size() > 1) {
        return "Double-click or Enter finishes · Backspace goes back";
    }
    std::string what = placing.what.prefab;
    std::ranges::replace(what, '_', ' ');
    return "Click the points of the " + what + " · Esc cancels";
}

/// The index that a new point gets on the leg nearest to it.
std::size_t indexForPoint(std::span<const Vec2> points, bool closed, Vec2 point) {
    std::size_t best = points.size();
    Meters least = HUGE_VAL;
    const std::vector<bool> slits = closed ? slitsOf(points) : std::vector<bool>(points.size());
    for (std::size_t i = 1; i < points.size() + (closed ? 1 : 0); ++i) {
        const std::array leg{points[i - 1], points[i % points.size()]};
        if (const Meters gap = glm::distance(projectOnto(leg, point).nearest, point);
            gap < least && !slits[i - 1]) {
            least = gap;
            best = i;
        }
    }
    return best;
}

} // namespace

void Gestures::startPlacing(Placeable what, bool dragged) {
    reset();
    placing_ = Placing{.what = std::move(what), .dragged = dragged};
}

void Gestures::dropPlacing(Pixel cursor) {
    if (!placing_) {
        return;
    }
    placing_->dragged = false;
    const bool drawsOn = isLine(placing_->what.kind);
    clickToPlace(cursor, false);
    if (!drawsOn) {
        finishPlacing();
        placing_.reset();
    }
}

void Gestures::clickToPlace(Pixel cursor, bool again) {
    const auto spot = spotUnder(cursor);
    if (!spot) {
        return;
    }
    if (placing_->isDrawn()) {
        if (placing_->points.empty() || placing_->points.back() != *spot) {
            placing_->points.push_back(*spot);
        }
        return;
    }
    const std::string prefab = placing_->what.prefab;
    if (!again) {
        placing_.reset();
    }
    outcomes_.placed(prefab, {*spot});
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
    } else if (hovered_.part == Hit::Part::Point) {
        const Hit point = std::exchange(hovered_, {});
        outcomes_.pointRemoved(std::string{stage_.object(point.object).name}, point.point);
    }
}

bool Gestures::doubleClick(Pixel cursor) {
    if (placing_ && placing_->isDrawn()) {
        finishPlacing();
        return true;
    }
    const Hit hit = tool_ || placing_ ? Hit{} : pick(stage_, camera_, cursor);
    const auto spot = hit.object ? spotUnder(cursor) : std::nullopt;
    if (!spot || hit.object != stage_.selected()) {
        return false;
    }
    const Object object = stage_.object(hit.object);
    if (hit.part == Hit::Part::Point) {
        outcomes_.pointRemoved(object.name, hit.point);
    } else if (hit.part == Hit::Part::Line || hit.part == Hit::Part::NewPoint) {
        const bool closed = object.kind == ObjectKind::Area;
        outcomes_.pointInserted(object.name,
                                indexForPoint(stage_.points(hit.object), closed, *spot), *spot);
    } else if (hit.part == Hit::Part::Body && isLongWall(object)) {
        const Ray ray = camera_.rayThrough(cursor);
        const auto face = distanceToBody(stage_, hit.object, ray);
        outcomes_.wallSplit(object.name, face ? Vec2{ray.at(*face)} : *spot);
    } else {
        return false;
    }
    return true;
}

ObjectId Gestures::aimBehavior(Pixel cursor) {
    const ObjectId id = pickObject(stage_, camera_, cursor).object;
    const bool thinks =
        id && (stage_.object(id).canThink() || stage_.object(id).kind == ObjectKind::Unit);
    hovered_ = {thinks ? id : ObjectId{}};
    // Close up a unit has no symbol, so the frame around a selected one stands for it.
    const auto frame = groupFrameOf(stage_, camera_);
    const auto spot = spotUnder(cursor);
    if (!thinks && frame && spot && frame->contains(*spot) && stage_.selection().size() == 1 &&
        stage_.object(stage_.selected()).kind == ObjectKind::Unit) {
        hovered_ = {stage_.selected()};
    }
    aimsBehavior_ = true;
    return hovered_.object;
}

std::string Gestures::hint() const {
    if (aimsBehavior_) {
        return hovered_.object ? "Let go to give it to " + stage_.object(hovered_.object).name
                               : "Drop it on an entity, or a unit's symbol or frame";
    }
    if (placing_) {
        return hintForPlacing(*placing_);
    }
    if (const Tool* active = tool()) {
        return active->hint();
    }
    if (isHoldingObject()) {
        return "Esc cancels";
    }
    if (hovered_.object && hovered_.object == stage_.selected()) {
        if (hovered_.part == Hit::Part::Line) {
            return "Drag to move · Double-click adds a point";
        }
        if (hovered_.part == Hit::Part::Body && isLongWall(stage_.object(hovered_.object))) {
            return "Drag to move · Double-click adds a corner";
        }
    }
    if (hovered_.object && hovered_.part == Hit::Part::Body && stage_.frame().tick == 0) {
        return "Drag to move · Shift+click selects more";
    }
    return hintForHandle(hovered_.part);
}

} // namespace sandtable::ide
