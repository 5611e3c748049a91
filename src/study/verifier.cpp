#include "study/verifier.h"

#include "core/json_text.h"
#include "model/tree_query.h"
#include "study/caveat_blame.h"
#include "study/expectations.h"
#include "study/verifier_notes.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

std::set<Path> htnFilesRunBy(const Setup& setup) {
    std::set<Path> files;
    for (const Program& program : setup.programs->all) {
        for (const ProgramScope* scope : program.scopes) {
            if (setup.project.find<Htn>(scope->file) != nullptr) {
                files.insert(scope->file);
            }
        }
    }
    return files;
}

/// The HTNs that the scene itself gives are on both sides, and so stay as they are.
std::shared_ptr<const Setup> withPollInterval(const Setup& htns, const Setup& trees,
                                              Seconds interval, Diagnostics& diagnostics) {
    const std::set<Path> onBothSides = htnFilesRunBy(trees);
    Project project = htns.project;
    for (const Path& file : htnFilesRunBy(htns)) {
        if (Htn htn = *project.find<Htn>(file); !onBothSides.contains(file)) {
            htn.pollInterval = interval;
            project.put(file, std::move(htn));
        }
    }
    Setup polled = htns;
    polled.translation.pollInterval = interval;
    return relink(polled, project, htns.substitutes, diagnostics);
}

std::vector<PlacedCaveat> caveatsIn(const Setup& trees) {
    Diagnostics reportedAlready;
    const Translation translation =
        translateTrees(trees.project, trees.programFiles, *trees.catalog, reportedAlready,
                       {.form = HtnForm::Plain})
            .value_or(Translation());
    std::vector<PlacedCaveat> caveats;
    for (const Translation::File& file : translation.files) {
        for (const Caveat& caveat : file.caveats) {
            const Node& node = *findNode(*trees.project.find<Tree>(file.source), caveat.node);
            caveats.push_back({{.file = file.source,
                                .node = node.id,
                                .name = node.name.empty() ? node.type : node.name},
                               caveat});
        }
    }
    return caveats;
}

/// How a whole run went.
struct RunEnding {
    Tick tick = 0;
    std::size_t walks = 0;
    std::size_t deaths = 0;
    std::vector<Verdict> verdicts;
};

RunEnding endingOf(const std::shared_ptr<const Setup>& setup, Seed seed, const RunOptions& options,
                   const Jobs::Stopped& stopped) {
    RunEnding ending;
    Simulation simulation(drawnFor(setup, seed), options);
    World world = simulation.begin(seed);
    while (!simulation.isOver(world) && !stopped()) {
        for (const Event& event : simulation.step(world)) {
            ending.walks += event.kind == EventKind::Replan ? 1 : 0;
            ending.deaths += event.kind == EventKind::Death ? 1 : 0;
        }
    }
    ending.tick = world.tick;
    ending.verdicts = checkExpectations(setup, seed, options, stopped);
    return ending;
}

std::vector<std::string> changesFrom(const RunEnding& usual, const RunEnding& changed,
                                     const Scenario& scenario) {
    std::vector<std::string> changes;
    for (std::size_t i = 0; i < usual.verdicts.size(); ++i) {
        if (const Verdict& verdict = changed.verdicts[i];
            verdict.passed != usual.verdicts[i].passed) {
            changes.push_back(fmt::format("'{}' now {}", verdict.expectation->name,
                                          verdict.passed ? "holds" : "fails"));
        }
    }
    if (changed.deaths != usual.deaths) {
        changes.push_back(fmt::format("{} dead instead of {}", changed.deaths, usual.deaths));
    }
    if (changed.tick != usual.tick) {
        changes.push_back(fmt::format("ends at {} s instead of {} s",
                                      formatNumber(scenario.timeAt(changed.tick)),
                                      formatNumber(scenario.timeAt(usual.tick))));
    }
    return changes;
}

VerifiedRun verifyRun(const Pairing& pairing, Seed seed, const RunOptions& options,
                      const Jobs::Stopped& stopped) {
    const NameMatching names =
        pairing.choices.against.empty() ? NameMatching::Strict : NameMatching::Ignored;
    VerifiedRun run{&pairing, seed, {}};
    std::optional<RunEnding> usual;
    for (const auto& htns : pairing.htns) {
        Attempt& attempt = run.attempts.emplace_back();
        attempt.comparison = compareRuns(pairing.trees, htns, seed, options, stopped, names);
        attempt.walks = attempt.comparison.replans;
        if (!attempt.comparison.divergence) {
            continue;
        }
        if (!usual) {
            usual = endingOf(pairing.trees, seed, options, stopped);
        }
        const RunEnding ending = endingOf(htns, seed, options, stopped);
        attempt.walks = ending.walks;
        attempt.outcomeChanges = changesFrom(*usual, ending, *htns->scenario);
        if (htns == pairing.htns.front()) {
            attempt.atFault =
                blameCaveat(pairing, seed, *attempt.comparison.divergence, options, stopped);
        }
    }
    return run;
}

Seed firstSeedOfPlan(const Pairing& pairing, const VerifyPlan& plan) {
    return plan.firstSeed.value_or(pairing.trees->firstSeed);
}

} // namespace

void checkSeeds(const Pairing& pairing, const VerifyPlan& plan, Diagnostics& diagnostics) {
    const auto count = static_cast<std::size_t>(pairing.trees->dependsOnSeed ? plan.seeds : 0);
    for (std::size_t each = 0; each < count && !(plan.interrupted && plan.interrupted(0, count));
         ++each) {
        const Seed seed = firstSeedOfPlan(pairing, plan) + each;
        if (Diagnostics problems; !drawnFor(pairing.trees, seed, problems)) {
            diagnostics.error({displayPath(pairing.trees->file)},
                              fmt::format("seed {} cannot run: {}", seed, firstErrorOf(problems)));
            return;
        }
    }
}

std::optional<Pairing> pairUp(std::shared_ptr<const Setup> trees, const VerifyChoices& choices,
                              Diagnostics& diagnostics) {
    if (choices.polls.size() > maxPollIntervals) {
        diagnostics.error(
            {displayPath(trees->file)},
            fmt::format("at most {} poll intervals can be tried at once", maxPollIntervals));
        return std::nullopt;
    }
    const auto htns = choices.against.empty()
                          ? withHtns(*trees, diagnostics, {.form = choices.form})
                          : withExportedHtns(*trees, choices.against, diagnostics);
    if (!htns) {
        return std::nullopt;
    }
    Pairing pairing{choices, std::move(trees), {htns}, {}};
    pairing.choices.form = formToVerify(choices, diagnostics);
    warnOfWhatIsNotCompared(*pairing.trees, choices, diagnostics);
    for (const Seconds interval : choices.polls) {
        Diagnostics reportedAlready;
        pairing.htns.push_back(withPollInterval(*htns, *pairing.trees, interval, reportedAlready));
    }
    if (pairing.choices.form == HtnForm::Plain) {
        pairing.caveats = caveatsIn(*pairing.trees);
    }
    return pairing;
}

std::optional<std::vector<VerifiedRun>> verifyAll(std::span<const Pairing> pairings,
                                                  const VerifyPlan& plan) {
    const RunOptions shared{.tiles = plan.tiles ? plan.tiles : makeTileCache()};
    const auto seeds = static_cast<std::size_t>(plan.seeds);
    std::vector<VerifiedRun> runs;
    const auto work = [&](std::size_t job, const Jobs::Stopped& stopped) -> Jobs::Delivery {
        const Seed seed = firstSeedOfPlan(pairings[job / seeds], plan) + (job % seeds);
        return [&runs, &plan, run = verifyRun(pairings[job / seeds], seed, shared, stopped)] {
            runs.push_back(run);
            if (plan.finished) {
                plan.finished(run);
            }
        };
    };
    if (!runJobs({pairings.size() * seeds, plan.threads, work, plan.interrupted})) {
        return std::nullopt;
    }
    return runs;
}

VerifyTotals totalsOf(std::span<const VerifiedRun> runs, std::size_t attempt) {
    VerifyTotals totals;
    std::size_t usualWalks = 0;
    for (const VerifiedRun& run : runs) {
        const Attempt& tried = run.attempts[attempt];
        usualWalks += run.attempts.front().walks;
        totals.walks += tried.walks;
        totals.endingOtherwise += tried.outcomeChanges.empty() ? 0 : 1;
        if (tried.comparison.divergence && ++totals.differing == 1) {
            totals.first = &run;
        }
    }
    if (usualWalks > 0) {
        totals.shareSaved =
            1 - (static_cast<double>(totals.walks) / static_cast<double>(usualWalks));
    }
    return totals;
}

} // namespace sandtable
