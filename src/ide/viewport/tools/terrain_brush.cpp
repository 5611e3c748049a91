#include "ide/viewport/overlay/strokes.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable::ide {
namespace {

class TerrainBrush : public Tool {
public:
    TerrainBrush(const Bench& bench, GroundStroke brush) : Tool(bench), brush_(std::move(brush)) {}

    [[nodiscard]] ToolKind kind() const override { return ToolKind::Brush; }
    [[nodiscard]] bool previews() const override { return true; }

    [[nodiscard]] std::string hint() const override {
        if (stroke_.points.size() >= GroundStroke::mostPoints) {
            return "Let go: a stroke can be no longer";
        }
        constexpr std::array verbs{"raise", "lower", "smooth", "flatten"};
        const char* verb = verbs.at(static_cast<std::size_t>(brush_.brush));
        if (!spot_) {
            return fmt::format("Click or drag to {} the ground", verb);
        }
        return fmt::format("Click or drag to {} · {:.1f} m high here", verb,
                           stage().ground().heightAt(*spot_));
    }

    void draw(OverlayPass& pass) const override {
        if (spot_) {
            drawRing(pass, *spot_, radius(), {pass.chalk(), 1.5});
            drawRing(pass, *spot_, radius() / 2, {pass.chalk(), 1, 0.5F, true});
        }
    }

    void hover(std::optional<Pixel> cursor) override {
        spot_ = cursor ? spotUnder(*cursor) : std::nullopt;
    }

    void press(Pixel cursor, bool shift) override {
        using Brush = GroundStroke::Brush;
        before_ = stage().sharedGround();
        stroke_ = brush_;
        stroke_.radius = radius();
        if (shift && (brush_.brush == Brush::Raise || brush_.brush == Brush::Lower)) {
            stroke_.brush = brush_.brush == Brush::Raise ? Brush::Lower : Brush::Raise;
        }
        drag(cursor, shift);
    }

    void drag(Pixel cursor, bool /*shift*/) override {
        // On the ground as it was, or the rising land would pull the brush toward the camera.
        spot_ = spotOn(*before_, camera(), cursor);
        if (spot_ && extendTo(glm::round(*spot_) + 0.0)) {
            stage().holdGround(std::make_shared<const Ground>(before_->with(stroke_)));
        }
    }

    void release(bool /*dragged*/) override {
        if (const GroundStroke done = std::exchange(stroke_, {}); !done.points.empty()) {
            outcomes().sculpted(done);
        }
    }

    bool giveUp() override { return !std::exchange(stroke_, {}).points.empty(); }

private:
    /// On a large terrain, a small brush would fall between the corners of the grid.
    [[nodiscard]] Meters radius() const {
        const Vec2 size = stage().ground().plan().size;
        return std::max(brush_.radius,
                        std::ceil(2 * std::max(size.x, size.y) / Ground::mostCellsAcross));
    }

    /// Keeps only the points where the path bends. False if the path is as it was.
    bool extendTo(Vec2 point) {
        std::vector<Vec2>& points = stroke_.points;
        const Meters step = stroke_.radius / 4;
        if (points.size() >= GroundStroke::mostPoints ||
            (!points.empty() && glm::distance(points.back(), point) < step)) {
            return false;
        }
        if (points.size() >= 2) {
            const std::array leg{points[points.size() - 2], point};
            passed_.push_back(points.back());
            if (std::ranges::all_of(passed_, [&](Vec2 it) {
                    return glm::distance(projectOnto(leg, it).nearest, it) < step / 3;
                })) {
                points.back() = point;
                return true;
            }
        }
        passed_.clear();
        points.push_back(point);
        return true;
    }

    GroundStroke brush_;
    GroundStroke stroke_;      ///< It has points while the button is down.
    std::vector<Vec2> passed_; ///< Those that its last leg stands for.
    std::shared_ptr<const Ground> before_;
    std::optional<Vec2> spot_;
};

} // namespace

std::shared_ptr<Tool> makeTerrainBrush(const Bench& bench, const GroundStroke& brush) {
    return std::make_shared<TerrainBrush>(bench, brush);
}

} // namespace sandtable::ide
