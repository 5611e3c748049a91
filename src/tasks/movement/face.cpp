#include "tasks/movement/travel.h"
#include "world/command_chain.h"
#include "world/movement.h"

namespace sandtable {
namespace {

struct Face {
    Place target;

    static Progress start(Performer& self) {
        if (const ObjectId vehicle = self.body().carrier) {
            return Progress::failed("cannot turn while in " + self.scenario()[vehicle].name);
        }
        return whyNotAPerson(self).empty() ? Progress::running()
                                           : Progress::failed("a vehicle cannot turn on the spot");
    }

    Progress advance(Performer& self) const {
        const Vec2 toward =
            positionOf(self.scenario(), self.world(), target.value) - self.body().position;
        const bool facing = toward == Vec2{} ||
                            turnToward(self.body(), headingOf(toward), self.scenario().tickLength);
        return facing ? Progress::done() : Progress::running();
    }
};

} // namespace

NodeType declareFace() {
    return lastingAction<Face>("Face")
        .holds(Channel::Legs)
        .help("Turns on the spot toward a place. Only a person on foot can.")
        .caption("Face {target}")
        .arg(&Face::target, "target", "What to turn toward.");
}

} // namespace sandtable
