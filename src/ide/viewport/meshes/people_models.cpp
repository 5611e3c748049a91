#include "ide/viewport/meshes/model_parts.h"

#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

constexpr Rgb skin = 0xd9a982;
constexpr glm::vec3 personSize{1, 1, 1.8};

/// How far the hips sink in a crouch.
constexpr Meters crouchDrop = 0.55;

/// From -1 to 1: how far forward the right leg is, and how fast it is coming.
Vec2 swingOf(const Model& model) {
    return model.stride < 0 ? Vec2{} : directionOf(360.0 * model.stride / stridePoses);
}

void addWalkingLegs(Mesh& mesh, Vec2 swing, Rgb color) {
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

/// Down on the right knee, or stooping along if on the move.
void addBentLegs(Mesh& mesh, const Model& model, Rgb color) {
    const bool kneels = model.stride < 0;
    for (const double side : {-1.0, 1.0}) {
        const double ahead = swingOf(model).x * side;
        const bool down = kneels && side > 0;
        const Vec3 hip{0.11 * side, -0.05, 0.98 - crouchDrop};
        const Vec3 knee = down ? Vec3{0.2, 0.2, 0.08} : Vec3{0.17 * side, 0.36 + 0.1 * ahead, 0.46};
        const Vec3 ankle =
            down ? Vec3{0.17, -0.28, 0.1} : Vec3{0.16 * side, 0.2 + 0.3 * ahead, 0.08};
        mesh.addRod(hip, knee, {0.13, 0.11}, 4, color);
        mesh.addRod(knee, ankle, {0.11, 0.08}, 4, color);
        mesh.addBox({ankle + Vec3{0, 0.05, -0.08}, {0.13, 0.27}}, 0.11, gunmetal);
    }
}

void addLyingLegs(Mesh& mesh, Vec2 swing, Rgb color) {
    for (const double side : {-1.0, 1.0}) {
        const double drawnUp = std::max(0.0, swing.x * side);
        const Vec3 knee{(0.2 + 0.2 * drawnUp) * side, -0.5 + 0.2 * drawnUp, 0.1};
        const Vec3 ankle{0.3 * side, -0.9 + 0.25 * drawnUp, 0.08};
        mesh.addRod({0.1 * side, -0.08, 0.13}, knee, {0.13, 0.11}, 4, color);
        mesh.addRod(knee, ankle, {0.11, 0.08}, 4, color);
        mesh.addBox({ankle - Vec3{0, 0.05, 0.08}, {0.13, 0.13}}, 0.22, gunmetal);
    }
}

Rgb uniformOf(const Model& model) {
    return blend(model.color, 0x39422f, 0.5);
}

void addHelmetedHead(Mesh& mesh, Vec3 neck, Rgb color) {
    mesh.addBox({neck + Vec3{0, 0.01, 0}, {0.18, 0.2}}, 0.19, skin);
    mesh.addRod(neck + Vec3{0, 0, 0.15}, neck + Vec3{0, 0, 0.27}, {0.18, 0.15}, 6, color);
    mesh.addRod(neck + Vec3{0, 0, 0.27}, neck + Vec3{0, 0, 0.33}, {0.15, 0.07}, 6, color);
}

/// Both arms, and between them a rifle that points north: at the shoulder, or at the low ready.
void addArms(Mesh& mesh, const Model& model, Vec3 neck, Meters elbowDrop) {
    const Rgb uniform = uniformOf(model);
    const Vec3 butt = neck + Vec3{0.15, 0.05, model.aiming ? -0.02 : -0.12};
    const Vec3 barrel = model.aiming ? Vec3{0, 1, 0} : Vec3{0, 0.94, -0.34};
    const Vec3 under{0, 0, -0.06};
    for (const double side : {-1.0, 1.0}) {
        const Vec3 shoulder = neck + Vec3{0.26 * side, 0, -0.07};
        const Vec3 elbow = shoulder + Vec3{0.04 * side, side > 0 ? 0.08 : 0.24, -elbowDrop};
        mesh.addRod(shoulder, elbow, {0.09, 0.075}, 4, uniform);
        mesh.addRod(elbow, butt + barrel * (side > 0 ? 0.28 : 0.55) + under, {0.07, 0.06}, 4,
                    uniform);
    }
    if (model.armed) {
        mesh.addRod(butt, butt + barrel * 0.62, {0.075, 0.06}, 4, gunmetal);
        mesh.addRod(butt + barrel * 0.62, butt + barrel * 1.05, {0.035, 0.03}, 4, gunmetal);
        mesh.addBox({butt + barrel * 0.4 + 3.5 * under, {0.05, 0.09}}, 0.18, gunmetal);
    }
}

Mesh lyingSoldierMesh(Model model) {
    const bool hidden = model.stance == Stance::Hidden;
    Mesh mesh;
    addLyingLegs(mesh, swingOf(model), uniformOf(model));
    mesh.addBlock({{0, 0.2, 0}, {0.44, 0.66}}, {{0, 0.24, 0.27}, {0.4, 0.56}}, model.color);
    mesh.addBox({{0, 0.18, 0.27}, {0.3, 0.36}}, 0.1, blend(model.color, shade, 0.3));
    addHelmetedHead(mesh, {0, 0.6, hidden ? 0.06 : 0.2}, model.color);
    model.aiming = true;
    addArms(mesh, model, {0, 0.5, hidden ? 0.2 : 0.29}, hidden ? 0.06 : 0.16);
    if (hidden) {
        // A camouflage sheet.
        mesh.addBlock({{0, -0.25, 0}, {1.15, 1.6}}, {{0, -0.05, 0.42}, {0.45, 0.9}}, 0x56683a);
    }
    return mesh;
}

bool liesDown(const Model& model) {
    return model.stance == Stance::Prone || model.stance == Stance::Hidden;
}

Mesh loweredBy(Mesh mesh, Meters drop) {
    for (glm::vec3& position : mesh.positions) {
        position.z -= static_cast<float>(drop);
    }
    return mesh;
}

} // namespace

Mesh legsMesh(const Model& model) {
    Mesh mesh;
    if (model.stance == Stance::Crouching) {
        addBentLegs(mesh, model, uniformOf(model));
    } else {
        addWalkingLegs(mesh, swingOf(model), uniformOf(model));
    }
    return shrunkToUnitCube(std::move(mesh), personSize);
}

Mesh soldierMesh(const Model& model) {
    if (liesDown(model)) {
        return shrunkToUnitCube(lyingSoldierMesh(model), personSize);
    }
    const bool crouches = model.stance == Stance::Crouching;
    const Meters lean = crouches ? 0.14 : 0.03;
    Mesh mesh;
    mesh.addBlock({{0, 0, 0.9}, {0.38, 0.26}}, {{0, lean, 1.47}, {0.48, 0.3}}, model.color);
    mesh.addBlock({{0, -0.21, 1.02}, {0.32, 0.18}}, {{0, lean - 0.21, 1.42}, {0.28, 0.16}},
                  blend(model.color, shade, 0.3));
    addHelmetedHead(mesh, {0, lean, 1.47}, model.color);
    addArms(mesh, model, {0, lean, 1.47}, 0.27);
    return shrunkToUnitCube(loweredBy(std::move(mesh), crouches ? crouchDrop : 0), personSize);
}

Mesh civilianMesh(const Model& model) {
    const Vec2 swing = swingOf(model);
    Mesh mesh;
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
    constexpr Rgb trousers = 0x46506a;
    if (model.stance == Stance::Crouching) {
        mesh = loweredBy(std::move(mesh), crouchDrop);
        addBentLegs(mesh, model, trousers);
    } else {
        addWalkingLegs(mesh, swing, trousers);
    }
    return shrunkToUnitCube(std::move(mesh), personSize);
}

Mesh mortarMesh() {
    const Vec3 plate{0.85, 0.2, 0};
    const Vec3 collar = plate + Vec3{0, 0.38, 0.68};
    Mesh mesh;
    mesh.addRod(plate, plate + Vec3{0, 0, 0.05}, {0.26, 0.22}, 8, gunmetal);
    mesh.addRod(plate, plate + Vec3{0, 0.55, 0.98}, {0.065, 0.065}, 6, 0x3c4632);
    for (const double side : {-0.3, 0.3}) {
        mesh.addRod(collar, plate + Vec3{side, 0.75, 0}, {0.025, 0.025}, 4, gunmetal);
    }
    return shrunkToUnitCube(std::move(mesh), personSize);
}

} // namespace sandtable::ide
