#pragma once

#include "ide/viewport/mesh.h"

#include <array>
#include <compare>

namespace sandtable::ide {

enum class Shape : std::uint8_t {
    Soldier,
    Civilian,
    Car,
    Truck,
    Item,
    Building,
    BlobShadow,
    BuildingShadow,
};

/// How many poses make up two steps.
inline constexpr int stridePoses = 12;

/// Toward the sun, which stands in the southwest.
inline constexpr Vec3 sunDirection{-0.48, -0.36, 0.8};

/// All that decides a mesh, so that objects that look alike share one.
///
/// A mesh stands on the origin and faces north. Buildings and their shadows are built to size;
/// people are one meter tall, and the rest fill a unit cube, to be scaled.
struct Model {
    Shape shape = Shape::Item;
    Rgb color = 0;
    int stride = -1;              ///< Which of the `stridePoses`; negative stands still.
    std::array<Meters, 3> size{}; ///< Of a building.
    Meters footing = 0;           ///< How far a building's walls reach down, on a slope.
    Degrees heading = 0;          ///< Of the building that casts a shadow.

    auto operator<=>(const Model&) const = default;
};

Mesh meshOf(const Model& model);

} // namespace sandtable::ide
