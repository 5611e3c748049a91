#include "tasks/support/request.h"
#include "world/combat/sorties.h"
#include "world/combat/targeting.h"
#include "world/command_chain.h"

namespace sandtable {
namespace {

struct CallAirSupport {
    Place target;
    Group aircraft;
    Meters size = 200;
    Seconds time = 60;
    Meters standoff = 400;
    Place from;

    Progress start(Performer& self) const {
        Progress progress = Progress::failed("no aircraft was named, or is in that unit");
        bool anyAccepted = false;
        for (const ObjectId each : aircraftNamed(self)) {
            FireMission mission = missionOn(self, target.value, size);
            mission.firer = each;
            if (const std::string reason = whyNotFlown(self, mission); !reason.empty()) {
                progress = refuseMission(self, mission, reason);
                continue;
            }
            acceptMission(self, mission);
            launchSortie(self.scenario(), self.world(), mission, stationFor(self, mission), time);
            anyAccepted = true;
        }
        return anyAccepted ? Progress::done() : progress;
    }

    /// Each unit is replaced by the aircraft in it. The dead stay, to be refused by name.
    [[nodiscard]] std::vector<ObjectId> aircraftNamed(const Performer& self) const {
        const Scenario& scenario = self.scenario();
        std::vector<ObjectId> named;
        for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
            const ObjectId id(index);
            const ObjectKind kind = scenario[id].kind;
            const bool isListed =
                std::ranges::count(aircraft.value.items(), Value(scenario.refTo(id))) > 0;
            if ((isListed && kind != ObjectKind::Unit) ||
                (kind == ObjectKind::Aircraft && isWithinGroup(self.world(), id, aircraft.value))) {
                named.push_back(id);
            }
        }
        return named;
    }

    static std::string whyNotFlown(const Performer& self, const FireMission& mission) {
        const Object& object = self.scenario()[mission.firer];
        if (object.kind != ObjectKind::Aircraft) {
            return object.name + " is not an aircraft";
        }
        if (std::string reason = whyNotFree(self, mission.firer); !reason.empty()) {
            return reason;
        }
        if (!whyCannotFire(self.scenario(), self.world(), mission.firer).empty()) {
            return object.name + " has no rounds to fire";
        }
        return self.scenario().ground->contains(mission.center) ? ""
                                                                : "the target is off the terrain";
    }

    [[nodiscard]] Vec2 stationFor(const Performer& self, const FireMission& mission) const {
        if (!from.value.isNone()) {
            return positionOf(self.scenario(), self.world(), from.value);
        }
        const Vec2 approach = self.world().body(mission.firer).position - mission.center;
        return mission.center + directionOf(headingOf(approach)) * standoff;
    }
};

} // namespace

NodeType declareCallAirSupport() {
    return lastingAction<CallAirSupport>("CallAirSupport")
        .help("Sends aircraft to fire at the enemies that they see in a box, and then home. It "
              "succeeds as soon as one accepts, and fails if all are busy, out of action or out "
              "of rounds.")
        .caption("Call {aircraft} onto {target}")
        .arg(&CallAirSupport::target, "target",
             "The middle of the box, or an area for it to cover.")
        .arg(&CallAirSupport::aircraft, "aircraft", "An aircraft, a list of them, or their unit.")
        .audience()
        .option(&CallAirSupport::size, "size", "The side of the box, unless the target is an area.",
                impactBoxSides)
        .option(&CallAirSupport::time, "seconds", "How long they stay on station.",
                seconds(0, longestWait))
        .option(&CallAirSupport::standoff, "standoff",
                "How far short of the target they stop to fire.", meters(0, 5000))
        .option(&CallAirSupport::from, "from", "Where to fire from instead.");
}

} // namespace sandtable
