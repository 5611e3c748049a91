#include "tasks/fire/weapon_choice.h"

#include "world/combat/arms.h"
#include "world/combat/targeting.h"

#include <fmt/format.h>

namespace sandtable {

WeaponChoice weaponChoiceOf(const Performer& self, const std::optional<Text>& name) {
    WeaponId weapon;
    if (name) {
        const Arm* arm = findArm(self.scenario(), self.world().fighter(self.id()), name->view());
        if (arm == nullptr) {
            return {{}, lackOfWeapon(self.scenario()[self.id()], *name)};
        }
        weapon = arm->weapon;
    }
    return {weapon, whyCannotFire(self.scenario(), self.world(), self.id(), weapon)};
}

std::string lackOfWeapon(const Object& bearer, const Text& name) {
    return fmt::format("{} has no {}", bearer.name, name.view());
}

} // namespace sandtable
