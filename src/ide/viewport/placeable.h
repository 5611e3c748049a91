#pragma once

#include "world/scenario.h"

#include <string>

namespace sandtable::ide {

/// A prefab that the user may put on the ground.
struct Placeable {
    std::string prefab;
    std::string description;
    ObjectKind kind = ObjectKind::Waypoint; ///< Units are left out: the Hierarchy adds them.
    Vec3 size{1, 1, 1};
    Side side = Side::Neutral;
};

} // namespace sandtable::ide
