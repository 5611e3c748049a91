#include "world/combat/sorties.h"

#include "world/combat/arms.h"
#include "world/combat/flight.h"
#include "world/combat/missions.h"
#include "world/combat/targeting.h"
#include "world/command_chain.h"

#include <algorithm>

namespace sandtable {
namespace {

/// It is on station from this near to its spot, while it still slows down.
constexpr Meters onStationWithin = 15;
/// No rocket is aimed at an enemy who is within this many of its blast radii of anyone else.
constexpr double dangerClose = 3;

/// Whether one of the aircraft's own behaviors has its weapons.
bool isWeaponTaken(const World& world, ObjectId aircraft) {
    return std::ranges::any_of(world.agent(aircraft).orders, [](const Order& order) {
        return order.channel == Channel::Weapon && order.holdsChannel;
    });
}

bool endangersOthers(const Scenario& scenario, const World& world, ObjectId aircraft,
                     const Aim& aim) {
    const Meters danger = dangerClose * scenario[aim.weapon].blastRadius;
    const Vec2 mark = world.body(aim.target).position;
    for (std::size_t index = 0; danger > 0 && index < scenario.objects.size(); ++index) {
        const ObjectId other(index);
        if (scenario[other].canThink() && isPresent(world, other) &&
            !scenario.areEnemies(aircraft, other) &&
            glm::distance(world.body(other).position, mark) < danger) {
            return true;
        }
    }
    return false;
}

/// A rocket whenever one is ready, and the gun in between.
std::optional<Aim> aimFromStation(const Scenario& scenario, World& world,
                                  const FireMission& mission) {
    for (const bool explosive : {true, false}) {
        for (const Arm& arm : world.fighter(mission.firer).arms) {
            if ((scenario[arm.weapon].blastRadius > 0) != explosive ||
                (explosive && !isReady(world, arm))) {
                continue;
            }
            const std::optional<Aim> aim = chooseAim(scenario, world, mission.firer,
                                                     {.weapon = arm.weapon, .area = mission.box()});
            if (aim && !endangersOthers(scenario, world, mission.firer, *aim)) {
                return aim;
            }
        }
    }
    return std::nullopt;
}

void attackFromStation(Battle& battle, FireMission& mission, const Sortie& sortie) {
    const Scenario& scenario = battle.scenario;
    World& world = battle.world;
    const ObjectId aircraft = mission.firer;
    if (!isPresent(world, aircraft)) {
        abandonMission(battle, mission, scenario[aircraft].name + " is out of action");
        return;
    }
    if (!whyCannotFire(scenario, world, aircraft).empty()) {
        abandonMission(battle, mission, scenario[aircraft].name + " has no rounds left");
        return;
    }
    if (!mission.firing) {
        if (glm::distance(world.body(aircraft).position, sortie.station) > onStationWithin) {
            return;
        }
        mission.endsAt = world.tick + scenario.ticksIn(sortie.timeOnStation);
        beginFiring(battle, mission);
    }
    mission.closed = world.tick >= mission.endsAt;
    if (!isWeaponTaken(world, aircraft)) {
        takeAim(scenario, world, aircraft, aimFromStation(scenario, world, mission));
    }
}

} // namespace

void launchSortie(const Scenario& scenario, World& world, const FireMission& mission, Vec2 station,
                  Seconds timeOnStation) {
    const ObjectId aircraft = mission.firer;
    const Sortie* earlier = sortieOf(world, aircraft);
    const Sortie sortie{.aircraft = aircraft,
                        .home = earlier != nullptr ? earlier->home : world.body(aircraft).position,
                        .station = freeSpotInTheAir(scenario, world, aircraft, station,
                                                    headingOf(mission.center - station)),
                        .timeOnStation = timeOnStation};
    std::erase_if(world.combat.sorties,
                  [aircraft](const Sortie& each) { return each.aircraft == aircraft; });
    world.combat.sorties.push_back(sortie);
}

void checkFire(World& world, ObjectId aircraft) {
    if (!isWeaponTaken(world, aircraft)) {
        world.fighter(aircraft).aim.reset();
    }
}

void conductSorties(Battle& battle) {
    World& world = battle.world;
    for (FireMission& mission : world.combat.missions) {
        if (!mission.weapon && !mission.closed) {
            attackFromStation(battle, mission, *sortieOf(world, mission.firer));
        }
    }
    for (Sortie& sortie : world.combat.sorties) {
        if (!sortie.homeward && openMissionOf(world, sortie.aircraft) == nullptr) {
            sortie.homeward = true;
            checkFire(world, sortie.aircraft);
        }
    }
    // One with a journey of its own takes that up again instead of flying home.
    std::erase_if(world.combat.sorties, [&world](const Sortie& sortie) {
        return sortie.homeward &&
               (!isPresent(world, sortie.aircraft) || world.journey(sortie.aircraft).inProgress() ||
                hoversAt(world.body(sortie.aircraft), sortie.home));
    });
}

} // namespace sandtable
