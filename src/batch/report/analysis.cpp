#include "batch/report/analysis.h"

#include "core/json_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace sandtable {
namespace {

/// A quantity with more levels than this is cut into a few groups, and is not paired.
constexpr std::size_t mostLevelsApart = 12;
constexpr std::size_t groupsOfQuantity = 5;

} // namespace

std::size_t Analysis::countOf(RunResult::Status status) const {
    return static_cast<std::size_t>(std::ranges::count(results_, status, &RunResult::status));
}

std::vector<double> Analysis::valuesOf(std::size_t measure) const {
    std::vector<double> values;
    for (const RunResult& result : results_) {
        if (const std::optional<double> value = result.measures[measure]) {
            values.push_back(*value);
        }
    }
    std::ranges::sort(values);
    return values;
}

Estimate Analysis::estimateOf(std::span<const Reading> readings, std::size_t measure) const {
    return study_.measures[measure].isShare() ? shareOf(readings) : meanOf(readings);
}

Estimate Analysis::overall(std::size_t measure) const {
    std::vector<Reading> readings;
    for (const RunResult& result : results_) {
        if (const std::optional<double> value = result.measures[measure]) {
            readings.push_back({*value, study_.plan.seedOf(result.run)});
        }
    }
    return estimateOf(readings, measure);
}

std::vector<LevelGroup> Analysis::groupsOf(std::size_t factor) const {
    const StudyPlan& plan = study_.plan;
    const std::vector<Level>& levels = plan.factors[factor].levels;
    std::vector<std::size_t> order(levels.size());
    std::iota(order.begin(), order.end(), 0);
    const bool isQuantity = plan.factors[factor].isQuantity();
    if (isQuantity) {
        std::ranges::sort(order, {},
                          [&](std::size_t level) { return levels[level].label.number(); });
    }
    const std::size_t count =
        isQuantity && levels.size() > mostLevelsApart ? groupsOfQuantity : levels.size();
    std::vector<LevelGroup> groups(count);
    std::vector<std::size_t> groupOfLevel(levels.size());
    for (std::size_t group = 0; group < count; ++group) {
        const std::size_t first = group * levels.size() / count;
        const std::size_t end = (group + 1) * levels.size() / count;
        const Json& lowest = levels[order[first]].label;
        groups[group].label = end == first + 1
                                  ? textOfLabel(lowest)
                                  : fmt::format("{} to {}", inFewDigits(lowest.number()),
                                                inFewDigits(levels[order[end - 1]].label.number()));
        for (std::size_t place = first; place < end; ++place) {
            groupOfLevel[order[place]] = group;
        }
    }
    for (const RunResult& result : results_) {
        groups[groupOfLevel[plan.points[plan.pointOf(result.run)][factor]]].runs.push_back(&result);
    }
    std::erase_if(groups, [](const LevelGroup& group) { return group.runs.empty(); });
    return groups;
}

FactorEffect Analysis::effectOf(std::size_t factor, std::size_t measure) const {
    FactorEffect effect{.groups = groupsOf(factor)};
    std::vector<std::vector<Reading>> readings;
    for (const LevelGroup& group : effect.groups) {
        std::vector<Reading>& own = readings.emplace_back();
        for (const RunResult* result : group.runs) {
            if (const std::optional<double> value = result->measures[measure]) {
                own.push_back({*value, study_.plan.seedOf(result->run)});
            }
        }
        effect.estimates.push_back(estimateOf(own, measure));
    }
    effect.shareExplained = shareExplainedBy(readings);
    return effect;
}

std::vector<PairedDifference> Analysis::pairedOn(std::size_t factor, std::size_t measure) const {
    const StudyPlan& plan = study_.plan;
    const std::size_t levels = plan.factors[factor].levels.size();
    if (plan.factors[factor].rearranges || levels > mostLevelsApart) {
        return {};
    }
    std::map<std::pair<Seed, DesignPoint>, std::vector<std::optional<double>>> alike;
    for (const RunResult& result : results_) {
        DesignPoint others = plan.points[plan.pointOf(result.run)];
        const std::size_t level = std::exchange(others[factor], 0);
        alike.try_emplace({plan.seedOf(result.run), others}, levels).first->second[level] =
            result.measures[measure];
    }
    std::vector<PairedDifference> all;
    for (std::size_t level = 1; level < levels; ++level) {
        PairedDifference paired{.level = level};
        std::vector<Reading> differences;
        for (const auto& [key, values] : alike) {
            if (const auto [first, own] = std::pair(values[0], values[level]); first && own) {
                differences.push_back({*own - *first, key.first});
                paired.higher += *own > *first ? 1 : 0;
                paired.lower += *own < *first ? 1 : 0;
            }
        }
        if (!differences.empty()) {
            paired.difference = meanOf(differences);
            if (study_.measures[measure].isShare() && !paired.difference.pValue) {
                // That all pairs agree does not rule out a rare one.
                paired.difference.interval.reset();
            }
            all.push_back(paired);
        }
    }
    return all;
}

std::vector<const RunResult*> Analysis::outliersOf(std::size_t measure) const {
    constexpr std::size_t fewestToJudge = 8;
    const std::vector<double> values = valuesOf(measure);
    if (study_.measures[measure].isShare() || values.size() < fewestToJudge) {
        return {};
    }
    const double low = quantileOf(values, 0.25);
    const double high = quantileOf(values, 0.75);
    const auto excessOf = [&](const RunResult* result) {
        const double value = result->measures[measure].value_or(low);
        return std::max(low - value, value - high) - 1.5 * (high - low);
    };
    std::vector<const RunResult*> outliers;
    for (const RunResult& result : results_) {
        if (excessOf(&result) > 0) {
            outliers.push_back(&result);
        }
    }
    std::ranges::stable_sort(outliers, std::greater(), excessOf);
    return outliers;
}

std::string Analysis::spoken(double value, std::size_t measure, bool isSigned) const {
    const bool isShare = study_.measures[measure].isShare();
    // A share just short of all must not read as all.
    const std::string digits = isShare && value < 1 && value > 0.999
                                   ? ">99.9"
                                   : inFewDigits(isShare ? 100 * value : value);
    return fmt::format("{}{}{}", isSigned && value > 0 ? "+" : "", digits, isShare ? "%" : "");
}

std::string Analysis::spoken(const Estimate& estimate, std::size_t measure, bool isSigned) const {
    if (estimate.count == 0) {
        return "no value";
    }
    const std::string mean = spoken(estimate.mean, measure, isSigned);
    return estimate.interval ? fmt::format("{} ({} to {})", mean,
                                           spoken(estimate.interval->low, measure, isSigned),
                                           spoken(estimate.interval->high, measure, isSigned))
                             : mean;
}

std::string Analysis::tally() const {
    using enum RunResult::Status;
    const std::size_t total = study_.plan.runCount();
    std::string text = results_.size() < total
                           ? fmt::format("{} of {} runs", results_.size(), total)
                           : fmt::format("{} run{}", total, total == 1 ? "" : "s");
    if (!study_.sample->expectations.empty()) {
        text += fmt::format(": {} passed, {} failed", countOf(Passed), countOf(Failed));
    }
    return countOf(Error) > 0 ? fmt::format("{}, {} could not run", text, countOf(Error)) : text;
}

std::string inFewDigits(double number) {
    constexpr double wholeFrom = 100;
    constexpr double noise = 1e-12;
    if (std::abs(number) < noise) {
        return "0";
    }
    return std::abs(number) >= wholeFrom ? formatNumber(std::round(number))
                                         : fmt::format("{:.3g}", number);
}

std::vector<double> axisTicks(double least, double most) {
    if (const double room = std::max(std::abs(most), 1.0); most - least < room * 1e-9) {
        least -= least == 0 ? 0 : room / 2;
        most += room / 2;
    }
    const double rough = (most - least) / 5;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * (rough > 5 * power   ? 10
                                 : rough > 2 * power ? 5
                                 : rough > power     ? 2
                                                     : 1);
    std::vector<double> ticks{std::floor(least / step) * step};
    while (ticks.back() < most - step * 1e-6) {
        ticks.push_back(ticks.front() + step * static_cast<double>(ticks.size()));
    }
    return ticks;
}

} // namespace sandtable
