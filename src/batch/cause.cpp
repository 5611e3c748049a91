#include "batch/cause.h"

#include "core/json_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace sandtable {
namespace {

/// It may fail another expectation first, which is no less a failure of this one. A name may be
/// that of several, and then only those count that the original failed.
bool failsAgain(const RunResult& result, const RunResult& original, const Study& study) {
    const std::vector<Expectation>& expectations = study.sample->expectations;
    if (expectations.size() == 1) { // It has no measure of its own.
        return result.status == RunResult::Status::Failed;
    }
    for (std::size_t each = 0; each < study.measures.size(); ++each) {
        const Measure& measure = study.measures[each];
        if (measure.kind == Measure::Kind::OneMet &&
            expectations[measure.expectation].name == original.expectation &&
            original.measures[each] == 0 && result.measures[each] == 0) {
            return true;
        }
    }
    return false;
}

} // namespace

std::optional<FailureCause> findCause(const Study& study, std::size_t run,
                                      const std::function<bool()>& stopped,
                                      Diagnostics& diagnostics) {
    const RunOptions options{.tiles = makeTileCache()};
    std::map<std::vector<std::size_t>, RunResult> tried;
    const auto resultWith = [&](const std::vector<std::size_t>& factors) -> const RunResult& {
        if (!tried.contains(factors)) {
            tried[factors] = runTrial(study, study.sceneChangesOf(run, factors), options, stopped);
        }
        return tried[factors];
    };
    std::vector<std::size_t> needed(study.plan.factors.size());
    std::iota(needed.begin(), needed.end(), 0);
    const RunResult& original = resultWith(needed);
    if (original.status != RunResult::Status::Failed && !stopped()) {
        diagnostics.error({displayPath(study.plan.file)},
                          original.status == RunResult::Status::Passed
                              ? fmt::format("run {} meets every expectation", run)
                              : fmt::format("run {} cannot start: {}", run, original.cause));
        return std::nullopt;
    }
    if (failsAgain(resultWith({}), original, study)) {
        needed.clear();
    }
    // Dropping one factor may make another unneeded that was needed before, so it starts over.
    for (std::size_t place = 0; place < needed.size() && !stopped();) {
        std::vector<std::size_t> fewer = needed;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(place));
        if (failsAgain(resultWith(fewer), original, study)) {
            needed = fewer;
            place = 0;
        } else {
            ++place;
        }
    }
    if (stopped()) {
        return std::nullopt;
    }
    return FailureCause{run, needed, resultWith(needed), tried.size()};
}

std::string describe(const FailureCause& cause, const Study& study) {
    std::vector<std::string> others;
    for (std::size_t factor = 0; factor < study.plan.factors.size(); ++factor) {
        if (std::ranges::count(cause.needed, factor) == 0) {
            others.push_back(study.plan.factors[factor].name);
        }
    }
    const Seed seed = study.plan.seedOf(cause.run);
    std::string text =
        cause.needed.empty()
            ? fmt::format("Run {} needs no factor to fail: seed {} is enough.\n", cause.run, seed)
            : fmt::format("To fail on seed {}, run {} needs {}.\n", seed, cause.run,
                          study.plan.levelsOf(cause.run, cause.needed));
    if (!cause.needed.empty() && !others.empty()) {
        text +=
            fmt::format("The rest can be as the scene has them: {}.\n", fmt::join(others, ", "));
    }
    return text + fmt::format("Then '{}' fails at {} s: {}\n", cause.result.expectation,
                              formatNumber(cause.result.failedAt), cause.result.cause);
}

Json variantFor(const FailureCause& cause, const Study& study) {
    Json variant = study.project.find<Scene>(study.scene)->settings["variants"][study.plan.variant];
    const Seed seed = study.plan.seedOf(cause.run);
    variant.set("description",
                fmt::format("Fails '{}' on seed {}. From run {} of the study '{}'.",
                            cause.result.expectation, seed, cause.run, study.plan.name));
    Json set = variant["set"].members();
    for (const PropertyChange& change : study.changesOf(cause.run, cause.needed)) {
        set.erase(toString(change.path)); // Later changes are made later.
        set.set(toString(change.path), change.value);
    }
    variant.set("set", set);
    variant.set("first_seed", static_cast<std::size_t>(seed));
    variant.set("seeds", 1);
    return variant;
}

} // namespace sandtable
