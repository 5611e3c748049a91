#pragma once

#include "sim/simulation.h"

namespace sandtable {

/// How one expectation fared in one run.
struct Verdict {
    const Expectation* expectation = nullptr;
    bool passed = false;
    Tick tick = 0;      ///< When that became certain.
    std::string reason; ///< Why it failed.
};

/// Runs the scene until all its expectations are decided, testing each at tick 0 and after every
/// tick. The verdicts point into `setup`. If `interrupted` stops the run, they mean nothing.
std::vector<Verdict> checkExpectations(const std::shared_ptr<const Setup>& setup, Seed seed,
                                       const RunOptions& options = {},
                                       const std::function<bool()>& interrupted = {});

} // namespace sandtable
