#pragma once

#include "ide/shell/debugging/difference_window.h"
#include "study/jython_replay.h"

namespace sandtable::ide {

/// A finished verification, put into words.
struct VerifyResults {
    /// One seed with one set of HTNs.
    struct Row {
        QStringList cells; ///< Seed, HTNs, result and walks.
        QString detail;
        bool differs = false;
        std::optional<ComparedRuns> runs{}; ///< If Sandtable can show where they differ.
    };

    QString verdict;
    QString summary;
    std::vector<Row> rows;
    bool showsNothing = false; ///< Both sides ran the same behaviors, so it could not have failed.
};

/// There must be a run. `replays` answer `jythonRequestsFor(runs)`, or are empty.
VerifyResults resultsOf(std::span<const VerifiedRun> runs, std::span<const JythonReplay> replays,
                        const std::shared_ptr<TileCache>& tiles);

} // namespace sandtable::ide
