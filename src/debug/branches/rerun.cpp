#include "debug/branches/rerun.h"

#include "compile/setup.h"
#include "sim/replay.h"
#include "study/expectations.h"
#include "study/jobs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace sandtable {
namespace {

constexpr double significanceLevel = 0.05;

/// Those that have anybody to lose.
std::set<Side> sidesAtRisk(const Scenario& scenario) {
    std::set<Side> sides;
    for (const Object& object : scenario.objects) {
        if (object.canThink()) {
            sides.insert(object.side);
        }
    }
    return sides;
}

double casualtiesOf(Side side, const Scenario& scenario, const World& world) {
    int lost = 0;
    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        const Object& object = scenario.objects[index];
        lost += object.canThink() && object.side == side && world.bodies[index].health <= 0 ? 1 : 0;
    }
    return lost;
}

std::vector<PairedOutcome> blankOutcomes(const Setup& setup, int seeds) {
    using enum PairedOutcome::Kind;
    std::vector<PairedOutcome> outcomes;
    outcomes.reserve(setup.expectations.size());
    for (const auto& expectation : setup.expectations) {
        outcomes.push_back({expectation.name, Expectation});
    }
    for (const Side side : sidesAtRisk(*setup.scenario)) {
        outcomes.push_back(
            {sideNames()[static_cast<std::size_t>(side)] + " casualties", Casualties});
    }
    outcomes.push_back({"time to the end", Time});
    for (PairedOutcome& outcome : outcomes) {
        outcome.values.resize(static_cast<std::size_t>(seeds));
    }
    return outcomes;
}

/// In the order of `blankOutcomes`. It starts from tick 0, since expectations must see the past.
std::vector<double> rerunOnce(const std::shared_ptr<const History>& history, const Setup& expected,
                              Tick fork, Seed seed, const Jobs::Stopped& stopped) {
    Replay replay(history);
    Examiner examiner(expected, replay.world(), replay.finished());
    while (!replay.finished() && !stopped()) {
        if (replay.tick() == fork) {
            replay.reseed(seed);
        }
        const std::span<const Event> events = replay.step();
        examiner.observe(events, replay.finished());
    }
    std::vector<double> values;
    std::ranges::transform(examiner.verdicts(), std::back_inserter(values),
                           [](const Verdict& verdict) { return verdict.passed ? 1.0 : 0.0; });
    for (const Side side : sidesAtRisk(*expected.scenario)) {
        values.push_back(casualtiesOf(side, *expected.scenario, replay.world()));
    }
    values.push_back(expected.scenario->timeAt(replay.tick()));
    return values;
}

} // namespace

double PairedOutcome::mean(std::size_t branch) const {
    double sum = 0;
    for (const auto& pair : values) {
        sum += pair.at(branch);
    }
    return sum / static_cast<double>(values.size());
}

int PairedOutcome::higherOn(std::size_t branch) const {
    return static_cast<int>(std::ranges::count_if(
        values, [branch](const auto& pair) { return pair.at(branch) > pair.at(1 - branch); }));
}

bool PairedOutcome::isMoreThanLuck() const {
    return luck < significanceLevel;
}

std::vector<PairedOutcome> rerunBranches(const RerunPlan& plan) {
    const History& first = *plan.branches.front();
    const Setup& expected = plan.expected ? *plan.expected : first.setup();
    const int seeds = std::clamp(plan.seeds, 1, maxRerunSeeds);
    std::vector<PairedOutcome> outcomes = blankOutcomes(expected, seeds);
    const auto work = [&](std::size_t job, const Jobs::Stopped& stopped) -> Jobs::Delivery {
        const std::size_t pair = job / 2;
        const std::size_t branch = job % 2;
        return [&outcomes, pair, branch,
                values = rerunOnce(plan.branches.at(branch), expected, plan.fork,
                                   first.seed() + 1 + pair, stopped)] {
            for (std::size_t each = 0; each < outcomes.size(); ++each) {
                outcomes[each].values[pair].at(branch) = values[each];
            }
        };
    };
    if (!runJobs({2 * static_cast<std::size_t>(seeds), plan.threads, work, plan.interrupted})) {
        return {};
    }
    weighLuck(outcomes);
    return outcomes;
}

double signTest(int heads, int tails) {
    const int tosses = heads + tails;
    double term = std::ldexp(1.0, -tosses); // Within a double's range for `maxRerunSeeds` tosses.
    double tail = 0;
    for (int count = 0; count <= std::min(heads, tails); ++count) {
        tail += term;
        term *= static_cast<double>(tosses - count) / (count + 1);
    }
    return std::min(1.0, 2 * tail);
}

void weighLuck(std::span<PairedOutcome> outcomes) {
    std::vector<PairedOutcome*> tested;
    for (PairedOutcome& outcome : outcomes) {
        outcome.luck = signTest(outcome.higherOn(0), outcome.higherOn(1));
        if (outcome.higherOn(0) + outcome.higherOn(1) > 0) {
            tested.push_back(&outcome);
        }
    }
    std::ranges::stable_sort(tested, {}, &PairedOutcome::luck);
    double least = 0;
    for (std::size_t rank = 0; rank < tested.size(); ++rank) {
        least =
            std::clamp(tested[rank]->luck * static_cast<double>(tested.size() - rank), least, 1.0);
        tested[rank]->luck = least;
    }
}

std::string describeLuck(const PairedOutcome& outcome) {
    constexpr double smallestShown = 0.001;
    if (outcome.higherOn(0) + outcome.higherOn(1) == 0) {
        return "The same on every seed";
    }
    return fmt::format(
        "{} (p {} {:.2g})", outcome.isMoreThanLuck() ? "More than luck" : "Could be luck",
        outcome.luck < smallestShown ? '<' : '=', std::max(outcome.luck, smallestShown));
}

std::shared_ptr<const Setup> latestExpectations(const Project& project, const Setup& run) {
    if (project.find<Scene>(run.file) == nullptr) {
        return nullptr;
    }
    Diagnostics ignored;
    const auto latest = compileScene(project, run.file, run.catalog, ignored, run.changes);
    const bool fits = latest && latest->scenario->tickLength == run.scenario->tickLength &&
                      latest->cues.size() == run.cues.size() &&
                      std::ranges::equal(latest->sceneVariables, run.sceneVariables, {},
                                         &Field::name, &Field::name) &&
                      std::ranges::equal(latest->scenario->weapons, run.scenario->weapons, {},
                                         &Weapon::name, &Weapon::name) &&
                      std::ranges::equal(latest->scenario->objects, run.scenario->objects, {},
                                         &Object::name, &Object::name);
    return fits ? latest : nullptr;
}

} // namespace sandtable
