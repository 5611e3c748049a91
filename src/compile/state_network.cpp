#include "compile/state_network.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

Control controlOf(const CheckedNode& node) {
    return node.call.type->control;
}

const Value& settingOf(const CheckedNode& transition, std::string_view name) {
    return *transition.call.argument(name).value.constant();
}

std::string_view wordOf(const CheckedNode& transition, std::string_view name) {
    const Value& value = settingOf(transition, name);
    return value.isText() ? value.text().view() : "";
}

TransitionTerms termsOfTransition(const CheckedNode& transition) {
    constexpr std::array<std::string_view, 4> times{"", "success", "failure", "ending"};
    return {static_cast<TransitionTime>(std::ranges::find(times, wordOf(transition, "after")) -
                                        times.begin()),
            settingOf(transition, "interrupts").boolean(), wordOf(transition, "ends") == "success"};
}

/// The first node of a branch that could answer Running, or end the behavior. Null if none can.
const CheckedNode* firstThatTakesTime(const CheckedNode& branch) {
    using enum Control;
    constexpr std::array brief{
        Task,       Sequence,    Selector,     ReactiveSequence, ReactiveSelector,
        IfThenElse, WhileDoElse, Inverter,     ForceSuccess,     ForceFailure,
        Cooldown,   Hold,        Precondition, RunOnce,          TryCatch};
    if (branch.call.type->kind == NodeKind::Lasting ||
        std::ranges::count(brief, controlOf(branch)) == 0) {
        return &branch;
    }
    for (const CheckedNode& child : branch.children) {
        if (const CheckedNode* found = firstThatTakesTime(child)) {
            return found;
        }
    }
    return nullptr;
}

class NetworkCheck {
public:
    NetworkCheck(const std::string& file, Diagnostics& diagnostics)
        : file_(file), diagnostics_(diagnostics) {}

    void checkPlace(const CheckedNode& node, const CheckedNode* parent) {
        const Control above = parent != nullptr ? controlOf(*parent) : Control::Task;
        const Control own = controlOf(node);
        if (own == Control::State && above != Control::States) {
            error(node, "a State belongs directly under States");
        } else if (own == Control::Transition && above != Control::States &&
                   above != Control::State) {
            error(node, "a Transition belongs under the State that it leaves, or under States");
        } else if (above == Control::States && own != Control::State &&
                   own != Control::Transition) {
            error(node, fmt::format("{} is no state", node.source->type), "wrap it in a State");
        } else if (above == Control::State && own != Control::Transition &&
                   bodyOf(*parent) != &node) {
            error(node, "a state runs one thing", "put them under a Sequence");
        } else if (const CheckedNode* slow =
                       above == Control::Transition ? firstThatTakesTime(node) : nullptr) {
            error(*slow,
                  fmt::format("a transition's test must answer at once, and {} may not",
                              slow->source->type),
                  "let the state run it");
        }
    }

    void checkNetwork(const CheckedNode& node) {
        const StateNetwork network(node);
        if (network.states.empty()) {
            error(node, "a network needs at least one State");
        }
        for (const CheckedNode* state : network.states) {
            const std::string& name = state->source->name;
            if (name.empty() || std::ranges::count(names_, name) > 0) {
                error(*state,
                      name.empty() ? "a state needs a name"
                                   : fmt::format("two states are named '{}'", name),
                      "transitions know it by its name");
            }
            names_.push_back(name);
        }
        const std::size_t errors = diagnostics_.errorCount();
        std::ranges::for_each(network.ways, [this](const auto& way) { checkWay(way); });
        if (diagnostics_.errorCount() == errors) {
            checkReach(network);
        }
    }

private:
    void checkWay(const StateNetwork::Way& way) {
        const CheckedNode& transition = *way.transition;
        if (const std::string_view name = wordOf(transition, "to");
            way.to == nullptr && wordOf(transition, "ends").empty()) {
            error(transition, fmt::format("no state '{}'", name), hintFrom(name, names_));
        } else if (way.terms.interrupts && (way.to == nullptr || way.to == way.from)) {
            error(transition, "a transition that interrupts must lead to another state");
        } else if (way.terms.time != TransitionTime::Anytime && way.from != nullptr &&
                   bodyOf(*way.from) == nullptr) {
            warn(transition,
                 fmt::format("this is never taken: '{}' runs nothing that could end",
                             way.from->source->name),
                 "remove 'after', or give the state something to run");
        }
    }

    void checkReach(const StateNetwork& network) {
        std::set<const CheckedNode*> reached{
            nullptr, network.states.empty() ? nullptr : network.states.front()};
        for (std::size_t before = 0; std::exchange(before, reached.size()) != reached.size();) {
            for (const StateNetwork::Way& way : network.ways) {
                if (reached.contains(way.from)) {
                    reached.insert(way.to);
                }
            }
        }
        for (const CheckedNode* state : network.states) {
            if (!reached.contains(state)) {
                warn(*state,
                     fmt::format(
                         "'{}' can never run: no transition leads there from the first state",
                         state->source->name),
                     {});
            }
        }
    }

    void error(const CheckedNode& node, std::string message, Hint hint = {}) {
        diagnostics_.error({file_, node.source->at, node.source->id}, std::move(message),
                           std::move(hint));
    }
    void warn(const CheckedNode& node, std::string message, Hint hint) {
        diagnostics_.warning({file_, node.source->at, node.source->id}, std::move(message),
                             std::move(hint));
    }

    const std::string& file_;
    Diagnostics& diagnostics_;
    std::vector<std::string> names_;
};

} // namespace

StateNetwork::StateNetwork(const CheckedNode& node) {
    for (const CheckedNode& child : node.children) {
        if (controlOf(child) == Control::State) {
            states.push_back(&child);
        }
    }
    const auto addWaysOf = [this](const CheckedNode& holder, const CheckedNode* from) {
        for (const CheckedNode& child : holder.children) {
            if (controlOf(child) == Control::Transition) {
                const auto target = std::ranges::find(
                    states, wordOf(child, "to"), [](const CheckedNode* state) -> std::string_view {
                        return state->source->name;
                    });
                ways.push_back({&child, from, target != states.end() ? *target : nullptr,
                                termsOfTransition(child)});
            }
        }
    };
    addWaysOf(node, nullptr);
    for (const CheckedNode* state : states) {
        addWaysOf(*state, state);
    }
    std::ranges::stable_sort(ways, std::greater(), [](const Way& way) {
        return settingOf(*way.transition, "priority").number();
    });
}

bool StateNetwork::isFinal(const CheckedNode& state) const {
    return std::ranges::count(ways, &state, &Way::from) == 0;
}

const CheckedNode* bodyOf(const CheckedNode& state) {
    const auto found = std::ranges::find_if(state.children, [](const CheckedNode& child) {
        return controlOf(child) != Control::Transition;
    });
    return found != state.children.end() ? &*found : nullptr;
}

void checkNetworkNode(const CheckedNode& node, const CheckedNode* parent, const std::string& file,
                      Diagnostics& diagnostics) {
    NetworkCheck check(file, diagnostics);
    check.checkPlace(node, parent);
    if (controlOf(node) == Control::States) {
        check.checkNetwork(node);
    }
}

} // namespace sandtable
