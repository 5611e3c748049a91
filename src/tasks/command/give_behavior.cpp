#include "tasks/command/delegation.h"

namespace sandtable {
namespace {

struct GiveBehavior : Delegation {
    bool think(Actor& self) const {
        const auto fault = obstacle(self.host().view());
        if (fault) {
            self.blame(*fault);
        }
        return !fault;
    }

    void act(Performer& self) const {
        if (const auto fault = give(self, false)) {
            self.log(EventKind::NodeFault, Json::Object{{"reason", fault->reason}});
        }
    }
};

} // namespace

NodeType declareGiveBehavior() {
    return delegating(instantAction<GiveBehavior>("GiveBehavior"))
        .help("Starts a behavior on others, in place of any of the same name, and goes on at once. "
              "Fails if none of them is in action. This is COMBATXXI's addGoal.")
        .caption("Give {file} to {to}")
        .changesOn(Signals(Signal::UnitChanged) | Signal::ObjectSwitched)
        .mayFail();
}

} // namespace sandtable
