#include "tasks/cover/threat.h"
#include "world/cover.h"

namespace sandtable {
namespace {

struct IsInCover {
    Place threat;

    bool think(Actor& self) const {
        const std::optional<Vec3> muzzle =
            muzzleOfThreat(self.scenario(), self.world(), self.id(), threat.value);
        return muzzle && isInCover(self.scenario(), self.world(), self.id(), *muzzle);
    }
};

} // namespace

NodeType declareIsInCover() {
    return condition<IsInCover>("IsInCover")
        .help("Succeeds if something within 4 m, or the land, would stop a round from the threat "
              "that was aimed at the middle of this person.")
        .caption("In cover[ from {threat}]?")
        .option(&IsInCover::threat, "threat", "Who or where; the foremost known enemy if left out.")
        .polled();
}

} // namespace sandtable
