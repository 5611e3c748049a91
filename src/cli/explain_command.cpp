#include "cli/commands.h"
#include "cli/inputs.h"
#include "core/json_text.h"
#include "debug/why/explainer.h"
#include "record/recording/reproduction.h"

namespace sandtable::cli {
namespace {

/// The scene's run, as far as the time that is asked about. Null if it has errors.
std::shared_ptr<const History> historyOfScene(const ExplainOptions& options,
                                              const Interrupted& interrupted,
                                              Diagnostics& diagnostics) {
    if (options.branch) {
        diagnostics.error({options.file}, "a scene has no branches", "--branch is for a recording");
    }
    const auto setup = compileForRun(options.file, options.changes, options.seed,
                                     options.as.value_or("tree"), diagnostics);
    if (!setup || diagnostics.hasErrors()) {
        return nullptr;
    }
    Timeline timeline(setup, setup->changes.seed);
    timeline.seek(setup->scenario->ticksIn(options.at), interrupted);
    return timeline.history();
}

std::shared_ptr<const History> historyOfRecording(const ExplainOptions& options,
                                                  const Interrupted& interrupted,
                                                  Diagnostics& diagnostics) {
    if (options.seed || !options.changes.variant.empty() || !options.changes.settings.empty() ||
        options.as) {
        diagnostics.error({options.file}, "a recording's run is fixed",
                          "--seed, --variant, --set and --as are for a scene");
        return nullptr;
    }
    return recordedHistory(options.file, standardCatalog(), diagnostics, interrupted,
                           options.branch);
}

} // namespace

Exit explain(const ExplainOptions& options, Console& console) {
    const Interrupted interrupted = [&console] {
        return console.interrupted([] { return "replaying"; });
    };
    Diagnostics diagnostics;
    const auto history = Recording::seemsToBe(options.file)
                             ? historyOfRecording(options, interrupted, diagnostics)
                             : historyOfScene(options, interrupted, diagnostics);
    if (console.interrupted()) {
        return console.giveUp();
    }
    console.markFor(options.file, diagnostics);
    if (!console.report(diagnostics) || !history) {
        return Exit::BadInput;
    }

    const Scenario& scenario = *history->setup().scenario;
    const Tick tick = scenario.ticksIn(options.at);
    Replay replay(history);
    const auto answer =
        tick > history->branch.furthest
            ? Fault{"the run ends at " + spokenTime(scenario.timeAt(history->branch.furthest))}
            : Explainer().answer(replay,
                                 {.entity = options.entity,
                                  .tick = tick,
                                  .node = options.node,
                                  .sees = options.sees},
                                 interrupted);
    if (console.interrupted()) {
        return console.giveUp();
    }
    if (const auto* fault = std::get_if<Fault>(&answer)) {
        Diagnostics refusal;
        refusal.error({options.file}, fault->reason);
        return console.refuse(refusal);
    }
    const auto& explanation = std::get<Explanation>(answer);
    if (options.json) {
        console.printJson(toJson(explanation));
    } else {
        console.print(toText(explanation));
    }
    return Exit::Success;
}

} // namespace sandtable::cli
