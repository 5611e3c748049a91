#include "cli/agent_desk.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "cli/run_summary.h"
#include "core/growing_file.h"
#include "core/hash.h"
#include "core/json_text.h"
#include "record/recording/recorder.h"
#include "record/run_logs.h"
#include "sim/simulation.h"
#include "world/digest.h"

#include <fmt/format.h>

namespace sandtable::cli {
namespace {

std::string lineOfEvent(const Event& event, const Scenario& scenario, const std::string& marking) {
    Json json = toJson(event, scenario);
    if (!marking.empty()) {
        json.set("marking", marking);
    }
    return formatJsonLine(json) + '\n';
}

} // namespace

Exit run(const RunSceneOptions& options, Console& console) {
    Diagnostics diagnostics;
    const auto setup =
        compileForRun(options.scene, options.changes, options.seed, options.as, diagnostics);
    console.markFor(options.scene, diagnostics);
    std::optional<GrowingFile> eventFile;
    if (setup && !diagnostics.hasErrors() && !options.events.empty() &&
        mayWriteOutputTo(options.events, diagnostics)) {
        eventFile.emplace(options.events, diagnostics);
    }
    std::optional<RunLogs> logs;
    if (setup && !diagnostics.hasErrors() && !options.logs.empty()) {
        logs.emplace(options.logs, *setup->scenario, options.logPeriod.value_or(usualLogPeriod),
                     diagnostics, console.marking());
    }
    AgentDesk agents(setup && !diagnostics.hasErrors() ? options.listen : std::nullopt,
                     options.agents, console, diagnostics);
    if (!console.report(diagnostics) || !setup) {
        return Exit::BadInput;
    }

    const Scenario& scenario = *setup->scenario;
    const Seconds until = std::min(options.until.value_or(scenario.duration), scenario.duration);
    Simulation simulation(setup, {.threads = options.threads});
    World world = simulation.begin(setup->changes.seed);
    if (logs) {
        logs->note(world, {});
    }
    Diagnostics closing;
    std::optional<Recorder> recorder;
    if (!options.record.empty()) {
        recorder.emplace(options.record, *setup, world, closing);
    }
    Mishaps mishaps;
    const auto trouble = options.trouble ? std::make_unique<TroubleReport>() : nullptr;
    const auto progress = [&] {
        return fmt::format("{:.0f} of {} s", scenario.timeAt(world.tick), until);
    };
    while (world.tick < scenario.ticksIn(until) &&

           !closing.hasErrors()) {
        const bool isOver = simulation.isOver(world);
        const std::vector<Command> commands = agents.commandsAfter({*setup, world}, isOver);
        if ((isOver && commands.empty()) || console.interrupted(progress)) {
            break;
        }
        const std::span<const Event> events = simulation.step(world, commands, trouble.get());
        if (trouble) {
            trouble->note(*setup, world, events);
        }
        if (logs) {
            logs->note(world, events);
        }
        if (recorder) {
            recorder->note(world, events, closing, commands);
        }
        for (const Event& event : events) {
            mishaps.note(event, scenario);
            if (eventFile) {
                eventFile->append(lineOfEvent(event, scenario, console.marking()));
            }
        }
    }

    if (recorder) {
        recorder->close(world, simulation.isOver(world), closing);
    }
    if (eventFile) {
        eventFile->close(closing);
    }
    if (logs) {
        logs->close(world, closing);
    }
    if (!console.report(closing)) {
        return Exit::BadInput;
    }
    printSummary(console, frameOf(*setup, world, {}), formatHash(hashOf(world)), mishaps,
                 trouble.get(), options.json);
    return console.interrupted() ? console.giveUp() : Exit::Success;
}

} // namespace sandtable::cli
