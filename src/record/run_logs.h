#pragma once

#include "core/growing_file.h"
#include "record/loggers.h"

#include <functional>

namespace sandtable {

class Simulation;

inline constexpr Seconds usualLogPeriod = 1;

/// The CSV files of one run, written as it goes.
class RunLogs {
public:
    /// Makes the folder if need be, and replaces earlier logs in it. The state of entities is
    /// written every `period`, and on every tick if that is zero. The scenario must outlive it.
    /// A marking, unless it is empty, fills a last column of every table.
    RunLogs(const Path& folder, const Scenario& scenario, Seconds period, Diagnostics& diagnostics,
            std::string marking = {});

    /// Takes the first world, and then each tick's with its events.
    void note(const World& world, std::span<const Event> events);

    /// Adds the last state, unless that has been written. False if anything could not be written.
    bool close(const World& world, Diagnostics& diagnostics);

private:
    void writeRow(std::size_t logger, const LogEntry& entry);
    void writeStates(const World& world);

    const Scenario& scenario_;
    Tick period_;
    std::string marking_;
    std::optional<Tick> statesWrittenAt_;
    std::vector<GrowingFile> files_; ///< One for each logger, or none if any could not be opened.
};

/// Returns how long the run lasted. `goesOn` is told what share of the duration has passed.
Seconds logWholeRun(Simulation& simulation, Seed seed, RunLogs& logs, Diagnostics& diagnostics,
                    const std::function<bool(double)>& goesOn);

} // namespace sandtable
