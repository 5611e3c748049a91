#include "ide/viewport/stage.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace sandtable::ide {

bool isLine(ObjectKind kind) {
    return kind == ObjectKind::Road || kind == ObjectKind::Route || kind == ObjectKind::Area;
}

void Stage::show(std::shared_ptr<const Frame> frame, bool glide) {
    glide = glide && frame && frame_ && frame->scenario == frame_->scenario &&
            frame->tick >= frame_->tick;
    if (glide) {
        std::vector<Pose> shown(ids_.size());
        std::ranges::transform(ids_, shown.begin(), [&](ObjectId id) { return glidingPose(id); });
        glideFromTime_ = time();
        glideFrom_ = std::move(shown);
    }
    progress_ = glide ? 0 : 1;
    frame_ = std::move(frame);
    ids_.resize(frame_ ? frame_->objects.size() : 0);
    for (std::size_t i = 0; i < ids_.size(); ++i) {
        ids_[i] = ObjectId{i};
    }
    selected_ = find(selectedName_);
    heldId_ = held_ ? find(held_->name) : ObjectId{};
}

void Stage::advance(double progress) {
    progress_ = std::clamp(progress, progress_, 1.0);
}

void Stage::select(std::string name) {
    selectedName_ = std::move(name);
    selected_ = find(selectedName_);
}

void Stage::hold(std::optional<Held> held) {
    held_ = std::move(held);
    heldId_ = held_ ? find(held_->name) : ObjectId{};
}

Seconds Stage::time() const {
    return std::lerp(glideFromTime_, frame_->time, progress_);
}

bool Stage::isInSelection(ObjectId id) const {
    for (; id; id = object(id).parent) {
        if (id == selected_) {
            return true;
        }
    }
    return false;
}

Pose Stage::pose(ObjectId id) const {
    return id == heldId_ ? held_->pose : glidingPose(id);
}

std::span<const Vec2> Stage::points(ObjectId id) const {
    return id == heldId_ ? held_->points : state(id).points;
}

Box Stage::box(ObjectId id) const {
    const Pose at = pose(id);
    return {Vec2{at.position}, Vec2{object(id).size}, at.heading};
}

std::vector<Vec3> Stage::draped(std::span<const Vec2> line, bool closed) const {
    constexpr double mostStepsPerLeg = 200;
    const Meters step = ground().cellSize().x;
    std::vector<Vec3> result;
    if (line.empty()) {
        return result;
    }
    result.push_back(onGround(line.front()));
    for (std::size_t i = 1; i < line.size() + (closed ? 1 : 0); ++i) {
        const Vec2 from = line[i - 1];
        const Vec2 to = line[i % line.size()];
        const int steps =
            static_cast<int>(std::min(glm::distance(from, to) / step, mostStepsPerLeg)) + 1;
        for (int k = 1; k <= steps; ++k) {
            result.push_back(onGround(glm::mix(from, to, static_cast<double>(k) / steps)));
        }
    }
    return result;
}

std::vector<Vec3> Stage::outline(ObjectId id) const {
    return draped(points(id), object(id).kind == ObjectKind::Area);
}

Pose Stage::glidingPose(ObjectId id) const {
    const ObjectFrame& to = state(id);
    if (!isGliding()) {
        return {to.position, to.heading};
    }
    const Pose& from = glideFrom_[id.index()];
    return {glm::mix(from.position, to.position, progress_),
            normalizedHeading(from.heading + turnBetween(from.heading, to.heading) * progress_)};
}

ObjectId Stage::find(const std::string& name) const {
    return frame_ && !name.empty() ? scenario().find(name) : ObjectId{};
}

} // namespace sandtable::ide
