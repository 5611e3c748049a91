#pragma once

#include "ide/viewport/picking.h"
#include "ide/viewport/placeable.h"

#include <functional>

namespace sandtable::ide {

/// What gestures ask of the rest of the program.
struct GestureOutcomes {
    std::function<void(const std::string& name)> picked;
    std::function<void(const std::string& name, Vec2 position)> moved;
    std::function<void(const std::string& name, Degrees heading)> turned;
    std::function<void(const std::string& name, std::size_t index, Vec2 position)> pointMoved;
    std::function<void(const std::string& prefab, const std::vector<Vec2>& points)> placed;
    std::function<void()> panned; ///< The user took the camera somewhere else.
};

/// A prefab on its way to the ground.
struct Placing {
    Placeable what;
    std::vector<Vec2> points;   ///< Those of a line, so far.
    std::optional<Vec2> cursor; ///< Where the next click would land.

    [[nodiscard]] bool canFinish() const {
        return points.size() >= (what.kind == ObjectKind::Area ? 3U : 2U);
    }
};

/// Turns presses and moves into camera motion, picks, drags and placements.
class Gestures {
public:
    enum class Button : std::uint8_t { Primary, Pan, Orbit };

    Gestures(Stage& stage, Camera& camera, GestureOutcomes outcomes);

    void press(Pixel cursor, Button button);
    /// With `shift`, a turn goes in steps.
    void move(Pixel cursor, bool shift = false);
    /// With `shift`, placing goes on after this click.
    void release(bool shift = false);
    void leave();

    /// Positive steps zoom in.
    void zoom(Pixel cursor, double steps);
    void pan(Pixel from, Pixel to);
    void orbit(Degrees right, Degrees down);

    void startPlacing(Placeable what);
    /// Ends a line, if it has points enough.
    void finishPlacing();
    void takeBackPoint();
    /// Gives up a drag, or else the placing, or else the selection.
    void escape();
    /// Gives up both a drag and the placing.
    void reset();
    /// For when the objects have been renumbered.
    void forgetHover() { hovered_ = {}; }

    [[nodiscard]] bool isPressed() const { return grip_.has_value(); }
    [[nodiscard]] bool isDragging() const { return grip_ && grip_->dragging; }
    [[nodiscard]] bool isHoldingObject() const { return isDragging() && grip_->holds; }
    [[nodiscard]] const Hit& hovered() const { return hovered_; }
    [[nodiscard]] const std::optional<Placing>& placing() const { return placing_; }

private:
    /// A button that is down. It keeps names, since the scene may be recompiled under it.
    struct Grip {
        Button button = Button::Primary;
        Pixel start{};
        Pixel last{};
        std::string name;
        Hit::Part part = Hit::Part::Body;
        std::size_t point = 0;
        Pixel toFoot{}; ///< From the cursor to where the thing touches the ground.
        bool holds = false;
        bool dragging = false;
    };

    void takeHold(Grip& grip, Hit hit) const;
    void dragObject(Pixel cursor, bool shift);
    void drop(const Grip& grip);
    void click(const Grip& grip, bool shift);
    /// Kept on the terrain, and rounded to a length that reads well in a file.
    [[nodiscard]] std::optional<Vec2> spotUnder(Pixel cursor) const;

    Stage& stage_;
    Camera& camera_;
    GestureOutcomes outcomes_;
    std::optional<Grip> grip_;
    std::optional<Placing> placing_;
    Hit hovered_;
};

} // namespace sandtable::ide
