#include "tasks/movement/travel.h"
#include "world/movement.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

struct Mount {
    Entity vehicle;

    Progress start(Performer& self) const {
        if (self.body().carrier == vehicle.id) {
            return Progress::done();
        }
        if (std::string reason = obstacle(self); !reason.empty()) {
            return Progress::failed(std::move(reason));
        }
        return beginTravel(self, {self.scenario().refTo(vehicle)}, Pace::Walk);
    }

    Progress advance(Performer& self) const {
        Progress progress = progressOf(self.world().journey(self.id()));
        if (progress.status != Status::Success) {
            return progress;
        }
        const Body& ride = self.world().body(vehicle);
        if (!obstacle(self).empty() || ride.velocity != Vec2{}) {
            return start(self);
        }
        self.body().carrier = vehicle;
        carryAlong(self.scenario(), self.world());
        self.world().signalAll(Signal::CarryingChanged);
        return progress;
    }

    /// Why there is no getting in, if there is none.
    [[nodiscard]] std::string obstacle(const Performer& self) const {
        const Object& object = self.scenario()[vehicle];
        if (object.kind != ObjectKind::Vehicle) {
            return object.name + " is not a vehicle";
        }
        int seated = 0;
        for (std::size_t i = 0; i < self.world().bodies.size(); ++i) {
            const bool isPerson = self.scenario().objects[i].kind == ObjectKind::Person;
            const Body& body = self.world().bodies[i];
            seated += isPerson && body.active && body.carrier == vehicle.id ? 1 : 0;
        }
        return seated < object.seats ? whyNotAPerson(self)
                                     : fmt::format("{} has no free seat", object.name);
    }
};

} // namespace

NodeType declareMount() {
    return lastingAction<Mount>("Mount")
        .holds(Channel::Legs)
        .help("Walks to a vehicle and takes a seat, once it stands still. Fails if it is full.")
        .caption("Mount {vehicle}")
        .arg(&Mount::vehicle, "vehicle", "What to get into.");
}

} // namespace sandtable
