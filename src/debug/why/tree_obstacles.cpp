// Why a tick of a tree did not reach a node.

#include "debug/why/inquest.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

class TreeObstacles {
public:
    TreeObstacles(Inquest& inquest, const Outline& outline, std::size_t node) : inquest_(inquest) {
        for (const std::size_t each : outline.pathTo(node)) {
            keys_.push_back(outline[each].key);
        }
    }

    /// `at` is a visit to the node of the path at that depth.
    Statements under(Occasion at, std::size_t depth) {
        if (depth + 1 == keys_.size()) {
            return {treeVerdictOn(inquest_, at, "Nothing kept it from running. ")};
        }
        const auto next = at.outline().withKey(keys_[depth + 1]);
        if (!next || at.outline()[*next].parent != at.visit().node) {
            return {inquest_.say(at, "An edit has put it here since then.")};
        }
        const std::vector<Occasion> inner = at.inner();
        // A network asks a state's transitions itself, after the state.
        const auto isWanted = [this](Occasion each) { return each.node().key == keys_.back(); };
        if (const auto found = std::find_if(inner.rbegin(), inner.rend(), isWanted);
            found != inner.rend()) {
            return under(*found, keys_.size() - 1);
        }
        const auto isNext = [&next](Occasion each) { return each.visit().node == *next; };
        if (const auto found = std::find_if(inner.rbegin(), inner.rend(), isNext);
            found != inner.rend()) {
            return under(*found, depth + 1);
        }
        if (const auto goal = goalReachedIn(at)) {
            return {treeVerdictOn(inquest_, *goal, "The behavior ended first. ")};
        }
        if (inner.empty() && at.node().call->type->control != Control::State) {
            return {treeVerdictOn(inquest_, at, "A node above it refused. ")};
        }
        return passedOver(at, inner.empty() ? at : inner.back(), *next, depth);
    }

private:
    static std::optional<Occasion> goalReachedIn(Occasion at) {
        for (std::size_t i = at.index; i < at.visit().end; ++i) {
            const Occasion each{at.thought, i};
            if (each.node().call->type->kind == NodeKind::Goal) {
                return each;
            }
        }
        return std::nullopt;
    }

    static Statement waysInto(Occasion network, std::size_t state) {
        const Outline& outline = network.outline();
        Statement ways{fmt::format("No transition leads to {}.", outline[state].title())};
        const auto addWaysOf = [&](const OutlineNode& holder, const std::string& from) {
            for (const std::size_t child : holder.children) {
                const Call& call = *outline[child].call;
                if (call.type->control == Control::Transition &&
                    *call.argument("to").value.constant() == Value(Text(outline[state].name))) {
                    ways.text = "These lead there:";
                    ways.details.push_back(
                        {fmt::format("From {}: {}.", from, outline[child].title())});
                }
            }
        };
        addWaysOf(network.node(), "any state");
        for (const std::size_t child : network.node().children) {
            addWaysOf(outline[child], outline[child].title());
        }
        return ways;
    }

    /// The composite went to its child `last`, and not to `wanted`.
    Statements passedOver(Occasion at, Occasion last, std::size_t wanted, std::size_t depth) {
        const Control control = at.node().call->type->control;
        const std::size_t first = at.node().children.front();
        if (control == Control::Choice || control == Control::States) {
            Statements reasons = treeReasonsFor(inquest_, at);
            if (reasons.empty()) { // The search for its decision was called off.
                reasons.push_back(treeVerdictOn(inquest_, at));
            }
            // The rest is about the child that runs, which is no obstacle.
            reasons.resize(std::min<std::size_t>(reasons.size(), 1));
            if (at.outline()[wanted].call->type->control == Control::State) {
                reasons.push_back(waysInto(at, wanted));
            }
            return reasons;
        }
        if (control == Control::State) {
            const bool isWay = at.outline()[wanted].call->type->control == Control::Transition;
            return {inquest_.say(
                at, isWay ? "It was not tried: it waits for its state's work to end so, another "
                            "came first, or a state is interrupted already."
                          : "It has ended, and its state waits for a transition.")};
        }
        if (control == Control::WeightedRandom) {
            return {treeVerdictOn(inquest_, last, at.node().title() + " drew another child. ")};
        }
        if ((control == Control::IfThenElse || control == Control::WhileDoElse) &&
            wanted != first) {
            const auto test = last.visit().node == first
                                  ? last
                                  : inquest_.recall().lastVisitBefore(last, first, isEnding);
            const char* lead = test && test->answer() == Status::Running
                                   ? "Its test has no answer yet. "
                                   : "Its test chose otherwise. ";
            return {treeVerdictOn(inquest_, test.value_or(last), lead)};
        }
        if (wanted < last.visit().node || control == Control::ParallelAll ||
            (control == Control::Parallel && at.answer() == Status::Running)) {
            return hadItsTurn(at, last, wanted, depth);
        }
        return {treeVerdictOn(inquest_, last, leadFor(control, last.answer()))};
    }

    static const char* leadFor(Control control, Status earlier) {
        if (control == Control::Parallel) {
            return "An earlier branch ended the Parallel. ";
        }
        if (control == Control::TryCatch && earlier == Status::Success) {
            return "Nothing failed, so there is nothing to clean up. ";
        }
        if (control == Control::AsyncSelector && earlier == Status::Failure) {
            return "Its turn comes on the next tick. ";
        }
        if (control == Control::Selector || control == Control::ReactiveSelector ||
            control == Control::AsyncSelector) {
            return "An earlier branch comes first. ";
        }
        if (earlier == Status::Success) {
            return "Its turn comes on the next tick. ";
        }
        return earlier == Status::Running ? "An earlier step has not finished. "
                                          : "A step before it did not pass. ";
    }

    /// The cause lies in the past, when the branch that holds the node last ended.
    Statements hadItsTurn(Occasion at, Occasion last, std::size_t wanted, std::size_t depth) {
        const NodeType& type = *at.node().call->type;
        const std::string parent = at.node().name.empty()
                                       ? "The " + type.type
                                       : fmt::format("The {} {}", type.type, at.node().title());
        Statements found{inquest_.say(
            at, fmt::format("{} has gone on to {}, and does not go back to {}.", parent,
                            last.node().title(), at.outline()[wanted].title()))};
        if (const auto ended = inquest_.recall().lastVisitBefore(last, wanted, isEnding)) {
            append(found, depth + 2 == keys_.size()
                              ? Statements{treeVerdictOn(inquest_, *ended, "It had its turn. ")}
                              : under(*ended, depth + 1));
        }
        return found;
    }

    Inquest& inquest_;
    std::vector<std::string> keys_; ///< From the root to the node.
};

} // namespace

Statements treeObstaclesTo(Inquest& inquest, const Thought& thought, std::size_t node) {
    if (const auto reached = lastVisitIn(thought, node, isStay)) {
        return {treeVerdictOn(inquest, *reached, "Nothing kept it from running. ")};
    }
    return TreeObstacles(inquest, *thought.outline, node).under({&thought, 0}, 0);
}

} // namespace sandtable
