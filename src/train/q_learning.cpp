#include "core/json_text.h"
#include "train/learner.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace sandtable {
namespace {

/// Watkins's rule. A run's choices are taken last first, so that a reward at its end reaches all.
class QLearning final : public Learner {
public:
    explicit QLearning(const Training& training) : training_(training), plan_(training.plan) {}

    std::vector<Attempt> nextRound() override {
        if (runs_ == plan_.runs) {
            return {};
        }
        Policy exploring = policy();
        exploring.exploration = plan_.exploration;
        return {{std::move(exploring), runs_, std::min(plan_.batch, plan_.runs - runs_)}};
    }

    std::string learnFrom(std::span<const Episode> episodes) override {
        for (const Episode& episode : episodes) {
            const double rate = plan_.learningRateAt(runs_++);
            for (const std::vector<Episode::Choice>& choices : episode.choices) {
                learn(choices, rate);
            }
        }
        return table_.size() > maxPolicyStates
                   ? fmt::format("there are more than {} states; observe less, or more coarsely",
                                 maxPolicyStates)
                   : "";
    }

    [[nodiscard]] Policy policy() const override {
        Policy policy = training_.first;
        for (const auto& [key, row] : table_) {
            for (std::optional<double>& value : policy.table.emplace_back(row).values) {
                value = value ? std::optional(roundedForPolicy(*value)) : value;
            }
        }
        return policy;
    }

private:
    void learn(const std::vector<Episode::Choice>& choices, double rate) {
        double ahead = 0;
        for (const Episode::Choice& choice : std::views::reverse(choices)) {
            Policy::Row& row = table_[formatJsonLine(choice.state)];
            row.state = choice.state;
            row.values.resize(training_.first.actions.size());
            const double before = row.values[choice.action].value_or(0);
            row.values[choice.action] =
                before + rate * (choice.reward + plan_.discount * ahead - before);
            ahead = **std::ranges::max_element(row.values);
        }
    }

    const Training& training_;
    const TrainingPlan& plan_;
    std::map<std::string, Policy::Row> table_;
    std::size_t runs_ = 0;
};

} // namespace

std::unique_ptr<Learner> qLearning(const Training& training) {
    return std::make_unique<QLearning>(training);
}

} // namespace sandtable
