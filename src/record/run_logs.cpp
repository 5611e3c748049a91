#include "record/run_logs.h"

#include "core/csv.h"
#include "sim/simulation.h"

#include <algorithm>

namespace sandtable {

RunLogs::RunLogs(const Path& folder, const Scenario& scenario, Seconds period,
                 Diagnostics& diagnostics, std::string marking)
    : scenario_(scenario),
      period_(std::max<Tick>(scenario.ticksIn(period), 1)),
      marking_(std::move(marking)) {
    if (std::error_code error; !std::filesystem::create_directories(folder, error) && error) {
        diagnostics.error({displayPath(folder)},
                          "cannot make a folder for the logs: " + error.message());
        return;
    }
    const std::size_t errors = diagnostics.errorCount();
    for (const Logger& logger : loggers()) {
        GrowingFile& file = files_.emplace_back(folder / logger.file, diagnostics);
        if (diagnostics.errorCount() != errors) {
            files_.clear();
            return;
        }
        std::vector<Json> headers;
        std::ranges::transform(logger.columns, std::back_inserter(headers), &LogColumn::header);
        if (!marking_.empty()) {
            headers.emplace_back("marking");
        }
        file.append(byteOrderMark);
        file.append(csvLine(headers));
    }
}

void RunLogs::note(const World& world, std::span<const Event> events) {
    const std::vector<Logger>& all = loggers();
    for (const Event& event : events) {
        // An HTN's replans tell how it thinks, and would make its logs differ from its tree's.
        if (event.kind != EventKind::Replan) {
            const auto taker = std::find_if(all.begin(), all.end() - 1, [&](const Logger& logger) {
                return std::ranges::count(logger.kinds, event.kind) > 0;
            });
            writeRow(static_cast<std::size_t>(taker - all.begin()),
                     {scenario_, world, event.entity, &event});
        }
    }
    if (world.tick % period_ == 0) {
        writeStates(world);
    }
}

bool RunLogs::close(const World& world, Diagnostics& diagnostics) {
    if (statesWrittenAt_ != world.tick) {
        writeStates(world);
    }
    bool whole = !files_.empty();
    for (GrowingFile& file : files_) {
        whole = file.close(diagnostics) && whole;
    }
    return whole;
}

void RunLogs::writeRow(std::size_t logger, const LogEntry& entry) {
    if (files_.empty()) {
        return;
    }
    const std::vector<LogColumn>& columns = loggers()[logger].columns;
    std::vector<Json> cells;
    cells.reserve(columns.size());
    for (const LogColumn& column : columns) {
        cells.push_back(column.read(entry));
    }
    if (!marking_.empty()) {
        cells.emplace_back(marking_);
    }
    files_[logger].append(csvLine(cells));
}

void RunLogs::writeStates(const World& world) {
    statesWrittenAt_ = world.tick;
    for (std::size_t index = 0; index < scenario_.objects.size(); ++index) {
        const ObjectId entity(index);
        if (scenario_[entity].canThink() && world.body(entity).active) {
            writeRow(0, {scenario_, world, entity});
        }
    }
}

Seconds logWholeRun(Simulation& simulation, Seed seed, RunLogs& logs, Diagnostics& diagnostics,
                    const std::function<bool(double)>& goesOn) {
    const Scenario& scenario = *simulation.setup().scenario;
    World world = simulation.begin(seed);
    logs.note(world, {});
    while (!simulation.isOver(world) && goesOn(scenario.timeAt(world.tick) / scenario.duration)) {
        logs.note(world, simulation.step(world));
    }
    logs.close(world, diagnostics);
    return scenario.timeAt(world.tick);
}

} // namespace sandtable
