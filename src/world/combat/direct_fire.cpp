#include "world/combat/direct_fire.h"

#include "world/combat/arms.h"
#include "world/combat/suppression.h"

namespace sandtable {

void fireDirectly(Battle& battle) {
    for (std::size_t index = 0; index < battle.world.fighters.size(); ++index) {
        recoverFromSuppression(battle.scenario, battle.world, ObjectId(index));
        for (Arm& arm : battle.world.fighters[index].arms) {
            finishReload(battle.scenario, battle.world, arm);
        }
    }
}

} // namespace sandtable
