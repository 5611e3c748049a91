#include "ide/viewport/meshes/model_parts.h"

#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

/// Of the helicopter as it is modeled. Its mesh is shrunk by this on every axis.
constexpr Meters helicopterLength = 13;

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

/// A side's color, dulled as paint is.
Rgb drabOf(const Model& model) {
    return blend(model.color, 0x454d38, 0.38);
}

} // namespace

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
    mesh.addBox({{0, 1.75, 2.4}, {2.08, 1.25}}, 0.1, model.accent);
    mesh.addBox({{0, -1.25, 1.05}, {2.4, 4.5}}, 0.65, model.color);
    mesh.addBox({{0, -1.25, 1.7}, {2.34, 4.44}}, 0.8, canvas);
    mesh.addBlock({{0, -1.25, 2.5}, {2.34, 4.44}}, {{0, -1.25, 2.8}, {1.6, 4.4}}, canvas);
    if (model.accent != model.color) {
        mesh.addBox({{0, -1.25, 2.8}, {1.3, 2}}, 0.03, model.accent);
    }
    for (const Meters ahead : {2.35, -1.1, -2.35}) {
        addAxle(mesh, ahead, 1.22, 0.54);
    }
    addLamps(mesh, {0.8, 3.48, 1.25}, 0xfff4c8);
    return shrunkToUnitCube(std::move(mesh), {2.4, 7, 2.8});
}

Mesh armoredCarMesh(const Model& model) {
    const Rgb paint = drabOf(model);
    Mesh mesh;
    mesh.addBlock({{0, 0, 0.42}, {1.9, 4.5}}, {{0, 0, 0.8}, {2.2, 4.8}}, blend(paint, shade, 0.35));
    mesh.addBlock({{0, 0, 0.8}, {2.2, 4.8}}, {{0, -0.06, 1.22}, {2.14, 4.6}}, paint);
    mesh.addBlock({{0, -0.15, 1.22}, {2.04, 2.3}}, {{0, -0.2, 1.72}, {1.86, 2.05}}, glass);
    for (const Meters ahead : {0.86, -0.15}) {
        mesh.addBlock({{0, ahead, 1.22}, {2.1, 0.24}}, {{0, ahead - 0.1, 1.72}, {1.92, 0.2}},
                      paint);
    }
    mesh.addBlock({{0, -1.65, 1.22}, {2.12, 1.4}}, {{0, -1.3, 1.72}, {1.92, 0.5}}, paint);
    mesh.addBlock({{0, -0.3, 1.72}, {1.96, 2.4}}, {{0, -0.3, 1.9}, {1.7, 2.1}}, model.accent);
    mesh.addBox({{0, 2.38, 0.72}, {1, 0.1}}, 0.4, gunmetal);
    mesh.addRod({-0.9, -2.1, 1.2}, {-0.9, -2.25, 2.9}, {0.03, 0.015}, 4, gunmetal);
    addAxle(mesh, 1.55, 1.14, 0.47);
    addAxle(mesh, -1.5, 1.14, 0.47);
    addLamps(mesh, {0.78, 2.36, 0.95}, 0xfff4c8);
    return shrunkToUnitCube(std::move(mesh), {2.2, 4.8, 1.9});
}

Mesh mountedGunMesh(const Model& model) {
    const Rgb paint = drabOf(model);
    Mesh mesh;
    mesh.addRod({}, {0, 0, 0.2}, {0.62, 0.58}, 8, paint);
    mesh.addBlock({{0, 0.5, 0.2}, {0.95, 0.08}}, {{0, 0.42, 0.68}, {0.75, 0.08}}, paint);
    mesh.addRod({0, 0, 0.5}, {0, 0.75, 0.5}, {0.12, 0.1}, 4, gunmetal);
    mesh.addRod({0, 0.75, 0.5}, {0, 1.7, 0.5}, {0.055, 0.045}, 4, gunmetal);
    mesh.addBox({{0.25, 0.2, 0.36}, {0.24, 0.16}}, 0.2, 0x3c4632);
    return mesh;
}

Mesh helicopterMesh(const Model& model) {
    const Rgb paint = drabOf(model);
    Mesh mesh;
    mesh.addRod({0, -1.4, 1.5}, {0, 2.8, 1.4}, {1.0, 0.95}, 6, paint);
    mesh.addRod({0, 2.8, 1.4}, {0, 5.2, 1.1}, {0.95, 0.35}, 6, paint);
    mesh.addBlock({{0, 2.9, 1.8}, {1.1, 2.9}}, {{0, 2.3, 2.7}, {0.7, 1.4}}, glass);
    mesh.addBlock({{0, 0.1, 2}, {1.9, 2.9}}, {{0, 0.1, 2.9}, {1.1, 2}}, model.accent);
    mesh.addRod({0, 0, 2.9}, {0, 0, 3.6}, {0.18, 0.14}, 6, gunmetal);
    mesh.addRod({0, -1.4, 1.5}, {0, -7, 1.8}, {0.8, 0.25}, 6, paint);
    mesh.addBlock({{0, -6.7, 1.7}, {0.2, 1.2}}, {{0, -7.3, 3.5}, {0.12, 0.6}}, model.accent);
    mesh.addBox({{0, -6, 1.75}, {2.6, 0.7}}, 0.1, paint);
    mesh.addRod({0.2, -7.2, 3}, {0.24, -7.2, 3}, {0.85, 0.85}, 8, blend(paint, shade, 0.6));
    mesh.addBox({{0, 0.4, 1.35}, {4.2, 1}}, 0.16, paint);
    mesh.addRod({0, 3.8, 0.5}, {0, 5.4, 0.45}, {0.1, 0.05}, 4, gunmetal);
    for (const double side : {-1.0, 1.0}) {
        mesh.addRod({1.7 * side, -0.4, 1.05}, {1.7 * side, 1.3, 1.05}, {0.3, 0.3}, 6, gunmetal);
        mesh.addRod({side, -1.2, 0.07}, {side, 2.8, 0.07}, {0.07, 0.07}, 4, gunmetal);
        for (const Meters ahead : {-0.5, 2.0}) {
            mesh.addRod({side, ahead, 0.07}, {0.5 * side, ahead, 0.9}, {0.06, 0.06}, 4, gunmetal);
        }
    }
    return shrunkToUnitCube(std::move(mesh), Vec3{helicopterLength});
}

Mesh rotorMesh() {
    constexpr Meters radius = 5.8;
    constexpr Meters height = 3.6;
    constexpr int blades = 4;
    constexpr int slices = 24;
    const auto rim = [&](Degrees heading) { return Vec3{directionOf(heading) * radius, height}; };
    Mesh mesh;
    for (int i = 0; i < slices; ++i) {
        // Each blade trails a blur. Both faces are built, since it is seen from below too.
        const int behindBlade = i % (slices / blades);
        const Degrees from = 360.0 * i / slices;
        const Tint blur = tintOf(shade, 0.42 / (1 + behindBlade));
        const Vec3 hub{0, 0, height};
        mesh.addFace(std::array{hub, rim(from + 360.0 / slices), rim(from)}, blur);
        mesh.addFace(std::array{hub, rim(from), rim(from + 360.0 / slices)}, blur);
        if (behindBlade == 0) {
            mesh.addRod(hub, rim(from), {0.1, 0.16}, 4, gunmetal);
        }
    }
    return shrunkToUnitCube(std::move(mesh), Vec3{helicopterLength});
}

} // namespace sandtable::ide
