#include "tasks/movement/travel.h"
#include "world/movement.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

struct PickUp {
    Entity item;

    Progress start(Performer& self) const {
        const Progress progress = availability(self);
        return progress.status == Status::Running
                   ? beginTravel(self, {self.scenario().refTo(item)}, Pace::Walk)
                   : progress;
    }

    Progress advance(Performer& self) const {
        if (Progress progress = availability(self); progress.status != Status::Running) {
            return progress;
        }
        Progress progress = progressOf(self.world().journey(self.id()));
        if (progress.status == Status::Success) {
            self.world().body(item).carrier = self.id();
            carryAlong(self.scenario(), self.world());
            self.world().signalAll(Signal::CarryingChanged);
        }
        return progress;
    }

    /// Running while the item is still there to be fetched.
    [[nodiscard]] Progress availability(const Performer& self) const {
        const Object& object = self.scenario()[item];
        const Body& body = self.world().body(item);
        if (std::string reason = whyNotAPerson(self); !reason.empty()) {
            return Progress::failed(std::move(reason));
        }
        if (object.kind != ObjectKind::Item) {
            return Progress::failed(object.name + " is not an item");
        }
        if (!body.active) {
            return Progress::failed(object.name + " is switched off");
        }
        if (body.carrier == self.id()) {
            return Progress::done();
        }
        // What lies in a vehicle can be fetched from it.
        if (body.carrier && self.scenario()[body.carrier].kind != ObjectKind::Vehicle) {
            return Progress::failed(
                fmt::format("{} has {}", self.scenario()[body.carrier].name, object.name));
        }
        return Progress::running();
    }
};

} // namespace

NodeType declarePickUp() {
    return lastingAction<PickUp>("PickUp")
        .holds(Channel::Legs)
        .help("Walks to an item and takes it. Fails if someone else has it or gets there first.")
        .caption("Pick up {item}")
        .arg(&PickUp::item, "item", "What to take.");
}

} // namespace sandtable
