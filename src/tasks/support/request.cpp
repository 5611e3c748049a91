#include "tasks/support/request.h"

#include "tasks/sensing/watch.h"
#include "world/combat/missions.h"
#include "world/command_chain.h"
#include "world/places.h"

#include <fmt/format.h>
#include <glm/common.hpp>

namespace sandtable {

FireMission missionOn(const Performer& self, const Value& target, Meters side) {
    const Scenario& scenario = self.scenario();
    FireMission mission{.requester = self.id(),
                        .observer = self.id(),
                        .center = believedPositionOf(scenario, self.world(), self.id(), target),
                        .size = {side, side}};
    if (target.isObject() && scenario[target.object().id].kind == ObjectKind::Area) {
        Vec2 least = mission.center;
        Vec2 most = mission.center;
        for (const Vec2 corner : pointsOf(scenario, self.world(), target.object().id)) {
            least = glm::min(least, corner);
            most = glm::max(most, corner);
        }
        mission.center = (least + most) / 2.0;
        mission.size = most - least;
    }
    return mission;
}

std::string whyNotOnCall(const Performer& self, ObjectId entity) {
    const Object& object = self.scenario()[entity];
    if (object.side != self.scenario()[self.id()].side) {
        return object.name + " belongs to another side";
    }
    return isPresent(self.world(), entity) ? "" : object.name + " is out of action";
}

std::string whyNotFree(const Performer& self, ObjectId firer) {
    std::string reason = whyNotOnCall(self, firer);
    const FireMission* mission = openMissionOf(self.world(), firer);
    if (reason.empty() && mission != nullptr) {
        reason =
            fmt::format("{} is busy with mission {}", self.scenario()[firer].name, mission->number);
    }
    return reason;
}

void acceptMission(Performer& self, const FireMission& mission) {
    const FireMission& opened = openMission(self.world(), mission);
    self.log(EventKind::FireMission, missionReport(self.scenario(), opened, "called"));
}

Progress refuseMission(Performer& self, const FireMission& mission, const std::string& reason) {
    FireMission refused = mission;
    refused.number = ++self.world().combat.missionsCalled;
    self.log(EventKind::FireMission, missionReport(self.scenario(), refused, "refused", reason));
    return Progress::failed(reason);
}

bool isWithinGroup(const World& world, ObjectId entity, const Value& group) {
    const auto includes = [&](const Value& item) {
        for (ObjectId id = entity; id && item.isObject(); id = world.body(id).unit) {
            if (id == item.object().id) {
                return true;
            }
        }
        return false;
    };
    return std::ranges::any_of(group.items(), includes);
}

bool isMissionOf(const Performer& self, const FireMission& mission, const Value& firers) {
    return self.scenario()[mission.firer].side == self.scenario()[self.id()].side &&
           (firers.isNone() || isWithinGroup(self.world(), mission.firer, firers));
}

} // namespace sandtable
