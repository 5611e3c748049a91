#include "tasks/command/reassignment_log.h"
#include "tasks/task_builder.h"

namespace sandtable {
namespace {

struct Rejoin {
    Group who;

    void act(Performer& self) const {
        Value group = who.value;
        if (group.isNone()) {
            const ObjectId unit = ownUnit(self.host().view());
            group = self.scenario().refTo(unit ? unit : self.id());
        }
        logReassignments(self, rejoin(self.scenario(), self.world(), group));
    }
};

} // namespace

NodeType declareRejoin() {
    return instantAction<Rejoin>("Rejoin")
        .help("Undoes Detach: returns members to the units that the scene put them in. Nobody "
              "moves on the ground.")
        .caption("Rejoin[ {who}]")
        .option(&Rejoin::who, "who",
                "Who is to return. A unit gets its own back, and gives up those attached to it. "
                "This behavior's unit if left out.");
}

} // namespace sandtable
