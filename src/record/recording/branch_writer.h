#pragma once

#include "record/recording/observation.h"
#include "record/recording/portable_paths.h"
#include "record/recording/result_rows.h"
#include "record/recording/stretch.h"

namespace sandtable {

/// Takes one branch's observations, tick after tick, and gives the rows that store them.
class BranchWriter {
public:
    BranchWriter(std::size_t branch, const Scenario& scenario, const PortablePaths& paths);

    // Each moves the behaviors out of the observation.
    /// The tick that it forked from, whose rows are its parent's.
    void startFrom(Observation& seen);
    void add(Observation& seen);

    /// Whether the stretch has grown so large that it should end early.
    [[nodiscard]] bool isLarge() const { return stretch_.isLarge(); }
    /// The rows of the ticks since the last call. `hash` is that of the last of them, if it has
    /// one.
    std::vector<SqlStatement> endStretch(std::optional<std::uint64_t> hash);

private:
    void addMinds(Observation& seen);

    std::int64_t branch_;
    const Scenario& scenario_;
    Tick posePeriod_;
    StretchWriter stretch_;
    ResultRows rows_;
    std::vector<std::vector<BehaviorView>> behaviors_; ///< Each entity's, as last added.
    Tick tick_ = 0;
};

} // namespace sandtable
