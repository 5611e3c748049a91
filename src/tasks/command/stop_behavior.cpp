#include "tasks/task_builder.h"
#include "world/command_chain.h"

namespace sandtable {
namespace {

struct StopBehavior {
    Group who;
    Text behavior;

    void act(Performer& self) const {
        for (const ObjectId entity : entitiesOf(self.scenario(), self.world(), who.value)) {
            for (const Behavior& each : self.world().agent(entity).behaviors) {
                if (each.name == behavior) {
                    self.stopBehavior(entity, each.id);
                }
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
