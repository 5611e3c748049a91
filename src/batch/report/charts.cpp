#include "batch/report/charts.h"

#include "core/utf8.h"
#include "terrain/rings.h"
#include "terrain/spatial_grid.h"
#include "world/building_plan.h"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace sandtable {
namespace {

constexpr double chartWidth = 440;
constexpr double axisHeight = 22;

Html drawing(const Html& title, double width, double height, const Html& shapes) {
    return Html::element("svg", Html::element("title", title) + shapes,
                         fmt::format(R"(viewBox="0 0 {:.0f} {:.0f}" role="img")", width, height));
}

Html svgLine(Vec2 from, Vec2 to, const char* style) {
    return Html::element(
        "line", {},
        fmt::format(R"(x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}" class="{}")", from.x, from.y,
                    to.x, to.y, style));
}

Html svgText(Vec2 at, const Html& words, const char* anchor) {
    return Html::element(
        "text", words,
        fmt::format(R"(x="{:.1f}" y="{:.1f}" text-anchor="{}")", at.x, at.y, anchor));
}

Html svgCircle(Vec2 at, double radius, std::string_view style, const Html& tip) {
    return Html::element(
        "circle", Html::element("title", tip),
        fmt::format(R"(cx="{:.1f}" cy="{:.1f}" r="{:.1f}" class="{}")", at.x, at.y, radius, style));
}

/// Cut between characters, if it is long.
std::string abridgedLabel(const std::string& label, std::size_t most) {
    std::size_t letters = 0;
    for (std::size_t end = 0; end < label.size(); ++end) {
        if (!isContinuationByte(label[end]) && ++letters > most) {
            return label.substr(0, end) + "…";
        }
    }
    return label;
}

/// A horizontal axis under a plot.
class ValueAxis {
public:
    /// It runs out to round numbers, unless it `isTight`.
    ValueAxis(double least, double most, double left, bool isTight = false)
        : ticks_(axisTicks(least, most)),
          least_(isTight ? least : ticks_.front()),
          most_(isTight ? most : ticks_.back()),
          left_(left) {
        std::erase_if(ticks_, [this](double tick) { return tick < least_ || tick > most_; });
    }

    [[nodiscard]] double placeOf(double value) const {
        constexpr double right = chartWidth - 22;
        return left_ + (right - left_) * (value - least_) / (most_ - least_);
    }

    [[nodiscard]] Html draw(double plotHeight, const Analysis& analysis,
                            std::size_t measure) const {
        Html shapes;
        for (const double tick : ticks_) {
            shapes +=
                svgLine({placeOf(tick), 0}, {placeOf(tick), plotHeight}, "grid") +
                svgText({placeOf(tick), plotHeight + 15}, analysis.spoken(tick, measure), "middle");
        }
        return shapes;
    }

private:
    std::vector<double> ticks_;
    double least_;
    double most_;
    double left_;
};

class CasualtyMap {
public:
    explicit CasualtyMap(const Analysis& analysis) : analysis_(analysis) {
        constexpr Meters leastMargin = 30;
        std::optional<Bounds> fallen;
        for (const RunResult& result : analysis.results()) {
            for (const Casualty& casualty : result.casualties) {
                const Bounds old = fallen.value_or(Bounds{casualty.position, casualty.position});
                fallen = {glm::min(old.low, casualty.position),
                          glm::max(old.high, casualty.position)};
            }
        }
        const auto [low, high] = fallen.value_or(Bounds());
        const Vec2 room = (high - low) * 1.1 + 2 * leastMargin;
        scale_ = std::min(size.x / room.x, size.y / room.y);
        center_ = (low + high) / 2.0;
    }

    [[nodiscard]] Html draw() const {
        return drawing("Where entities fell", size.x, size.y,
                       scenery() + casualties() + scaleBar());
    }

private:
    static constexpr Vec2 size{900, 620};
    /// Those who fell within one square of this many pixels make one dot.
    static constexpr double dotPitch = 12;

    [[nodiscard]] Vec2 pixelOf(Vec2 place) const {
        return size / 2.0 + (place - center_) * Vec2{scale_, -scale_};
    }

    [[nodiscard]] Html shape(const char* tag, std::span<const Vec2> points, std::string_view style,
                             const std::string& name) const {
        std::string places;
        for (const Vec2 point : points) {
            places += fmt::format("{:.1f},{:.1f} ", pixelOf(point).x, pixelOf(point).y);
        }
        return Html::element(tag, Html::element("title", name),
                             fmt::format(R"(points="{}" {})", places, style));
    }

    /// Those that stand elsewhere on another seed or point would only mislead.
    [[nodiscard]] Html scenery() const {
        const Study& study = analysis_.study();
        Diagnostics ignored;
        SceneChanges last = study.sceneChangesOf(study.plan.runCount());
        ++last.seed;
        const auto other = buildScenario(study.project, study.scene, last, ignored).scenario;
        Html shapes;
        for (const Object& object : study.sample->scenario->objects) {
            const ObjectId same = other->find(object.name);
            if (!object.active || !same || (*other)[same].position != object.position) {
                continue;
            }
            if (object.kind == ObjectKind::Road) {
                shapes += shape("polyline", object.points,
                                fmt::format(R"(class="road" stroke-width="{:.1f}")",
                                            std::max(2.0, object.width * scale_)),
                                object.name);
            } else if (object.kind == ObjectKind::Area) {
                for (const std::vector<Vec2>& ring : ringsOf(object.points)) {
                    shapes += shape("polygon", ring, R"(class="area")", object.name);
                }
            } else if (object.kind == ObjectKind::Building || object.kind == ObjectKind::Wall) {
                shapes +=
                    shape("polygon",
                          cornersOf(object, {object.position, Vec2(object.size), object.heading}),
                          R"(class="solid")", object.name);
            }
        }
        return shapes;
    }

    [[nodiscard]] Html casualties() const {
        struct Dot {
            Vec2 sum{};
            double count = 0;
        };
        std::map<std::tuple<int, int, std::string>, Dot> dots;
        double most = 1;
        for (const RunResult& result : analysis_.results()) {
            for (const Casualty& casualty : result.casualties) {
                const Vec2 at = pixelOf(casualty.position);
                const bool fights = casualty.side == "blue" || casualty.side == "red";
                Dot& dot =
                    dots[{static_cast<int>(at.x / dotPitch), static_cast<int>(at.y / dotPitch),
                          fights ? casualty.side : "other"}];
                dot.sum += at;
                most = std::max(most, ++dot.count);
            }
        }
        Html shapes;
        for (const auto& [key, dot] : dots) {
            const std::string& side = std::get<std::string>(key);
            shapes += svgCircle(dot.sum / dot.count,
                                std::max(2.5, std::min(dotPitch, 4 * std::sqrt(most)) *
                                                  std::sqrt(dot.count / most)),
                                side, fmt::format("{} {}", dot.count, side));
        }
        return shapes;
    }

    [[nodiscard]] Html scaleBar() const {
        const Meters length = axisTicks(0, size.x / 2 / scale_)[1];
        const Vec2 start{20, size.y - 20};
        return svgLine(start, start + Vec2{length * scale_, 0}, "whisker") +
               svgText(start - Vec2{0, 7}, inFewDigits(length) + " m", "start") +
               svgText({size.x - 16, 24}, "↑ N", "end");
    }

    const Analysis& analysis_;
    Vec2 center_{};
    double scale_ = 1; ///< Pixels to a meter.
};

} // namespace

Html histogramOf(const Analysis& analysis, std::size_t measure) {
    constexpr double plotHeight = 120;
    constexpr double mostBins = 24;
    const std::vector<double> values = analysis.valuesOf(measure);
    const bool areWhole =
        std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
    const double range = values.back() - values.front();
    const std::vector<double> fine = axisTicks(0, range > 0 ? range / 4 : 1);
    const bool isByUnits = (areWhole && range <= mostBins) || range == 0;
    const double width = isByUnits ? std::max(1.0, std::abs(values.front()) * 1e-6) : fine[1];
    const double start =
        isByUnits ? values.front() - width / 2 : std::floor(values.front() / width) * width;
    std::map<double, double> counts;
    for (const double value : values) {
        ++counts[start + width * std::floor((value - start) / width)];
    }
    const double tallest = std::ranges::max(counts | std::views::values);
    const ValueAxis axis(start, std::max(counts.rbegin()->first + width, start + 4 * width), 22,
                         true);
    Html shapes = axis.draw(plotHeight, analysis, measure);
    for (const auto& [low, count] : counts) {
        const double height = std::max(1.5, (plotHeight - 16) * count / tallest);
        const double left = axis.placeOf(low);
        const double right = axis.placeOf(low + width);
        shapes += Html::element(
            "rect", Html::element("title", fmt::format("{} runs", count)),
            fmt::format(R"(x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}")", left + 0.5,
                        plotHeight - height, std::max(1.0, right - left - 1), height));
        if (count == tallest || right - left > 24) {
            shapes += svgText({(left + right) / 2, plotHeight - height - 4}, inFewDigits(count),
                              "middle");
        }
    }
    return drawing("How many runs had each value", chartWidth, plotHeight + axisHeight, shapes);
}

Html chartOfEffect(const Analysis& analysis, const FactorEffect& effect, std::size_t measure) {
    constexpr double rowHeight = 20;
    constexpr double labelWidth = 140;
    constexpr std::size_t longestLabel = 20;
    std::vector<double> ends;
    for (const Estimate& estimate : effect.estimates) {
        if (const auto [low, high] =
                estimate.interval.value_or(Interval{estimate.mean, estimate.mean});
            estimate.count > 0) {
            ends.insert(ends.end(), {low, high});
        }
    }
    if (ends.empty() || analysis.study().measures[measure].isShare()) {
        ends = {0, 1};
    }
    const ValueAxis axis(std::ranges::min(ends), std::ranges::max(ends), labelWidth + 10);
    const double plotHeight = rowHeight * static_cast<double>(effect.groups.size());
    Html shapes = axis.draw(plotHeight, analysis, measure);
    for (std::size_t row = 0; row < effect.groups.size(); ++row) {
        const std::string& label = effect.groups[row].label;
        const Estimate& estimate = effect.estimates[row];
        const double y = rowHeight * (static_cast<double>(row) + 0.5);
        const Html tip = fmt::format("{}: {}, from {} runs", label,
                                     analysis.spoken(estimate, measure), estimate.count);
        shapes += svgText({labelWidth, y + 4},
                          Html::element("title", tip) + abridgedLabel(label, longestLabel), "end");
        if (const std::optional<Interval> interval = estimate.interval) {
            shapes += svgLine({axis.placeOf(interval->low), y}, {axis.placeOf(interval->high), y},
                              "whisker");
        }
        if (estimate.count > 0) {
            shapes += svgCircle({axis.placeOf(estimate.mean), y}, 4, "mean", tip);
        }
    }
    return drawing("The mean and its interval at each level", chartWidth, plotHeight + axisHeight,
                   shapes);
}

Html mapOfCasualties(const Analysis& analysis) {
    return CasualtyMap(analysis).draw();
}

} // namespace sandtable
