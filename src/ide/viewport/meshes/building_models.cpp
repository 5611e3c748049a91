#include "ide/viewport/meshes/model_parts.h"
#include "terrain/footprint.h"
#include "terrain/polygon.h"

#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

/// Rows of windows on a wall that runs counterclockwise round its building, and perhaps a door.
void addOpenings(Mesh& mesh, Vec2 from, Vec2 to, Meters wallHeight, bool hasDoor) {
    constexpr double mostPerRow = 16;
    const Meters length = glm::distance(from, to);
    const int columns = static_cast<int>(std::min(length / 2.8, mostPerRow));
    const int floors = static_cast<int>(std::clamp(wallHeight / 2.7, 1.0, mostPerRow));
    for (int floor = 0; floor < floors; ++floor) {
        for (int column = 0; column < columns; ++column) {
            const Vec2 along = (to - from) / length;
            const bool door = hasDoor && floor == 0 && column == columns / 2;
            const Vec2 at = glm::mix(from, to, (column + 0.5) / columns) + rightOf(along) * 0.04;
            const Meters top = wallHeight * floor / floors + 2.1;
            const Meters sill = door ? 0 : top - 1.1;
            const Vec2 left = at - along * 0.5;
            const Vec2 right = at + along * 0.5;
            mesh.addFace({{left, sill}, {right, sill}, {right, top}, {left, top}},
                         door ? 0x5d4130 : glass);
        }
    }
}

/// Counterclockwise round the origin, and turned by `heading`.
std::vector<Vec2> footprintOf(const Model& model, Degrees heading) {
    const Box box{{}, {model.size[0], model.size[1]}, heading};
    if (!model.plan) {
        const std::array<Vec2, 4> corners = box.corners();
        return {corners.begin(), corners.end()};
    }
    const Footprint turned(box);
    std::vector<Vec2> corners = model.plan->corners;
    for (Vec2& corner : corners) {
        corner = turned.toWorld(corner);
    }
    return corners;
}

/// Walls along its outline, under a flat roof.
Mesh plannedBuildingMesh(const Model& model) {
    const std::vector<Vec2> corners = footprintOf(model, 0);
    const Meters height = model.size[2];
    Mesh mesh;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 from = corners[i];
        const Vec2 to = corners[(i + 1) % corners.size()];
        if (from != to) {
            mesh.addFace(
                {{from, -model.footing}, {to, -model.footing}, {to, height}, {from, height}},
                model.color);
            addOpenings(mesh, from, to, height, false);
        }
    }
    const Tint roof = tintOf(blend(0x77797c, model.color, 0.25));
    for (const auto& [a, b, c, d] : trapezoidsOf(corners)) {
        mesh.addTopFace({Vec3{a, height}, Vec3{b, height}, Vec3{c, height}, Vec3{d, height}}, roof);
    }
    return mesh;
}

/// Boards between posts, so that it looks like what it is: no protection.
void addFence(Mesh& mesh, const Box& box, Meters bottom, Meters top, Rgb color) {
    constexpr double mostBoards = 120;
    const bool across = box.size.x >= box.size.y;
    const Meters length = std::max(box.size.x, box.size.y);
    const Degrees heading = across ? box.heading : box.heading + 90;
    const Vec2 along = rightOf(directionOf(heading));
    const int boards = static_cast<int>(std::clamp(length / 0.4, 1.0, mostBoards));
    for (int i = 0; i < boards; ++i) {
        const bool post = i % 5 == 0;
        const Tint tint = tintOf(blend(color, shade, post ? 0.45 : 0.14 * (i % 2)));
        const Vec2 center = box.center + along * (length * ((i + 0.5) / boards - 0.5));
        mesh.addBox({center, {0.88 * length / boards, post ? 0.16 : 0.05}, heading}, bottom,
                    top - (post ? 0 : 0.08 + 0.04 * (i % 2)), tint, tint);
    }
}

Rgb colorOfSolid(const Solid& solid, Rgb color) {
    switch (solid.kind) {
    case SolidKind::Partition: return blend(color, 0xffffff, 0.3);
    case SolidKind::Slab:
    case SolidKind::Step: return 0xa88a66;
    case SolidKind::Roof: return blend(0x77797c, color, 0.25);
    default: return color;
    }
}

/// The height at which the masonry is cut, in the scene.
Meters cutOf(const Model& model) {
    constexpr Meters aboveFloor = 0.9;
    if (model.openFloor < 0) {
        return HUGE_VAL;
    }
    const auto& solids = model.masonry->solids;
    const auto slab = std::ranges::find_if(solids, [&](const Solid& solid) {
        return solid.kind == SolidKind::Slab && solid.floor == model.openFloor;
    });
    return (slab == solids.end() ? model.masonry->pose.position.z : slab->top) + aboveFloor;
}

} // namespace

Mesh masonryMesh(const Model& model) {
    const Vec3 origin = model.masonry->pose.position;
    const Meters cut = cutOf(model) - origin.z;
    Mesh mesh;
    for (const Solid& solid : model.masonry->solids) {
        Box box = solid.footprint.box();
        box.center -= Vec2{origin};
        const Meters bottom = solid.bottom - origin.z;
        const Meters top = solid.top - origin.z;
        const Rgb color = colorOfSolid(solid, model.color);
        if (model.shape == FigureShape::CutMasonry) {
            if (top > cut && solid.kind != SolidKind::Partition) {
                const bool underfoot =
                    solid.kind == SolidKind::Slab || solid.kind == SolidKind::Roof;
                const Tint faint = tintOf(color, underfoot ? 1 : 0.6);
                mesh.addBox(box, std::max(bottom, cut), top, faint, faint);
            }
        } else if (solid.thin && solid.kind == SolidKind::Block) {
            addFence(mesh, box, bottom, top, color);
        } else if (bottom < cut) {
            const Rgb lid = blend(color, shade, top > cut ? 0.6 : 0.12);
            mesh.addBox(box, bottom, std::min(top, cut), tintOf(color), tintOf(lid));
        }
    }
    return mesh;
}

/// It is just clear enough to show who is below.
Mesh keptFloorMesh(const Model& model) {
    constexpr double opacity = 0.6;
    const Vec3 origin = model.masonry->pose.position;
    Mesh mesh;
    for (const Solid& solid : model.masonry->solids) {
        const bool kept = solid.kind == SolidKind::Slab || solid.kind == SolidKind::Roof ||
                          solid.kind == SolidKind::Parapet || solid.kind == SolidKind::Sill;
        if (kept && solid.floor == model.openFloor) {
            Box box = solid.footprint.box();
            box.center -= Vec2{origin};
            const Tint tint = tintOf(colorOfSolid(solid, model.color), opacity);
            mesh.addBox(box, solid.bottom - origin.z, solid.top - origin.z, tint, tint);
        }
    }
    return mesh;
}

Mesh buildingMesh(const Model& model) {
    if (model.plan) {
        return plannedBuildingMesh(model);
    }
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
        const Vec2 along = -rightOf(outward);
        addOpenings(mesh, (outward - along) * footprint / 2.0, (outward + along) * footprint / 2.0,
                    eaves, outward.y > 0);
    }
    if (pitched) {
        mesh.addBlock({{0, 0, eaves}, footprint + 0.8}, {{0, 0, height}, footprint - narrow},
                      blend(0xa5553c, model.color, 0.12));
    } else {
        mesh.addBox({{0, 0, eaves}, footprint + 0.4}, 0.3, blend(0x77797c, model.color, 0.25));
    }
    return mesh;
}

/// Each wall that faces away from the sun, laid flat. It is not to be turned.
Mesh buildingShadowMesh(const Model& model) {
    const std::vector<Vec2> corners = footprintOf(model, model.heading);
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

} // namespace sandtable::ide
