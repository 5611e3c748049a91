#include "world/combat/throwing.h"

#include "world/combat/arms.h"
#include "world/combat/munitions.h"
#include "world/sight_lines.h"

#include <algorithm>

namespace sandtable {
namespace {

/// It comes in this high above the mark, which takes it through a window.
constexpr Vec3 aboveTheMark{0, 0, 1.4};
/// The top of a lob is this share of its length above the higher of its ends.
constexpr double riseOfLob = 0.35;
constexpr Meters rebound = 0.3;

} // namespace

Vec3 endOfThrow(const Scenario& scenario, const World& world, ObjectId thrower, Vec3 mark) {
    const Vec3 hand = eyesOf(scenario, world, thrower);
    const Vec3 end = mark + aboveTheMark;
    const auto obstruction = [&](Vec3 from, Vec3 to) {
        return obstructionBetween(scenario, world, from, to, Passing::Sight);
    };
    const Meters length = glm::distance(Vec2(hand), Vec2(end));
    if (length == 0 || !obstruction(hand, end)) {
        return surfaceBelow(scenario, world, end);
    }
    const Vec3 top{Vec2(hand + end) / 2.0, std::max(hand.z, end.z) + riseOfLob * length};
    for (const auto& [from, to] : {std::pair(hand, top), std::pair(top, end)}) {
        if (const std::optional<Obstruction> struck = obstruction(from, to)) {
            return surfaceBelow(scenario, world, struck->at - glm::normalize(to - from) * rebound);
        }
    }
    return surfaceBelow(scenario, world, end);
}

void throwAt(const Scenario& scenario, World& world, ObjectId thrower, Arm& arm, Vec3 mark) {
    const Weapon& weapon = scenario[arm.weapon];
    const Vec2 spot = scatterAround(scenario, world, thrower, arm.weapon, Vec2(mark));
    const Meters elevation = mark.z - scenario.ground->heightAt(Vec2(mark));
    const Tick landsAt = world.tick + scenario.ticksIn(weapon.flightTime);
    world.combat.munitions.push_back(
        {.by = thrower,
         .weapon = arm.weapon,
         .from = eyesOf(scenario, world, thrower),
         .to = endOfThrow(scenario, world, thrower,
                          {spot, scenario.ground->heightAt(spot) + elevation}),
         .launchedAt = world.tick,
         .burstsAt = std::max(landsAt, world.tick + scenario.ticksIn(weapon.delay)),
         .landsAt = landsAt});
    spendRound(scenario, world, thrower, arm);
}

} // namespace sandtable
