#include "tasks/fire/weapon_choice.h"
#include "world/combat/arms.h"

namespace sandtable {
namespace {

struct Reload {
    std::optional<Text> weapon;

    Progress start(Performer& self) const {
        Fighter& fighter = self.world().fighter(self.id());
        if (weapon && findArm(self.scenario(), fighter, weapon->view()) == nullptr) {
            return Progress::failed(lackOfWeapon(self.scenario()[self.id()], *weapon));
        }
        int rounds = 0;
        for (Arm& arm : fighter.arms) {
            if (isMeant(self, arm)) {
                beginReload(self.scenario(), self.world(), arm);
                rounds += roundsIn(arm);
            }
        }
        return rounds > 0 ? Progress::running() : Progress::failed("out of ammunition");
    }

    Progress advance(Performer& self) const {
        const bool busy =
            std::ranges::any_of(self.world().fighter(self.id()).arms, [&](const Arm& arm) {
                return arm.reloading && isMeant(self, arm);
            });
        return busy ? Progress::running() : Progress::done();
    }

    [[nodiscard]] bool isMeant(const Performer& self, const Arm& arm) const {
        const Weapon& carried = self.scenario()[arm.weapon];
        return weapon ? carried.name == weapon->view() : carried.delivery == Delivery::Direct;
    }
};

} // namespace

NodeType declareReload() {
    return lastingAction<Reload>("Reload")
        .holds(Channel::Weapon)
        .help("Fills a magazine before it is empty; an empty one is reloaded unasked. Fails if no "
              "round is left at all.")
        .caption("Reload[ {weapon}]")
        .option(&Reload::weapon, "weapon", "Which; every direct-fire weapon if left out.")
        .naming(Referent::Weapon);
}

} // namespace sandtable
