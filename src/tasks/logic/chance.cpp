#include "tasks/task_builder.h"

namespace sandtable {
namespace {

struct Chance {
    double probability = 0;

    bool think(Actor& self) const { return self.draw("answer") < probability; }
};

} // namespace

NodeType declareChance() {
    return instantAction<Chance>("Chance")
        .help(
            "Succeeds at random. It draws anew on each tick that reaches it, from the run's seed.")
        .caption("With chance {probability}")
        .arg(&Chance::probability, "probability", "How likely it is to succeed.", {0, 1})
        .drawsAtRandom()
        .mayFail();
}

} // namespace sandtable
