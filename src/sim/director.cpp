#include "sim/director.h"

#include "sim/cue_steps.h"
#include "tasks/world_host.h"

namespace sandtable {
namespace {

/// The tick before which the cue cannot be triggered. Nothing if it never will be again.
std::optional<Tick> earliestTrigger(const Cue& cue, const CueProgress& progress,
                                    const Scenario& scenario) {
    if (!cue.active || (cue.times && progress.count >= *cue.times)) {
        return std::nullopt;
    }
    return progress.triggeredAt ? *progress.triggeredAt + scenario.ticksIn(cue.every.value_or(0))
                                : scenario.ticksIn(cue.at);
}

/// A condition that has no value does not hold.
bool holdsInScene(const Expression& condition, const Setup& setup, const World& world) {
    const Outcome answer =
        condition.evaluate({}, WorldHost(*setup.catalog, {*setup.scenario, world}));
    return answer && answer.value() == Value(true);
}

bool conditionHolds(const Cue& cue, const Setup& setup, const World& world) {
    return !cue.when || holdsInScene(*cue.when, setup, world);
}

/// With no `every`, a cue comes again only once its condition has ceased to hold.
bool isRearmed(const Cue& cue, const CueProgress& progress) {
    return cue.every || !progress.held;
}

} // namespace

void direct(Revisions& revisions, World& world, std::vector<Event>& events) {
    const Setup& setup = revisions.at(world.revision);
    for (std::size_t index = 0; index < setup.cues.size(); ++index) {
        const Cue& cue = setup.cues[index];
        CueProgress& progress = world.command.cues[index];
        const std::optional<Tick> earliest = earliestTrigger(cue, progress, *setup.scenario);
        if (!progress.dueAt && earliest && world.tick >= *earliest) {
            const bool holds = conditionHolds(cue, setup, world);
            if (holds && isRearmed(cue, progress)) {
                progress.triggeredAt = cue.when ? world.tick : *earliest;
                progress.dueAt = *progress.triggeredAt + setup.scenario->ticksIn(cue.after);
            }
            progress.held = holds;
        }
        if (progress.dueAt && world.tick >= *progress.dueAt) {
            progress.dueAt.reset();
            ++progress.count;
            performCue(cue, revisions, world, events);
        }
    }
}

bool isCuePending(const Setup& setup, const World& world) {
    for (std::size_t index = 0; index < setup.cues.size(); ++index) {
        const Cue& cue = setup.cues[index];
        const CueProgress& progress = world.command.cues[index];
        if (progress.dueAt || (earliestTrigger(cue, progress, *setup.scenario) &&
                               isRearmed(cue, progress) && conditionHolds(cue, setup, world))) {
            return true;
        }
    }
    return false;
}

bool endConditionHolds(const Setup& setup, const World& world) {
    return setup.end && holdsInScene(*setup.end, setup, world);
}

} // namespace sandtable
