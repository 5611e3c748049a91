#include "tasks/task_builder.h"

namespace sandtable {
namespace {

struct Wait {
    Seconds time = 0;

    Progress advance(Performer& self) const {
        const Tick elapsed = self.world().tick - self.order().placedAt + 1;
        return elapsed >= self.scenario().ticksIn(time) ? Progress::done() : Progress::running();
    }
};

} // namespace

NodeType declareWait() {
    return lastingAction<Wait>("Wait")
        .help("Lets simulated time pass, for at least one tick.")
        .caption("Wait {seconds}")
        .arg(&Wait::time, "seconds", "How long.", seconds(0, longestWait))
        .neverFails();
}

} // namespace sandtable
