#pragma once

#include "world/movement/crowd.h"
#include "world/movement/road_map.h"
#include "world/movement/surroundings.h"

namespace sandtable {

/// What the parts of Movement work on during one step.
struct Traffic {
    const Scenario& scenario;
    World& world;
    Surroundings& surroundings;
    const Crowd& crowd;
    const RoadMap& roads;
    Seconds step = 0;
    const Obstacles* indoors = nullptr; ///< See `trafficFor`.

    [[nodiscard]] const Obstacles& obstacles() const {
        return indoors != nullptr ? *indoors : surroundings.obstacles();
    }
};

inline MetersPerSecond speedAt(Pace pace, const Body& body) {
    return pace == Pace::Run ? body.runSpeed : body.walkSpeed;
}

} // namespace sandtable
