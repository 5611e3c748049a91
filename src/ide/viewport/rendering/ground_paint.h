#pragma once

#include "ide/viewport/meshes/mesh.h"
#include "ide/viewport/stage.h"

/// Washes of color that lie on the ground, under whatever stands there.
namespace sandtable::ide {

inline constexpr Rgb sightColor = 0xfff0a0;
inline constexpr Rgb triggerColor = 0xff6a5c;
inline constexpr Rgb missionColor = 0xffa23c;

/// Nothing unless the object is an IED that has yet to go off.
std::optional<Box> triggerBoxOf(const Stage& stage, ObjectId id);

/// The ground floors of buildings that can be entered.
void paintFloors(Mesh& mesh, const Stage& stage);

/// The ground on which the selected entity would see someone standing.
void paintSight(Mesh& mesh, const Stage& stage, Tint tint);

/// Trigger boxes, and the impact boxes of fire missions.
void paintBoxes(Mesh& mesh, const Stage& stage);

/// Counterclockwise, and cut into pieces that follow the hills.
void paintQuadrangle(Mesh& mesh, const Stage& stage, const std::array<Vec2, 4>& corners, Tint tint);

} // namespace sandtable::ide
