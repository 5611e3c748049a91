#pragma once

#include "sim/frame.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sandtable::ide {

struct Pose {
    Vec3 position{};
    Degrees heading = 0;
};

/// An object as the user is holding it, ahead of any frame that agrees.
struct Held {
    std::string name;
    Pose pose;
    std::vector<Vec2> points; ///< Of a road, route or area.
};

/// Roads, routes and areas, which have points and no body.
bool isLine(ObjectKind kind);

/// What is on show: a frame, seen part of the way from the one before, with the user's selection
/// and whatever they are dragging.
class Stage {
public:
    /// With `glide`, objects start from where they are shown now, and `advance` brings them on.
    void show(std::shared_ptr<const Frame> frame, bool glide);
    /// From 0, where the glide starts, to 1, the frame itself.
    void advance(double progress);
    void select(std::string name);
    void hold(std::optional<Held> held);

    /// An empty stage has no frame, scenario or ground to ask for.
    [[nodiscard]] bool empty() const { return frame_ == nullptr; }
    [[nodiscard]] const Frame& frame() const { return *frame_; }
    [[nodiscard]] const Scenario& scenario() const { return *frame_->scenario; }
    [[nodiscard]] const Ground& ground() const { return *scenario().ground; }

    [[nodiscard]] bool isGliding() const { return progress_ < 1; }
    [[nodiscard]] Seconds time() const;
    [[nodiscard]] std::span<const ObjectId> ids() const { return ids_; }
    [[nodiscard]] ObjectId selected() const { return selected_; }
    [[nodiscard]] const std::optional<Held>& held() const { return held_; }
    /// Whether it is the selected object, or in the selected unit at any depth.
    [[nodiscard]] bool isInSelection(ObjectId id) const;

    [[nodiscard]] const Object& object(ObjectId id) const { return scenario()[id]; }
    [[nodiscard]] const ObjectFrame& state(ObjectId id) const {
        return frame_->objects[id.index()];
    }
    [[nodiscard]] Pose pose(ObjectId id) const;
    [[nodiscard]] std::span<const Vec2> points(ObjectId id) const;
    /// Its footprint.
    [[nodiscard]] Box box(ObjectId id) const;

    [[nodiscard]] Vec3 onGround(Vec2 point) const { return ground().surfaceAt(point); }
    /// The line laid on the ground, with points added where it crosses hills.
    [[nodiscard]] std::vector<Vec3> draped(std::span<const Vec2> line, bool closed = false) const;
    /// A road, route or area, draped.
    [[nodiscard]] std::vector<Vec3> outline(ObjectId id) const;

private:
    [[nodiscard]] Pose glidingPose(ObjectId id) const;
    [[nodiscard]] ObjectId find(const std::string& name) const;

    std::shared_ptr<const Frame> frame_;
    std::vector<ObjectId> ids_;
    std::vector<Pose> glideFrom_;
    Seconds glideFromTime_ = 0;
    double progress_ = 1;
    std::string selectedName_;
    ObjectId selected_;
    std::optional<Held> held_;
    ObjectId heldId_;
};

} // namespace sandtable::ide
