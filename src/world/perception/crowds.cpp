#include "world/perception/crowds.h"

#include "core/scratch.h"
#include "world/command_chain.h"

#include <algorithm>

namespace sandtable {

void findThoseInCrowds(const Scenario& scenario, World& world,
                       std::span<const ObjectId> civilians) {
    constexpr Meters near = 5;
    constexpr std::ptrdiff_t enough = 3;
    if (std::ssize(civilians) < enough ||
        (world.tick - 1) % std::max<Tick>(1, scenario.ticksIn(0.5)) != 0) {
        return;
    }
    const auto isOnFoot = [&](ObjectId id) {
        return scenario[id].kind == ObjectKind::Person && isPresent(world, id) &&
               !world.body(id).carrier;
    };
    const auto eastOf = [&world](ObjectId id) { return world.body(id).position.x; };
    Scratch<ObjectId> westToEast;
    westToEast.assign(civilians.begin(), civilians.end());
    std::ranges::sort(westToEast, {}, eastOf);
    world.inCrowds.clear();
    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        const ObjectId id(index);
        const Body& body = world.body(id);
        const auto isBesideHim = [&](ObjectId other) {
            const Vec2 offset = world.body(other).position - body.position;
            return glm::dot(offset, offset) <= near * near && isOnFoot(other) &&
                   world.body(other).floor == body.floor;
        };
        if (!isBelligerent(scenario[id].side) || !isOnFoot(id)) {
            continue;
        }
        const auto first =
            std::ranges::lower_bound(westToEast, body.position.x - near - 1, {}, eastOf);
        const auto last =
            std::ranges::upper_bound(westToEast, body.position.x + near + 1, {}, eastOf);
        if (std::count_if(first, last, isBesideHim) >= enough) {
            world.inCrowds.push_back(id);
        }
    }
}

} // namespace sandtable
