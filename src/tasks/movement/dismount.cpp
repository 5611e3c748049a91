#include "tasks/movement/travel.h"

namespace sandtable {
namespace {

struct Dismount {
    static Progress start(Performer& self) {
        self.world().journey(self.id()) = {.stage = TravelStage::Alighting};
        return Progress::running();
    }
    static Progress advance(Performer& self) { return progressOf(self.world().journey(self.id())); }
};

} // namespace

NodeType declareDismount() {
    return lastingAction<Dismount>("Dismount")
        .holds(Channel::Legs)
        .help("Waits until the vehicle stands still, and gets out beside it. Succeeds also if this "
              "entity is not in one.")
        .caption("Dismount");
}

} // namespace sandtable
