#include "batch/plan/design.h"

#include "batch/plan/spreadsheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>
#include <utility>

namespace sandtable {
namespace {

/// Finds a factor's levels by their labels, and adds new ones.
class LevelIndex {
public:
    explicit LevelIndex(Factor& factor) : factor_(factor), isListed_(!factor.levels.empty()) {
        for (const Level& level : factor.levels) {
            places_.emplace(textOfLabel(level.label), places_.size());
        }
        // A spreadsheet makes 7 of "007".
        for (std::size_t place = 0; place < factor.levels.size(); ++place) {
            const std::string& text = factor.levels[place].label.string();
            if (double number = 0;
                !text.empty() &&
                std::from_chars(text.data(), text.data() + text.size(), number).ptr ==
                    text.data() + text.size()) {
                places_.emplace(textOfLabel(number), place);
            }
        }
    }

    /// Nothing if the factor lists its levels, and this is none of them.
    std::optional<std::size_t> placeOf(const Json& value) {
        Level level = factor_.levelWith(value);
        const std::string label = textOfLabel(level.label);
        if (!isListed_ && places_.emplace(label, places_.size()).second) {
            factor_.levels.push_back(std::move(level));
        }
        const auto found = places_.find(label);
        return found != places_.end() ? std::optional(found->second) : std::nullopt;
    }

    [[nodiscard]] Hint hintFor(const std::string& label) const {
        std::vector<std::string> labels;
        std::ranges::copy(places_ | std::views::keys, std::back_inserter(labels));
        return didYouMean(label, labels);
    }

private:
    Factor& factor_;
    bool isListed_;
    std::map<std::string, std::size_t> places_;
};

/// To as few decimals as keep it within a hundredth of `step`.
double tidied(double number, double step) {
    double scale = 1;
    while (scale * step < 100 && scale < 1e15) {
        scale *= 10;
    }
    return std::round(number * scale) / scale;
}

void addSteps(Factor& factor, const FactorRange& range) {
    LevelIndex index(factor);
    const double step = (range.most - range.least) / static_cast<double>(range.steps - 1);
    for (std::size_t each = 0; each < range.steps; ++each) {
        const double between = range.least + step * static_cast<double>(each);
        const double value = each == 0                 ? range.least
                             : each + 1 == range.steps ? range.most
                                                       : tidied(between, step / 100);
        index.placeOf(range.whole ? std::round(value) : value);
    }
}

std::vector<std::size_t> shuffledStrata(std::size_t count, const RandomStream& dice) {
    std::vector<std::size_t> strata(count);
    std::iota(strata.begin(), strata.end(), 0);
    for (std::size_t left = count; left > 1; --left) {
        std::swap(strata[left - 1], strata[dice.bits(left) % left]);
    }
    return strata;
}

/// `where` says how far into its stratum, from 0 to 1. It keeps off the edges, for the rounding.
double valueInStratum(const FactorRange& range, std::size_t stratum, std::size_t strata,
                      double where) {
    const double width =
        (range.most - range.least + (range.whole ? 1 : 0)) / static_cast<double>(strata);
    const double value = range.least + width * (static_cast<double>(stratum) + 0.01 + 0.98 * where);
    return range.whole ? std::floor(value) : tidied(value, width);
}

/// Empty if the cell suits its factor.
std::string objectionToCell(const Json& cell, const Factor& factor, bool wantsNumber) {
    if (wantsNumber && !cell.isNumber()) {
        return "must be a number";
    }
    const std::optional<FactorRange>& range = factor.range;
    const double number = cell.number();
    if (range && (number < range->least || number > range->most ||
                  (range->whole && number != std::floor(number)))) {
        return fmt::format("must be a {}number from {} to {}", range->whole ? "whole " : "",
                           range->least, range->most);
    }
    return {};
}

} // namespace

std::vector<DesignPoint> fullFactorial(std::span<Factor> factors, std::size_t most) {
    std::vector<DesignPoint> points(1);
    for (Factor& factor : factors) {
        if (factor.range) {
            addSteps(factor, *factor.range);
        }
        if (points.size() * factor.levels.size() > most) {
            return {};
        }
        for (const DesignPoint& start : std::exchange(points, {})) {
            for (std::size_t level = 0; level < factor.levels.size(); ++level) {
                points.emplace_back(start).push_back(level);
            }
        }
    }
    return points;
}

std::vector<DesignPoint> latinHypercube(std::span<Factor> factors, std::size_t count, Seed seed) {
    std::vector<DesignPoint> points(count);
    for (Factor& factor : factors) {
        const auto strata = shuffledStrata(count, RandomStream(seed, factor.name, "order"));
        const RandomStream within(seed, factor.name, "place");
        LevelIndex index(factor);
        for (std::size_t point = 0; point < count; ++point) {
            const std::size_t stratum = strata[point];
            points[point].push_back(factor.range
                                        ? index
                                              .placeOf(valueInStratum(*factor.range, stratum, count,
                                                                      within.uniform(point)))
                                              .value_or(0)
                                        : (2 * stratum + 1) * factor.levels.size() / (2 * count));
        }
    }
    return points;
}

std::vector<DesignPoint> pointsInSpreadsheet(std::span<Factor> factors, const Path& file,
                                             std::size_t most, Diagnostics& diagnostics) {
    std::vector<std::string> names;
    std::ranges::transform(factors, std::back_inserter(names), &Factor::name);
    const std::string shown = displayPath(file);
    const std::optional<std::string> text = readTextFile(file, diagnostics);
    const auto rows = text ? readSpreadsheet(*text, names, most, shown, diagnostics) : std::nullopt;
    if (!rows) {
        return {};
    }
    std::vector<DesignPoint> points(rows->size());
    for (std::size_t column = 0; column < factors.size(); ++column) {
        const auto numbers = std::ranges::count_if(
            *rows, [&](const Json::Array& row) { return row[column].isNumber(); });
        const bool wantsNumbers = factors[column].range || (factors[column].levels.empty() &&
                                                            2 * numbers >= std::ssize(*rows));
        LevelIndex index(factors[column]);
        for (std::size_t row = 0; row < rows->size(); ++row) {
            const Json& cell = (*rows)[row][column];
            if (const std::string objection = objectionToCell(cell, factors[column], wantsNumbers);
                !objection.empty()) {
                diagnostics.error({shown, cell.at},
                                  fmt::format("'{}' {}, not {:.40}", names[column], objection,
                                              textOfLabel(cell)));
                return {};
            }
            const std::optional<std::size_t> place = index.placeOf(cell);
            if (!place) {
                diagnostics.error(
                    {shown, cell.at},
                    fmt::format("'{}' has no level '{}'", names[column], textOfLabel(cell)),
                    index.hintFor(textOfLabel(cell)));
                return {};
            }
            points[row].push_back(*place);
        }
    }
    return points;
}

} // namespace sandtable
