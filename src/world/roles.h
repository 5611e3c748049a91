#pragma once

#include "world/scenario.h"

namespace sandtable {

/// What a member goes by in his unit: "Gunner" for "Alpha/Gunner" in "Alpha". It is his whole name
/// if that does not begin with the unit's, or if another in the unit is called just "Gunner".
std::string roleIn(const Scenario& scenario, const std::string& unit, const std::string& member);

} // namespace sandtable
