#include "world/convoy.h"

#include <algorithm>

namespace sandtable {

void beginConvoy(World& world, Convoy convoy) {
    endConvoy(world, convoy.leader);
    const auto place = std::ranges::lower_bound(world.convoys, convoy.leader, {}, &Convoy::leader);
    world.convoys.insert(place, std::move(convoy));
}

void endConvoy(World& world, ObjectId leader) {
    const Convoy* convoy = convoyLedBy(world, leader);
    if (convoy == nullptr) {
        return;
    }
    for (const ObjectId member : convoy->members) {
        if (world.journey(member).guide == leader) {
            world.journey(member) = {};
        }
    }
    world.convoys.erase(world.convoys.begin() + (convoy - world.convoys.data()));
}

const Convoy* convoyLedBy(const World& world, ObjectId leader) {
    const auto found = std::ranges::lower_bound(world.convoys, leader, {}, &Convoy::leader);
    return found != world.convoys.end() && found->leader == leader ? &*found : nullptr;
}

void fallIn(World& world, const Convoy& convoy, ObjectId member) {
    if (world.journey(member).guide != convoy.leader) {
        world.journey(member) = {.pace = convoy.pace, .guide = convoy.leader};
    }
}

} // namespace sandtable
