#include "tasks/movement/travel.h"
#include "world/riding.h"

namespace sandtable {
namespace {

struct Mount {
    Entity vehicle;

    Progress start(Performer& self) const {
        if (self.body().carrier == vehicle.id) {
            return Progress::done();
        }
        for (std::string reason : {whyNoSeatIn(self.scenario(), self.world(), vehicle),
                                   whyNotAPerson(self), whyCannotWalk(self)}) {
            if (!reason.empty()) {
                return Progress::failed(std::move(reason));
            }
        }
        goAboard(self.scenario(), self.world(), self.id(), vehicle, Pace::Walk);
        return Progress::running();
    }

    static Progress advance(Performer& self) { return progressOf(self.world().journey(self.id())); }
};

} // namespace

NodeType declareMount() {
    return lastingAction<Mount>("Mount")
        .holds(Channel::Legs)
        .help("Walks to a vehicle and takes a seat, once it stands still. Fails if it is full or "
              "destroyed.")
        .caption("Mount {vehicle}")
        .arg(&Mount::vehicle, "vehicle", "What to get into.");
}

} // namespace sandtable
