#include "study/score.h"

#include "core/json_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

int shareOfSeeds(double share, int seeds) {
    // Without it, 0.55 of 100 would come to 56.
    constexpr double slack = 1 - 1e-12;
    return static_cast<int>(std::ceil(share * seeds * slack));
}

void keepIfAmongLowest(std::vector<Verdict>& kept, const Verdict& verdict) {
    kept.insert(std::ranges::upper_bound(kept, verdict.seed, {}, &Verdict::seed), verdict);
    if (kept.size() > maxKeptVerdicts) {
        kept.pop_back();
    }
}

} // namespace

Score::Score(const Expectation& expected, const Setup& setup)
    : expectation(&expected), intendedSeeds(setup.seeds), steps(expected.steps.size()) {}

void Score::add(const Verdict& verdict) {
    ++seeds;
    if (!verdict.passed) {
        ++failedSeeds;
        keepIfAmongLowest(failures, verdict);
    } else if (!verdict.warning.empty()) {
        ++warnedSeeds;
        keepIfAmongLowest(warned, verdict);
    }
    for (std::size_t step = 0; step < steps.size(); ++step) {
        if (const std::optional<Tick> tick = verdict.steps[step]) {
            StepTimes& times = steps[step];
            times.earliest = times.seeds++ == 0 ? *tick : std::min(times.earliest, *tick);
            times.latest = std::max(times.latest, *tick);
        }
    }
}

int Score::neededSeeds() const {
    return shareOfSeeds(expectation->share, seeds);
}

bool Score::passed() const {
    constexpr double half = 0.5;
    const int untried = std::max(intendedSeeds - seeds, 0);
    const bool couldStill =
        heldSeeds() + untried >= shareOfSeeds(expectation->share, seeds + untried);
    return heldSeeds() >= neededSeeds() ||
           (couldStill && (heldSeeds() > 0 || expectation->share <= half));
}

std::vector<std::string> Score::warnings() const {
    std::vector<std::string> all = doubts;
    if (passed() && heldSeeds() < neededSeeds()) {
        all.push_back(
            fmt::format("it is short of its share so far; {} seeds would tell", intendedSeeds));
    }
    if (!warned.empty()) {
        all.push_back(fmt::format(
            "seed {}: {}{}", warned.front().seed, warned.front().warning,
            warnedSeeds > 1 ? fmt::format(" ({} of {} seeds warn)", warnedSeeds, seeds) : ""));
    }
    return all;
}

std::string describe(const StepTimes& times, const Scenario& scenario) {
    if (times.seeds == 0) {
        return "never";
    }
    const std::string earliest = formatNumber(scenario.timeAt(times.earliest));
    return times.earliest == times.latest
               ? fmt::format("at {} s", earliest)
               : fmt::format("at {} to {} s", earliest,
                             formatNumber(scenario.timeAt(times.latest)));
}

std::string describeSteps(const Verdict& verdict, const Scenario& scenario) {
    std::vector<std::string> parts;
    for (std::size_t step = 0; step < verdict.steps.size(); ++step) {
        if (const std::optional<Tick> tick = verdict.steps[step]) {
            parts.push_back(fmt::format("{} at {} s", verdict.expectation->steps[step].name,
                                        formatNumber(scenario.timeAt(*tick))));
        }
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

} // namespace sandtable
