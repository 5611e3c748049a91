#include "tasks/command/delegation.h"
#include "world/command_chain.h"

namespace sandtable {
namespace {

struct WaitForBehavior {
    Group who;
    Text behavior;

    Progress advance(Performer& self) const {
        const std::vector<ObjectId> living = entitiesOf(self.scenario(), self.world(), who.value);
        if (living.empty()) {
            return Progress::failed("nobody that it names is in action");
        }
        Progress progress = Progress::done();
        bool anyoneHasIt = false;
        for (const ObjectId entity : living) {
            if (const Behavior* found = self.world().agent(entity).findBehavior(behavior.view())) {
                anyoneHasIt = true;
                progress = both(progress, progressOf(self, entity, found));
            }
        }
        return anyoneHasIt ? progress
                           : Progress::failed("none of them was given " + behavior.string());
    }
};

} // namespace

NodeType declareWaitForBehavior() {
    return lastingAction<WaitForBehavior>("WaitForBehavior")
        .help("Succeeds when all of a group who were given a behavior have completed it. Fails if "
              "one fails, or if none has it. Halting this node does not stop them.")
        .caption("Wait for {who} to finish {behavior}")
        .arg(&WaitForBehavior::who, "who", "Whom to wait for.")
        .audience()
        .arg(&WaitForBehavior::behavior, "behavior", "The behavior's name, as its file gives it.")
        .naming(Referent::Behavior);
}

} // namespace sandtable
