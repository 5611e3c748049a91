#include "tasks/task_builder.h"
#include "world/combat/ieds.h"

namespace sandtable {
namespace {

struct Detonate {
    Entity ied;

    Progress start(Performer& self) const {
        const Scenario& scenario = self.scenario();
        const Object& object = scenario[ied.id];
        if (object.kind != ObjectKind::Ied) {
            return Progress::failed(object.name + " is not an IED");
        }
        if (object.side != scenario[self.id()].side) {
            return Progress::failed(object.name + " belongs to another side");
        }
        if (hasDetonated(scenario, self.world(), ied)) {
            return Progress::failed(object.name + " has already gone off");
        }
        if (!self.world().body(ied).active) {
            return Progress::failed(object.name + " is switched off");
        }
        detonate(scenario, self.world(), ied);
        return Progress::done();
    }
};

} // namespace

NodeType declareDetonate() {
    return lastingAction<Detonate>("Detonate")
        .help("Sets off an IED of the entity's own side, as by a command wire. Fails if it has "
              "already gone off.")
        .caption("Detonate {ied}")
        .arg(&Detonate::ied, "ied", "The IED.");
}

} // namespace sandtable
