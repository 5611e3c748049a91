#include "world/perception/quarries.h"

#include "world/command_chain.h"
#include "world/perception/crowds.h"

#include <glm/common.hpp>

namespace sandtable {
namespace {

Quarry quarryIf(const Scenario& scenario, const World& world, ObjectId entity, Tick oldestFlash) {
    const Body& body = world.body(entity);
    const std::optional<Tick> firedAt = world.fighter(entity).firedAt;
    const bool flashed = firedAt && *firedAt >= oldestFlash;
    return {entity, flashed && !scenario.visibility.hidesWholly(body.stance), body.position,
            scenario.visibility.stanceShares.at(static_cast<std::size_t>(body.stance)) *
                (isInCrowd(world, entity) ? scenario.visibility.crowdShare : 1)};
}

Tick oldestFlashIn(const Scenario& scenario, const World& world) {
    constexpr Seconds flashLasts = 4;
    return world.tick - scenario.ticksIn(flashLasts);
}

} // namespace

bool canBeSeen(const World& world, ObjectId entity) {
    return isPresent(world, entity) && !world.body(entity).carrier &&
           !world.fighter(entity).surrendered;
}

Quarry quarryOf(const Scenario& scenario, const World& world, ObjectId entity) {
    return quarryIf(scenario, world, entity, oldestFlashIn(scenario, world));
}

void Quarries::gather(const Scenario& scenario, const World& world,
                      std::span<const ObjectId> entities) {
    constexpr Meters cellSize = 500;
    const Tick oldestFlash = oldestFlashIn(scenario, world);
    all_.clear();
    Scratch<Bounds> groups;
    for (const ObjectId entity : entities) {
        if (!canBeSeen(world, entity)) {
            continue;
        }
        const Vec2 position = world.body(entity).position;
        if (all_.size() % groupSize == 0) {
            groups.push_back({position, position});
        }
        groups.back() = {glm::min(groups.back().low, position),
                         glm::max(groups.back().high, position)};
        all_.push_back(quarryIf(scenario, world, entity, oldestFlash));
    }
    grid_.assign(groups, cellSize);
}

} // namespace sandtable
