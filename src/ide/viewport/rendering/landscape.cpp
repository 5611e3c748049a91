#include "ide/viewport/rendering/landscape.h"

#include "ide/viewport/rendering/figures.h"
#include "ide/viewport/rendering/ground_paint.h"
#include "terrain/polygon.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

/// Along each side. Software OpenGL pays for every triangle.
constexpr int mostLandCells = 128;
/// A brush makes finer shapes than our hills have, and so does nature.
constexpr int mostSculptedLandCells = 256;
constexpr int mostDashes = 2000;

/// Where the mesh's lines cross one axis: evenly over the terrain, then ever wider apart.
std::vector<Meters> gridLines(Meters size, int groundCells, int mostCells) {
    const int cells = std::clamp(groundCells, 8, mostCells);
    std::vector<Meters> lines;
    for (int i = 0; i <= cells; ++i) {
        lines.push_back(size * (static_cast<double>(i) / cells - 0.5));
    }
    for (const Meters beyond : {size / cells, size, 4 * size + 5'000, 400'000.0}) {
        lines.insert(lines.begin(), -size / 2 - beyond);
        lines.push_back(size / 2 + beyond);
    }
    return lines;
}

void addLandVertex(Mesh& mesh, const Ground& ground, Vec2 point) {
    // Slopes are shaded as if steeper, or gentle hills would not show under a high sun.
    constexpr double steepening = 3;
    const Meters height = ground.heightAt(point);
    const auto fall = [&](Vec2 step) {
        return (ground.heightAt(point - step) - ground.heightAt(point + step)) * steepening / 4;
    };
    const Meters relief = ground.relief();
    const bool inside = ground.contains(point * 0.9999);
    const Vec3 normal =
        inside ? glm::normalize(Vec3{fall({2, 0}), fall({0, 2}), 1}) : Vec3{0, 0, 1};
    const double highness = 0.45 + (height - ground.lowest() - relief / 2) / std::max(relief, 8.0);
    mesh.addVertex({point, height}, normal,
                   tintOf(blend(0x74905a, 0xa5a673, std::clamp(highness, 0.0, 1.0))));
}

void addStrip(Mesh& mesh, const Stage& stage, Vec2 from, Vec2 to, Meters width, Rgb color) {
    if (from != to) {
        const Vec2 side = rightOf(glm::normalize(to - from)) * (width / 2);
        mesh.addFace({stage.onGround(from - side), stage.onGround(from + side),
                      stage.onGround(to + side), stage.onGround(to - side)},
                     color);
    }
}

void addRibbon(Mesh& mesh, const Stage& stage, const RoadPlan& road, Meters width, Rgb color) {
    const auto line = stage.draped(road.points);
    for (std::size_t i = 1; i < line.size(); ++i) {
        addStrip(mesh, stage, Vec2{line[i - 1]}, Vec2{line[i]}, width, color);
    }
    std::array<Vec3, 28> joint{};
    for (const Vec2 point : road.points) {
        for (std::size_t i = 0; i < joint.size(); ++i) {
            const Degrees around = -360.0 * static_cast<double>(i) / joint.size();
            joint[i] = stage.onGround(point + directionOf(around) * (width / 2));
        }
        mesh.addFace(joint, tintOf(color));
    }
}

void addCenterLine(Mesh& mesh, const Stage& stage, const RoadPlan& road) {
    constexpr Meters period = 9;
    const Rgb paint = blend(road.color, 0xf4f0dc, 0.6);
    int dashes = 0;
    for (std::size_t i = 1; i < road.points.size(); ++i) {
        const Vec2 from = road.points[i - 1];
        const Vec2 leg = road.points[i] - from;
        const int count = static_cast<int>(glm::length(leg) / period);
        for (int k = 0; k < count && dashes < mostDashes; ++k, ++dashes) {
            addStrip(mesh, stage, from + leg * ((k + 0.33) / count),
                     from + leg * ((k + 0.67) / count), 0.18, paint);
        }
    }
}

} // namespace

Land landOf(const Ground& ground) {
    const GroundPlan& plan = ground.plan();
    const int mostCells =
        plan.strokes.empty() && plan.surveyed.empty() ? mostLandCells : mostSculptedLandCells;
    const auto xs = gridLines(plan.size.x, ground.columns(), mostCells);
    const auto ys = gridLines(plan.size.y, ground.rows(), mostCells);
    Land land;
    Mesh& mesh = land.mesh;
    const auto row = static_cast<std::uint32_t>(xs.size());
    for (std::uint32_t y = 0; y < ys.size(); ++y) {
        for (std::uint32_t x = 0; x < row; ++x) {
            addLandVertex(mesh, ground, {xs[x], ys[y]});
            if (x == 0 || y == 0) {
                continue;
            }
            const std::uint32_t at = y * row + x;
            const std::uint32_t across = at - row - 1;
            mesh.indices.insert(mesh.indices.end(), {across, at - row, at, across, at, at - 1});
            const Vec3 middle{(mesh.positions[at] + mesh.positions[across]) / 2.0F};
            if (ground.contains(Vec2{middle})) {
                land.error = std::max(land.error, middle.z - ground.heightAt(Vec2{middle}));
            }
        }
    }
    return land;
}

Meters contourIntervalOf(const Ground& ground) {
    constexpr Meters leastRelief = 0.01;
    return ground.relief() > leastRelief ? roundLengthWithin(ground.relief() / 6) : 0;
}

Meters gridStepOf(const Camera& camera) {
    constexpr double widestSquare = 190;
    if (camera.isTopDown()) {
        return roundLengthWithin(widestSquare * camera.span() / camera.size().y);
    }
    return std::pow(10.0, std::max(1.0, std::floor(std::log10(camera.span() / 2))));
}

std::vector<RoadPlan> roadsOf(const Stage& stage) {
    std::vector<RoadPlan> roads;
    for (const ObjectId id : stage.ids()) {
        const Object& object = stage.object(id);
        if (object.kind == ObjectKind::Road && stage.state(id).active) {
            const auto points = stage.points(id);
            roads.push_back({{points.begin(), points.end()}, object.width, colorOf(object)});
        }
    }
    return roads;
}

std::vector<WaterPlan> watersOf(const Stage& stage) {
    std::vector<WaterPlan> waters;
    for (const ObjectId id : stage.ids()) {
        const Object& object = stage.object(id);
        if (object.water != Water::None && stage.state(id).active) {
            const auto points = stage.points(id);
            waters.push_back({id, {points.begin(), points.end()}, colorOf(object)});
        }
    }
    return waters;
}

Mesh roadMesh(const Stage& stage, std::span<const RoadPlan> roads,
              std::span<const WaterPlan> watersUnder) {
    Mesh mesh;
    for (const WaterPlan& water : watersUnder) {
        for (const Trapezoid& piece : trapezoidsOf(water.shore)) {
            paintQuadrangle(mesh, stage, piece, tintOf(water.color));
        }
    }
    // All shoulders go under all surfaces, so that roads merge where they meet.
    for (const RoadPlan& road : roads) {
        addRibbon(mesh, stage, road, road.width + 1.4, 0xaba380);
    }
    for (const RoadPlan& road : roads) {
        addRibbon(mesh, stage, road, road.width, road.color);
    }
    for (const RoadPlan& road : roads) {
        if (road.width >= 5) {
            addCenterLine(mesh, stage, road);
        }
    }
    std::ranges::fill(mesh.normals, glm::vec3{0, 0, 1});
    return mesh;
}

Meters roundLengthWithin(Meters length) {
    const double decade = std::pow(10.0, std::floor(std::log10(length)));
    for (const double digit : {5.0, 2.0}) {
        if (digit * decade <= length) {
            return digit * decade;
        }
    }
    return decade;
}

} // namespace sandtable::ide
