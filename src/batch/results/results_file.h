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

    /// Of Sandtable, that did its runs. Nothing if it has none.
    [[nodiscard]] const std::optional<std::string>& release() const { return release_; }

    // Each leaves out the runs of seeds that the study no longer has.
    std::set<std::size_t> runs();
    /// In order of number. Only if no input has changed.
    std::vector<RunResult> read();

    /// In one transaction. They must be of the same release as any that it has.
    void add(std::span<const RunResult> results, const std::string& release);

private:
    void describeStudy(const std::string& release);
    void addRun(const RunResult& result);

    const Study& study_;
    Database database_;
    bool hasTables_ = false;
    std::optional<std::string> release_;
};

} // namespace sandtable
