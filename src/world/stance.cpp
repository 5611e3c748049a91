#include "world/stance.h"

namespace sandtable {

void takeStance(const Scenario& scenario, World& world, ObjectId entity, Stance stance) {
    Body& body = world.body(entity);
    if (scenario[entity].kind == ObjectKind::Person && !body.carrier && body.stance != stance) {
        body.stance = stance;
        world.agent(entity).nextSignals |= Signal::StatusChanged;
    }
}

} // namespace sandtable
