#include "world/march.h"

#include <algorithm>
#include <cassert>

namespace sandtable {

void beginMarch(World& world, March march) {
    assert(!march.members.empty());
    endMarch(world, march.leader);
    const auto place = std::ranges::lower_bound(world.marches, march.leader, {}, &March::leader);
    world.marches.insert(place, std::move(march));
}

void endMarch(World& world, ObjectId leader) {
    const March* march = marchLedBy(world, leader);
    if (march == nullptr) {
        return;
    }
    for (const ObjectId member : march->members) {
        if (world.journey(member).guide == leader) {
            world.journey(member) = {};
        }
    }
    world.marches.erase(world.marches.begin() + (march - world.marches.data()));
}

const March* marchLedBy(const World& world, ObjectId leader) {
    const auto found = std::ranges::lower_bound(world.marches, leader, {}, &March::leader);
    return found != world.marches.end() && found->leader == leader ? &*found : nullptr;
}

void fallIn(World& world, const March& march, ObjectId member) {
    if (world.journey(member).guide != march.leader) {
        world.journey(member) = {.pace = march.pace, .guide = march.leader};
    }
}

} // namespace sandtable
