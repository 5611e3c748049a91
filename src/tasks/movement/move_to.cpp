#include "tasks/movement/travel.h"

namespace sandtable {
namespace {

struct MoveTo {
    Place target;
    Pace pace = Pace::Walk;
    Meters within = 0;
    bool crossCountry = false;

    Progress start(Performer& self) const {
        return beginTravel(
            self, {.place = target.value, .within = within, .crossCountry = crossCountry}, pace);
    }
    static Progress advance(Performer& self) { return progressOf(self.world().journey(self.id())); }
};

} // namespace

NodeType declareMoveTo() {
    return lastingAction<MoveTo>("MoveTo")
        .holds(Channel::Legs)
        .help(
            "Goes to a place, round buildings and other people. It stops at the nearest side of a "
            "building, and follows a target that moves. Fails if there is no way.")
        .caption("Move to {target}[ at a {pace}]")
        .arg(&MoveTo::target, "target", "Where to go.")
        .choice(&MoveTo::pace, "pace", "How fast.", paceNames())
        .option(&MoveTo::within, "within", "Near enough. With 0, it goes as near as there is room.",
                meters(0, longestRange))
        .option(&MoveTo::crossCountry, "cross_country", "Whether a vehicle ignores the roads.");
}

} // namespace sandtable
