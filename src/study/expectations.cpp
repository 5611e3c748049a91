#include "study/expectations.h"

#include "core/json_text.h"
#include "tasks/world_host.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// Follows one expectation through a run.
class Watch {
public:
    explicit Watch(const Expectation& expectation) : expectation_(&expectation) {}

    [[nodiscard]] bool decided() const { return verdict_.has_value(); }
    [[nodiscard]] const Verdict& verdict() const { return *verdict_; }

    void observe(const WorldHost& host, bool runIsOver) {
        const Scenario& scenario = host.view().scenario;
        const Tick tick = host.view().world.tick;
        const std::string time = formatNumber(scenario.timeAt(tick));
        const Outcome value = expectation_->test.evaluate({}, host);
        const bool hasValue = value && !value.value().isNone();
        const bool holds = hasValue && value.value().boolean();
        const std::string lack =
            hasValue ? "" : ": " + (value ? "it is None" : value.fault().reason);
        const bool timeIsUp =
            expectation_->within && scenario.timeAt(tick + 1) > *expectation_->within;

        const Expectation::Kind kind = expectation_->kind;
        if (kind == Expectation::Kind::Eventually) {
            if (holds) {
                pass(tick);
            } else if (timeIsUp || runIsOver) {
                fail(tick, fmt::format("was still not true {} {} s{}",
                                       timeIsUp ? "after" : "when the run ended at", time, lack));
            }
        } else if (!hasValue) {
            fail(tick, fmt::format("had no value at {} s{}", time, lack));
        } else if (holds != (kind == Expectation::Kind::Always)) {
            fail(tick, fmt::format("was {} at {} s", holds, time));
        } else if (timeIsUp || runIsOver) {
            pass(tick);
        }
    }

private:
    void pass(Tick tick) { verdict_ = {expectation_, true, tick}; }
    void fail(Tick tick, const std::string& how) {
        verdict_ = {expectation_, false, tick, fmt::format("{} {}", expectation_->source, how)};
    }

    const Expectation* expectation_;
    std::optional<Verdict> verdict_;
};

} // namespace

std::vector<Verdict> checkExpectations(const std::shared_ptr<const Setup>& setup, Seed seed,
                                       const RunOptions& options,
                                       const std::function<bool()>& interrupted) {
    Simulation simulation(setup, options);
    World world = simulation.begin(seed);
    const WorldHost host(*setup->catalog, {*setup->scenario, world});
    std::vector<Watch> watches(setup->expectations.begin(), setup->expectations.end());
    while (true) {
        const bool over = simulation.isOver(world) || (interrupted && interrupted());
        for (Watch& watch : watches) {
            if (!watch.decided()) {
                watch.observe(host, over);
            }
        }
        if (std::ranges::all_of(watches, &Watch::decided)) {
            break;
        }
        simulation.step(world);
    }
    std::vector<Verdict> verdicts;
    std::ranges::transform(watches, std::back_inserter(verdicts), &Watch::verdict);
    return verdicts;
}

} // namespace sandtable
