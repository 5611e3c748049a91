#include "tasks/events/event_filter.h"

namespace sandtable {
namespace {

/// It ends on the tick on which minds notice the event, and no sooner. A wait that follows it then
/// begins on the next, so between them they hear every tick's events, and none twice.
struct WaitForEvent : EventFilter {
    Seconds within = 0;
    /// It has seen next tick's notice, which a newer one may have replaced by then.
    bool due = false;

    Progress advance(Performer& self) {
        const Tick now = self.world().tick;
        const Tick from = self.order().placedAt - self.scenario().ticksIn(within);
        if (const Notice* notice = newestIn(self.world(), self.id(), from, now)) {
            take(self.scenario(), *notice);
            return Progress::done();
        }
        if (due) {
            return Progress::done();
        }
        if (const Notice* coming = newestIn(self.world(), self.id(), now + 1, now + 1)) {
            take(self.scenario(), *coming);
            due = true;
        }
        return Progress::running();
    }
};

} // namespace

NodeType declareWaitForEvent() {
    return withEventResults(
        askingOfEvent(lastingAction<WaitForEvent>("WaitForEvent"))
            .help("Waits until the entity notices an event, on this tick or a later one.")
            .caption("Wait for “{event}”[ about {about}]")
            .option(&WaitForEvent::within, "within",
                    "One that came no longer than this before the wait began counts too.",
                    seconds(0, longestWait))
            .state(&WaitForEvent::due));
}

} // namespace sandtable
