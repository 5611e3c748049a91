#pragma once

#include "world/harm.h"

namespace sandtable {

/// The point above a place that area fire is aimed at: about the height of a standing man's head.
/// Where the shooter knows an enemy to be, that is measured from the enemy's floor.
Vec3 markAbove(const Scenario& scenario, const World& world, ObjectId shooter, Vec2 place);

/// One tick of every entity's weapons: reloads end, suppression fades, and whoever has an Aim and
/// a round ready fires it. All chances are worked out first, so it does not matter who fires first.
void fireDirectly(Battle& battle);

} // namespace sandtable
