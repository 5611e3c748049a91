#include "transfer/translation/tree_translator.h"

#include <algorithm>

namespace sandtable {
namespace {

bool goesOnAfterFailure(const CheckedNode& node) {
    const Control control = node.call.type->control;
    return control == Control::Selector || control == Control::ReactiveSelector ||
           control == Control::AsyncSelector;
}

constexpr Purpose rememberedStep{"step", "number", "Which child of “{}” is next, from 1."};
constexpr Purpose firstBranch{"is_true", "bool", "Whether the condition of “{}” held."};

} // namespace

HeldSet TreeTranslator::againStates(const CheckedNode& node) const {
    const Control control = node.call.type->control;
    HeldSet states;
    if (nestsChildren(control)) {
        return states;
    }
    for (const CheckedNode& child : node.children) {
        states = std::move(states) | againStates(child);
    }
    if (control == Control::Forever || control == Control::Repeat || control == Control::Retry ||
        control == Control::ForEach) {
        states = std::move(states) | HeldSet::of(facts_[node.children.front()].end);
    }
    return states;
}

HeldSet TreeTranslator::statesFrom(const CheckedNode& parent, std::size_t first) const {
    return first < parent.children.size()
               ? HeldSet::range(facts_[parent.children[first]].first, facts_[parent].end)
               : HeldSet();
}

/// A loop that starts over at once does not tick the nodes above it a second time, but its `again`
/// walks them. These are the states in which an earlier child of a reactive node must sit that
/// out, unless it is sure to do nothing and answer as before.
HeldSet TreeTranslator::skippedByAgain(const CheckedNode& parent, std::size_t child) const {
    const NodeFacts& facts = facts_[parent.children[child]];
    if (facts.leavesNoTrace && !overlap(facts.reads, facts_[parent].writes)) {
        return {};
    }
    return againStates(parent) & statesFrom(parent, child + 1);
}

Fragment TreeTranslator::sequenceOrSelector(const CheckedNode& node, const Place& place) {
    Fragment whole = chain(node, 0, place);
    if (goesOnAfterFailure(node)) {
        whole.success = whole.failure();
    }
    return whole;
}

/// The children from `first` on, one after another. It succeeds if none of them ends the node.
/// Conditions that come first guard all the rest together, as an author of HTNs would have them.
Fragment TreeTranslator::chain(const CheckedNode& node, std::size_t first, Place place) {
    const bool reactive = isReactive(node.call.type->control);
    Fragment whole = Fragment::answering(place.reach, true);
    if (!reactive) {
        whole.success = Guard(place.reach - statesFrom(node, first + 1));
    }
    const auto onward = goesOnAfterFailure(node) ? &NodeFacts::failure : &NodeFacts::success;
    bool onlyAsked = first == 0;
    for (std::size_t i = first; i < node.children.size();) {
        const CheckedNode& child = node.children[i];
        const bool takesRest = i > 0 && onlyAsked && !facts_[child].onlyAsks;
        onlyAsked = onlyAsked && facts_[child].onlyAsks;
        const HeldSet resumed =
            reactive ? HeldSet() : (takesRest ? statesFrom(node, i) : statesOf(child));
        const HeldSet skipped =
            reactive && !takesRest ? whole.falls & skippedByAgain(node, i) : HeldSet();
        const Guard guard = (Guard(resumed) | whole.success).within(whole.falls - skipped);
        const std::span<const CheckedNode> row = rowOfActions(node, i);
        whole.append(maker_.guarded(node, guard, whole.falls, [&](const HeldSet& reach) {
            if (takesRest) {
                return chain(node, i, {reach, place.watched});
            }
            if (!row.empty()) {
                return instantActions(node, row, reach);
            }
            Fragment step = translate(child, {reach, place.watched});
            if (goesOnAfterFailure(node)) {
                step.success = step.failure();
            }
            return step;
        }));
        if (takesRest) {
            break;
        }
        whole.success = Guard(skipped) | whole.success;
        maker_.shortenAnswer(node, purpose::goesOn, whole);
        if (reactive) {
            place.watched = std::move(place.watched) | (facts_[child].*onward).triggers;
        }
        i += std::max<std::size_t>(row.size(), 1);
    }
    return whole;
}

Fragment TreeTranslator::sequenceWithMemory(const CheckedNode& node, const Place& place) {
    const std::size_t count = node.children.size();
    if (count == 1) {
        return translate(node.children.front(), place);
    }
    const std::string step = maker_.addMemory(node, rememberedStep, 1);
    const auto advance = [&](std::size_t from, const HeldSet& reach) {
        const CheckedNode& child = node.children[from];
        Fragment next = FragmentMaker::assignment(node, {{step, ((from + 1) % count) + 1}}, reach);
        next.drafts.front().cue = subjectOf(child) + " is done";
        if (from + 1 < count) {
            next.append(
                maker_.guarded(node, Guard(reach - statesOf(child)), reach, [&](const HeldSet&) {
                    return control(node, HtnAction::Pause, facts_[child].end,
                                   place.watched | Triggers{trigger::nextTick});
                }));
        }
        return next;
    };
    Fragment whole = Fragment::answering(place.reach, false);
    for (std::size_t i = 0; i < count; ++i) {
        const CheckedNode& child = node.children[i];
        const Guard itsTurn =
            Guard(statesOf(child)) | Guard(whole.falls - statesFrom(node, i),
                                           Formula::comparison(step, "==", std::to_string(i + 1)));
        whole.append(maker_.guarded(node, itsTurn, whole.falls, [&](const HeldSet& reach) {
            Fragment turn = translate(child, {reach, place.watched});
            turn.append(maker_.guarded(node, turn.success, turn.falls,
                                       [&](const HeldSet& passed) { return advance(i, passed); }));
            return turn;
        }));
    }
    return whole;
}

/// AsyncSequence and AsyncSelector. The pause after a child says that the next one is due.
Fragment TreeTranslator::stepwise(const CheckedNode& node, const Place& place) {
    Fragment whole = Fragment::answering(place.reach, true);
    whole.success = Guard(place.reach - statesOf(node));
    HeldSet pausedBefore;
    for (const CheckedNode& child : node.children) {
        const Guard itsTurn = Guard(statesOf(child) | pausedBefore) | whole.success;
        whole.append(maker_.guarded(node, itsTurn, whole.falls, [&](const HeldSet& reach) {
            Fragment step = translate(child, {reach, place.watched});
            if (goesOnAfterFailure(node)) {
                step.success = step.failure();
            }
            if (&child != &node.children.back()) {
                const Guard tookNoTime = step.success.within(step.falls - statesOf(child));
                step.success = step.success.within(statesOf(child));
                step.interject(maker_.guarded(node, tookNoTime, step.falls, [&](const HeldSet&) {
                    return control(node, HtnAction::Pause, facts_[child].end,
                                   place.watched | Triggers{trigger::nextTick});
                }));
            }
            return step;
        }));
        maker_.shortenAnswer(node, purpose::goesOn, whole);
        pausedBefore = HeldSet::of(facts_[child].end);
    }
    if (goesOnAfterFailure(node)) {
        whole.success = whole.failure();
    }
    return whole;
}

Fragment TreeTranslator::tryCatch(const CheckedNode& node, const Place& place) {
    const CheckedNode& cleanUp = node.children.back();
    Fragment whole = Fragment::answering(place.reach, true);
    whole.success = Guard(place.reach - statesOf(node));
    for (const CheckedNode& child : std::span(node.children).first(node.children.size() - 1)) {
        whole.append(translateIf(Guard(statesOf(child)) | whole.success, node, child,
                                 {whole.falls, place.watched}));
        maker_.shortenAnswer(node, purpose::goesOn, whole);
    }
    if (whole.success.termCount() > 1 || overlap(whole.success.reads(), facts_[cleanUp].writes)) {
        maker_.rememberAnswer(node, purpose::succeeded, whole);
    }
    whole.interject(translateIf(whole.failure(), node, cleanUp, {whole.falls, place.watched}));
    return whole;
}

/// IfThenElse and WhileDoElse.
Fragment TreeTranslator::branch(const CheckedNode& node, const Place& place) {
    const CheckedNode& question = node.children.front();
    const bool reactive = isReactive(node.call.type->control);
    const auto after = [&](const Ending& answer, const Fragment& before) {
        return Place{before.falls, reactive ? place.watched | answer.triggers : place.watched};
    };
    const NodeFacts& asked = facts_[question];
    const HeldSet chosen = place.reach & (reactive ? skippedByAgain(node, 0) : statesFrom(node, 1));
    Fragment whole = translateIf(Guard(place.reach - chosen), node, question, place);
    whole.success = Guard(chosen & statesOf(node.children[1])) | whole.success;
    if (node.children.size() == 2) {
        whole.append(
            translateIf(whole.success, node, node.children[1], after(asked.success, whole)));
        return whole;
    }
    const Footprint reads = whole.success.reads();
    if (whole.success.termCount() > 1 || overlap(reads, facts_[node.children[1]].writes) ||
        overlap(reads, facts_[node.children[2]].writes)) {
        maker_.rememberAnswer(node, firstBranch, whole);
    }
    const Guard otherwise = whole.failure();
    whole.append(translateIf(whole.success, node, node.children[1], after(asked.success, whole)));
    const Guard firstSucceeded = whole.success;
    whole.append(translateIf(otherwise, node, node.children[2], after(asked.failure, whole)));
    whole.success = firstSucceeded.within(whole.falls) | whole.success;
    return whole;
}

} // namespace sandtable
