#include "expr/parser.h"
#include "transfer/plain/plain_translator.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {

void PlainTranslator::putBehind(const CheckedNode& earlier, bool reactive, bool hadToSucceed,
                                Spot& spot) const {
    const NodeFacts& facts = facts_[earlier];
    if (reactive) {
        spot.watched.insert(facts.triggers.begin(), facts.triggers.end());
        spot.watchedActs = spot.watchedActs || !facts.onlyAsks;
        return;
    }
    const bool onlyAsked = hadToSucceed ? facts.onlyAsks : facts.leavesNoTrace;
    spot.history = std::max(spot.history, onlyAsked ? History::Questions : History::Actions);
}

Link* PlainTranslator::inOrder(const CheckedNode& node, const Spot& spot) {
    using enum Control;
    const Control control = node.call.type->control;
    const bool reactive = control == ReactiveSequence || control == ReactiveSelector;
    const bool selects = control == Selector || control == ReactiveSelector ||
                         control == AsyncSelector || control == WeightedRandom || control == Choice;
    const auto canRun = [this](const CheckedNode& child) { return facts_[child].canRun; };
    if (reactive && spot.history != History::None &&
        std::any_of(node.children.begin() + 1, node.children.end(), canRun)) {
        return nest(node, spot);
    }
    std::vector<Spot> spots{spot};
    spots.front().sharedSuccess = selects ? spot.success : spot.sharedSuccess;
    for (const CheckedNode& child : node.children) {
        spots.push_back(spots.back());
        putBehind(child, reactive, !selects, spots.back());
    }
    Link* rest = selects ? spot.failure : spot.success;
    for (std::size_t i = node.children.size(); i-- > 0;) {
        (selects ? spots[i].failure : spots[i].success) = rest;
        rest = translate(node.children[i], spots[i]);
    }
    return rest;
}

Link* PlainTranslator::branch(const CheckedNode& node, const Spot& spot) {
    const bool reactive = node.call.type->control == Control::WhileDoElse;
    if (reactive && spot.history != History::None && facts_[node].canRun) {
        return nest(node, spot);
    }
    Spot behind = spot;
    putBehind(node.children.front(), reactive, true, behind);
    Link* otherwise = node.children.size() > 2 ? translate(node.children[2], behind) : spot.failure;
    Link* then = translate(node.children[1], behind);
    return translate(node.children.front(), spot.leadingTo(then, otherwise));
}

Link* PlainTranslator::precondition(const CheckedNode& node, const Spot& spot) {
    Spot behind = spot;
    behind.history = std::max(behind.history, History::Questions);
    HtnTest test = simpleTest(HtnTest::Kind::Task, "Condition");
    test.args.set("test", node.source->args["test"]);
    test.name = node.source->name;
    test.source = node.source->id;
    const bool succeeds = constantOf(node, "otherwise")->text().view() == "success";
    Link* asked = choose(node, test,
                         spot.leadingTo(translate(node.children.front(), behind),
                                        succeeds ? spot.success : spot.failure));
    if (succeeds && facts_.mayFail(tree_, node.call)) {
        asked = leftOut(node, "If its test has no value, it succeeds and does not fail.", asked);
    }
    return constantOf(node, "every_tick")->boolean() && facts_[node].canRun
               ? leftOut(node, "Its test is not asked again while its child runs.", asked)
               : asked;
}

Link* PlainTranslator::tryCatch(const CheckedNode& node, const Spot& spot) {
    std::vector<Spot> spots{spot};
    for (const CheckedNode& child : node.children) {
        spots.push_back(spots.back());
        putBehind(child, false, true, spots.back());
    }
    const std::size_t last = node.children.size() - 1;
    Link* const cleanUp =
        translate(node.children[last], spots[last].leadingTo(spot.failure, spot.failure));
    Link* rest = spot.success;
    for (std::size_t i = last; i-- > 0;) {
        rest = translate(node.children[i], spots[i].leadingTo(rest, cleanUp));
    }
    return rest;
}

Link* PlainTranslator::loop(const CheckedNode& node, const Spot& spot) {
    const Value* times = constantOf(node, "times");
    if (times != nullptr && times->isNone()) {
        return endlessLoop(node, spot);
    }
    if (times != nullptr && times->number() == 0) {
        return node.call.type->control == Control::Repeat ? spot.success : spot.failure;
    }
    Link* once = translate(node.children.front(), spot);
    return times != nullptr && times->number() == 1
               ? once
               : leftOut(node, "There is no count: its child runs once.", once);
}

Link* PlainTranslator::endlessLoop(const CheckedNode& node, const Spot& spot) {
    const Control control = node.call.type->control;
    if (!spot.isAtTheTop() || (spot.inLoop && control != Control::Forever)) {
        return nest(node, spot);
    }
    const CheckedNode& child = node.children.front();
    const bool acts = !facts_[child].leavesNoTrace || !facts_[child].writes.empty();
    Link* lap = pause(node, spot, facts_[child].triggers | Triggers{trigger::changed});
    lap->node.name = "Replan";
    lap->endsLap = control != Control::KeepRunningUntilFailure;
    if (acts && lap->endsLap) {
        lap->caveats.push_back({node.source->id,
                                "The HTN cannot tell whether a lap took time. After one that took "
                                "none it begins the next at once, where the tree waits a tick."});
    }
    Spot body = control == Control::Retry
                    ? spot.leadingTo(spot.success, lap)
                    : spot.leadingTo(lap, control == Control::Forever ? lap : spot.failure);
    body.inLoop = true;
    body.lapActs = spot.lapActs || (acts && lap->endsLap);
    return translate(child, body);
}

Link* PlainTranslator::forEach(const CheckedNode& node, const Spot& spot) {
    const std::string caveat = "There is no count: its child runs once, for the first item.";
    const Json& items = node.source->args["items"];
    if (items.isArray() && items.items().empty()) {
        return spot.success;
    }
    Spot body = spot;
    body.history = std::max(spot.history, History::Questions);
    Link* once = translate(node.children.front(), body);
    const auto expression = items.isString() ? bracedExpression(items.string()) : std::nullopt;
    if (!expression && !items.isArray()) {
        return leftOut(node, "There is no count: its child runs once, and is given no item.", once);
    }
    HtnNode take = nodeFor(node, HtnNodeType::Primitive, HtnAction::Set);
    const std::string& variable = tree_.variables[node.call.bindings.front().variable].name;
    if (expression) {
        take.args.set(variable, fmt::format("{{({})[0]}}", *expression));
    } else {
        take.args.set(variable, items.items().front());
    }
    Link* first = chains_.link(std::move(take), once);
    first->disturbs = true;
    first->caveats.push_back({node.source->id, caveat});
    return first;
}

Link* PlainTranslator::leftOut(const CheckedNode& node, std::string caveat, Link* rest) {
    HtnNode marker = nodeFor(node, HtnNodeType::Compound);
    marker.name = titleOf(node) + " (left out)";
    Link* made = chains_.link(std::move(marker), rest);
    made->caveats.push_back({node.source->id, std::move(caveat)});
    return made;
}

} // namespace sandtable
