#pragma once

#include "world/world.h"

namespace sandtable {

/// The height of the eyes, as a share of the whole.
inline constexpr double eyeShare = 0.92;

/// How tall someone is in a stance, as a share of their full height.
constexpr double heightShareOf(Stance stance) {
    constexpr std::array shares{1.0, 0.65, 0.28, 0.28};
    return shares.at(static_cast<std::size_t>(stance));
}

/// Changes the stance of a person on foot, and lets their minds know. It does nothing to others.
void takeStance(const Scenario& scenario, World& world, ObjectId entity, Stance stance);

} // namespace sandtable
