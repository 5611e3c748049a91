#include "transfer/translation/tree_translator.h"

#include "expr/parser.h"
#include "model/htn_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sandtable {

TreeTranslator::TreeTranslator(const CheckedTree& tree, const TreeFacts& facts, FileNamer nameFile,
                               LiveStates live)
    : tree_(tree),
      facts_(facts),
      nameFile_(std::move(nameFile)),
      live_(std::move(live)),
      maker_(tree.declarations) {}

void TreeTranslator::translateInto(Htn& htn) {
    addHtn(tree_.root, htn.name);
    const Footprint used = deleteUnread(roots_);
    std::ranges::copy_if(maker_.memory(), std::back_inserter(htn.memory),
                         [&](const Variable& variable) { return used.contains(variable.name); });
    for (Draft& root : roots_) {
        mergeConstraints(root);
        htn.nested.push_back(finishDraft(std::move(root), maker_.ids()));
    }
    htn.root = std::move(htn.nested.front());
    htn.nested.erase(htn.nested.begin());
    deriveIds(htn);
    carryOverNotes(tree_.root, htn);
}

/// Returns the id of a nested HTN.
std::string TreeTranslator::addHtn(const CheckedNode& root, const std::string& title) {
    return addHtn(root, root, facts_[root].end, title,
                  [&](const HeldSet& reach) { return translate(root, {reach, {}}); });
}

std::string TreeTranslator::addHtn(const CheckedNode& owner, const CheckedNode& key,
                                   std::size_t states, const std::string& title,
                                   const FragmentMaker::Body& translateBody) {
    const std::size_t number = roots_.size();
    roots_.emplace_back();
    const auto known = live_.find(&key);
    Fragment body = translateBody(known != live_.end() ? known->second : HeldSet::range(0, states));

    Draft whole = FragmentMaker::bookkeeping(owner, HtnNodeType::Compound, HtnAction::Plain);
    if (body.drafts.size() == 1 && body.drafts.front().node.type == HtnNodeType::Compound) {
        whole = std::move(body.drafts.front());
    } else {
        whole.children = std::move(body.drafts);
    }
    if (whole.node.name.empty()) {
        whole.node.name = whole.title = title;
        std::ranges::replace(whole.title, '/', '-');
    }
    if (!body.falls.empty()) {
        whole.children.push_back(
            finishing(owner, std::move(body.success), body.falls).drafts.front());
    }
    if (number > 0) {
        whole.node.id = maker_.ids().take(whole.title + " HTN");
    }
    live_[&key] = statesUnder(whole) | HeldSet::of(HeldSet::nothingHeld);
    roots_[number] = std::move(whole);
    return roots_[number].node.id;
}

Fragment TreeTranslator::translate(const CheckedNode& node, const Place& place) {
    if ((place.reach - statesOf(node)).empty()) {
        return {}; // Nothing ever starts it.
    }
    Fragment fragment = translateByType(node, place);
    maker_.shortenAnswer(node, purpose::succeeded, fragment);
    if (!node.children.empty() && !fragment.drafts.empty()) {
        Draft compound = FragmentMaker::draftFor(node, HtnNodeType::Compound);
        compound.reach = place.reach;
        compound.children = std::exchange(fragment.drafts, {});
        fragment.drafts.push_back(std::move(compound));
    }
    return fragment;
}

Fragment TreeTranslator::translateByType(const CheckedNode& node, const Place& place) {
    const NodeType& type = *node.call.type;
    switch (type.control) {
    case Control::Task:
        if (node.call.changesNothing()) {
            return condition(node, place);
        }
        return type.kind == NodeKind::Lasting ? lastingAction(node, place)
                                              : instantAction(node, place);
    case Control::Goal: return {{FragmentMaker::draftFor(node, HtnNodeType::Goal)}, {}, {}, {}};
    case Control::Scripted: return scripted(node, place);
    case Control::Subtree: return subtree(node, place);
    case Control::Sequence:
    case Control::Selector:
    case Control::ReactiveSequence:
    case Control::ReactiveSelector: return sequenceOrSelector(node, place);
    case Control::SequenceWithMemory: return sequenceWithMemory(node, place);
    case Control::AsyncSequence:
    case Control::AsyncSelector: return stepwise(node, place);
    case Control::TryCatch: return tryCatch(node, place);
    case Control::Parallel: return parallel(node, place);
    case Control::ParallelAll: return parallelAll(node, place);
    case Control::Precondition: return precondition(node, place);
    case Control::RunOnce: return runOnce(node, place);
    case Control::Delay: return delay(node, place);
    case Control::IfThenElse:
    case Control::WhileDoElse: return branch(node, place);
    case Control::Forever:
    case Control::KeepRunningUntilFailure: return endlessLoop(node, place);
    case Control::Repeat:
    case Control::Retry: return loop(node, place);
    case Control::Timeout: return timeout(node, place);
    case Control::Cooldown: return cooldown(node, place);
    case Control::Hold: return hold(node, place);
    case Control::ForEach: return forEach(node, place);
    case Control::WeightedRandom: return weightedRandom(node, place);
    case Control::WaitUntil: return waitUntil(node, place);
    case Control::Choice: return choice(node, place);
    case Control::States: return states(node, place);
    case Control::State:      // Its network translates it,
    case Control::Transition: // and this too.
    case Control::Option: return translate(node.children.front(), place);
    case Control::Inverter:
    case Control::ForceSuccess:
    case Control::ForceFailure: break;
    }
    Fragment child = translate(node.children.front(), place);
    child.success = type.control == Control::Inverter
                        ? child.failure()
                        : Guard(child.falls, Formula(type.control == Control::ForceSuccess));
    return child;
}

Fragment TreeTranslator::translateIf(const Guard& guard, const CheckedNode& parent,
                                     const CheckedNode& child, const Place& place) {
    return maker_.guarded(parent, guard, place.reach, [&](const HeldSet& reach) {
        return translate(child, {reach, place.watched});
    });
}

Fragment TreeTranslator::whenFresh(const CheckedNode& node, const HeldSet& reach,
                                   const FragmentMaker::Body& body) {
    const HeldSet resumed = facts_[node].canRun ? reach & statesOf(node) : HeldSet();
    Fragment start = maker_.guarded(node, Guard(reach - resumed), reach, body);
    start.success = start.success | Guard(resumed);
    return start;
}

Fragment TreeTranslator::control(const CheckedNode& owner, HtnAction action, std::size_t state,
                                 const Triggers& triggers) {
    Draft draft = FragmentMaker::bookkeeping(owner, HtnNodeType::InterruptGoal, action);
    // Tests put "in" before these.
    const std::string_view ofALoop = action == HtnAction::Again ? "restart of" : "pause of";
    draft.title =
        fmt::format("{} {}", action == HtnAction::Wait ? "wait for" : ofALoop, subjectOf(owner));
    return FragmentMaker::holding(std::move(draft), state, triggers);
}

Fragment TreeTranslator::finishing(const CheckedNode& owner, Guard success, const HeldSet& reach) {
    Draft finish = FragmentMaker::bookkeeping(owner, HtnNodeType::Goal, HtnAction::Finish);
    finish.test = std::move(success);
    finish.reach = reach;
    return {{std::move(finish)}, {}, {}, {}};
}

Fragment TreeTranslator::callingOwnHtn(const CheckedNode& node, const Place& place,
                                       std::size_t states, const FragmentMaker::Body& body) {
    Draft draft = FragmentMaker::bookkeeping(node, HtnNodeType::Primitive, HtnAction::AddGoal);
    draft.node.target = addHtn(node, node.children.front(), states, titleOf(node), body);
    return calling(node, place, std::move(draft));
}

Fragment TreeTranslator::waiting(const CheckedNode& node, const Place& place, const Formula& goesOn,
                                 const std::vector<std::string>& awaited) {
    const Guard guard = facts_[node].canRun ? Guard(place.reach, goesOn) : Guard();
    return maker_.guarded(node, guard, place.reach, [&](const HeldSet&) {
        Fragment wait = control(node, HtnAction::Wait, facts_[node].first, place.watched);
        wait.drafts.front().node.awaited = awaited;
        return wait;
    });
}

HeldSet TreeTranslator::statesOf(const CheckedNode& node) const {
    return HeldSet::range(facts_[node].first, facts_[node].end);
}

} // namespace sandtable
