#include "cli/commands.h"
#include "cli/inputs.h"
#include "cli/jython_report.h"
#include "cli/verify_report.h"
#include "study/jython.h"
#include "study/suite.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable::cli {
namespace {

std::vector<Pairing> pairingsFor(const VerifyOptions& options, Diagnostics& diagnostics) {
    const VerifyChoices choices{options.plain ? HtnForm::Plain : HtnForm::Exact, options.against,
                                options.polls, options.jython};
    std::vector<Pairing> pairings;
    for (const auto& trees : compileScenes(options.scenes, options.variant, options.settings,
                                           options.seed, diagnostics)) {
        if (auto pairing = pairUp(trees, choices, diagnostics)) {
            pairings.push_back(std::move(*pairing));
        }
    }
    return pairings;
}

/// Reports the runs, and then how their exports fare under Jython.
Exit replayRuns(std::span<const VerifiedRun> runs, bool json, Console& console) {
    console.print(json ? "" : summaryOf(runs));
    const std::vector<JythonRequest> requests = jythonRequestsFor(runs);
    const auto interrupted = [&console] {
        return console.interrupted([] { return std::string("replaying under Jython"); });
    };
    Diagnostics diagnostics;
    JythonOptions options;
    options.run.tiles = makeTileCache();
    options.interrupted = interrupted;
    const auto replays = replayUnderJython(requests, diagnostics, options);
    console.report(diagnostics);
    if (!replays) {
        return console.interrupted() ? console.giveUp() : Exit::BadInput;
    }
    const bool identical =
        allIdentical(runs) && std::ranges::none_of(*replays, [](const JythonReplay& replay) {
            return replay.divergence.has_value();
        });
    if (json) {
        Json report = jsonOf(runs);
        report.set("identical", identical);
        report.set("jython", jsonOf(requests, *replays));
        console.printJson(std::move(report));
    } else {
        console.print(linesOf(requests, *replays));
    }
    return identical ? Exit::Success : Exit::Failed;
}

} // namespace

Exit verify(const VerifyOptions& options, Console& console) {
    Diagnostics diagnostics;
    const std::vector<Pairing> pairings = pairingsFor(options, diagnostics);
    std::vector<Path> scenes;
    std::ranges::transform(pairings, std::back_inserter(scenes),
                           [](const Pairing& pairing) { return pairing.trees->file; });
    console.markFor(scenes, diagnostics);
    if (options.jython) {
        findJython(JythonOptions().jython, diagnostics);
    }
    const auto interrupted = [&console](std::size_t done, std::size_t total) {
        return console.interruptedAfter(done, total);
    };
    const auto finished = [&](const VerifiedRun& run) {
        console.print(options.json ? "" : linesOf(run));
    };
    const VerifyPlan plan{.firstSeed = options.seed,
                          .seeds = options.seeds,
                          .threads = options.threads.value_or(coreCount()),
                          .interrupted = interrupted,
                          .finished = finished};
    for (const Pairing& pairing : pairings) {
        checkSeeds(pairing, plan, diagnostics);
    }
    if (!console.report(diagnostics) || pairings.empty()) {
        return Exit::BadInput;
    }
    const auto runs = verifyAll(pairings, plan);
    if (!runs) {
        return console.giveUp();
    }
    if (options.jython) {
        return replayRuns(*runs, options.json, console);
    }
    if (options.json) {
        console.printJson(jsonOf(*runs));
    } else {
        console.print(summaryOf(*runs));
    }
    return allIdentical(*runs) ? Exit::Success : Exit::Failed;
}

} // namespace sandtable::cli
