#pragma once

#include "ide/viewport/meshes/models.h"

/// What the files that build meshes share. Everyone else asks `meshOf`.
namespace sandtable::ide {

inline constexpr Rgb gunmetal = 0x23262b;
inline constexpr Rgb glass = 0x33485c;
inline constexpr Rgb shade = 0x101820;

Mesh shrunkToUnitCube(Mesh mesh, glm::vec3 size);

Mesh legsMesh(const Model& model);
Mesh soldierMesh(const Model& model);
Mesh civilianMesh(const Model& model);
Mesh mortarMesh();

Mesh carMesh(const Model& model);
Mesh truckMesh(const Model& model);
Mesh armoredCarMesh(const Model& model);
Mesh mountedGunMesh(const Model& model);
Mesh helicopterMesh(const Model& model);
Mesh rotorMesh();

Mesh buildingMesh(const Model& model);
Mesh masonryMesh(const Model& model);
Mesh keptFloorMesh(const Model& model);
Mesh buildingShadowMesh(const Model& model);

} // namespace sandtable::ide
