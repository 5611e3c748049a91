#include "world/combat/targeting.h"

#include "core/scratch.h"
#include "world/combat/arms.h"
#include "world/combat/hit_chance.h"
#include "world/command_chain.h"
#include "world/harm.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// Under weapons tight, an enemy may be fired at for this long after he has fired.
constexpr Seconds hostileFor = 60;
/// A target is drawn from those up to this many times as far as the nearest, and kept up to twice.
constexpr double drawnWithin = 1.5;
constexpr double keptWithin = 2;
constexpr Seconds keptFor = 10;
/// A target that takes less than this share of a hit's damage counts as this much farther.
constexpr double littleEffect = 0.1;
constexpr double littleEffectPenalty = 4;

struct TargetOption {
    ObjectId target;
    WeaponId weapon;
    Meters rank = 0; ///< Its distance, or more if it is hardly worth the rounds.
};

bool rulesAllow(const Scenario& scenario, const World& world, ObjectId shooter, ObjectId target) {
    const FireRules rules = world.fighter(shooter).rules;
    const std::optional<Tick> firedAt = world.fighter(target).firedAt;
    return rules == FireRules::Free || (rules == FireRules::Tight && firedAt &&
                                        scenario.timeAt(world.tick - *firedAt) <= hostileFor);
}

Scratch<TargetOption> targetOptions(const Scenario& scenario, const World& world, ObjectId shooter,
                                    const FireOrder& order) {
    const Awareness& awareness = world.awareness(shooter);
    Scratch<TargetOption> options;
    for (const Contact& contact : awareness.contacts) {
        if (!contact.inSight || !isPresent(world, contact.who) || world.body(contact.who).carrier ||
            (order.target && order.target != contact.who)) {
            continue;
        }
        const Vec2 offset = contact.position - awareness.lookedFrom;
        const Meters distance = glm::length(offset);
        if (distance > order.range.value_or(distance) ||
            (order.area && !order.area->contains(contact.position)) ||
            (!order.target && awareness.sectorOfFire &&
             !awareness.sectorOfFire->contains(headingOf(offset)))) {
            continue;
        }
        if (const WeaponId weapon =
                chooseWeapon(scenario, world, shooter, distance, contact.who, order.weapon)) {
            const bool shrugsOff =
                damageTo(scenario, weapon, contact.who) < littleEffect * scenario[weapon].damage;
            options.push_back(
                {contact.who, weapon, distance * (shrugsOff ? littleEffectPenalty : 1)});
        }
    }
    return options;
}

bool isCrewed(const Scenario& scenario, const World& world, ObjectId vehicle) {
    int missing = scenario[vehicle].crew;
    for (std::size_t index = 0; missing > 0 && index < world.bodies.size(); ++index) {
        if (world.bodies[index].carrier == vehicle && isPresent(world, ObjectId(index)) &&
            scenario.objects[index].kind == ObjectKind::Person) {
            --missing;
        }
    }
    return missing == 0;
}

} // namespace

std::string whyCannotFire(const Scenario& scenario, const World& world, ObjectId shooter,
                          WeaponId weapon) {
    if (world.fighter(shooter).surrendered) {
        return scenario[shooter].name + " has surrendered";
    }
    if (scenario.visibility.hidesWholly(world.body(shooter).stance)) {
        return "cannot fire while hidden";
    }
    bool armed = false;
    int rounds = 0;
    for (const Arm& arm : world.fighter(shooter).arms) {
        if (scenario[arm.weapon].delivery == Delivery::Direct &&
            (!weapon || arm.weapon == weapon)) {
            armed = true;
            rounds += roundsIn(arm);
        }
    }
    if (!armed) {
        return weapon ? scenario[weapon].name + " is not a direct-fire weapon"
                      : scenario[shooter].name + " has no direct-fire weapon";
    }
    if (rounds == 0) {
        return "out of ammunition";
    }
    if (const ObjectId vehicle = world.body(shooter).carrier) {
        return "cannot fire from inside " + scenario[vehicle].name;
    }
    return isCrewed(scenario, world, shooter)
               ? std::string()
               : fmt::format("{} needs a crew of {} to fire", scenario[shooter].name,
                             scenario[shooter].crew);
}

WeaponId chooseWeapon(const Scenario& scenario, const World& world, ObjectId shooter,
                      Meters distance, ObjectId target, WeaponId named) {
    const Fighter& fighter = world.fighter(shooter);
    const bool isMachine = target && scenario[target].kind != ObjectKind::Person;
    WeaponId best;
    std::tuple<bool, bool, double> most;
    for (const Arm& arm : fighter.arms) {
        const Weapon& weapon = scenario[arm.weapon];
        if (weapon.delivery != Delivery::Direct || roundsIn(arm) == 0 || distance > weapon.range ||
            distance < weapon.leastRange || (named && arm.weapon != named) ||
            (isMachine && weapon.vehicleFactor == 0)) {
            continue;
        }
        const double effect =
            target ? chanceAtRange(weapon, distance) *
                         std::min(damageTo(scenario, arm.weapon, target), scenario[target].health)
                   : weapon.suppression;
        // What explodes is saved for vehicles, while there is anything else.
        const std::tuple merit(arm.weapon == fighter.preferred,
                               isMachine || weapon.blastRadius == 0, effect / weapon.interval);
        if (!best || merit > most) {
            best = arm.weapon;
            most = merit;
        }
    }
    return best;
}

bool hasTargets(const Scenario& scenario, const World& world, ObjectId shooter,
                const FireOrder& order) {
    return !targetOptions(scenario, world, shooter, order).empty();
}

std::optional<Aim> chooseAim(const Scenario& scenario, World& world, ObjectId shooter,
                             const FireOrder& order) {
    Scratch<TargetOption> options = targetOptions(scenario, world, shooter, order);
    std::erase_if(options, [&](const TargetOption& option) {
        return !rulesAllow(scenario, world, shooter, option.target);
    });
    if (options.empty()) {
        return std::nullopt;
    }
    const Meters nearest = std::ranges::min(options, {}, &TargetOption::rank).rank;
    if (const std::optional<Aim>& present = world.fighter(shooter).aim) {
        const auto kept = std::ranges::find(options, present->target, &TargetOption::target);
        const Tick held = world.tick - present->steadyAt;
        const bool isDue = held > 0 && held % scenario.ticksIn(keptFor) == 0;
        if (kept != options.end() && kept->rank <= keptWithin * nearest && !isDue) {
            return Aim{kept->weapon, kept->target};
        }
    }
    std::erase_if(options,
                  [&](const TargetOption& option) { return option.rank > drawnWithin * nearest; });
    const double draw = drawFor(scenario, world, shooter, "target");
    const TargetOption& drawn =
        options[static_cast<std::size_t>(draw * static_cast<double>(options.size()))];
    return Aim{drawn.weapon, drawn.target};
}

void takeAim(const Scenario& scenario, World& world, ObjectId shooter, std::optional<Aim> aim) {
    std::optional<Aim>& present = world.fighter(shooter).aim;
    if (aim) {
        const bool same =
            present && present->weapon == aim->weapon && present->target == aim->target;
        aim->steadyAt =
            same ? present->steadyAt : world.tick + scenario.ticksIn(scenario[aim->weapon].aimTime);
    }
    present = aim;
}

} // namespace sandtable
