#pragma once

#include "compile/data/policy.h"
#include "core/random.h"

namespace sandtable {

inline constexpr std::size_t maxTrainingRuns = 1'000'000;
inline constexpr std::size_t maxRewards = 64;

/// A `*.training.json` file.
struct TrainingPlan {
    struct Reward {
        std::string name;
        Json when;   ///< It is paid once, when this first holds; at the end if it is null.
        Json amount; ///< A number, or an expression.
    };

    Path file;
    std::string name;
    Json scene;
    std::string variant;
    Json policy; ///< The file's name, as the LearnedSelector has it.
    LearningMethod method = LearningMethod::QLearning;
    std::vector<Reward> rewards;
    Seed seed = 1;

    // For Q-learning and weights.
    std::size_t runs = 200;
    std::size_t batch = 8; ///< So many runs share one policy, and so can run at once.
    double learningRate = 0.3;
    double finalLearningRate = 0.3;
    double discount = 0.95;
    double exploration = 0.2;

    // For evolution.
    std::size_t genes = 16;
    std::size_t genomes = 20;
    std::size_t generations = 50;
    std::size_t runsPerGenome = 1;
    double mutation = 0.2;

    [[nodiscard]] std::size_t runCount() const {
        return method == LearningMethod::Evolution ? genomes * generations * runsPerGenome : runs;
    }
    /// It falls evenly from the first run to the last.
    [[nodiscard]] double learningRateAt(std::size_t run) const;
    /// No two seeds of training share a run's seed, and none has one up to 1,000,000.
    [[nodiscard]] Seed seedOfRun(std::size_t run) const;
};

std::optional<TrainingPlan> readTrainingPlan(std::string_view text, const Path& file,
                                             Diagnostics& diagnostics);

} // namespace sandtable
