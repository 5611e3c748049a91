#pragma once

#include "world/world.h"

/// Whom an entity fires at, and with what. It chooses among the contacts that it has in sight.
namespace sandtable {

/// What an order leaves open is chosen.
struct FireOrder {
    std::optional<Meters> range;
    ObjectId target; ///< If it is named, the sector of fire does not apply.
    WeaponId weapon;
    std::optional<Box> area; ///< Where a target must be.
};

/// Why it could not fire that weapon, or any, whatever the target. Empty if it could.
std::string whyCannotFire(const Scenario& scenario, const World& world, ObjectId shooter,
                          WeaponId weapon = {});

/// Whether there is anyone that it could fire at, if its rules of engagement let it.
bool hasTargets(const Scenario& scenario, const World& world, ObjectId shooter,
                const FireOrder& order);

/// Keeps to the present target while that makes sense, and otherwise draws one of the nearer ones.
/// Nothing if there is none that it may fire at.
std::optional<Aim> chooseAim(const Scenario& scenario, World& world, ObjectId shooter,
                             const FireOrder& order);

/// The best of its loaded direct-fire weapons for that distance, or `named` if that will do.
/// `target` is nobody for fire at a place. Nothing if none will do.
WeaponId chooseWeapon(const Scenario& scenario, const World& world, ObjectId shooter,
                      Meters distance, ObjectId target, WeaponId named);

/// Where its target is now, or else its place.
inline Vec2 markOf(const World& world, const Aim& aim) {
    return aim.target ? world.body(aim.target).position : aim.point;
}

/// Sets or clears its Aim. A new target or weapon takes the weapon's time to aim.
void takeAim(const Scenario& scenario, World& world, ObjectId shooter, std::optional<Aim> aim);

} // namespace sandtable
