#include "tasks/fire/weapon_choice.h"
#include "world/combat/arms.h"

namespace sandtable {
namespace {

struct SelectWeapon {
    std::optional<Text> weapon;

    bool think(Actor& self) const {
        const bool lacksIt = weapon && findArm(self.scenario(), self.world().fighter(self.id()),
                                               weapon->view()) == nullptr;
        if (lacksIt) {
            self.blame({lackOfWeapon(self.scenario()[self.id()], *weapon)});
        }
        return !lacksIt;
    }

    void act(Performer& self) const {
        Fighter& fighter = self.world().fighter(self.id());
        const Arm* arm = weapon ? findArm(self.scenario(), fighter, weapon->view()) : nullptr;
        fighter.preferred = arm != nullptr ? arm->weapon : WeaponId();
        self.world().agent(self.id()).nextSignals |= Signal::StatusChanged;
    }
};

} // namespace

NodeType declareSelectWeapon() {
    return instantAction<SelectWeapon>("SelectWeapon")
        .help(
            "Makes Engage and Suppress prefer a weapon, wherever it has the rounds and the reach. "
            "Fails if the entity does not carry it.")
        .caption("Select weapon[ {weapon}]")
        .option(&SelectWeapon::weapon, "weapon",
                "Which; if left out, they choose for themselves again.")
        .naming(Referent::Weapon)
        .mayFail();
}

} // namespace sandtable
