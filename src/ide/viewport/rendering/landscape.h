#pragma once

#include "ide/viewport/camera.h"
#include "ide/viewport/meshes/mesh.h"
#include "ide/viewport/stage.h"

namespace sandtable::ide {

struct Land {
    Mesh mesh;        ///< The terrain, and a plain around it out to the horizon.
    Meters error = 0; ///< How far the mesh strays from the true height.
};

Land landOf(const Ground& ground);

/// Zero on flat ground.
Meters contourIntervalOf(const Ground& ground);

/// How far apart the lines of the grid are.
Meters gridStepOf(const Camera& camera);

struct RoadPlan {
    std::vector<Vec2> points;
    Meters width = 0;
    Rgb color = 0;

    bool operator==(const RoadPlan&) const = default;
};

/// Those that are switched on.
std::vector<RoadPlan> roadsOf(const Stage& stage);

struct WaterPlan {
    ObjectId id;
    std::vector<Vec2> shore;
    Rgb color = 0;

    bool operator==(const WaterPlan&) const = default;
};

std::vector<WaterPlan> watersOf(const Stage& stage);

/// Draped on the ground, and to be painted in order: later triangles cover earlier ones.
Mesh roadMesh(const Stage& stage, std::span<const RoadPlan> roads,
              std::span<const WaterPlan> watersUnder = {});

/// The greatest length within this one that is 1, 2 or 5 times a power of ten.
Meters roundLengthWithin(Meters length);

} // namespace sandtable::ide
