#include "tasks/movement/formation_order.h"

namespace sandtable {
namespace {

struct FollowRouteInFormation : FormationOrder {
    Route route;
    bool resume = true;
    Join join = Join::First;

    Progress start(Performer& self) const {
        const std::vector<ObjectId> members = marchers(self);
        const ObjectId head = members.empty() ? self.id() : members.front();
        return begin(self, restOfRoute(self, head, route, resume, join));
    }

    /// Every member remembers the route, so that any of them can lead on or go on alone.
    Progress advance(Performer& self) const {
        Progress progress = supervise(self);
        const March& march = *marchLedBy(self.world(), self.id());
        const bool finished =
            march.stage == TravelStage::Arrived && progress.status != Status::Running;
        for (const ObjectId member : march.members) {
            markRoute(self.world().body(member), route,
                      finished ? std::nullopt : march.destination.nextPoint);
        }
        return progress;
    }
};

} // namespace

NodeType declareFollowRouteInFormation() {
    return inFormation(lastingAction<FollowRouteInFormation>("FollowRouteInFormation")
                           .arg(&FollowRouteInFormation::route, "route", "The route or road."))
        .option(&FollowRouteInFormation::resume, "resume",
                "Whether to carry on from where its head last left the route unfinished.")
        .choice(&FollowRouteInFormation::join, "join", joinHelp, joinNames())
        .help("Leads people along a route or road in formation. Only the leader runs it. Succeeds "
              "when all have formed up at the last point.")
        .caption("Lead[ {who}] along {route}[ in a {formation}]");
}

} // namespace sandtable
