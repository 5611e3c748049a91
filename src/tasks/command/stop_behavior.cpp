#include "tasks/task_builder.h"
#include "world/command_chain.h"

namespace sandtable {
namespace {

struct StopBehavior {
    Group who;
    Text behavior;

    void act(Performer& self) const {
        for (const ObjectId entity : entitiesOf(self.scenario(), self.world(), who.value)) {
            if (const Behavior* found = self.world().agent(entity).findBehavior(behavior.view())) {
                self.stopBehavior(entity, found->id);
            }
        }
    }
};

} // namespace

NodeType declareStopBehavior() {
    return instantAction<StopBehavior>("StopBehavior")
        .help("Ends a behavior on whoever in a group is running it, and cancels its orders.")
        .caption("Stop {behavior} on {who}")
        .arg(&StopBehavior::who, "who", "Who is to stop.")
        .arg(&StopBehavior::behavior, "behavior", "The behavior's name, as its file gives it.")
        .naming(Referent::Behavior);
}

} // namespace sandtable
