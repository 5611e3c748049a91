#include "tasks/support/request.h"

namespace sandtable {
namespace {

struct WaitForRoundsComplete {
    Group firer;

    Progress advance(Performer& self) const {
        const bool pending =
            std::ranges::any_of(self.world().combat.missions, [&](const FireMission& mission) {
                return isMissionOf(self, mission, firer.value);
            });
        return pending ? Progress::running() : Progress::done();
    }
};

} // namespace

NodeType declareWaitForRoundsComplete() {
    return lastingAction<WaitForRoundsComplete>("WaitForRoundsComplete")
        .help("Waits until this entity's side has no fire mission left: the last round has landed, "
              "and the aircraft have turned for home.")
        .caption("Wait for the last round[ from {firer}]")
        .option(&WaitForRoundsComplete::firer, "firer",
                "Whose missions to wait for; everyone's if left out.")
        .audience();
}

} // namespace sandtable
