#include "tasks/command/delegation.h"

namespace sandtable {
namespace {

struct GiveBehaviorAndWait : Delegation {
    bool despiteLosses = false;
    std::vector<Entity> given;

    Progress start(Performer& self) {
        if (self.resuming()) {
            return Progress::running();
        }
        const Viewpoint view = self.host().view();
        for (const ObjectId recipient : recipients(view)) {
            if (isInAction(view, recipient)) {
                given.push_back({recipient});
            }
        }
        const auto fault = give(self, true);
        return fault ? Progress::failed(fault->reason) : Progress::running();
    }

    Progress advance(Performer& self) const {
        Progress progress = Progress::done();
        bool anyoneLeft = false;
        for (const ObjectId recipient : given) {
            const Progress own = progressOf(self, recipient, awaited(self, recipient));
            if (!despiteLosses || own.status == Status::Success ||
                isInAction(self.host().view(), recipient)) {
                anyoneLeft = true;
                progress = both(progress, own);
            }
        }
        return anyoneLeft ? progress : Progress::failed("all of them are out of action");
    }

    void stop(Performer& self) const {
        for (const ObjectId recipient : given) {
            if (const Behavior* behavior = awaited(self, recipient)) {
                self.stopBehavior(runnerFor(self.host().view(), recipient), behavior->id);
            }
        }
    }

    static const Behavior* awaited(const Performer& self, ObjectId recipient) {
        const ObjectId runner = runnerFor(self.host().view(), recipient);
        if (!runner) {
            return nullptr;
        }
        const std::vector<Behavior>& behaviors = self.world().agent(runner).behaviors;
        const auto found = std::ranges::find(behaviors, self.order().id, &Behavior::awaitedBy);
        return found != behaviors.end() ? &*found : nullptr;
    }
};

} // namespace

NodeType declareGiveBehaviorAndWait() {
    return delegating(lastingAction<GiveBehaviorAndWait>("GiveBehaviorAndWait"))
        .help("Starts a behavior on others, and succeeds when all have completed it. If one fails, "
              "or this node is halted, the rest are stopped.")
        .caption("Have {to} do {file}")
        .option(&GiveBehaviorAndWait::despiteLosses, "despite_losses",
                "Whether to go on waiting for the rest when one is put out of action. It then "
                "fails if none is left.")
        .state(&GiveBehaviorAndWait::given);
}

} // namespace sandtable
