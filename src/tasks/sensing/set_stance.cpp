#include "tasks/task_builder.h"
#include "world/command_chain.h"
#include "world/stance.h"

namespace sandtable {
namespace {

struct SetStance {
    Stance stance = Stance::Prone;
    Group who;

    void act(Performer& self) const {
        const Value group = who.value.isNone() ? self.scenario().refTo(self.id()) : who.value;
        for (const ObjectId entity : entitiesOf(self.scenario(), self.world(), group)) {
            takeStance(self.scenario(), self.world(), entity, stance);
        }
    }
};

} // namespace

NodeType declareSetStance() {
    return instantAction<SetStance>("SetStance")
        .help("Stands, crouches, goes prone or hides. The lower, the harder to see and to hit. "
              "Vehicles and their passengers stay as they are.")
        .caption("Stance: {stance}[, for {who}]")
        .choice(&SetStance::stance, "stance", "The one to take.", stanceNames())
        .option(&SetStance::who, "who", "Who takes it; this entity if left out.");
}

} // namespace sandtable
