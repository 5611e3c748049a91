#include "minds/htn/replanning.h"

#include <algorithm>

namespace sandtable {
namespace {

bool pollIsDue(const RunningHtn& htn, std::size_t number) {
    const Seconds interval = htn.program.scopes[htn.program.networks[number].scope].pollInterval;
    const Tick lastWalk = htn.mind.behavior().counters[HtnCounters::lastWalk];
    return htn.mind.world().tick - lastWalk >= htn.mind.scenario().ticksIn(interval);
}

bool aTimerRanOut(const RunningHtn& htn) {
    const std::span<const std::int64_t> counters = htn.mind.behavior().counters;
    const Tick lastWalk = counters[HtnCounters::lastWalk];
    const Tick now = htn.mind.world().tick;
    return std::ranges::any_of(
        counters.subspan(HtnCounters::deadline(htn.program, 0)),
        [&](std::int64_t deadline) { return deadline > lastWalk && deadline <= now; });
}

std::optional<ReplanCause> findCauseIn(const RunningHtn& htn, std::size_t number) {
    const HtnStep* const goal = htn.heldIn(number);
    if (goal == nullptr) {
        return std::nullopt;
    }
    for (const std::size_t addGoal : goal->awaited) {
        if (const auto cause =
                findCauseIn(htn, htn.program.networks[number].steps[addGoal].target)) {
            return cause;
        }
    }
    const std::string_view trigger =
        hasEnded(htn.outcomeIn(number)) ? actionFinishedTrigger : firedTrigger(htn, number, *goal);
    if (trigger.empty()) {
        return std::nullopt;
    }
    return ReplanCause{trigger, goal, static_cast<std::int64_t>(number)};
}

} // namespace

std::optional<ReplanCause> findReplanCause(const RunningHtn& htn) {
    const HtnStep* const goal = htn.heldIn(0);
    if (goal == nullptr) {
        return ReplanCause{startTrigger, htn.program.networks.front().steps.data()};
    }
    // An entity that was switched off has missed whatever happened meanwhile.
    if (htn.mind.signals().overlaps(Signal::Intervention) ||
        htn.mind.behavior().counters[HtnCounters::lastThought] + 1 != htn.mind.world().tick) {
        return ReplanCause{toString(Signal::Intervention), goal};
    }
    return findCauseIn(htn, 0);
}

std::string_view firedTrigger(const RunningHtn& htn, std::size_t number, const HtnStep& goal) {
    const HtnTriggers& triggers = goal.triggers;
    if (triggers.signals.overlaps(htn.mind.signals())) {
        for (const Signal signal : triggers.signals.list()) {
            if (htn.mind.signals().overlaps(signal)) {
                return toString(signal);
            }
        }
    }
    if (triggers.timer && aTimerRanOut(htn)) {
        return trigger::timer;
    }
    if (triggers.nextTick || goal.action == HtnAction::Again) {
        return trigger::nextTick;
    }
    if (triggers.changed && htn.mind.behavior().counters[HtnCounters::lastWalkChanged] != 0) {
        return trigger::changed;
    }
    return triggers.poll && pollIsDue(htn, number) ? trigger::poll : "";
}

} // namespace sandtable
