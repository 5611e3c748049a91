#pragma once

#include "ide/viewport/meshes/mesh.h"
#include "ide/viewport/stage.h"

#include <array>
#include <compare>

namespace sandtable::ide {

enum class FigureShape : std::uint8_t {
    Soldier, ///< From the hips up, or all of one who lies down.
    Legs,
    Civilian,
    Mortar,
    Car,
    Truck,
    ArmoredCar,
    MountedGun,
    Helicopter,
    Rotor,
    Item,
    Ied,
    Building,
    Masonry,    ///< Its solids, up to the cut.
    CutMasonry, ///< Those above the cut.
    KeptFloor,  ///< The floor `openFloor` alone, for those who stand on it above the cut.
    BlobShadow,
    BuildingShadow,
    FromFile,
};

/// How many poses make up two steps.
inline constexpr int stridePoses = 12;

/// Toward the sun, which stands in the southwest.
inline constexpr Vec3 sunDirection{-0.48, -0.36, 0.8};

/// All that decides a mesh, so that objects that look alike share one.
///
/// A mesh stands on the origin and faces north. Buildings, their shadows and guns are built to
/// size; people are one meter tall, and the rest fill a unit cube, to be scaled.
struct Model {
    FigureShape shape = FigureShape::Item;
    Rgb color = 0;
    int stride = -1; ///< Which of the `stridePoses`; negative stands still.
    Stance stance = Stance::Standing;
    bool armed = false;
    bool aiming = false;
    Rgb accent = 0;               ///< Of the panel by which a vehicle shows its side.
    std::array<Meters, 3> size{}; ///< Of a building.
    Meters footing = 0;           ///< How far a building's walls reach down, on a slope.
    Degrees heading = 0;          ///< Of the building that casts a shadow.
    std::shared_ptr<const Masonry> masonry;
    std::shared_ptr<const BuildingPlan> plan; ///< Of a building that is no box.
    int openFloor = -1; ///< The masonry is cut at its window sills. Negative leaves it whole.
    std::shared_ptr<const Mesh> fromFile;

    auto operator<=>(const Model&) const = default;
};

Mesh meshOf(const Model& model);

} // namespace sandtable::ide
