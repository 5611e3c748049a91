#pragma once

#include "tasks/task_builder.h"

/// What the tasks that use a weapon have in common.
namespace sandtable {

/// How long a task that cannot fire waits before it fails, unless it is told otherwise. Without
/// that pause, a reactive tree would start it again on every tick.
inline constexpr Seconds usualPatience = 3;

/// What a task's `weapon` argument comes to.
struct WeaponChoice {
    WeaponId weapon;       ///< Nothing if none is named.
    std::string hindrance; ///< Why the entity cannot fire just now. Empty if it can.
};

WeaponChoice weaponChoiceOf(const Performer& self, const std::optional<Text>& name);

/// "A11 has no mortar".
std::string lackOfWeapon(const Object& bearer, const Text& name);

} // namespace sandtable
