#include "tasks/task_builder.h"
#include "world/human_factors.h"

namespace sandtable {
namespace {

struct Surrender {
    static bool isAble(Actor& self) {
        return self.scenario()[self.id()].kind == ObjectKind::Person;
    }

    bool think(Actor& self) const {
        if (!isAble(self)) {
            self.blame({"only a person can surrender"});
        }
        return isAble(self);
    }

    void act(Performer& self) const {
        surrender(self.scenario(), self.world(), self.id(), self.events());
    }
};

} // namespace

NodeType declareSurrender() {
    return instantAction<Surrender>("Surrender")
        .help("Lays down every weapon and kneels, for good. Enemies no longer see this person as "
              "one, and do not aim at him. His behaviors go on.")
        .caption("Surrender")
        .mayFail();
}

} // namespace sandtable
