#pragma once

#include "study/score.h"

namespace sandtable {

/// The expectations of one variant of one scene, over the seeds from `firstSeed` up.
struct Suite {
    /// Without `seedCount`, as many as the scene asks for.
    explicit Suite(std::shared_ptr<const Setup> compiled, std::optional<int> seedCount = {});

    std::shared_ptr<const Setup> setup;
    Seed firstSeed = 1;
    int seeds = 0;             ///< None if there is nothing to check.
    std::vector<Score> scores; ///< One for each expectation.
};

/// Both functions are called on the thread that runs the suites.
struct SuiteOptions {
    int threads = 1; ///< How many runs go at once. The scores do not depend on it.
    /// Asked many times a second, with the number of runs that are done and of all.
    std::function<bool(std::size_t done, std::size_t total)> interrupted;
    /// Told of each suite in turn, when its scores are complete.
    std::function<void(const Suite&)> finished;
};

/// Fills in the scores. False if it was interrupted, which leaves some of them incomplete.
bool runSuites(std::span<Suite> suites, const SuiteOptions& options);

/// How many threads the machine runs at once.
int coreCount();

} // namespace sandtable
