#include "ide/viewport/meshes/model_parts.h"

#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

Mesh itemMesh(const Model& model) {
    Mesh mesh;
    mesh.addBox({{}, {0.92, 0.92}}, 0.75, model.color);
    mesh.addBox({{0, 0, 0.75}, {1, 1}}, 0.25, blend(model.color, 0xffffff, 0.3));
    return mesh;
}

/// A shell in a heap of earth, with its wire.
Mesh iedMesh(const Model& model) {
    Mesh mesh;
    mesh.addRod({}, {0, 0, 0.18}, {0.62, 0.42}, 8, 0x7a6543);
    mesh.addRod({0, -0.4, 0.3}, {0, 0.2, 0.3}, {0.2, 0.2}, 6, 0x3c4632);
    mesh.addRod({0, 0.2, 0.3}, {0, 0.52, 0.3}, {0.2, 0.05}, 6, model.color);
    mesh.addBox({{0.3, -0.1, 0.18}, {0.18, 0.26}}, 0.14, gunmetal);
    mesh.addRod({0.3, -0.1, 0.3}, {0.34, -0.14, 0.8}, {0.025, 0.02}, 4, model.color);
    return mesh;
}

Mesh blobShadowMesh() {
    constexpr std::uint32_t sides = 10;
    const Vec3 up{0, 0, 1};
    Mesh mesh;
    const std::uint32_t center = mesh.addVertex({}, up, tintOf(shade, 0.65));
    for (std::uint32_t i = 0; i < sides; ++i) {
        mesh.addVertex({directionOf(-360.0 * i / sides) / 2.0, 0}, up, tintOf(shade, 0.04));
        mesh.indices.insert(mesh.indices.end(), {center, 1 + i, 1 + (i + 1) % sides});
    }
    return mesh;
}

} // namespace

Mesh shrunkToUnitCube(Mesh mesh, glm::vec3 size) {
    for (glm::vec3& position : mesh.positions) {
        position /= size;
    }
    for (glm::vec3& normal : mesh.normals) {
        normal = glm::normalize(normal * size);
    }
    return mesh;
}

Mesh meshOf(const Model& model) {
    switch (model.shape) {
    case FigureShape::Soldier: return soldierMesh(model);
    case FigureShape::Legs: return legsMesh(model);
    case FigureShape::Civilian: return civilianMesh(model);
    case FigureShape::Mortar: return mortarMesh();
    case FigureShape::Car: return carMesh(model);
    case FigureShape::Truck: return truckMesh(model);
    case FigureShape::ArmoredCar: return armoredCarMesh(model);
    case FigureShape::MountedGun: return mountedGunMesh(model);
    case FigureShape::Helicopter: return helicopterMesh(model);
    case FigureShape::Rotor: return rotorMesh();
    case FigureShape::Item: return itemMesh(model);
    case FigureShape::Ied: return iedMesh(model);
    case FigureShape::Building: return buildingMesh(model);
    case FigureShape::Masonry:
    case FigureShape::CutMasonry: return masonryMesh(model);
    case FigureShape::KeptFloor: return keptFloorMesh(model);
    case FigureShape::BlobShadow: return blobShadowMesh();
    case FigureShape::BuildingShadow: return buildingShadowMesh(model);
    case FigureShape::FromFile: return *model.fromFile;
    }
    return {};
}

} // namespace sandtable::ide
