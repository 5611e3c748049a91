#include "expr/term.h"
#include "transfer/export/htn_usage.h"
#include "transfer/findings/survey.h"

#include <fmt/format.h>

#include <algorithm>

// Miller (A.1.2) found that in COMBATXXI engagement is separate from movement: an entity does not
// go after the enemy that it detects. This follows each sensed enemy through variables, inputs and
// outputs to the actions that travel to him.

namespace sandtable {
namespace {

bool findsAnEnemy(const NodeType& type) {
    return std::ranges::count(type.results, "enemy", &ResultSpec::name) > 0;
}

bool travelsToItsTarget(const NodeType& type) {
    return type.channel == Channel::Legs && type.findParameter("target") != nullptr &&
           type.findParameter("pace") != nullptr;
}

bool firesAtATarget(const NodeType& type) {
    return type.channel == Channel::Weapon && type.findParameter("target") != nullptr;
}

/// The nodes of a file that run side by side under one of its nodes.
struct Fork {
    NodeId node;
    std::vector<std::vector<NodeId>> branches;
};

std::vector<Fork> forksOfTree(const SurveyedHtn& htn) {
    std::vector<Fork> forks;
    const auto& nodes = htn.treeNodes;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (!runsSideBySide(nodes[i].node->call.type->control)) {
            continue;
        }
        Fork& fork = forks.emplace_back(Fork{nodes[i].node->source->id, {}});
        for (std::size_t under = i + 1; under < nodes[i].end; ++under) {
            if (nodes[under].parent == i) {
                fork.branches.emplace_back();
            }
            fork.branches.back().push_back(nodes[under].node->source->id);
        }
    }
    return forks;
}

std::vector<Fork> forksOfHtn(const SurveyedHtn& htn) {
    std::vector<Fork> forks;
    for (const SurveyedHtn::Step& wait : htn.steps) {
        if (wait.step->awaited.size() < 2) {
            continue;
        }
        Fork& fork = forks.emplace_back(Fork{wait.origin, {}});
        for (const std::size_t index : wait.step->awaited) {
            const CheckedHtn::Network& network = htn.htn.networks[wait.network];
            std::vector<NodeId>& branch = fork.branches.emplace_back(1, network.nodes[index]->id);
            if (const HtnStep& adding = network.steps[index]; adding.calls.empty()) {
                std::ranges::transform(htn.htn.networks[adding.target].nodes,
                                       std::back_inserter(branch), &HtnNode::id);
            }
        }
    }
    return forks;
}

class PursuitFinder {
public:
    explicit PursuitFinder(const Survey& survey) : survey_(survey) {
        spread(&PursuitFinder::followEnemies);
        spread(&PursuitFinder::followDeeds);
    }

    void find(const SurveyedHtn& htn, std::vector<Finding>& findings) const {
        for (const auto& [origin, call] : htn.uses) {
            if (pursues(htn, *call)) {
                findings.push_back(htn.finding(
                    Finding::Topic::UnlikeTarget, origin,
                    "It goes after an enemy that was detected. Miller found that COMBATXXI's "
                    "entities do not close with one by default (A.1.2)."));
            }
        }
        for (const Fork& fork : htn.tree != nullptr ? forksOfTree(htn) : forksOfHtn(htn)) {
            if (const auto both = pursuerAndFirer(htn, fork)) {
                findings.push_back(htn.finding(
                    Finding::Topic::UnlikeTarget, fork.node,
                    fmt::format("It pursues ('{}') while it engages ('{}'). Miller found that "
                                "COMBATXXI keeps engagement separate from movement (A.1.2).",
                                htn.nameOf(both->first), htn.nameOf(both->second))));
            }
        }
    }

private:
    /// Names within files. The empty one stands for a whole file.
    using Marks = std::set<std::pair<const SurveyedHtn*, std::string>>;

    /// Applies a rule to every use until it marks no more.
    void spread(void (PursuitFinder::*rule)(const SurveyedHtn&, const SurveyedHtn::Use&)) {
        const auto count = [this] { return enemies_.size() + pursuers_.size() + firers_.size(); };
        for (std::optional<std::size_t> before; before != count();) {
            before = count();
            for (const SurveyedHtn& htn : survey_.htns) {
                for (const SurveyedHtn::Use& use : htn.uses) {
                    (this->*rule)(htn, use);
                }
            }
        }
    }

    /// Whether the value is an enemy, some enemies, or where one is.
    [[nodiscard]] bool isEnemy(const SurveyedHtn& htn, const Term& term) const {
        const auto ofOperands = [&] {
            return std::ranges::any_of(term.operands,
                                       [&](const Term& operand) { return isEnemy(htn, operand); });
        };
        switch (term.op) {
        case Op::Variable: return enemies_.contains({&htn, htn.variables()[term.index].name});
        case Op::Convert:
        case Op::Index:
        case Op::Or:
        case Op::Choose: return ofOperands();
        case Op::Property: return term.name == "position" && ofOperands();
        case Op::Builtin: break;
        default: return false;
        }
        const std::string& name = survey_.catalog.signatures()[term.index].name;
        return name == "last_known" || name == "enemies_in_sight" || name == "contacts" ||
               (name == "position" && ofOperands());
    }

    [[nodiscard]] bool isEnemy(const SurveyedHtn& htn, const Expression& expression) const {
        return isEnemy(htn, expression.code().root);
    }

    void followEnemies(const SurveyedHtn& htn, const SurveyedHtn::Use& use) {
        const Call& call = *use.call;
        const SurveyedHtn* called = survey_.calledBy(call);
        const bool gives =
            findsAnEnemy(*call.type) ||
            (isAssignment(*call.type) && isEnemy(htn, call.argument("value").value)) ||
            (call.type->control == Control::ForEach && isEnemy(htn, call.argument("items").value));
        for (const Binding& binding : call.bindings) {
            const DeclaredVariable& variable = htn.variables()[binding.variable];
            if ((gives && variable.type.kind != TypeKind::Number) ||
                enemies_.contains({called, binding.result.string()})) {
                enemies_.emplace(&htn, variable.name);
            }
        }
        for (const Argument& argument : call.arguments) {
            for (const Argument::Entry& input : argument.entries) {
                if (called != nullptr && isEnemy(htn, input.value)) {
                    enemies_.emplace(called, input.name.string());
                }
            }
        }
        // Whoever is engaged is an enemy, however he came to be known.
        if (firesAtATarget(*call.type)) {
            const Expression& target = call.argument("target").value;
            if (target.type() == Type{TypeKind::Entity} && target.uses().builtins.empty()) {
                for (const std::size_t variable : target.uses().variables) {
                    enemies_.emplace(&htn, htn.variables()[variable].name);
                }
            }
        }
    }

    [[nodiscard]] bool pursues(const SurveyedHtn& htn, const Call& call) const {
        return travelsToItsTarget(*call.type) && isEnemy(htn, call.argument("target").value);
    }

    void followDeeds(const SurveyedHtn& htn, const SurveyedHtn::Use& use) {
        const Call& call = *use.call;
        const SurveyedHtn* subtree =
            call.type->control == Control::Subtree ? survey_.calledBy(call) : nullptr;
        if (pursues(htn, call) || pursuers_.contains({subtree, ""})) {
            pursuers_.insert({{&htn, use.origin}, {&htn, ""}});
        }
        if (firesAtATarget(*call.type) || firers_.contains({subtree, ""})) {
            firers_.insert({{&htn, use.origin}, {&htn, ""}});
        }
    }

    [[nodiscard]] std::optional<std::pair<NodeId, NodeId>> pursuerAndFirer(const SurveyedHtn& htn,
                                                                           const Fork& fork) const {
        const auto firstOfEachBranch = [&](const Marks& marks) {
            std::map<std::size_t, NodeId> found;
            for (std::size_t branch = 0; branch < fork.branches.size(); ++branch) {
                for (const NodeId& node : fork.branches[branch]) {
                    if (marks.contains({&htn, node})) {
                        found.emplace(branch, node);
                    }
                }
            }
            return found;
        };
        const auto firers = firstOfEachBranch(firers_);
        for (const auto& [moving, pursuer] : firstOfEachBranch(pursuers_)) {
            for (const auto& [firing, firer] : firers) {
                if (moving != firing) {
                    return std::pair(pursuer, firer);
                }
            }
        }
        return std::nullopt;
    }

    const Survey& survey_;
    Marks enemies_;  ///< Variables.
    Marks pursuers_; ///< Nodes.
    Marks firers_;   ///< Nodes.
};

} // namespace

void findPursuit(const Survey& survey, std::vector<Finding>& findings) {
    const PursuitFinder finder(survey);
    for (const SurveyedHtn& htn : survey.htns) {
        finder.find(htn, findings);
    }
}

} // namespace sandtable
