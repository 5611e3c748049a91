#include "cli/commands.h"
#include "cli/run_summary.h"
#include "core/hash.h"
#include "debug/trouble/catch_up.h"
#include "record/recording/reproduction.h"
#include "world/digest.h"

#include <fmt/format.h>

namespace sandtable::cli {
namespace {

Tick tickToShow(const ShowOptions& options, const RecordedRun& run, const RecordedBranch& branch,
                Diagnostics& diagnostics) {
    const Tick asked = options.at ? run.scenario->ticksIn(*options.at) : branch.last;
    const Seconds end = run.scenario->timeAt(branch.last);
    if (!run.complete) {
        diagnostics.warning({options.recording},
                            fmt::format("the recording breaks off at {} s", end),
                            "its run was killed, ran out of disk, or is still going");
    } else if (asked > branch.last) {
        diagnostics.warning({options.recording}, fmt::format("the recording ends at {} s", end));
    }
    return std::min(asked, branch.last);
}

} // namespace

Exit show(const ShowOptions& options, Console& console) {
    Diagnostics diagnostics;
    const auto recording = Recording::open(options.recording, diagnostics);
    const RecordedBranch* branch =
        recording ? branchNamed(*recording, options.branch, diagnostics) : nullptr;
    if (!branch) {
        return console.refuse(diagnostics);
    }
    const RecordedRun& run = recording->run();
    const Tick tick = tickToShow(options, run, *branch, diagnostics);
    const std::optional<Frame> frame = recording->frameAt(*branch, tick, {}, diagnostics);
    const std::optional<EventLog> events = recording->eventsOf(*branch, diagnostics);
    console.markFor(options.recording, diagnostics);
    if (!console.report(diagnostics) || !frame || !events) {
        return Exit::BadInput;
    }

    const auto interrupted = [&] {
        return console.interrupted([] { return "checking it against this release"; });
    };
    const Reproduction again = reproduce(run, standardCatalog(), {}, interrupted);
    std::string hash = recording->hashAt(*branch, tick);
    CatchUp<TroubleReport> watch;
    const TroubleReport* trouble = nullptr;
    if (again.timeline) {
        again.timeline->switchTo(branch->serial);
        again.timeline->seek(tick);
        hash = formatHash(hashOf(again.timeline->world()));
        if (options.trouble) {
            const auto history = again.timeline->history();
            Replay replay(history);
            trouble = &watch.to(history, replay, tick, interrupted);
        }
    }
    if (console.interrupted()) {
        return console.giveUp();
    }
    if (options.trouble && !trouble) {
        Diagnostics refusal;
        refusal.error({options.recording},
                      "--trouble needs to run the recording again, which this release cannot do",
                      again.obstacle);
        return console.refuse(refusal);
    }
    if (!again.timeline && !run.scene.empty()) {
        Diagnostics difference;
        difference.warning(
            {options.recording}, again.obstacle,
            fmt::format("these are the results as Sandtable {} recorded them", run.release));
        console.report(difference);
    }

    Mishaps mishaps;
    for (std::size_t index = 0, count = events->countThrough(tick); index < count; ++index) {
        mishaps.note((*events)[index], *run.scenario);
    }
    printSummary(console, *frame, hash, mishaps, trouble, options.json);
    return Exit::Success;
}

} // namespace sandtable::cli
