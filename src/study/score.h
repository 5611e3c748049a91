#pragma once

#include "study/expectations.h"

namespace sandtable {

/// A score keeps the verdicts of this many failed seeds, and as many with warnings: the lowest.
inline constexpr std::size_t maxKeptVerdicts = 100;

/// When one step of an `in_order` came, over the seeds on which it did.
struct StepTimes {
    int seeds = 0;
    Tick earliest = 0;
    Tick latest = 0;
};

/// One expectation over many seeds. The order in which they are added does not matter.
struct Score {
    Score(const Expectation& expected, const Setup& setup);

    void add(const Verdict& verdict);

    /// How many of the seeds that were tried must hold, to make up the share.
    [[nodiscard]] int neededSeeds() const;
    [[nodiscard]] int heldSeeds() const { return seeds - failedSeeds; }

    /// With fewer seeds than the scene asks for, a share that the rest could still make up passes
    /// with a warning, unless it should hold on most seeds and has held on none.
    [[nodiscard]] bool passed() const;

    [[nodiscard]] std::vector<std::string> warnings() const;

    const Expectation* expectation;
    int intendedSeeds;               ///< As many as the scene asks for.
    std::vector<std::string> doubts; ///< About the names in it.
    int seeds = 0;
    int failedSeeds = 0;
    int warnedSeeds = 0;
    std::vector<Verdict> failures; ///< In the order of their seeds.
    std::vector<Verdict> warned;   ///< The same.
    std::vector<StepTimes> steps;
};

/// "at 12 s", "at 12 to 15.5 s" or "never".
std::string describe(const StepTimes& times, const Scenario& scenario);

/// The steps of an `in_order` that came: "mounts at 3 s, drives at 12 s".
std::string describeSteps(const Verdict& verdict, const Scenario& scenario);

} // namespace sandtable
