#include "ide/viewport/overlay/strokes.h"
#include "ide/viewport/tools/handles.h"
#include "world/sight_lines.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable::ide {
namespace {

/// Of someone who stands at either end.
constexpr Meters rulerEyeHeight = 1.65;

class Ruler : public Tool {
public:
    using Tool::Tool;

    [[nodiscard]] ToolKind kind() const override { return ToolKind::Ruler; }

    [[nodiscard]] std::string hint() const override {
        if (!isStretched()) {
            return from_ ? "Click the other end · Esc cancels" : "Click two points to measure";
        }
        const std::string blocker = sightLine().label;
        return fmt::format("{} · {}", reading(), blocker.empty() ? "In sight" : blocker);
    }

    void draw(OverlayPass& pass) const override {
        if (isStretched()) {
            drawLine(pass, pass.stage.draped(std::array{*from_, *to_}),
                     {pass.chalk(), 1, 0.7F, true});
            if (const auto end = pass.camera.projectInView(pass.stage.onGround(*to_))) {
                pass.notes.push_back(
                    {PixelRect{*end, *end}.grownBy(8), reading(), pass.chalk(), true});
            }
            drawSightLine(pass, sightLine());
        }
        for (const auto& end : {from_, to_}) {
            if (end) {
                drawKnob(pass, pass.stage.onGround(*end), false);
            }
        }
    }

    void hover(std::optional<Pixel> cursor) override {
        if (open_ && cursor) {
            to_ = endUnder(*cursor);
        }
    }

    void press(Pixel cursor, bool /*shift*/) override {
        to_ = endUnder(cursor);
        open_ = !open_ && to_;
        if (open_) {
            from_ = to_;
        }
    }

    void drag(Pixel cursor, bool /*shift*/) override { to_ = endUnder(cursor); }
    void release(bool dragged) override { open_ = open_ && !dragged; }

    bool giveUp() override {
        from_ = to_ = std::nullopt;
        return std::exchange(open_, false);
    }

private:
    [[nodiscard]] bool isStretched() const { return from_ && to_ && from_ != to_; }

    /// It snaps to an entity or a waypoint.
    [[nodiscard]] std::optional<Vec2> endUnder(Pixel cursor) const {
        const ObjectId id = pickObject(stage(), camera(), cursor).object;
        if (id &&
            (stage().object(id).canThink() || stage().object(id).kind == ObjectKind::Waypoint)) {
            return Vec2{stage().pose(id).position};
        }
        return spotUnder(cursor);
    }

    [[nodiscard]] std::string reading() const {
        const Meters length = glm::distance(*from_, *to_);
        return fmt::format("{:.{}f} m · {:03}°", length, length < 100 ? 1 : 0,
                           std::lround(headingOf(*to_ - *from_)) % 360);
    }

    [[nodiscard]] CastRay sightLine() const {
        if (surveyed_ != stage().sharedFrame()) {
            surveyed_ = stage().sharedFrame();
            solids_ = solidsOf(stage().scenario(), std::bind_front(&Stage::state, &stage()));
        }
        const Vec3 up{0, 0, rulerEyeHeight};
        CastRay ray{stage().onGround(*from_) + up, stage().onGround(*to_) + up};
        if (const auto found = obstructionBetween(stage().scenario(), solids_, ray.eye, ray.target,
                                                  Passing::Sight)) {
            ray.blockedAt = found->at;
            ray.label = "Hidden by " + (found->by ? stage().object(found->by).name : "the ground");
        }
        return ray;
    }

    std::optional<Vec2> from_;
    std::optional<Vec2> to_;
    bool open_ = false; ///< The far end follows the cursor.
    mutable std::shared_ptr<const Frame> surveyed_;
    mutable World solids_;
};

} // namespace

std::shared_ptr<Tool> makeRuler(const Bench& bench) {
    return std::make_shared<Ruler>(bench);
}

} // namespace sandtable::ide
