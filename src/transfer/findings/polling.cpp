#include "core/json_text.h"
#include "transfer/export/htn_usage.h"
#include "transfer/findings/survey.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

// What makes an HTN walk with no event. The HTN says which interrupt goals poll; the tree says
// which conditions those watch.

namespace sandtable {
namespace {

std::string spokenNameOf(const Signature& builtin) {
    switch (builtin.form) {
    case Signature::Form::Function: return builtin.name + "()";
    case Signature::Form::Property: return '.' + builtin.name;
    default: return builtin.name;
    }
}

class PollingFinder {
public:
    PollingFinder(const SurveyedHtn& htn, const Survey& survey, std::vector<Finding>& findings)
        : htn_(htn), survey_(survey), findings_(findings) {
        std::map<NodeId, std::size_t> places;
        for (std::size_t i = 0; i < htn.treeNodes.size(); ++i) {
            places[htn.treeNodes[i].node->source->id] = i;
        }
        for (const SurveyedHtn::Step& step : htn.steps) {
            const auto place = places.find(step.origin);
            const std::size_t index = place == places.end() ? htn.treeNodes.size() : place->second;
            if (step.step->triggers.poll) {
                polling_.emplace(index, &step);
            }
            if (step.step->triggers.changed) {
                restless_.emplace(index, &step);
            }
            tests_ += step.step->type == HtnNodeType::Constraint ? 1 : 0;
        }
    }

    void find() {
        for (std::size_t i = 0; i < htn_.treeNodes.size(); ++i) {
            findEventless(i);
            findRepeatedEffect(i);
        }
        for (const auto& entry : polling_) {
            if (!explained_.contains(entry.second)) {
                add(entry.second->origin,
                    fmt::format("It replans on poll, so while it is held {}", cost()));
            }
        }
    }

private:
    using Goals = std::multimap<std::size_t, const SurveyedHtn::Step*>; ///< By their tree nodes.

    [[nodiscard]] const CheckedNode& at(std::size_t index) const {
        return *htn_.treeNodes[index].node;
    }

    /// Those of the goals during which the node is ticked again.
    [[nodiscard]] std::vector<const SurveyedHtn::Step*> watching(std::size_t index,
                                                                 const Goals& goals) const {
        std::vector<const SurveyedHtn::Step*> found;
        const auto take = [&](std::size_t first, std::size_t end, bool onlyPauses) {
            for (auto goal = goals.lower_bound(first); goal != goals.end() && goal->first < end;
                 ++goal) {
                if (!onlyPauses || goal->second->step->action == HtnAction::Pause) {
                    found.push_back(goal->second);
                }
            }
        };
        take(index, index + 1, true);
        for (std::size_t child = index; child != 0; child = htn_.treeNodes[child].parent) {
            const std::size_t parent = htn_.treeNodes[child].parent;
            const Control control = at(parent).call.type->control;
            if (isReactive(control) && (control != Control::WhileDoElse || child == parent + 1)) {
                take(htn_.treeNodes[child].end, htn_.treeNodes[parent].end, false);
            } else if (at(parent).call.type->kind == NodeKind::Decorator) {
                take(parent, parent + 1, true); // A loop whose body ended at once.
            }
        }
        return found;
    }

    void addEventless(const Call& call, WordList& reads) const {
        if (call.type->kind == NodeKind::Lasting) {
            return; // Its arguments are read once.
        }
        if (call.type->polled) {
            reads.add(call.type->type);
        }
        for (const Expression* expression : expressionsOf(call)) {
            for (const std::size_t index : expression->uses().builtins) {
                if (const Builtin& builtin = survey_.catalog.builtins()[index]; builtin.polled) {
                    reads.add(spokenNameOf(builtin.signature));
                }
            }
            if (expression->uses().positions && reads.empty()) {
                reads.add("a position");
            }
        }
    }

    void addEventlessOfSubtree(const Call& call, WordList& reads,
                               std::set<const SurveyedHtn*>& visited) const {
        const SurveyedHtn* called = survey_.calledBy(call);
        if (call.type->control != Control::Subtree || called == nullptr ||
            !visited.insert(called).second) {
            return;
        }
        for (const SurveyedHtn::Use& use : called->uses) {
            addEventless(*use.call, reads);
            addEventlessOfSubtree(*use.call, reads, visited);
        }
    }

    void findEventless(std::size_t index) {
        WordList reads;
        std::set<const SurveyedHtn*> visited;
        if (!polling_.empty() && at(index).children.empty()) {
            addEventless(at(index).call, reads);
            addEventlessOfSubtree(at(index).call, reads, visited);
        }
        if (reads.empty()) {
            return;
        }
        WordList held;
        for (const SurveyedHtn::Step* goal : watching(index, polling_)) {
            explained_.insert(goal);
            held.add(describeHeld(*goal));
        }
        if (!held.empty()) {
            add(at(index).source->id,
                fmt::format("No event tells of a change in {}. So while {}, {}", reads.brief(),
                            held.brief("or"), cost()));
        }
    }

    void findRepeatedEffect(std::size_t index) {
        const NodeType& type = *at(index).call.type;
        if (type.kind != NodeKind::Instant || !needsAdapter(type) || !isRepeated(index)) {
            return;
        }
        WordList held;
        for (const SurveyedHtn::Step* goal : watching(index, restless_)) {
            held.add(describeHeld(*goal));
        }
        if (!held.empty()) {
            add(at(index).source->id,
                fmt::format("It can act again on every tick while {}, and each time makes the HTN "
                            "walk once more: {} walks a minute.",
                            held.brief("or"), perMinute(survey_.tickLength)));
        }
    }

    /// Whether nothing that takes time comes between one run of the node and the next.
    [[nodiscard]] bool isRepeated(std::size_t index) const {
        bool mayFailAfter = false;
        for (std::size_t child = index; child != 0; child = htn_.treeNodes[child].parent) {
            const std::size_t parent = htn_.treeNodes[child].parent;
            const Control control = at(parent).call.type->control;
            if (takesTime(at(child)) || control == Control::Cooldown ||
                control == Control::RunOnce || control == Control::Delay) {
                return false;
            }
            const bool isLast = htn_.treeNodes[child].end == htn_.treeNodes[parent].end;
            if (control == Control::Forever || control == Control::Repeat ||
                control == Control::KeepRunningUntilFailure ||
                (isReactive(control) && !isLast &&
                 (control != Control::ReactiveSelector || mayFailAfter))) {
                return true;
            }
            mayFailAfter = mayFailAfter || control == Control::ForceFailure ||
                           control == Control::Inverter ||
                           (control == Control::Sequence && !isLast);
        }
        return false;
    }

    [[nodiscard]] bool takesTime(const CheckedNode& node) const {
        if (const auto known = takesTime_.find(&node); known != takesTime_.end()) {
            return known->second;
        }
        const NodeKind kind = node.call.type->kind;
        return takesTime_[&node] =
                   kind == NodeKind::Lasting || kind == NodeKind::Watch ||
                   (node.subtree != nullptr && takesTime(node.subtree->root)) ||
                   std::ranges::any_of(node.children, [this](const CheckedNode& child) {
                       return takesTime(child);
                   });
    }

    [[nodiscard]] std::string describeHeld(const SurveyedHtn::Step& goal) const {
        return fmt::format("'{}' {}", htn_.nameOf(goal.origin),
                           goal.step->action == HtnAction::Pause ? "waits" : "runs");
    }

    static std::string perMinute(Seconds period) {
        constexpr Seconds minute = 60;
        return formatNumber(std::round(minute / period * 10) / 10);
    }

    [[nodiscard]] std::string cost() const {
        const Seconds interval = htn_.file.htn.pollInterval;
        const bool coarse = interval > survey_.tickLength;
        return fmt::format(
            "the HTN walks {}: {} walks a minute for each entity, each through at most {} of its "
            "constraints.{}",
            coarse ? fmt::format("every {} s", formatNumber(interval))
                   : fmt::format("on every tick of {} s", formatNumber(survey_.tickLength)),
            perMinute(coarse ? interval : survey_.tickLength), tests_,
            coarse ? " It can notice a change that late, and miss a shorter one." : "");
    }

    void add(const NodeId& node, std::string text) {
        findings_.push_back(htn_.finding(Finding::Topic::Polling, node, std::move(text)));
    }

    const SurveyedHtn& htn_;
    const Survey& survey_;
    std::vector<Finding>& findings_;
    Goals polling_;
    Goals restless_; ///< Those that replan after any walk that acted.
    std::set<const SurveyedHtn::Step*> explained_;
    std::size_t tests_ = 0;
    mutable std::map<const CheckedNode*, bool> takesTime_;
};

} // namespace

void findPolling(const SurveyedHtn& htn, const Survey& survey, std::vector<Finding>& findings) {
    PollingFinder(htn, survey, findings).find();
}

} // namespace sandtable
