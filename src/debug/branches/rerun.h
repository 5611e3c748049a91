#pragma once

#include "sim/history.h"

#include <array>
#include <functional>

namespace sandtable {

inline constexpr int maxRerunSeeds = 1000;

/// Two branches of one run, to be run to their ends many times over.
struct RerunPlan {
    std::array<std::shared_ptr<const History>, 2> branches;
    Tick fork = 0; ///< The last tick that they share. Luck is new from the next.
    int seeds = 1; ///< Those that follow the run's own. Both branches get each.
    /// Whose expectations are checked, if not the run's own. Its objects must be the run's.
    std::shared_ptr<const Setup> expected{};
    int threads = 1;
    /// As in Jobs.
    std::function<bool(std::size_t done, std::size_t total)> interrupted{};
};

/// One outcome on both branches, seed by seed.
struct PairedOutcome {
    enum class Kind : std::uint8_t { Expectation, Casualties, Time };

    std::string name;
    Kind kind = Kind::Expectation;
    std::vector<std::array<double, 2>> values{}; ///< An expectation is 1 where it held.
    /// The chance of so lopsided a result if the branches were alike, allowing for how many
    /// outcomes were tested.
    double luck = 1;

    [[nodiscard]] double mean(std::size_t branch) const;
    /// On how many seeds that branch has the higher value.
    [[nodiscard]] int higherOn(std::size_t branch) const;
    [[nodiscard]] bool isMoreThanLuck() const;
};

/// The scene's expectations, each side's casualties, and the run's length. Empty if interrupted.
std::vector<PairedOutcome> rerunBranches(const RerunPlan& plan);

/// The exact two-sided sign test: the chance that fair coins split at least this unevenly.
double signTest(int heads, int tails);

/// Works out each `luck`: a sign test, with Holm's correction among the outcomes that ever differ.
void weighLuck(std::span<PairedOutcome> outcomes);

/// "More than luck (p = 0.004)", "Could be luck (p = 0.4)" or "The same on every seed".
std::string describeLuck(const PairedOutcome& outcome);

/// The scene as it is written now, whose expectations may be newer than the run. Null if it is no
/// longer the scene of the run.
std::shared_ptr<const Setup> latestExpectations(const Project& project, const Setup& run);

} // namespace sandtable
