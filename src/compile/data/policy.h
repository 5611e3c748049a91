#pragma once

#include "core/files.h"
#include "core/json.h"

namespace sandtable {

inline constexpr std::size_t maxPolicyStates = 1000;
inline constexpr std::size_t maxGenes = 256;
inline constexpr std::size_t maxObservations = 16;
inline constexpr std::size_t maxCurvePoints = 200;

enum class LearningMethod : std::uint8_t { QLearning, Evolution, Weights };

/// As files spell them, in the order of the enumeration.
const std::vector<std::string>& learningMethodNames();

/// A `*.policy.json` file: what a LearnedSelector has learned. Actions go by their places in
/// `actions`.
struct Policy {
    struct Row {
        Json::Array state; ///< A value for each observation.
        /// What each action is expected to earn, if it has ever been tried here.
        std::vector<std::optional<double>> values;
    };

    struct Progress {
        double runs = 0;
        double mean = 0; ///< Of the rewards of the runs since the last point.
    };

    LearningMethod method = LearningMethod::QLearning;
    std::string description{};
    std::vector<std::string> actions{};

    // For Q-learning.
    Json observes{}; ///< As the node had them when it was trained.
    std::vector<Row> table{};
    /// The chance of an action at random. Above 0, untried actions also come before the best.
    double exploration = 0;

    std::vector<std::size_t> sequence{}; ///< For evolution.
    std::vector<double> weights{};

    std::vector<Progress> curve{};

    // Where the file has them.
    TextPosition actionsAt{};
    TextPosition observesAt{};

    /// Of equals, the first.
    [[nodiscard]] std::size_t bestIn(const Row& row) const;
    /// All that went into it.
    [[nodiscard]] double runs() const { return curve.empty() ? 0 : curve.back().runs; }
    /// The mean reward over the fifth of the curve that ends at this point, since one point alone
    /// is mostly luck. For an earlier point, over the first fifth.
    [[nodiscard]] double trendAt(std::size_t point) const;
};

std::optional<Policy> readPolicy(std::string_view text, const Path& file, Diagnostics& diagnostics);
std::string formatPolicy(const Policy& policy);

} // namespace sandtable
