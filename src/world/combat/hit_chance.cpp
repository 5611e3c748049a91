#include "world/combat/hit_chance.h"

#include "world/sight_lines.h"

#include <algorithm>

namespace sandtable {
namespace {

/// A vehicle or an aircraft is this much easier to hit than a person.
constexpr double bulkFactor = 2;

bool spoilsAim(const Body& body) {
    constexpr MetersPerSecond shuffling = 0.3;
    return glm::length(body.velocity) > shuffling;
}

} // namespace

double chanceAtRange(const Weapon& weapon, Meters range) {
    const std::vector<Vec2>& table = weapon.hitChance;
    const auto beyond = std::ranges::find_if(table, [range](Vec2 step) { return step.x > range; });
    if (beyond == table.end()) {
        return table.empty() ? 0 : table.back().y;
    }
    if (beyond == table.begin()) {
        return beyond->y;
    }
    const Vec2 before = *(beyond - 1);
    return before.y + (beyond->y - before.y) * (range - before.x) / (beyond->x - before.x);
}

double exposureOf(const Scenario& scenario, const World& world, ObjectId target, Vec3 from) {
    const auto isExposed = [&](Vec3 part) {
        return !obstructionBetween(scenario, world, from, part, Passing::Fire, target);
    };
    // The top quarter is judged at the eyes, as sight is, so whoever can be seen can be hit.
    if (!isExposed(eyesOf(scenario, world, target))) {
        return 0;
    }
    constexpr std::array lowerQuarters{0.625, 0.375, 0.125};
    const Vec3 foot = footOf(scenario, world, target);
    const Meters height = heightOf(scenario, world, target);
    const auto exposed = std::ranges::count_if(
        lowerQuarters, [&](double share) { return isExposed(foot + Vec3(0, 0, share * height)); });
    return static_cast<double>(1 + exposed) / 4;
}

double chanceInTheOpen(const Scenario& scenario, const World& world, ObjectId shooter,
                       const Weapon& weapon, ObjectId target) {
    const Body& own = world.body(shooter);
    const Body& other = world.body(target);
    const Fighter& fighter = world.fighter(shooter);
    double chance = chanceAtRange(weapon, glm::distance(own.position, other.position));
    chance *= scenario[target].kind == ObjectKind::Person
                  ? weapon.stanceFactors.at(static_cast<std::size_t>(other.stance))
                  : bulkFactor;
    chance *= spoilsAim(other) ? weapon.movingTargetFactor : 1;
    chance *= spoilsAim(own) ? weapon.onTheMoveFactor : 1;
    chance *= 1 - fighter.suppression * (1 - weapon.suppressedFactor);
    chance *= fighter.wounded ? weapon.woundedFactor : 1;
    if (const Human* human = findHuman(world.humans, shooter)) {
        chance *= human->aim;
    }
    return std::min(chance, 1.0);
}

} // namespace sandtable
