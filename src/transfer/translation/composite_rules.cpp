#include "transfer/translation/tree_translator.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

bool goesOnAfterFailure(const CheckedNode& node) {
    return node.call.type->control == Control::Selector ||
           node.call.type->control == Control::ReactiveSelector;
}

/// Whether it starts from its first child on every tick.
bool isReactive(const CheckedNode& node) {
    const Control control = node.call.type->control;
    return control == Control::ReactiveSequence || control == Control::ReactiveSelector ||
           control == Control::WhileDoElse;
}

/// The states of the `again` goals under a node, less those of nested HTNs.
HeldSet againStates(const CheckedNode& node, const TreeFacts& facts) {
    const Control control = node.call.type->control;
    HeldSet states;
    if (nestsChildren(control)) {
        return states;
    }
    for (const CheckedNode& child : node.children) {
        states = std::move(states) | againStates(child, facts);
    }
    if (control == Control::Forever || control == Control::Repeat || control == Control::Retry ||
        control == Control::ForEach) {
        states = std::move(states) | HeldSet::of(facts[node.children.front()].end);
    }
    return states;
}

/// The tests of a Parallel, over the variables in which its branches record their results.
class ParallelTally {
public:
    ParallelTally(const CheckedNode& node, std::vector<std::string> results)
        : results_(std::move(results)),
          successes_(threshold(*constantOf(node, "successes"))),
          failures_(threshold(*constantOf(node, "failures"))) {}

    [[nodiscard]] Formula succeeded() const { return atLeast(successes_, true, results_.size()); }

    /// Just before a branch that has no result, or after all of them.
    [[nodiscard]] Formula undecided(std::size_t next) const {
        const std::size_t outOfReach = results_.size() - successes_ + 1;
        if (failures_ == 0) {
            // The tally is past zero, and stays so, only if the first branch failed at once.
            return is(0, "== False") & (!atLeast(successes_, true, next)) &
                   !atLeast(outOfReach, false, next);
        }
        return (!atLeast(successes_, true, next)) &
               !atLeast(std::min(failures_, outOfReach), false, next);
    }

    [[nodiscard]] Formula is(std::size_t branch, std::string_view relation) const {
        return Formula::expression(fmt::format("{} {}", results_[branch], relation),
                                   {results_[branch]});
    }

private:
    [[nodiscard]] std::size_t threshold(const Value& given) const {
        const auto all = static_cast<double>(results_.size());
        const double count = given.isNone() ? all : given.number();
        return static_cast<std::size_t>(count < 0 ? std::max(0.0, all + 1 + count) : count);
    }

    [[nodiscard]] Formula atLeast(std::size_t count, bool result, std::size_t next) const {
        std::vector<HtnTest> terms;
        Footprint reads;
        for (std::size_t i = 0; i < results_.size(); ++i) {
            // Where one is enough, a later branch's result would have decided on an earlier tick.
            if (i < next || (i > next && count > 1)) {
                terms.push_back(is(i, result ? "== True" : "== False").toTest());
                reads.insert(results_[i]);
            }
        }
        if (count == 0 || count > terms.size()) {
            return Formula(count == 0);
        }
        if (count == 1 || count == terms.size()) {
            const auto kind = count == 1 ? HtnTest::Kind::Any : HtnTest::Kind::All;
            return {joined(kind, std::move(terms)), std::move(reads)};
        }
        HtnTest test = simpleTest(HtnTest::Kind::AtLeast);
        test.count = static_cast<int>(count);
        test.operands = std::move(terms);
        return {std::move(test), std::move(reads)};
    }

    std::vector<std::string> results_;
    std::size_t successes_;
    std::size_t failures_;
};

} // namespace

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
    return againStates(parent, facts_) & statesFrom(parent, child + 1);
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
    const bool reactive = isReactive(node);
    Fragment whole = Fragment::answering(place.reach, true);
    if (!reactive) {
        whole.success = Guard(place.reach - statesFrom(node, first + 1));
    }
    bool onlyAsked = first == 0;
    for (std::size_t i = first; i < node.children.size(); ++i) {
        const CheckedNode& child = node.children[i];
        const bool takesRest = i > 0 && onlyAsked && !facts_[child].onlyAsks;
        onlyAsked = onlyAsked && facts_[child].onlyAsks;
        const HeldSet resumed =
            reactive ? HeldSet() : (takesRest ? statesFrom(node, i) : statesOf(child));
        const HeldSet skipped =
            reactive && !takesRest ? whole.falls & skippedByAgain(node, i) : HeldSet();
        const Guard guard = (Guard(resumed) | whole.success).within(whole.falls - skipped);
        whole.append(maker_.guarded(node, guard, whole.falls, [&](const HeldSet& reach) {
            if (takesRest) {
                return chain(node, i, {reach, place.watched});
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
        maker_.shortenAnswer(node, whole);
        if (reactive) {
            place.watched = std::move(place.watched) | facts_[child].triggers;
        }
    }
    return whole;
}

Fragment TreeTranslator::sequenceWithMemory(const CheckedNode& node, const Place& place) {
    const std::size_t count = node.children.size();
    if (count == 1) {
        return translate(node.children.front(), place);
    }
    const std::string step = maker_.addMemory(node, "step", "number", 1);
    const auto advance = [&](std::size_t from, const HeldSet& reach) {
        const CheckedNode& child = node.children[from];
        Fragment next = FragmentMaker::assignment({{step, ((from + 1) % count) + 1}}, reach);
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
            Guard(statesOf(child)) |
            Guard(whole.falls - statesFrom(node, i),
                  Formula::expression(fmt::format("{} == {}", step, i + 1), {step}));
        whole.append(maker_.guarded(node, itsTurn, whole.falls, [&](const HeldSet& reach) {
            Fragment turn = translate(child, {reach, place.watched});
            turn.append(maker_.guarded(node, turn.success, turn.falls,
                                       [&](const HeldSet& passed) { return advance(i, passed); }));
            return turn;
        }));
    }
    return whole;
}

/// IfThenElse and WhileDoElse.
Fragment TreeTranslator::branch(const CheckedNode& node, const Place& place) {
    const CheckedNode& question = node.children.front();
    const bool reactive = isReactive(node);
    const Triggers watched = reactive ? place.watched | facts_[question].triggers : place.watched;
    const HeldSet chosen = place.reach & (reactive ? skippedByAgain(node, 0) : statesFrom(node, 1));
    Fragment whole = translateIf(Guard(place.reach - chosen), node, question, place);
    whole.success = Guard(chosen & statesOf(node.children[1])) | whole.success;
    if (node.children.size() == 2) {
        whole.append(translateIf(whole.success, node, node.children[1], {whole.falls, watched}));
        return whole;
    }
    const Footprint reads = whole.success.reads();
    if (whole.success.termCount() > 1 || overlap(reads, facts_[node.children[1]].writes) ||
        overlap(reads, facts_[node.children[2]].writes)) {
        maker_.rememberAnswer(node, whole);
    }
    const Guard otherwise = whole.failure();
    whole.append(translateIf(whole.success, node, node.children[1], {whole.falls, watched}));
    const Guard firstSucceeded = whole.success;
    whole.append(translateIf(otherwise, node, node.children[2], {whole.falls, watched}));
    whole.success = firstSucceeded.within(whole.falls) | whole.success;
    return whole;
}

Fragment TreeTranslator::parallel(const CheckedNode& node, const Place& place) {
    std::vector<std::string> results;
    Json::Object cleared;
    for (const CheckedNode& child : node.children) {
        results.push_back(maker_.addMemory(child, "result", "bool", {}));
        cleared.push_back({results.back(), {}});
    }
    const ParallelTally tally(node, results);
    Fragment whole = whenFresh(node, place.reach, [&](const HeldSet& fresh) {
        return FragmentMaker::assignment(cleared, fresh);
    });
    std::vector<std::string> awaited;
    for (std::size_t i = 0; i < node.children.size(); ++i) {
        const CheckedNode& child = node.children[i];
        const Guard due(place.reach,
                        tally.is(i, "is None") & (i == 0 ? Formula(true) : tally.undecided(i)));
        whole.append(maker_.guarded(node, due, place.reach, [&](const HeldSet& reach) {
            Draft draft = FragmentMaker::bookkeeping(HtnNodeType::Primitive, HtnAction::AddGoal);
            draft.node.source = child.source->id;
            draft.node.id = maker_.ids().take("add " + FragmentMaker::titleOf(child));
            draft.node.target = addHtn(child, FragmentMaker::titleOf(child));
            draft.node.result = results[i];
            awaited.push_back(draft.node.id);
            Fragment added =
                FragmentMaker::primitive(std::move(draft), reach, facts_[child].writes);
            added.success = {};
            return added;
        }));
    }
    if (facts_[node].canRun) {
        const Guard undecided(place.reach, tally.undecided(results.size()));
        whole.append(maker_.guarded(node, undecided, place.reach, [&](const HeldSet&) {
            Fragment wait = control(node, HtnAction::Wait, facts_[node].first, place.watched);
            wait.drafts.front().node.awaited = awaited;
            return wait;
        }));
    }
    whole.success = Guard(whole.falls, tally.succeeded());
    return whole;
}

} // namespace sandtable
