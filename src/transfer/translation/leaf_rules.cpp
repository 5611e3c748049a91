#include "model/notes.h"
#include "transfer/translation/tree_translator.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr Purpose scriptTurn{"turn", "number", "Which of its answers “{}” gave last, from 0."};

} // namespace

Fragment TreeTranslator::condition(const CheckedNode& node, const Place& place) {
    HtnTest test = simpleTest(HtnTest::Kind::Task, node.source->type);
    test.args = argumentsNamingHtns(node, nameFile_);
    test.name = node.source->name;
    test.comment = notesOf(*node.source);
    test.source = node.source->id;
    return {{}, place.reach, Guard(place.reach, {std::move(test), facts_[node].reads}), {}};
}

Fragment TreeTranslator::instantAction(const CheckedNode& node, const Place& place) {
    Draft draft = taskDraft(node, HtnNodeType::Primitive);
    Formula succeeded(true);
    if (facts_.mayFail(tree_, node.call)) {
        draft.node.result = maker_.addFlag(node, purpose::succeeded);
        succeeded = flag(draft.node.result);
    }
    Fragment action = FragmentMaker::primitive(std::move(draft), place.reach, facts_[node].writes);
    action.success = Guard(place.reach, succeeded);
    return action;
}

std::span<const CheckedNode> TreeTranslator::rowOfActions(const CheckedNode& parent,
                                                          std::size_t first) const {
    if (parent.call.type->control != Control::Sequence) {
        return {};
    }
    const std::span<const CheckedNode> rest = std::span(parent.children).subspan(first);
    std::size_t length = 0;
    int fallible = 0;
    for (; length < rest.size(); ++length) {
        const Call& call = rest[length].call;
        if (call.type->control != Control::Task || call.type->kind == NodeKind::Lasting ||
            call.changesNothing()) {
            break;
        }
        fallible += facts_.mayFail(tree_, call) ? 1 : 0;
    }
    return rest.first(fallible > 1 ? length : 0);
}

Fragment TreeTranslator::instantActions(const CheckedNode& sequence,
                                        std::span<const CheckedNode> actions,
                                        const HeldSet& reach) {
    const std::string goesOn = maker_.addFlag(sequence, purpose::goesOn);
    Fragment row = Fragment::answering(reach, true);
    for (const CheckedNode& action : actions) {
        const bool mayFail = facts_.mayFail(tree_, action.call);
        row.append(maker_.guarded(sequence, row.success, reach, [&](const HeldSet&) {
            Draft draft = taskDraft(action, HtnNodeType::Primitive);
            draft.node.result = mayFail ? goesOn : "";
            return FragmentMaker::primitive(std::move(draft), reach, facts_[action].writes);
        }));
        if (mayFail) {
            row.success = Guard(reach, flag(goesOn)); // A new question, since the flag was written.
        }
    }
    return row;
}

Fragment TreeTranslator::lastingAction(const CheckedNode& node, const Place& place) {
    const std::size_t running = facts_[node].first;
    const Guard succeeded(place.reach & HeldSet::of(running + 1));
    const HeldSet finished = HeldSet::range(running + 1, running + HeldSet::statesOfATask);
    const std::string id = maker_.takeId(node);
    Fragment action =
        maker_.guarded(node, Guard(place.reach - finished), place.reach, [&](const HeldSet&) {
            Draft draft = taskDraft(node, HtnNodeType::InterruptGoal);
            draft.node.id = id;
            return FragmentMaker::holding(std::move(draft), running, place.watched);
        });
    action.success = succeeded;
    if (node.call.type->code.collect && !facts_[node].writes.empty() &&
        !succeeded.cases().empty()) {
        // It needs no constraint, since it does nothing unless the task has succeeded.
        Draft draft = FragmentMaker::bookkeeping(node, HtnNodeType::Primitive, HtnAction::Collect);
        draft.node.target = id;
        action.interject(
            FragmentMaker::primitive(std::move(draft), action.falls, facts_[node].writes));
    }
    return action;
}

Fragment TreeTranslator::scripted(const CheckedNode& node, const Place& place) {
    const std::string letters = constantOf(node, "returns")->text().string();
    const bool varies = letters.find_first_not_of(letters.front()) != std::string::npos;
    Fragment mock = Fragment::answering(place.reach, true);
    std::string turn;
    if (varies) {
        turn = maker_.addMemory(node, scriptTurn, -1);
        mock = FragmentMaker::assignment(
            node, {{turn, fmt::format("{{({} + 1) % {}}}", turn, letters.size())}}, place.reach);
    }
    const auto says = [&](char letter) {
        if (!varies || letters.find(letter) == std::string::npos) {
            return Formula(letters.front() == letter);
        }
        return Formula::expression(fmt::format("'{}'[{}] == '{}'", letters, turn, letter), {turn});
    };
    const Triggers triggers = varies ? Triggers{trigger::nextTick} : Triggers{};
    mock.append(
        maker_.guarded(node, Guard(place.reach, says('R')), place.reach, [&](const HeldSet&) {
            return control(node, HtnAction::Pause, facts_[node].first, place.watched | triggers);
        }));
    mock.success = Guard(mock.falls, says('S'));
    return mock;
}

/// A test with no value is false, and so is its opposite: the node then neither waits nor succeeds.
Fragment TreeTranslator::waitUntil(const CheckedNode& node, const Place& place) {
    const Value* constant = constantOf(node, "test");
    Formula holds(constant != nullptr && constant->boolean());
    Formula waits = !holds;
    const bool mayFault = facts_.mayFail(tree_, node.call);
    if (constant == nullptr) {
        const std::string test = withoutBraces(node.source->args["test"].string());
        holds = Formula::expression(test, facts_[node].reads);
        waits = mayFault ? Formula::expression(fmt::format("not ({})", test), facts_[node].reads)
                         : !holds;
    }
    Fragment wait =
        maker_.guarded(node, Guard(place.reach, waits), place.reach, [&](const HeldSet&) {
            return FragmentMaker::holding(
                FragmentMaker::draftFor(node, HtnNodeType::InterruptGoal, HtnAction::Pause),
                facts_[node].first, place.watched | facts_[node].failure.triggers);
        });
    wait.success = Guard(wait.falls, mayFault ? holds : Formula(true));
    return wait;
}

Fragment TreeTranslator::subtree(const CheckedNode& node, const Place& place) {
    return calling(node, place, subtreeDraft(node));
}

Fragment TreeTranslator::calling(const CheckedNode& node, const Place& place, Draft addGoal) {
    const NodeFacts& facts = facts_[node];
    const std::string id = addGoal.node.id = maker_.takeId(node);
    const std::string result = addGoal.node.result = maker_.addMemory(node, purpose::result, {});
    Fragment call = FragmentMaker::primitive(std::move(addGoal), place.reach, facts.writes);
    call.append(waiting(node, place,
                        facts.canEnd() ? Formula::comparison(result, "is", "None") : Formula(true),
                        {id}));
    call.success = Guard(call.falls, facts.success.possible && facts.failure.possible
                                         ? flag(result)
                                         : Formula(facts.success.possible));
    return call;
}

Draft TreeTranslator::subtreeDraft(const CheckedNode& node) const {
    Draft draft = FragmentMaker::draftFor(node, HtnNodeType::Primitive, HtnAction::AddGoal);
    draft.node.args = argumentsNamingHtns(node, nameFile_);
    return draft;
}

Draft TreeTranslator::taskDraft(const CheckedNode& node, HtnNodeType type) const {
    Draft draft = FragmentMaker::draftFor(node, type);
    draft.node.task = node.source->type;
    draft.node.args = argumentsNamingHtns(node, nameFile_);
    draft.node.out = node.source->out;
    return draft;
}

} // namespace sandtable
