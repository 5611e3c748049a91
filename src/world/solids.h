#pragma once

#include "terrain/footprint.h"
#include "world/scenario.h"

namespace sandtable {

enum class SolidKind : std::uint8_t {
    Block,     ///< The whole of a wall, or of a building that cannot be entered.
    Wreck,     ///< A destroyed vehicle.
    Wall,      ///< A piece of a building's outer wall, from floor to ceiling.
    Partition, ///< The same of an inner wall.
    Sill,      ///< Below a window.
    Lintel,    ///< Above a window or a door.
    Slab,      ///< What one walks on, on an upper floor.
    Roof,
    Parapet, ///< Around a roof that can be reached, and along its stairs.
    Step,
};

/// An upright box that stops sight, and fire too unless it is thin.
struct Solid {
    ObjectId object;
    SolidKind kind = SolidKind::Block;
    Footprint footprint;
    Meters bottom = 0; ///< Like `top`, a height in the scene and not above the ground.
    Meters top = 0;
    int floor = 0; ///< That it stands on, or is the slab of. The roof comes after the last floor.
    bool thin = false;

    /// Whether those on its floor must go round it.
    [[nodiscard]] bool barsTheWay() const {
        return kind != SolidKind::Lintel && kind != SolidKind::Slab && kind != SolidKind::Roof &&
               kind != SolidKind::Step;
    }
};

/// What a building, wall or wreck is made of, if it stands there. They name no object.
///
/// The ground floor is the ground itself. The others are level, and measured from the ground at
/// the building's center.
std::vector<Solid> solidsOf(const Object& object, Vec2 position, Degrees heading,
                            const Ground& ground);

/// The ground covered by an area that is given to the right of an outline's center and ahead of it.
Box boxWithin(const Footprint& outline, const Bounds& area);

} // namespace sandtable
