#include "cli/commands.h"
#include "cli/inputs.h"
#include "record/recording/recording.h"
#include "sim/timeline.h"

namespace sandtable::cli {
namespace {

struct RunToSay {
    FrameFeed feed;
    Seconds duration = 0;
};

std::optional<RunToSay> runToSay(const DisOptions& options, Diagnostics& diagnostics) {
    if (Recording::seemsToBe(options.source)) {
        std::shared_ptr<Recording> recording = Recording::open(options.source, diagnostics);
        if (!recording) {
            return std::nullopt;
        }
        const Seconds duration = recording->run().scenario->timeAt(recording->run().current().last);
        return RunToSay{feedOf(std::move(recording), diagnostics), duration};
    }
    const auto setup =
        compileForRun(options.source, options.changes, options.seed, options.as, diagnostics);
    if (!setup || diagnostics.hasErrors()) {
        return std::nullopt;
    }
    const Scenario& scenario = *setup->scenario;
    return RunToSay{
        feedOf(Timeline(setup, setup->changes.seed).history(), scenario.ticksIn(scenario.duration)),
        scenario.duration};
}

} // namespace

Exit sayAsDis(const DisOptions& options, Console& console) {
    Diagnostics diagnostics;
    if (options.outlet.file.empty() && !options.outlet.address) {
        diagnostics.error({"sandtable"}, "give --to, --send or both", "see --help");
    }
    std::optional<dis::Emission> emission;
    if (const std::optional<RunToSay> run =
            diagnostics.hasErrors() ? std::nullopt : runToSay(options, diagnostics)) {
        const Seconds until = std::min(options.until.value_or(run->duration), run->duration);
        const FrameFeed feed = [&](Frame& frame, std::vector<Event>& events) {
            return run->feed(frame, events) && frame.tick <= frame.scenario->ticksIn(until);
        };
        emission = dis::sayRun(feed, until, projectRootOf(options.source), options.outlet,
                               console.progressReport(), diagnostics);
    }
    console.report(diagnostics);
    if (!emission) {
        return diagnostics.hasErrors() ? Exit::BadInput : console.giveUp();
    }
    if (options.json) {
        console.printJson(Json::Object{{"entity_states", emission->states},
                                       {"fires", emission->fires},
                                       {"detonations", emission->detonations},
                                       {"duration", emission->duration}});
    } else {
        console.print(emission->text() + '\n');
    }
    return Exit::Success;
}

} // namespace sandtable::cli
