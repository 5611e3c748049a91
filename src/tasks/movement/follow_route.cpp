#include "tasks/movement/travel.h"

namespace sandtable {
namespace {

struct FollowRoute {
    Route route;
    Pace pace = Pace::Walk;
    bool resume = true;
    Join join = Join::First;

    Progress start(Performer& self) const {
        return beginTravel(self, restOfRoute(self, self.id(), route, resume, join), pace);
    }

    Progress advance(Performer& self) const {
        const Journey& journey = self.world().journey(self.id());
        const bool finished = journey.stage == TravelStage::Arrived;
        markRoute(self.body(), route, finished ? std::nullopt : journey.destination.nextPoint);
        return progressOf(journey);
    }
};

} // namespace

NodeType declareFollowRoute() {
    return lastingAction<FollowRoute>("FollowRoute")
        .holds(Channel::Legs)
        .help("Goes through the points of a route or road in turn. Fails if one cannot be reached.")
        .caption("Follow {route}[ at a {pace}]")
        .arg(&FollowRoute::route, "route", "The route or road.")
        .choice(&FollowRoute::pace, "pace", "How fast.", paceNames())
        .option(&FollowRoute::resume, "resume",
                "Whether to carry on from where this entity last left the route unfinished.")
        .choice(&FollowRoute::join, "join", joinHelp, joinNames());
}

} // namespace sandtable
