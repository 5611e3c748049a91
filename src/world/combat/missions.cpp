#include "world/combat/missions.h"

#include "terrain/footprint.h"
#include "world/combat/arms.h"
#include "world/combat/munitions.h"
#include "world/command_chain.h"
#include "world/notices.h"
#include "world/sight_lines.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// Those who command in a fallen requester's place hear what he would have heard.
void tellOfMission(const Battle& battle, const FireMission& mission, Happening what) {
    World& world = battle.world;
    const auto tell = [&](ObjectId listener) {
        if (isPresent(world, listener)) {
            notify(world, listener, what, mission.firer, mission.center);
        }
    };
    std::ranges::for_each(std::array{mission.requester, mission.observer, mission.firer}, tell);
    if (!isPresent(world, mission.requester)) {
        for (ObjectId unit = world.body(mission.requester).unit; unit;
             unit = world.body(unit).unit) {
            tell(commanderOf(battle.scenario, world, unit));
        }
    }
}

Vec3 impactOfNextRound(const Battle& battle, const FireMission& mission) {
    const Scenario& scenario = battle.scenario;
    const double across = drawFor(scenario, battle.world, mission.firer, "impact") - 0.5;
    const double along = drawFor(scenario, battle.world, mission.firer, "impact") - 0.5;
    const Vec2 mark = Footprint(mission.box()).toWorld(mission.size * Vec2(across, along));
    const Vec2 spot = scatterAround(scenario, battle.world, mission.firer, mission.weapon, mark);
    return surfaceBelow(scenario, battle.world, {spot, endless});
}

void fireNextRound(Battle& battle, FireMission& mission, Arm& arm) {
    const Scenario& scenario = battle.scenario;
    World& world = battle.world;
    if (!mission.firing) {
        beginFiring(battle, mission);
    }
    const Tick landsAt = world.tick + scenario.ticksIn(scenario[mission.weapon].flightTime);
    world.combat.munitions.push_back({.by = mission.firer,
                                      .weapon = mission.weapon,
                                      .from = footOf(scenario, world, mission.firer),
                                      .to = impactOfNextRound(battle, mission),
                                      .launchedAt = world.tick,
                                      .burstsAt = landsAt,
                                      .landsAt = landsAt,
                                      .mission = mission.number});
    spendRound(scenario, world, mission.firer, arm);
    mission.nextAt = world.tick + scenario.ticksIn(mission.interval);
    mission.closed = --mission.roundsLeft == 0;
}

void serveMission(Battle& battle, FireMission& mission) {
    const Scenario& scenario = battle.scenario;
    World& world = battle.world;
    const std::string& firer = scenario[mission.firer].name;
    Arm* arm = findArm(world.fighter(mission.firer), mission.weapon);
    if (!isPresent(world, mission.firer)) {
        abandonMission(battle, mission, firer + " is out of action");
    } else if (arm == nullptr || roundsIn(*arm) == 0) {
        abandonMission(battle, mission, firer + " has no rounds left");
    } else if (mission.nextAt <= world.tick && isReady(world, *arm)) {
        const std::string hindrance =
            whyOutOfReach(scenario, world, mission.firer, mission.weapon, mission.center);
        if (hindrance.empty()) {
            fireNextRound(battle, mission, *arm);
        } else {
            abandonMission(battle, mission, hindrance);
        }
    }
}

} // namespace

const FireMission* openMissionOf(const World& world, ObjectId firer) {
    const auto found =
        std::ranges::find_if(world.combat.missions, [firer](const FireMission& each) {
            return each.firer == firer && !each.closed;
        });
    return found != world.combat.missions.end() ? &*found : nullptr;
}

bool hasMission(const World& world, ObjectId firer) {
    return std::ranges::count(world.combat.missions, firer, &FireMission::firer) > 0;
}

std::string whyOutOfReach(const Scenario& scenario, const World& world, ObjectId firer,
                          WeaponId weapon, Vec2 place) {
    const Weapon& figures = scenario[weapon];
    const Meters distance = glm::distance(world.body(firer).position, place);
    if (distance >= figures.leastRange && distance <= figures.range) {
        return {};
    }
    const bool tooFar = distance > figures.range;
    return fmt::format("the target is {:.0f} m from {}, and {} {} {:.0f} m", distance,
                       scenario[firer].name, figures.name, tooFar ? "reaches" : "needs at least",
                       tooFar ? figures.range : figures.leastRange);
}

const FireMission& openMission(World& world, FireMission mission) {
    mission.number = ++world.combat.missionsCalled;
    return world.combat.missions.emplace_back(mission);
}

Json missionReport(const Scenario& scenario, const FireMission& mission, std::string_view stage,
                   const std::string& reason) {
    Json details;
    details.set("stage", stage);
    details.set("mission", static_cast<double>(mission.number));
    details.set("observer", scenario[mission.observer].name);
    details.set("firer", scenario[mission.firer].name);
    if (mission.weapon) {
        details.set("weapon", scenario[mission.weapon].name);
    }
    details.set("position", Json::Array{mission.center.x, mission.center.y});
    if (!reason.empty()) {
        details.set("reason", reason);
    }
    return details;
}

void beginFiring(Battle& battle, FireMission& mission) {
    mission.firing = true;
    battle.log(EventKind::FireMission, mission.requester,
               missionReport(battle.scenario, mission, "firing"));
    tellOfMission(battle, mission, Happening::FireMissionBegan);
}

void abandonMission(Battle& battle, FireMission& mission, const std::string& reason) {
    mission.closed = true;
    battle.log(EventKind::FireMission, mission.requester,
               missionReport(battle.scenario, mission, "ceased", reason));
}

void fireMissionRounds(Battle& battle) {
    for (FireMission& mission : battle.world.combat.missions) {
        if (mission.weapon && !mission.closed) {
            serveMission(battle, mission);
        }
    }
}

void completeMissions(Battle& battle) {
    CombatState& combat = battle.world.combat;
    const auto isComplete = [&combat](const FireMission& mission) {
        return mission.closed &&
               std::ranges::count(combat.munitions, mission.number, &Munition::mission) == 0;
    };
    for (const FireMission& mission : combat.missions) {
        if (isComplete(mission)) {
            battle.log(EventKind::FireMission, mission.requester,
                       missionReport(battle.scenario, mission, "complete"));
            tellOfMission(battle, mission, Happening::FireMissionEnded);
        }
    }
    std::erase_if(combat.missions, isComplete);
}

} // namespace sandtable
