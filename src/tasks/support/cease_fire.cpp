#include "tasks/support/request.h"
#include "world/combat/missions.h"
#include "world/combat/sorties.h"

namespace sandtable {
namespace {

struct CeaseFire {
    Group firer;

    void act(Performer& self) const {
        const std::string reason = "told to by " + self.scenario()[self.id()].name;
        for (FireMission& mission : self.world().combat.missions) {
            if (!mission.closed && isMissionOf(self, mission, firer.value)) {
                mission.closed = true;
                if (!mission.weapon) {
                    checkFire(self.world(), mission.firer);
                }
                self.log(EventKind::FireMission,
                         missionReport(self.scenario(), mission, "ceased", reason));
            }
        }
    }
};

} // namespace

NodeType declareCeaseFire() {
    return instantAction<CeaseFire>("CeaseFire")
        .help("Stops the indirect fire and air support of this entity's side, whoever called for "
              "it. Rounds that are in the air still land.")
        .caption("Cease fire[ from {firer}]")
        .option(&CeaseFire::firer, "firer", "Whose missions to stop; everyone's if left out.")
        .audience();
}

} // namespace sandtable
