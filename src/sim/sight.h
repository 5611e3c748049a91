#pragma once

#include "world/awareness.h"

namespace sandtable {

struct Scenario;
struct World;

/// A piece of a narrow wedge, between two distances from the viewer.
struct SeenStretch {
    Sector arc;
    Meters from = 0;
    Meters to = 0;
};

/// A picture of what an entity's eyes cover. It is for drawing, and decides nothing.
struct Sight {
    Sector arc;
    Meters range = 0;
    /// Where it would see someone standing, given the land, buildings, walls and smoke.
    std::vector<SeenStretch> seen;
};

/// Without range for whoever is dead, switched off or on no side that has enemies.
Sight sightOf(const Scenario& scenario, const World& world, ObjectId entity);

} // namespace sandtable
