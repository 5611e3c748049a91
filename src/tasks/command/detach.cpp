#include "tasks/command/reassignment_log.h"
#include "tasks/task_builder.h"
#include "world/command_chain.h"

namespace sandtable {
namespace {

struct Detach {
    Group who;
    Unit into;

    bool think(Actor& self) const {
        for (const ObjectId member : objectsIn(who.value)) {
            if (const auto fault = obstacleToJoining(self.scenario(), self.world(), member, into)) {
                self.blame(*fault);
                return false;
            }
        }
        return true;
    }

    void act(Performer& self) const {
        logReassignments(self, detach(self.scenario(), self.world(), who.value, into));
    }
};

} // namespace

NodeType declareDetach() {
    return instantAction<Detach>("Detach")
        .help("Makes people, vehicles or whole subunits members of another unit, from the next "
              "tick on. Fails if one of them cannot join it.")
        .caption("Detach {who} into {into}")
        .arg(&Detach::who, "who", "Who is to move. A unit moves whole; its `members` one by one.")
        .arg(&Detach::into, "into", "The unit that they join, such as an empty detachment.")
        .changesOn(Signal::UnitChanged)
        .mayFail();
}

} // namespace sandtable
