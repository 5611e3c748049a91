#include "world/combat/blast.h"

#include "world/combat/suppression.h"
#include "world/command_chain.h"
#include "world/notices.h"
#include "world/places.h"
#include "world/sight_lines.h"

#include <algorithm>

namespace sandtable {
namespace {

constexpr Seconds blastIsKept = 4;
/// Fragments fly from this far above where it lies, so that a bump in the ground stops none.
constexpr Meters heightOfBurst = 0.4;

/// Of a person, the nearest point from head to foot. Of anything else, of its box.
Vec3 partNearestToBlast(const Battle& battle, ObjectId victim, Vec2 position, Vec3 burst) {
    const Scenario& scenario = battle.scenario;
    Box box = boxOf(scenario, battle.world, victim);
    box.center = position;
    const Meters foot = scenario.ground->heightAt(position) + battle.world.body(victim).elevation;
    return {scenario[victim].kind == ObjectKind::Person ? position : box.nearestTo(Vec2(burst)),
            std::clamp(burst.z, foot, foot + heightOf(scenario, battle.world, victim))};
}

bool isShieldedFromBlast(const Battle& battle, ObjectId victim, Vec2 part, Vec3 burst) {
    const Vec3 head{part, eyesOf(battle.scenario, battle.world, victim).z};
    return obstructionBetween(battle.scenario, battle.world, burst + Vec3(0, 0, heightOfBurst),
                              head, Passing::Fire, victim)
        .has_value();
}

} // namespace

double blastShareAt(const Weapon& weapon, Meters distance) {
    if (distance <= weapon.fullDamageRadius) {
        return 1;
    }
    return distance >= weapon.blastRadius
               ? 0
               : (weapon.blastRadius - distance) / (weapon.blastRadius - weapon.fullDamageRadius);
}

void explode(Battle& battle, const Blast& blast, std::span<const Vec2> positions) {
    const Scenario& scenario = battle.scenario;
    World& world = battle.world;
    const Weapon& weapon = scenario[blast.weapon];
    const Meters feltWithin = std::max(weapon.blastRadius, weapon.suppressionRadius);
    const bool isShell =
        weapon.delivery == Delivery::Indirect || weapon.delivery == Delivery::Direct;
    const Vec2 center(blast.position);
    world.combat.blasts.push_back(blast);

    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        const ObjectId victim(index);
        if (!scenario[victim].canThink() || !isPresent(world, victim)) {
            continue;
        }
        const Body& body = world.body(victim);
        const Vec2 position = positions.empty() ? body.position : positions[index];
        if (glm::distance(position, center) > feltWithin + glm::length(scenario[victim].size)) {
            continue;
        }
        const Vec3 part = partNearestToBlast(battle, victim, position, blast.position);
        const Meters distance = glm::distance(part, blast.position);
        if (distance > feltWithin) {
            continue;
        }
        if (isShell) {
            notify(world, victim, Happening::Shelled, {}, center);
        }
        if (body.carrier) {
            continue;
        }
        suppress(scenario, world, victim, weapon.suppression);
        const double damage = damageTo(scenario, blast.weapon, victim) *
                              blastShareAt(weapon, distance) *
                              weapon.stanceFactors.at(static_cast<std::size_t>(body.stance));
        if (damage > 0 && !isShieldedFromBlast(battle, victim, Vec2(part), blast.position)) {
            battle.harms.push_back({victim, blast.by, blast.weapon, damage, center});
        }
    }
}

void forgetOldBlasts(const Scenario& scenario, World& world) {
    const Tick oldest = world.tick - scenario.ticksIn(blastIsKept);
    std::erase_if(world.combat.blasts, [oldest](const Blast& blast) { return blast.at < oldest; });
}

} // namespace sandtable
