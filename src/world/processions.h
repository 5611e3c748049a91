#pragma once

#include "world/world.h"

#include <algorithm>

/// What marches and convoys have in common. `all` is the world's list of one kind.
namespace sandtable {

template <class Procession>
const Procession* processionLedBy(const std::vector<Procession>& all, ObjectId leader) {
    const auto found = std::ranges::lower_bound(all, leader, {}, &Procession::leader);
    return found != all.end() && found->leader == leader ? &*found : nullptr;
}

template <class Procession>
void endProcession(World& world, std::vector<Procession>& all, ObjectId leader) {
    const Procession* ended = processionLedBy(all, leader);
    if (ended == nullptr) {
        return;
    }
    for (const ObjectId member : ended->members) {
        if (world.journey(member).guide == leader) {
            world.journey(member) = {};
        }
    }
    all.erase(all.begin() + (ended - all.data()));
}

template <class Procession>
void beginProcession(World& world, std::vector<Procession>& all, Procession begun) {
    endProcession(world, all, begun.leader);
    const auto place = std::ranges::lower_bound(all, begun.leader, {}, &Procession::leader);
    all.insert(place, std::move(begun));
}

template <class Procession>
void joinProcession(World& world, const Procession& joined, ObjectId member) {
    if (world.journey(member).guide != joined.leader) {
        world.journey(member) = {.pace = joined.pace, .guide = joined.leader};
    }
}

} // namespace sandtable
