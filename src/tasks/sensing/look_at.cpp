#include "tasks/sensing/watch.h"

namespace sandtable {
namespace {

struct LookAt {
    Place target;
    Seconds time = 2;
    int ticks = 0;
    std::optional<Vec2> belief;

    Progress advance(Performer& self) {
        self.world().awareness(self.id()).watching =
            sectorToward(self.body(), keepTrackOf(self, target.value, belief), 0);
        return ++ticks >= self.scenario().ticksIn(time) ? Progress::done() : Progress::running();
    }
};

} // namespace

NodeType declareLookAt() {
    return lastingAction<LookAt>("LookAt")
        .holds(Channel::Eyes)
        .help("Looks toward a place for a while, whichever way the entity is going.")
        .caption("Look at {target}[ for {seconds}]")
        .arg(&LookAt::target, "target", "What to look at.")
        .option(&LookAt::time, "seconds", "How long.", seconds(0, longestWait))
        .state(&LookAt::ticks)
        .state(&LookAt::belief);
}

} // namespace sandtable
