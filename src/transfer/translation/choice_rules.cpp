#include "transfer/translation/tree_translator.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr Purpose triedChildren{"tried", "list[number]", "The children of “{}” that have failed."};
constexpr Purpose drawnChild{"choice", "number", "The child of “{}” that was drawn last."};
constexpr Purpose childWasLeft{"drawn", "bool", "Whether “{}” had a child left to draw."};
constexpr Purpose couldDecide{"decided", "bool", "Whether “{}” had all that it needs to choose."};

/// Whether the decision picks that child.
Formula picks(const Decision& decision, std::size_t child, const Footprint& reads) {
    const bool isDefault = decision.otherwise == child;
    Formula any(false);
    for (const Decision::Case& each : decision.cases) {
        if ((each.child == child) != isDefault) {
            any = any | Formula::expression(each.test, reads);
        }
    }
    return isDefault ? !any : any;
}

} // namespace

/// A walk goes from left to right, and the draws do not. So the node is a nested HTN, which can be
/// walked again after each failure while its caller goes on holding what it held.
Fragment TreeTranslator::weightedRandom(const CheckedNode& node, const Place& place) {
    const std::string tried = maker_.addMemory(node, triedChildren, Json::Array{});
    return callingOwnHtn(node, place, facts_[node.children.back()].end + 1,
                         [&](const HeldSet& reach) { return drawAndRun(node, reach, tried); });
}

Fragment TreeTranslator::drawAndRun(const CheckedNode& node, const HeldSet& reach,
                                    const std::string& tried) {
    const std::string choice = maker_.addMemory(node, drawnChild, 0);
    const std::string drawn = maker_.addFlag(node, childWasLeft);
    HeldSet drawing = reach;
    for (const CheckedNode& child : node.children) {
        drawing = std::move(drawing) - statesOf(child);
    }
    Fragment whole = maker_.guarded(
        node, Guard(HeldSet::of(HeldSet::nothingHeld)), reach, [&](const HeldSet& fresh) {
            return FragmentMaker::assignment(node, {{tried, Json::Array{}}}, fresh);
        });
    whole.append(maker_.guarded(node, Guard(drawing), reach, [&](const HeldSet& idle) {
        Draft draft = FragmentMaker::bookkeeping(node, HtnNodeType::Primitive, HtnAction::Plain);
        draft.cue = "Drawing for " + titleOf(node);
        draft.node.task = "DrawNumber";
        draft.node.args.set("count", node.children.size());
        if (node.call.argument("weights").given) {
            draft.node.args.set("weights", node.source->args["weights"]);
        }
        draft.node.args.set("except", fmt::format("{{{}}}", tried));
        draft.node.out.set("number", choice);
        draft.node.result = drawn;
        draft.reads = {tried, choice};
        return FragmentMaker::primitive(std::move(draft), idle, {choice, drawn});
    }));
    for (std::size_t i = 0; i < node.children.size(); ++i) {
        const CheckedNode& child = node.children[i];
        const Formula chosen = Formula::comparison(choice, "==", std::to_string(i + 1));
        const Guard itsTurn = Guard(statesOf(child)) | Guard(drawing, flag(drawn) & chosen);
        whole.append(maker_.guarded(node, itsTurn, whole.falls, [&](const HeldSet& turn) {
            Fragment attempt = translate(child, {turn, {}});
            attempt.append(
                maker_.guarded(node, attempt.success, attempt.falls, [&](const HeldSet& won) {
                    return finishing(child, Guard(won), won);
                }));
            if (!attempt.falls.empty()) {
                attempt.append(FragmentMaker::assignment(
                    node, {{tried, fmt::format("{{{} + [{}]}}", tried, i + 1)}}, attempt.falls));
                attempt.append(control(node, HtnAction::Again, facts_[child].end, {}));
            }
            return attempt;
        }));
    }
    whole.success = {};
    return whole;
}

/// A nested HTN, for the same reason. Each child ends it, unless its failure calls for another.
Fragment TreeTranslator::choice(const CheckedNode& node, const Place& place) {
    return callingOwnHtn(node, place, facts_[node.children.back()].end + 1,
                         [&](const HeldSet& reach) { return decideAndRun(node, reach); });
}

Fragment TreeTranslator::decideAndRun(const CheckedNode& node, const HeldSet& reach) {
    const Decision& decision = *node.decision;
    const bool reconsiders = decision.period > 0;
    const std::string timer = reconsiders ? maker_.takeTimer(node) : "";
    HeldSet undecided = reach;
    for (const CheckedNode& child : node.children) {
        undecided = std::move(undecided) - statesOf(child);
    }

    Fragment whole = maker_.guarded(
        node, Guard(HeldSet::of(HeldSet::nothingHeld)), reach,
        [&](const HeldSet& fresh) { return decisionSteps(node, decision.opening, fresh); });
    const Guard isDue =
        Guard(undecided) | (reconsiders ? Guard(reach - undecided, hasExpired(timer)) : Guard());
    whole.append(maker_.guarded(node, isDue, reach, [&](const HeldSet& due) {
        Fragment deciding = decisionSteps(node, decision.steps, due);
        if (reconsiders) {
            deciding.append(startingTimer(node, timer, decision.period, {}, due));
        }
        deciding.success = {};
        return deciding;
    }));

    const Footprint decided = whole.writes;
    for (std::size_t i = 0; i < node.children.size(); ++i) {
        const CheckedNode& child = node.children[i];
        const Formula chosen = picks(decision, i, decided);
        const Guard itsTurn =
            reconsiders ? Guard(reach, chosen) : Guard(statesOf(child)) | Guard(undecided, chosen);
        whole.append(maker_.guarded(child, itsTurn, whole.falls, [&](const HeldSet& turn) {
            Fragment attempt =
                translate(child, {turn, reconsiders ? Triggers{trigger::timer} : Triggers()});
            if (decision.rulingOut.empty() && !attempt.falls.empty()) {
                attempt.append(finishing(child, attempt.success, attempt.falls));
            }
            attempt.append(
                maker_.guarded(node, attempt.success, attempt.falls, [&](const HeldSet& won) {
                    return finishing(child, Guard(won), won);
                }));
            if (!attempt.falls.empty()) {
                attempt.append(decisionSteps(node, std::span(decision.rulingOut).subspan(i, 1),
                                             attempt.falls));
                attempt.append(control(node, HtnAction::Again, facts_[child].end, {}));
            }
            return attempt;
        }));
    }
    whole.success = {};
    return whole;
}

/// Assignments in a row share a primitive, which stops at the first that has no value.
Fragment TreeTranslator::decisionSteps(const CheckedNode& node,
                                       std::span<const Decision::Step> steps,
                                       const HeldSet& reach) {
    Fragment whole = Fragment::answering(reach, false);
    for (auto step = steps.begin(); step != steps.end();) {
        const bool assigns = step->source.type == "Set";
        Draft draft = FragmentMaker::bookkeeping(node, HtnNodeType::Primitive,
                                                 assigns ? HtnAction::Set : HtnAction::Plain);
        draft.cue = (steps.data() == node.decision->steps.data() ? "Deciding in " : "Readying ") +
                    titleOf(node);
        Footprint writes;
        bool mayFail = false;
        do {
            const Node& source = step->source;
            if (assigns) {
                draft.node.args.set(source.args["variable"].string(), source.args["value"]);
            } else {
                draft.node.task = source.type;
                draft.node.args = source.args;
                draft.node.out = source.out;
            }
            writes.insert(tree_.variables[step->call.bindings.front().variable].name);
            mayFail = mayFail || facts_.mayFail(tree_, step->call);
            ++step;
        } while (step != steps.end() && assigns && step->source.type == "Set");

        const bool matters = mayFail && steps.data() == node.decision->steps.data();
        const std::string sound = draft.node.result =
            matters ? maker_.addFlag(node, couldDecide) : "";
        whole.append(FragmentMaker::primitive(std::move(draft), reach, std::move(writes)));
        if (matters) {
            whole.append(
                maker_.guarded(node, Guard(reach, !flag(sound)), reach,
                               [&](const HeldSet& failed) { return finishing(node, {}, failed); }));
        }
    }
    whole.success = {};
    return whole;
}

} // namespace sandtable
