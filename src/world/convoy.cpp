#include "world/convoy.h"

#include "world/processions.h"

namespace sandtable {

void beginConvoy(World& world, Convoy convoy) {
    beginProcession(world, world.convoys, std::move(convoy));
}

void endConvoy(World& world, ObjectId leader) {
    endProcession(world, world.convoys, leader);
}

const Convoy* convoyLedBy(const World& world, ObjectId leader) {
    return processionLedBy(world.convoys, leader);
}

void fallIn(World& world, const Convoy& convoy, ObjectId member) {
    joinProcession(world, convoy, member);
}

} // namespace sandtable
