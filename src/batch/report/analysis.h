#pragma once

#include "batch/report/statistics.h"
#include "batch/run_result.h"
#include "batch/study.h"

namespace sandtable {

/// The runs that had one level of a factor, or one of several neighboring amounts.
struct LevelGroup {
    std::string label;
    std::vector<const RunResult*> runs;
};

struct FactorEffect {
    std::vector<LevelGroup> groups;
    std::vector<Estimate> estimates; ///< One for each group.
    std::optional<double> shareExplained;
};

/// A level less the factor's first, over the runs that agree in seed and in all other factors.
struct PairedDifference {
    std::size_t level = 0;
    Estimate difference;
    std::size_t higher = 0; ///< In how many pairs the level gave more.
    std::size_t lower = 0;
};

/// Answers questions about a study's results. Both must outlive it. A measure or a factor is given
/// by its place in the study.
class Analysis {
public:
    Analysis(const Study& study, std::span<const RunResult> results)
        : study_(study), results_(results) {}

    [[nodiscard]] const Study& study() const { return study_; }
    [[nodiscard]] std::span<const RunResult> results() const { return results_; }

    [[nodiscard]] std::size_t countOf(RunResult::Status status) const;
    /// Of the runs that have one, in rising order.
    [[nodiscard]] std::vector<double> valuesOf(std::size_t measure) const;
    [[nodiscard]] Estimate overall(std::size_t measure) const;
    [[nodiscard]] FactorEffect effectOf(std::size_t factor, std::size_t measure) const;
    /// Empty if no runs pair up, or the levels are mere rearrangements or very many.
    [[nodiscard]] std::vector<PairedDifference> pairedOn(std::size_t factor,
                                                         std::size_t measure) const;
    /// The runs beyond Tukey's fences, the farthest first.
    [[nodiscard]] std::vector<const RunResult*> outliersOf(std::size_t measure) const;

    /// "0.35" or "35%", for reading. With `isSigned`, as a difference.
    [[nodiscard]] std::string spoken(double value, std::size_t measure,
                                     bool isSigned = false) const;
    /// "2.4 (1.9 to 2.9)"
    [[nodiscard]] std::string spoken(const Estimate& estimate, std::size_t measure,
                                     bool isSigned = false) const;
    /// "12 runs: 9 passed, 3 failed"
    [[nodiscard]] std::string tally() const;

private:
    [[nodiscard]] std::vector<LevelGroup> groupsOf(std::size_t factor) const;
    [[nodiscard]] Estimate estimateOf(std::span<const Reading> readings, std::size_t measure) const;

    const Study& study_;
    std::span<const RunResult> results_;
};

/// To three significant digits, but with all those before the point.
std::string inFewDigits(double number);

/// Round numbers, about five of them, that span the range.
std::vector<double> axisTicks(double least, double most);

} // namespace sandtable
