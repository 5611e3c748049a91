#include "tasks/events/event_filter.h"

namespace sandtable {
namespace {

struct HappenedWithin : EventFilter {
    Seconds time = 0;

    bool think(Actor& self) {
        const Tick now = self.world().tick;
        const Notice* notice =
            newestIn(self.world(), self.id(), now - self.scenario().ticksIn(time), now);
        if (notice != nullptr) {
            take(self.scenario(), *notice);
        }
        return notice != nullptr;
    }
};

} // namespace

NodeType declareHappenedWithin() {
    return withEventResults(
        askingOfEvent(query<HappenedWithin>("HappenedWithin"))
            .help("Succeeds if the entity has noticed an event lately, and tells of the newest.")
            .caption("“{event}”[ about {about}] in the last {seconds}?")
            .arg(&HappenedWithin::time, "seconds",
                 "How far back it looks; with 0, at this tick only.", seconds(0, longestWait))
            .mayFail()
            .polled());
}

} // namespace sandtable
