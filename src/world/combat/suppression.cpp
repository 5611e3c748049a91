#include "world/combat/suppression.h"

#include <algorithm>

namespace sandtable {
namespace {

// They differ, so that steady fire does not switch the state on and off with every round.
constexpr double suppressedFrom = 0.5;
constexpr double recoveredBelow = 0.25;

void setSuppression(World& world, ObjectId entity, double level) {
    Fighter& fighter = world.fighter(entity);
    fighter.suppression = std::clamp(level, 0.0, 1.0);
    const bool suppressed = level >= (fighter.suppressed ? recoveredBelow : suppressedFrom);
    if (suppressed != fighter.suppressed) {
        fighter.suppressed = suppressed;
        world.agent(entity).nextSignals |= Signal::StatusChanged;
    }
}

} // namespace

void suppress(const Scenario& scenario, World& world, ObjectId victim, double amount) {
    if (scenario[victim].recoveryTime > 0) {
        setSuppression(world, victim, world.fighter(victim).suppression + amount);
    }
}

void recoverFromSuppression(const Scenario& scenario, World& world, ObjectId entity) {
    if (const double level = world.fighter(entity).suppression; level > 0) {
        setSuppression(world, entity, level - scenario.tickLength / scenario[entity].recoveryTime);
    }
}

} // namespace sandtable
