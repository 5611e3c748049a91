#include "train/learner.h"

#include <algorithm>
#include <numeric>

namespace sandtable {
namespace {

/// The choices of a run that earned more than usual gain weight, and those of a run that earned
/// less lose some. None dies out, so that the weights can follow an opponent who changes.
class Reweighting final : public Learner {
public:
    explicit Reweighting(const Training& training)
        : plan_(training.plan),
          policy_(training.first),
          earlier_(static_cast<std::size_t>(policy_.runs())) {
        if (!policy_.curve.empty()) {
            usual_ = policy_.curve.back().mean;
        }
    }

    std::vector<Attempt> nextRound() override {
        if (runs_ == plan_.runs) {
            return {};
        }
        return {{policy(), earlier_ + runs_, std::min(plan_.batch, plan_.runs - runs_)}};
    }

    std::string learnFrom(std::span<const Episode> episodes) override {
        constexpr double memoryOfUsual = 0.9;
        for (const Episode& episode : episodes) {
            const double surprise = episode.reward - usual_.value_or(episode.reward);
            usual_ = episode.reward - memoryOfUsual * surprise;
            largest_ = std::max(largest_, std::abs(surprise));
            shift(episode, largest_ > 0 ? plan_.learningRateAt(runs_) * surprise / largest_ : 0);
            ++runs_;
        }
        return {};
    }

    [[nodiscard]] Policy policy() const override {
        Policy policy = policy_;
        policy.curve.clear();
        std::ranges::transform(policy.weights, policy.weights.begin(), roundedForPolicy);
        return policy;
    }

private:
    /// Each action changes by its share of the run's choices. The weights keep a mean of 1.
    void shift(const Episode& episode, double change) {
        constexpr double lightest = 0.05;
        std::vector<double> chosen(policy_.weights.size());
        for (const std::vector<Episode::Choice>& choices : episode.choices) {
            for (const Episode::Choice& choice : choices) {
                ++chosen[choice.action];
            }
        }
        const double all = std::max(1.0, std::accumulate(chosen.begin(), chosen.end(), 0.0));
        std::vector<double>& weights = policy_.weights;
        for (std::size_t action = 0; action < weights.size(); ++action) {
            weights[action] =
                std::max(lightest, weights[action] * (1 + change * chosen[action] / all));
        }
        const double mean = std::accumulate(weights.begin(), weights.end(), 0.0) /
                            static_cast<double>(weights.size());
        for (double& weight : weights) {
            weight /= mean;
        }
    }

    const TrainingPlan& plan_;
    Policy policy_;
    std::size_t earlier_; ///< The runs that the weights had behind them.
    std::size_t runs_ = 0;
    std::optional<double> usual_;
    double largest_ = 0; ///< Of the surprises so far.
};

} // namespace

std::unique_ptr<Learner> reweighting(const Training& training) {
    return std::make_unique<Reweighting>(training);
}

} // namespace sandtable
