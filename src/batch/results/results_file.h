#pragma once

#include "batch/run_result.h"
#include "batch/study.h"
#include "record/recording/database.h"

#include <set>

namespace sandtable {

/// An SQLite file of runs, which docs/studies.md describes. A run is in it whole or not at all,
/// whenever its writer dies. Every failure throws a RecordingFault.
class ResultsFile {
public:
    /// Makes the file if there is none. The study must outlive it.
    ResultsFile(const Path& path, const Study& study);

    /// The inputs that its runs had otherwise than the study has now. None if it has no runs.
    std::vector<std::string> changedInputs();

    /// The release that did its runs, or this one if it has none. Any later release reads them.
    [[nodiscard]] const std::string& release() const { return release_; }
    /// Throws unless runs by that release may join its own. Another may simulate differently.
    void expectRunsOf(const std::string& release) const;
    void expectRunsOfThisRelease() const;

    // Each leaves out the runs of seeds that the study no longer has.
    std::set<std::size_t> runs();
    /// In order of number. Only if no input has changed.
    std::vector<RunResult> read();

    /// In one transaction.
    void add(std::span<const RunResult> results);
    /// The same, of runs that another file has.
    void add(std::span<const RunResult> results, const std::string& release);

private:
    void describeStudy();
    void addRun(const RunResult& result);

    const Study& study_;
    Database database_;
    bool hasTables_ = false;
    std::string release_;
};

} // namespace sandtable
