#include "ide/viewport/models.h"

#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

constexpr Rgb skin = 0xd9a982;
constexpr Rgb gunmetal = 0x23262b;
constexpr Rgb glass = 0x33485c;
constexpr Rgb shade = 0x101820;

Mesh shrunkToUnitCube(Mesh mesh, glm::vec3 size) {
    for (glm::vec3& position : mesh.positions) {
        position /= size;
    }
    for (glm::vec3& normal : mesh.normals) {
        normal = glm::normalize(normal * size);
    }
    return mesh;
}

/// From -1 to 1: how far forward the right leg is, and how fast it is coming.
Vec2 swingOf(const Model& model) {
    return model.stride < 0 ? Vec2{} : directionOf(360.0 * model.stride / stridePoses);
}

void addLegs(Mesh& mesh, Vec2 swing, Rgb color) {
    for (const double side : {-1.0, 1.0}) {
        const double ahead = swing.x * side;
        const double lift = std::max(0.0, swing.y * side);
        const Vec3 hip{0.1 * side, 0, 0.95};
        const Vec3 knee{0.12 * side, 0.03 + 0.22 * ahead + 0.14 * lift, 0.52 + 0.05 * lift};
        const Vec3 ankle{0.13 * side, 0.38 * ahead - 0.1 * lift, 0.08 + 0.16 * lift};
        mesh.addRod(hip, knee, {0.13, 0.11}, 4, color);
        mesh.addRod(knee, ankle, {0.11, 0.08}, 4, color);
        mesh.addBox({ankle + Vec3{0, 0.05, -0.08}, {0.13, 0.27}}, 0.11, gunmetal);
    }
}

Mesh soldierMesh(const Model& model) {
    const Rgb uniform = blend(model.color, 0x39422f, 0.5);
    Mesh mesh;
    addLegs(mesh, swingOf(model), uniform);
    mesh.addBlock({{0, 0, 0.9}, {0.38, 0.26}}, {{0, 0.03, 1.47}, {0.48, 0.3}}, model.color);
    mesh.addBlock({{0, -0.21, 1.02}, {0.32, 0.18}}, {{0, -0.18, 1.42}, {0.28, 0.16}},
                  blend(model.color, shade, 0.3));
    mesh.addBox({{0, 0.04, 1.47}, {0.18, 0.2}}, 0.19, skin);
    mesh.addRod({0, 0.03, 1.62}, {0, 0.03, 1.74}, {0.18, 0.15}, 6, model.color);
    mesh.addRod({0, 0.03, 1.74}, {0, 0.03, 1.8}, {0.15, 0.07}, 6, model.color);
    mesh.addRod({0.26, 0.02, 1.41}, {0.3, 0.06, 1.12}, {0.09, 0.075}, 4, uniform);
    mesh.addRod({0.3, 0.06, 1.12}, {0.1, 0.28, 1.17}, {0.07, 0.06}, 4, uniform);
    mesh.addRod({-0.26, 0.04, 1.4}, {-0.2, 0.46, 1.25}, {0.09, 0.06}, 4, uniform);
    mesh.addRod({0.3, 0.14, 1.12}, {-0.52, 0.68, 1.42}, {0.07, 0.035}, 4, gunmetal);
    return shrunkToUnitCube(std::move(mesh), {1, 1, 1.8});
}

Mesh civilianMesh(const Model& model) {
    const Vec2 swing = swingOf(model);
    Mesh mesh;
    addLegs(mesh, swing, 0x46506a);
    mesh.addBlock({{0, 0, 0.9}, {0.36, 0.22}}, {{0, 0, 1.48}, {0.44, 0.24}}, model.color);
    mesh.addRod({0, 0.01, 1.49}, {0, 0.01, 1.7}, {0.1, 0.125}, 6, skin);
    mesh.addRod({0, -0.01, 1.68}, {0, -0.01, 1.8}, {0.14, 0.09}, 6, 0x4a3524);
    for (const double side : {-1.0, 1.0}) {
        const Vec3 shoulder{0.26 * side, 0, 1.44};
        const Vec3 hand{0.3 * side, -0.26 * swing.x * side, 0.86};
        const Vec3 cuff = (shoulder + hand) / 2.0;
        mesh.addRod(shoulder, cuff, {0.08, 0.07}, 4, model.color);
        mesh.addRod(cuff, hand, {0.06, 0.05}, 4, skin);
    }
    return shrunkToUnitCube(std::move(mesh), {1, 1, 1.8});
}

void addAxle(Mesh& mesh, Meters ahead, Meters halfTrack, Meters radius) {
    for (const double side : {-1.0, 1.0}) {
        const auto across = [&](Meters x) { return Vec3{x * side, ahead, radius}; };
        mesh.addRod(across(halfTrack - 0.3), across(halfTrack), {radius, radius}, 8, gunmetal);
        mesh.addRod(across(halfTrack), across(halfTrack + 0.02), Vec2{radius / 2}, 6, 0x9aa0a6);
    }
}

void addLamps(Mesh& mesh, Vec3 right, Rgb color) {
    for (const double side : {-1.0, 1.0}) {
        mesh.addBox({{right.x * side, right.y, right.z}, {0.34, 0.08}}, 0.15, color);
    }
}

Mesh carMesh(const Model& model) {
    Mesh mesh;
    mesh.addBlock({{0, 0, 0.25}, {1.74, 4.4}}, {{0, -0.03, 0.92}, {1.7, 4.26}}, model.color);
    mesh.addBlock({{0, -0.3, 0.92}, {1.62, 2.7}}, {{0, -0.4, 1.43}, {1.38, 1.7}}, glass);
    mesh.addBox({{0, -0.4, 1.43}, {1.42, 1.76}}, 0.07, model.color);
    addAxle(mesh, 1.35, 0.92, 0.35);
    addAxle(mesh, -1.35, 0.92, 0.35);
    addLamps(mesh, {0.58, 2.13, 0.66}, 0xfff4c8);
    addLamps(mesh, {0.58, -2.16, 0.68}, 0xc0281e);
    return shrunkToUnitCube(std::move(mesh), {1.8, 4.4, 1.5});
}

Mesh truckMesh(const Model& model) {
    const Rgb canvas = blend(model.color, 0xb9b08c, 0.5);
    Mesh mesh;
    mesh.addBox({{0, 0, 0.55}, {1.8, 6.8}}, 0.4, gunmetal);
    mesh.addBlock({{0, 2.3, 0.9}, {2.3, 2.4}}, {{0, 2.26, 1.75}, {2.2, 2.3}}, model.color);
    mesh.addBlock({{0, 1.85, 1.75}, {2.16, 1.4}}, {{0, 1.75, 2.4}, {2.0, 1.15}}, glass);
    mesh.addBox({{0, 1.75, 2.4}, {2.08, 1.25}}, 0.1, model.color);
    mesh.addBox({{0, -1.25, 1.05}, {2.4, 4.5}}, 0.65, model.color);
    mesh.addBox({{0, -1.25, 1.7}, {2.34, 4.44}}, 0.8, canvas);
    mesh.addBlock({{0, -1.25, 2.5}, {2.34, 4.44}}, {{0, -1.25, 2.8}, {1.6, 4.4}}, canvas);
    for (const Meters ahead : {2.35, -1.1, -2.35}) {
        addAxle(mesh, ahead, 1.22, 0.54);
    }
    addLamps(mesh, {0.8, 3.48, 1.25}, 0xfff4c8);
    return shrunkToUnitCube(std::move(mesh), {2.4, 7, 2.8});
}

Mesh itemMesh(const Model& model) {
    Mesh mesh;
    mesh.addBox({{}, {0.92, 0.92}}, 0.75, model.color);
    mesh.addBox({{0, 0, 0.75}, {1, 1}}, 0.25, blend(model.color, 0xffffff, 0.3));
    return mesh;
}

/// Rows of windows on the wall that faces `outward`, and on the front wall a door.
void addOpenings(Mesh& mesh, Vec2 outward, Vec2 footprint, Meters wallHeight) {
    constexpr double mostPerRow = 16;
    const Vec2 along = -rightOf(outward);
    const Meters length = std::abs(glm::dot(along, footprint));
    const Vec2 middle = outward * (std::abs(glm::dot(outward, footprint)) / 2 + 0.04);
    const int columns = static_cast<int>(std::min(length / 2.8, mostPerRow));
    const int floors = static_cast<int>(std::clamp(wallHeight / 2.7, 1.0, mostPerRow));
    for (int floor = 0; floor < floors; ++floor) {
        for (int column = 0; column < columns; ++column) {
            const bool door = outward.y > 0 && floor == 0 && column == columns / 2;
            const Vec2 at = middle + along * (length * ((column + 0.5) / columns - 0.5));
            const Meters top = wallHeight * floor / floors + 2.1;
            const Meters sill = door ? 0 : top - 1.1;
            const Vec2 left = at - along * 0.5;
            const Vec2 right = at + along * 0.5;
            mesh.addFace({{left, sill}, {right, sill}, {right, top}, {left, top}},
                         door ? 0x5d4130 : glass);
        }
    }
}

Mesh buildingMesh(const Model& model) {
    const Vec2 footprint{model.size[0], model.size[1]};
    const Meters height = model.size[2];
    const Meters narrow = std::min(footprint.x, footprint.y);
    const Slab base{{0, 0, -model.footing}, footprint};
    Mesh mesh;
    if (narrow < 2.5 || height < 2.8) {
        mesh.addBox(base, height + model.footing, model.color);
        return mesh;
    }
    const bool pitched = narrow <= 16 && height <= 9;
    const Meters eaves = pitched ? std::max(2.4, height - narrow * 0.2) : height - 0.3;
    mesh.addBox(base, eaves + model.footing, model.color);
    mesh.addBox({base.center, footprint + 0.06}, model.footing + 0.35,
                blend(model.color, shade, 0.35));
    for (const Vec2 outward : {Vec2{0, 1}, Vec2{1, 0}, Vec2{0, -1}, Vec2{-1, 0}}) {
        addOpenings(mesh, outward, footprint, eaves);
    }
    if (pitched) {
        mesh.addBlock({{0, 0, eaves}, footprint + 0.8}, {{0, 0, height}, footprint - narrow},
                      blend(0xa5553c, model.color, 0.12));
    } else {
        mesh.addBox({{0, 0, eaves}, footprint + 0.4}, 0.3, blend(0x77797c, model.color, 0.25));
    }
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

/// Each wall that faces away from the sun, laid flat. It is not to be turned.
Mesh buildingShadowMesh(const Model& model) {
    const auto corners = Box{{}, {model.size[0], model.size[1]}, model.heading}.corners();
    const Vec3 cast{Vec2{sunDirection} * (-model.size[2] / sunDirection.z), 0};
    Mesh mesh;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 a{corners[i], 0};
        const Vec3 b{corners[(i + 1) % corners.size()], 0};
        if (glm::dot(rightOf(Vec2{b - a}), Vec2{cast}) > 0) {
            mesh.addFace(std::array{b, a, a + cast, b + cast}, tintOf(shade, 0.3));
        }
    }
    return mesh;
}

} // namespace

Mesh meshOf(const Model& model) {
    switch (model.shape) {
    case Shape::Soldier: return soldierMesh(model);
    case Shape::Civilian: return civilianMesh(model);
    case Shape::Car: return carMesh(model);
    case Shape::Truck: return truckMesh(model);
    case Shape::Item: return itemMesh(model);
    case Shape::Building: return buildingMesh(model);
    case Shape::BlobShadow: return blobShadowMesh();
    case Shape::BuildingShadow: return buildingShadowMesh(model);
    }
    return {};
}

} // namespace sandtable::ide
