#include "train/episode.h"

#include "expr/convert.h"
#include "minds/tracer.h"
#include "study/expectations.h"
#include "study/probe.h"

#include <fmt/format.h>

#include <cmath>
#include <list>

namespace sandtable {
namespace {

/// Notes each choice that the policy in training makes.
class ChoiceTracer final : public Tracer {
public:
    ChoiceTracer(const Training& training, Episode& episode)
        : training_(training), episode_(episode) {}

    bool begin(const Program& /*program*/, const WorldHost& host) override {
        host_ = &host;
        return true;
    }

    void entered(const TracedNode& node, bool /*fresh*/) override {
        open_.push_back(node.variables);
    }
    void answered(const TracedNode& /*node*/, Status /*answer*/) override { open_.pop_back(); }

    void decided(const Decision& decision, const Decision::Case* held) override {
        const std::optional<std::size_t> child = held != nullptr ? held->child : decision.otherwise;
        if (decision.policy != training_.policyFile || !child) {
            return;
        }
        const std::vector<std::string>& actions = training_.first.actions;
        Episode::Choice choice{
            {},
            static_cast<std::size_t>(std::ranges::find(actions, decision.candidates[*child].name) -
                                     actions.begin())};
        for (const Json::Member& observed : training_.first.observes.members()) {
            const auto finding =
                std::ranges::find(decision.findings, observed.key, &Decision::Part::label);
            choice.state.push_back(
                stateOf(observed.key, finding->value.evaluate(open_.back(), *host_).value()));
        }
        const auto [learner, isNew] =
            learners_.emplace(std::pair(host_->view().self, &decision), episode_.choices.size());
        if (isNew) {
            episode_.choices.emplace_back();
        }
        std::vector<Episode::Choice>& choices = episode_.choices[learner->second];
        if (isNew || training_.plan.method != LearningMethod::Evolution) {
            choices.push_back(std::move(choice));
        }
    }

private:
    Json stateOf(const std::string& name, const Value& value) {
        Json state = toJson(value, *host_);
        if (state.isArray() || state.number() != std::floor(state.number())) {
            episode_.fault = fmt::format("'{}' was {}, but a state is made of texts, bools and "
                                         "whole numbers; compare it, or round it",
                                         name, toText(value, *host_));
        }
        return state;
    }

    const Training& training_;
    Episode& episode_;
    const WorldHost* host_ = nullptr;
    std::vector<std::span<const Value>> open_; ///< The variables of the nodes being ticked.
    std::map<std::pair<ObjectId, const Decision*>, std::size_t> learners_;
};

class Paymaster {
public:
    Paymaster(const Training& training, const Setup& setup, const World& world, Episode& episode)
        : host_(*setup.catalog, {*setup.scenario, world}), episode_(episode) {
        for (const Training::Reward& reward : training.rewards) {
            unpaid_.push_back(
                {reward.when ? std::optional(Probe(*reward.when, setup)) : std::nullopt,
                 Probe(reward.amount, setup)});
        }
    }

    void observe(std::span<const Event> events, bool isOver) {
        for (auto reward = unpaid_.begin(); reward != unpaid_.end();) {
            reward->amount.note(events, host_);
            if (reward->when) {
                reward->when->note(events, host_);
            }
            const bool isDue = reward->when ? reward->when->holds(host_) : isOver;
            if (isDue) {
                pay(reward->amount);
            }
            reward = isDue ? unpaid_.erase(reward) : std::next(reward);
        }
    }

private:
    struct Owed {
        std::optional<Probe> when;
        Probe amount;
    };

    void pay(const Probe& amount) {
        constexpr double largest = 1e9;
        const Outcome value = amount.ask(host_);
        if (!value || std::abs(value.value().number()) > largest) {
            episode_.fault =
                fmt::format("the reward '{}' cannot be paid: {}", amount.source(),
                            value ? "it is beyond 1,000,000,000" : value.fault().reason);
            return;
        }
        episode_.reward += value.value().number();
        for (std::vector<Episode::Choice>& choices : episode_.choices) {
            choices.back().reward += value.value().number();
        }
    }

    WorldHost host_;
    Episode& episode_;
    std::list<Owed> unpaid_;
};

} // namespace

Episode runEpisode(const Training& training, const std::shared_ptr<const Setup>& setup, Seed seed,
                   const RunOptions& options, const std::function<bool()>& stopped) {
    Episode episode;
    Diagnostics diagnostics;
    const std::shared_ptr<const Setup> drawn = drawnFor(setup, seed, diagnostics);
    if (!drawn) {
        return {.fault = firstErrorOf(diagnostics)};
    }
    Simulation simulation(drawn, options);
    World world = simulation.begin(seed);
    ChoiceTracer tracer(training, episode);
    Paymaster paymaster(training, *drawn, world, episode);
    bool isOver = simulation.isOver(world);
    paymaster.observe(openingEvents(world), isOver);
    while (!isOver && episode.fault.empty()) {
        const std::span<const Event> events = simulation.step(world, {}, &tracer);
        isOver = simulation.isOver(world) || stopped();
        paymaster.observe(events, isOver);
    }
    return episode;
}

} // namespace sandtable
