#include "world/march.h"

#include "world/processions.h"

#include <cassert>

namespace sandtable {

void beginMarch(World& world, March march) {
    assert(!march.members.empty());
    beginProcession(world, world.marches, std::move(march));
}

void endMarch(World& world, ObjectId leader) {
    endProcession(world, world.marches, leader);
}

const March* marchLedBy(const World& world, ObjectId leader) {
    return processionLedBy(world.marches, leader);
}

void fallIn(World& world, const March& march, ObjectId member) {
    joinProcession(world, march, member);
}

} // namespace sandtable
