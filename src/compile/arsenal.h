#pragma once

#include "compile/object_draft.h"

namespace sandtable {

inline constexpr std::size_t maxWeaponsCarried = 8;

/// Where the weapons come from that are not objects of the scene.
struct WeaponPrefabs {
    const Project& project;
    const Path& scene;
    ObjectDrafter& drafter;
    std::span<const PlacedChange> changes; ///< Those that name a weapon's prefab apply to it.
};

/// Fills `scenario.weapons` and each object's list of them. A name that is wrong is reported and
/// left out. `drafts` are those of `scenario.objects`, in the same order.
void issueWeapons(Scenario& scenario, std::span<const ObjectDraft> drafts,
                  const WeaponPrefabs& prefabs, Diagnostics& diagnostics);

/// The figures of a draft of kind weapon.
Weapon weaponFromDraft(const ObjectDraft& draft);

} // namespace sandtable
