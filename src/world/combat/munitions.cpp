#include "world/combat/munitions.h"

#include "world/combat/arms.h"
#include "world/combat/blast.h"
#include "world/structures.h"

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

// Each is at most a quarter of the time that the smoke lasts.
constexpr Seconds smokeSpreadsIn = 4;
constexpr Seconds smokeThinsIn = 10;

} // namespace

Vec3 surfaceBelow(const Scenario& scenario, const World& world, Vec3 point) {
    const Vec2 spot(point);
    Meters highest = scenario.ground->heightAt(spot);
    for (const Solid* solid : world.structures->near(spot, 0)) {
        if (solid->top <= point.z && solid->footprint.gapTo(spot) <= 0) {
            highest = std::max(highest, solid->top);
        }
    }
    return {spot, highest};
}

Vec2 scatterAround(const Scenario& scenario, World& world, ObjectId by, WeaponId weapon,
                   Vec2 mark) {
    const Vec2 direction = directionOf(360 * drawFor(scenario, world, by, "scatter"));
    const double share = std::sqrt(drawFor(scenario, world, by, "scatter"));
    return scenario.ground->nearestTo(mark + direction * share * scenario[weapon].scatter);
}

void burst(Battle& battle, const Blast& round, std::span<const Vec2> positions) {
    const Weapon& weapon = battle.scenario[round.weapon];
    battle.log(EventKind::Detonation, round.by,
               Json::Object{{"weapon", weapon.name},
                            {"position", Json::Array{round.position.x, round.position.y}}});
    if (weapon.blastRadius > 0) {
        explode(battle, round, positions);
    }
    if (weapon.smokeRadius > 0 && weapon.smokeLasts > 0) {
        battle.world.combat.smokes.push_back(
            {.center = Vec2(round.position),
             .fullRadius = weapon.smokeRadius,
             .beganAt = round.at,
             .endsAt = round.at + battle.scenario.ticksIn(weapon.smokeLasts)});
    }
}

void burstMunitions(Battle& battle) {
    const Tick now = battle.world.tick;
    const auto isDue = [now](const Munition& munition) { return munition.burstsAt <= now; };
    for (const Munition& munition : battle.world.combat.munitions) {
        if (isDue(munition)) {
            burst(battle, {now, munition.by, munition.weapon, munition.to});
        }
    }
    std::erase_if(battle.world.combat.munitions, isDue);
}

void ageSmoke(const Scenario& scenario, World& world) {
    std::erase_if(world.combat.smokes,
                  [&world](const Smoke& smoke) { return smoke.endsAt <= world.tick; });
    for (Smoke& smoke : world.combat.smokes) {
        const Seconds quarter = scenario.timeAt(smoke.endsAt - smoke.beganAt) / 4;
        const Seconds age = scenario.timeAt(world.tick - smoke.beganAt);
        const Seconds left = scenario.timeAt(smoke.endsAt - world.tick);
        smoke.radius = smoke.fullRadius * std::min({1.0, age / std::min(smokeSpreadsIn, quarter),
                                                    left / std::min(smokeThinsIn, quarter)});
    }
}

} // namespace sandtable
