#include "world/combat/fire_support.h"

#include "world/combat/blast.h"
#include "world/combat/ieds.h"
#include "world/combat/missions.h"
#include "world/combat/munitions.h"
#include "world/combat/sorties.h"

#include <algorithm>

namespace sandtable {

void notePositions(const World& world, std::vector<Vec2>& positions) {
    positions.resize(world.bodies.size());
    std::ranges::transform(world.bodies, positions.begin(), &Body::position);
}

void deliverFireSupport(Battle& battle, std::span<const Vec2> setOutFrom) {
    forgetOldBlasts(battle.scenario, battle.world);
    fireMissionRounds(battle);
    conductSorties(battle);
    triggerIeds(battle, setOutFrom);
    burstMunitions(battle);
    completeMissions(battle);
    ageSmoke(battle.scenario, battle.world);
}

bool isFireSupportPending(const World& world) {
    const CombatState& combat = world.combat;
    return !combat.munitions.empty() || !combat.missions.empty() || !combat.sorties.empty();
}

} // namespace sandtable
