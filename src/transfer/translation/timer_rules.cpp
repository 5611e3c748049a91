#include "core/json_text.h"
#include "transfer/translation/tree_translator.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr Purpose timerLength{"seconds", "number",
                              "The seconds that “{}” was given as it started."};

/// False for None too, which cannot be compared.
Formula isInRange(const CheckedNode& node, const std::string& seconds, Footprint reads) {
    const Range& range = node.call.type->findParameter("seconds")->range;
    const bool simple = seconds.find(' ') == std::string::npos && reads.contains(seconds);
    return Formula::expression(fmt::format("{} <= {} <= {}", formatNumber(range.least),
                                           simple ? seconds : fmt::format("({})", seconds),
                                           formatNumber(range.most)),
                               std::move(reads));
}

} // namespace

Formula hasExpired(const std::string& timer) {
    return {simpleTest(HtnTest::Kind::Expired, timer), {timerFootprint(timer)}};
}

Fragment startingTimer(const CheckedNode& node, const std::string& timer, const Json& seconds,
                       const Footprint& reads, const HeldSet& reach) {
    Draft draft = FragmentMaker::bookkeeping(node, HtnNodeType::Primitive, HtnAction::StartTimer);
    draft.node.target = timer;
    draft.node.args.set("seconds", seconds);
    draft.keeps = {timerFootprint(timer)};
    draft.reads = reads;
    return FragmentMaker::primitive(std::move(draft), reach, {timerFootprint(timer)});
}

TreeTranslator::Duration TreeTranslator::duration(const CheckedNode& node, const HeldSet& reach) {
    const Expression& seconds = node.call.argument("seconds").value;
    if (const Value* constant = seconds.constant()) {
        return {Fragment::answering(reach, true), constant->number(), {}};
    }
    const Json& given = node.source->args["seconds"];
    if (facts_[node.children.front()].onlyAsks && seconds.type() == Type{TypeKind::Number}) {
        // Nothing can change the value before it is used, so it needs no copy.
        Fragment check = Fragment::answering(reach, true);
        check.success = Guard(
            reach, isInRange(node, withoutBraces(given.string()), facts_[node].argumentReads));
        return {std::move(check), given, {}};
    }
    const std::string variable = maker_.addMemory(node, timerLength, 0);
    Fragment evaluation = whenFresh(node, reach, [&](const HeldSet& fresh) {
        Fragment copy = FragmentMaker::preparation(node, {{variable, given}}, fresh);
        if (seconds.mayFault(facts_.mayBeNone(tree_))) {
            maker_.allowFault(node, copy);
        }
        copy.success = copy.success & Guard(fresh, isInRange(node, variable, {variable}));
        return copy;
    });
    return {std::move(evaluation), fmt::format("{{{}}}", variable), {variable}};
}

Fragment TreeTranslator::timingFromStart(const CheckedNode& node, const std::string& timer,
                                         const HeldSet& reach) {
    return whenFresh(node, reach, [&](const HeldSet& fresh) {
        Fragment start = startingTimer(node, timer, node.source->args["seconds"], {}, fresh);
        if (facts_.mayFail(tree_, node.call)) {
            maker_.allowFault(node, start);
        }
        return start;
    });
}

Fragment TreeTranslator::delay(const CheckedNode& node, const Place& place) {
    const CheckedNode& child = node.children.front();
    const std::string timer = maker_.takeTimer(node);
    Fragment whole = timingFromStart(node, timer, place.reach);
    const Guard waits = whole.success & Guard(place.reach - statesOf(child), !hasExpired(timer));
    whole.interject(maker_.guarded(node, waits, place.reach, [&](const HeldSet&) {
        return control(node, HtnAction::Pause, facts_[node].first,
                       place.watched | Triggers{trigger::timer});
    }));
    whole.append(translateIf(whole.success, node, child, {whole.falls, place.watched}));
    return whole;
}

Fragment TreeTranslator::timeout(const CheckedNode& node, const Place& place) {
    const std::string timer = maker_.takeTimer(node);
    Fragment whole = timingFromStart(node, timer, place.reach);
    whole.append(translateIf(whole.success & Guard(place.reach, !hasExpired(timer)), node,
                             node.children.front(),
                             {place.reach, place.watched | Triggers{trigger::timer}}));
    return whole;
}

Fragment TreeTranslator::cooldown(const CheckedNode& node, const Place& place) {
    const std::string timer = maker_.takeTimer(node);
    const Duration rest = duration(node, place.reach);
    Fragment whole = rest.evaluation;
    Fragment child = translate(node.children.front(), place);
    Guard ready = whole.success;
    if (!child.falls.empty()) {
        child.interject(startingTimer(node, timer, rest.seconds, rest.reads, child.falls));
        ready = ready & (Guard(statesOf(node)) | Guard(place.reach, hasExpired(timer)));
    }
    whole.append(
        maker_.guarded(node, ready, place.reach, [&](const HeldSet&) { return std::move(child); }));
    return whole;
}

Fragment TreeTranslator::hold(const CheckedNode& node, const Place& place) {
    const std::string timer = maker_.takeTimer(node);
    const Duration linger = duration(node, place.reach);
    // A timer of a tick or more has not run out when it has just been started.
    constexpr double surelyATick = 0.01;
    const bool timerTellsAll = linger.seconds.isNumber() && linger.seconds.number() >= surelyATick;
    Fragment whole = linger.evaluation;
    whole.append(maker_.guarded(node, whole.success, place.reach, [&](const HeldSet& reach) {
        Fragment child = translate(node.children.front(), {reach, place.watched});
        if (child.success.cases().empty()) {
            return child; // Nothing would start the timer.
        }
        child.append(maker_.guarded(node, child.success, child.falls, [&](const HeldSet& passed) {
            return startingTimer(node, timer, linger.seconds, linger.reads, passed);
        }));
        const Guard lingers(child.falls, !hasExpired(timer));
        child.success = timerTellsAll ? lingers : child.success | lingers;
        return child;
    }));
    return whole;
}

} // namespace sandtable
