#include "tasks/objects/carrying.h"
#include "tasks/task_builder.h"

namespace sandtable {
namespace {

struct IsCarrying {
    Entity item;

    bool think(Actor& self) const {
        return holdsItem(self.scenario(), self.world(), self.id(), item);
    }
};

} // namespace

NodeType declareIsCarrying() {
    return condition<IsCarrying>("IsCarrying")
        .help("Succeeds if this entity carries the item.")
        .caption("Carrying {item}?")
        .arg(&IsCarrying::item, "item", "Which one.")
        .changesOn(Signals(Signal::CarryingChanged) | Signal::ObjectSwitched);
}

} // namespace sandtable
