#include "tasks/objects/carrying.h"
#include "tasks/task_builder.h"

namespace sandtable {
namespace {

struct Drop {
    Entity item;

    bool think(Actor& self) const {
        return holdsItem(self.scenario(), self.world(), self.id(), item);
    }

    void act(Performer& self) const {
        if (holdsItem(self.scenario(), self.world(), self.id(), item)) {
            self.world().body(item).carrier = {};
            self.world().signalAll(Signal::CarryingChanged);
        }
    }
};

} // namespace

NodeType declareDrop() {
    return instantAction<Drop>("Drop")
        .help("Leaves an item on the ground where this entity is. Fails if it does not carry it.")
        .caption("Drop {item}")
        .arg(&Drop::item, "item", "What to leave.")
        .mayFail();
}

} // namespace sandtable
