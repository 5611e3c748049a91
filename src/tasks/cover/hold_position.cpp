#include "tasks/task_builder.h"

namespace sandtable {
namespace {

struct HoldPosition {
    std::optional<Seconds> time;
    int ticks = 0;

    Progress advance(Performer& self) {
        return time && ++ticks >= self.scenario().ticksIn(*time) ? Progress::done()
                                                                 : Progress::running();
    }
};

} // namespace

NodeType declareHoldPosition() {
    return lastingAction<HoldPosition>("HoldPosition")
        .holds(Channel::Legs)
        .help("Stays where it is. Unlike Wait it holds the legs, so that a drill keeps a move of "
              "lower priority suspended, and takes a soldier out of his formation.")
        .caption("Hold position[ for {seconds}]")
        .option(&HoldPosition::time, "seconds", "How long; until it is halted if left out.",
                seconds(0, longestWait))
        .state(&HoldPosition::ticks);
}

} // namespace sandtable
