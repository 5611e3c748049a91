#include "ide/viewport/overlay/strokes.h"
#include "ide/viewport/tools/handles.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

constexpr double leastSpread = 0.05;
constexpr double mostSpread = 20;

class ArrangingDrag : public Tool {
public:
    ArrangingDrag(const Bench& bench, const Hit& grabbed)
        : Tool(bench), part_(grabbed.part), names_(stage().selectedNames()) {
        if (const auto frame = groupFrameOf(stage(), camera())) {
            motion_.pivot = frame->center;
        }
        for (const ObjectId id : movablesOf(stage())) {
            const Object& object = stage().object(id);
            const auto points = stage().points(id);
            starts_.push_back({object.name, stage().pose(id), {points.begin(), points.end()}});
            if (isStructure(object.kind)) {
                starts_.back().size = object.size;
            }
        }
    }

    [[nodiscard]] bool previews() const override { return true; }

    [[nodiscard]] std::string hint() const override {
        if (part_ == Hit::Part::GroupTurn) {
            return fmt::format("{:+.0f}° · Esc cancels", motion_.turn);
        }
        return part_ == Hit::Part::GroupCorner
                   ? fmt::format("{:.0f}% · Esc cancels", motion_.scale * 100)
                   : fmt::format("{:.1f} m · Esc cancels", glm::length(motion_.shift));
    }

    void draw(OverlayPass& pass) const override {
        if (spot_ && (part_ == Hit::Part::GroupTurn || part_ == Hit::Part::GroupCorner)) {
            drawLine(pass, pass.stage.draped(std::array{motion_.pivot, *spot_}),
                     {pass.chalk(), 1, 0.8F, true});
            drawKnob(pass, pass.stage.onGround(motion_.pivot), false);
        }
    }

    void press(Pixel cursor, bool /*shift*/) override { grabbedAt_ = groundUnder(cursor); }

    void drag(Pixel cursor, bool shift) override {
        spot_ = groundUnder(cursor);
        if (!spot_ || !grabbedAt_) {
            return;
        }
        const Vec2 from = *grabbedAt_ - motion_.pivot;
        const Vec2 to = *spot_ - motion_.pivot;
        if (part_ == Hit::Part::GroupTurn) {
            motion_.turn = inTurnSteps(turnBetween(headingOf(from), headingOf(to)), shift);
        } else if (part_ == Hit::Part::GroupCorner) {
            const double spread = glm::dot(from, to) / std::max(glm::dot(from, from), 1e-6);
            motion_.scale = std::round(std::clamp(spread, leastSpread, mostSpread) * 100) / 100;
        } else {
            motion_.shift = glm::round((to - from) * 10.0) / 10.0;
        }
        std::vector<Held> all(starts_.size());
        std::ranges::transform(starts_, all.begin(), [&](const Held& it) { return moved(it); });
        stage().hold(std::move(all));
    }

    void release(bool dragged) override {
        if (dragged && motion_ != Motion{.pivot = motion_.pivot}) {
            outcomes().arranged(names_, motion_);
        }
    }

private:
    /// A handle may lie beyond the edge of the terrain.
    [[nodiscard]] std::optional<Vec2> groundUnder(Pixel cursor) const {
        const auto point = groundAlong(camera().rayThrough(cursor), stage().ground());
        return point ? std::optional{Vec2{*point}} : std::nullopt;
    }

    [[nodiscard]] Held moved(Held held) const {
        const auto to = [&](Vec2 point) { return stage().ground().nearestTo(motion_(point)); };
        const Vec2 from{held.pose.position};
        held.pose.position += stage().onGround(to(from)) - stage().onGround(from);
        held.pose.heading = normalizedHeading(held.pose.heading + motion_.turn);
        std::ranges::transform(held.points, held.points.begin(), to);
        if (const ObjectId id = stage().scenario().find(held.name); id && held.size) {
            held.size =
                scaledSize(*held.size, stage().object(id).kind == ObjectKind::Wall, motion_.scale);
        }
        return held;
    }

    Hit::Part part_;
    ObjectNames names_;
    std::vector<Held> starts_;
    std::optional<Vec2> grabbedAt_;
    std::optional<Vec2> spot_;
    Motion motion_;
};

class PointDrag : public Tool {
public:
    PointDrag(const Bench& bench, const Hit& grabbed) : Tool(bench), index_(grabbed.point) {
        const auto points = stage().points(grabbed.object);
        line_ = {stage().object(grabbed.object).name,
                 stage().pose(grabbed.object),
                 {points.begin(), points.end()}};
        const Vec2 middle = (points[index_ - 1] + points[index_ % points.size()]) / 2.0;
        line_.points.insert(line_.points.begin() + static_cast<std::ptrdiff_t>(index_), middle);
    }

    [[nodiscard]] bool previews() const override { return true; }
    [[nodiscard]] std::string hint() const override { return "Esc cancels"; }

    void drag(Pixel cursor, bool /*shift*/) override {
        line_.points[index_] = spotUnder(cursor).value_or(line_.points[index_]);
        stage().hold({line_});
    }

    void release(bool dragged) override {
        if (dragged) {
            outcomes().pointInserted(line_.name, index_, line_.points[index_]);
        }
    }

private:
    std::size_t index_;
    Held line_;
};

} // namespace

std::shared_ptr<Tool> makeArrangingDrag(const Bench& bench, const Hit& grabbed) {
    return std::make_shared<ArrangingDrag>(bench, grabbed);
}

std::shared_ptr<Tool> makePointDrag(const Bench& bench, const Hit& grabbed) {
    return std::make_shared<PointDrag>(bench, grabbed);
}

} // namespace sandtable::ide
