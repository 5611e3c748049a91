#include "tasks/cover/claim.h"

#include "tasks/movement/travel.h"
#include "world/movement.h"
#include "world/stance.h"

namespace sandtable {
namespace {

bool isAtClaim(const Body& body, const CoverClaim& claim, Meters nearEnough) {
    return !body.carrier && body.floor == claim.floor &&
           glm::distance(body.position, claim.position) <= nearEnough;
}

} // namespace

Progress makeForCover(Performer& self, const CoverClaim& claim, Pace pace, Meters nearEnough) {
    Progress progress = Progress::running();
    if (isAtClaim(self.body(), claim, nearEnough)) {
        self.world().journey(self.id()) = {.stage = TravelStage::Arrived};
    } else {
        progress = beginTravel(self, {.place = claim.position, .floor = claim.floor}, pace);
    }
    if (progress.status == Status::Running) {
        self.body().cover = claim;
    }
    return progress;
}

Progress settleIntoCover(Performer& self, const CoverClaim& claim) {
    takeStance(self.scenario(), self.world(), self.id(), claim.stance);
    return turnToward(self.body(), claim.facing, self.scenario().tickLength) ? Progress::done()
                                                                             : Progress::running();
}

void releaseUnreachedCover(Body& body, Vec2 spot, Meters nearEnough) {
    if (body.cover && body.cover->position == spot && !isAtClaim(body, *body.cover, nearEnough)) {
        body.cover.reset();
    }
}

} // namespace sandtable
