#include "core/json_text.h"
#include "transfer/translation/tree_translator.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// The expression that holds if the variable has a value that the parameter takes.
std::string rangeTest(const std::string& variable, const Parameter& parameter) {
    std::string test = fmt::format("{} <= {} <= {}", formatNumber(parameter.range.least), variable,
                                   formatNumber(parameter.range.most));
    if (parameter.range.whole) {
        test += fmt::format(" and {0} == floor({0})", variable);
    }
    return fmt::format("{} {} {}", variable,
                       parameter.takesNone() ? "is None or" : "is not None and", test);
}

Formula hasExpired(const std::string& timer) {
    return {simpleTest(HtnTest::Kind::Expired, timer), {timerFootprint(timer)}};
}

Fragment startingTimer(const std::string& timer, const Json& seconds, const std::string& variable,
                       const HeldSet& reach) {
    Draft draft = FragmentMaker::bookkeeping(HtnNodeType::Primitive, HtnAction::StartTimer);
    draft.node.target = timer;
    draft.node.args.set("seconds", seconds);
    draft.keeps = {timerFootprint(timer)};
    if (!variable.empty()) {
        draft.reads = {variable};
    }
    return FragmentMaker::primitive(std::move(draft), reach, {timerFootprint(timer)});
}

/// When a loop goes round again.
Guard endsLap(const CheckedNode& loop, const Fragment& child) {
    switch (loop.call.type->control) {
    case Control::Forever: return Guard(child.falls);
    case Control::Retry: return child.failure();
    default: return child.success;
    }
}

} // namespace

TreeTranslator::Setting TreeTranslator::setting(const CheckedNode& node,
                                                const std::string& parameter,
                                                const HeldSet& reach) {
    if (const Value* constant = constantOf(node, parameter)) {
        return {Fragment::answering(reach, true), constant->number(), {}};
    }
    const std::string variable = maker_.addMemory(node, parameter, "number", 0);
    Fragment evaluation = whenFresh(node, reach, [&](const HeldSet& fresh) {
        Fragment copy =
            FragmentMaker::assignment({{variable, node.source->args[parameter]}}, fresh);
        if (facts_.mayFail(tree_, node.call)) {
            Draft& draft = copy.drafts.front();
            draft.node.result = maker_.addMemory(node, "ok", "bool", false);
            draft.keeps.insert(draft.node.result);
            const Formula fits = Formula::expression(
                rangeTest(variable, *node.call.type->findParameter(parameter)), {variable});
            copy.success = Guard(fresh, flag(draft.node.result) & fits);
        }
        return copy;
    });
    return {std::move(evaluation), fmt::format("{{{}}}", variable), variable};
}

Fragment TreeTranslator::loop(const CheckedNode& node, const Place& place) {
    const bool repeats = node.call.type->control == Control::Repeat;
    if (const Value* times = constantOf(node, "times")) {
        if (times->isNone()) {
            return endlessLoop(node, place);
        }
        if (times->number() == 0) {
            return Fragment::answering(place.reach, repeats);
        }
        if (times->number() == 1) {
            return translate(node.children.front(), place);
        }
    }
    const Setting times = setting(node, "times", place.reach);
    Fragment whole = times.evaluation;
    Guard never;
    if (!times.variable.empty()) {
        never = Guard(place.reach - statesOf(node),
                      Formula::expression(times.variable + " == 0", {times.variable}));
    }
    const Guard succeedsAtOnce = repeats ? whole.success & never : Guard();
    whole.append(maker_.guarded(
        node, whole.success & never.oppositeWithin(place.reach), place.reach,
        [&](const HeldSet& reach) { return countedLoop(node, {reach, place.watched}, times); }));
    whole.success = whole.success | succeedsAtOnce;
    return whole;
}

Fragment TreeTranslator::endlessLoop(const CheckedNode& node, const Place& place) {
    const CheckedNode& child = node.children.front();
    const Triggers triggers = place.watched | facts_[child].triggers | Triggers{trigger::changed};
    Fragment whole = translate(child, place);
    whole.append(maker_.guarded(node, endsLap(node, whole), whole.falls, [&](const HeldSet& reach) {
        return node.call.type->control == Control::KeepRunningUntilFailure
                   ? control(node, HtnAction::Pause, facts_[child].end, triggers)
                   : nextLap(node, reach, triggers);
    }));
    whole.success = Guard(whole.falls, Formula(node.call.type->control == Control::Retry));
    return whole;
}

Fragment TreeTranslator::countedLoop(const CheckedNode& node, const Place& place,
                                     const Setting& times) {
    const std::string count = maker_.addMemory(node, "count", "number", 0);
    const Formula hasLapsLeft =
        times.variable.empty()
            ? Formula::expression(fmt::format("{} < {}", count, formatNumber(times.value.number())),
                                  {count})
            : Formula::expression(fmt::format("{1} is None or {0} < {1}", count, times.variable),
                                  {count, times.variable});
    Fragment whole = whenFresh(node, place.reach, [&](const HeldSet& fresh) {
        return FragmentMaker::assignment({{count, 0}}, fresh);
    });
    whole.append(translate(node.children.front(), place));
    whole.append(countingLap(node, place, whole, count, hasLapsLeft));
    if (node.call.type->control == Control::Retry) {
        whole.success = whole.failure();
    }
    return whole;
}

Fragment TreeTranslator::forEach(const CheckedNode& node, const Place& place) {
    const Binding& item = node.call.bindings.front();
    const std::string& variable = tree_.variables[item.variable].name;
    const std::string items =
        maker_.addMemory(node, "items", toString(Type{item.type.kind, true}), Json::Array{});
    const std::string count = maker_.addMemory(node, "count", "number", 0);
    const Formula hasItemsLeft =
        Formula::expression(fmt::format("{} < len({})", count, items), {count, items});
    Fragment whole = whenFresh(node, place.reach, [&](const HeldSet& fresh) {
        Fragment copy =
            FragmentMaker::assignment({{items, node.source->args["items"]}, {count, 0}}, fresh);
        if (facts_.mayFail(tree_, node.call)) {
            Draft& draft = copy.drafts.front();
            draft.node.result = maker_.addMemory(node, "ok", "bool", false);
            draft.keeps.insert(draft.node.result);
            copy.success = Guard(fresh, flag(draft.node.result) &
                                            Formula::expression(items + " is not None", {items}));
        }
        return copy;
    });
    const Guard empty(place.reach - statesOf(node),
                      Formula::expression(fmt::format("len({}) == 0", items), {items}));
    const Guard succeedsAtOnce = whole.success & empty;
    const Guard goesOn = whole.success & empty.oppositeWithin(place.reach);
    whole.append(maker_.guarded(node, goesOn, place.reach, [&](const HeldSet& reach) {
        Fragment lap = whenFresh(node.children.front(), reach, [&](const HeldSet& fresh) {
            Fragment take = FragmentMaker::assignment(
                {{variable, fmt::format("{{{}[{}]}}", items, count)}}, fresh);
            take.drafts.front().keeps.clear(); // The variable is the author's.
            take.drafts.front().reads = {items, count};
            return take;
        });
        lap.append(translate(node.children.front(), {reach, place.watched}));
        lap.append(countingLap(node, place, lap, count, hasItemsLeft));
        return lap;
    }));
    whole.success = whole.success | succeedsAtOnce;
    return whole;
}

Fragment TreeTranslator::countingLap(const CheckedNode& node, const Place& place,
                                     const Fragment& child, const std::string& count,
                                     const Formula& hasLapsLeft) {
    return maker_.guarded(node, endsLap(node, child), child.falls, [&](const HeldSet& reach) {
        Fragment lap =
            FragmentMaker::assignment({{count, fmt::format("{{{} + 1}}", count)}}, reach);
        lap.interject(maker_.guarded(node, Guard(reach, hasLapsLeft), reach, [&](const HeldSet&) {
            return nextLap(node, reach, place.watched | Triggers{trigger::nextTick});
        }));
        return lap;
    });
}

/// A child that was resumed starts over at once. One that ended as it started waits for the next
/// tick, so that the world always advances.
Fragment TreeTranslator::nextLap(const CheckedNode& node, const HeldSet& reach,
                                 const Triggers& triggers) {
    const CheckedNode& child = node.children.front();
    const std::size_t again = facts_[child].end;
    Fragment lap = maker_.guarded(node, Guard(statesOf(child)), reach, [&](const HeldSet&) {
        return control(node, HtnAction::Again, again, {});
    });
    if (!lap.falls.empty()) {
        lap.append(control(node, HtnAction::Pause, again + 1, triggers));
    }
    return lap;
}

Fragment TreeTranslator::timeout(const CheckedNode& node, const Place& place) {
    const std::string timer = maker_.takeTimer(node);
    const Setting seconds = setting(node, "seconds", place.reach);
    Fragment whole = seconds.evaluation;
    whole.append(maker_.guarded(node, whole.success, place.reach, [&](const HeldSet& reach) {
        Fragment timed = whenFresh(node, reach, [&](const HeldSet& fresh) {
            return startingTimer(timer, seconds.value, seconds.variable, fresh);
        });
        timed.append(translateIf(Guard(reach, !hasExpired(timer)), node, node.children.front(),
                                 {reach, place.watched | Triggers{trigger::timer}}));
        return timed;
    }));
    return whole;
}

Fragment TreeTranslator::cooldown(const CheckedNode& node, const Place& place) {
    const std::string timer = maker_.takeTimer(node);
    const Setting seconds = setting(node, "seconds", place.reach);
    Fragment whole = seconds.evaluation;
    Fragment child = translate(node.children.front(), place);
    Guard ready = whole.success;
    if (!child.falls.empty()) {
        child.interject(startingTimer(timer, seconds.value, seconds.variable, child.falls));
        ready = ready & (Guard(statesOf(node)) | Guard(place.reach, hasExpired(timer)));
    }
    whole.append(
        maker_.guarded(node, ready, place.reach, [&](const HeldSet&) { return std::move(child); }));
    return whole;
}

Fragment TreeTranslator::hold(const CheckedNode& node, const Place& place) {
    const std::string timer = maker_.takeTimer(node);
    const Setting seconds = setting(node, "seconds", place.reach);
    // A timer of a tick or more has not run out when it has just been started.
    constexpr double surelyATick = 0.01;
    const bool timerTellsAll = seconds.variable.empty() && seconds.value.number() >= surelyATick;
    Fragment whole = seconds.evaluation;
    whole.append(maker_.guarded(node, whole.success, place.reach, [&](const HeldSet& reach) {
        Fragment child = translate(node.children.front(), {reach, place.watched});
        if (child.success.cases().empty()) {
            return child; // Nothing would start the timer.
        }
        child.append(maker_.guarded(node, child.success, child.falls, [&](const HeldSet& passed) {
            return startingTimer(timer, seconds.value, seconds.variable, passed);
        }));
        const Guard lingers(child.falls, !hasExpired(timer));
        child.success = timerTellsAll ? lingers : child.success | lingers;
        return child;
    }));
    return whole;
}

} // namespace sandtable
