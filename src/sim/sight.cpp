#include "sim/sight.h"

#include "world/command_chain.h"
#include "world/perception.h"
#include "world/sight_lines.h"

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

constexpr Degrees wedgeWidth = 1.5;
constexpr int samplesPerWedge = 60;
constexpr Meters standingHeight = 1.7;

/// Adds what is seen along the middle of one wedge.
void surveyWedge(const Scenario& scenario, const World& world, Vec3 eyes, const Sector& wedge,
                 Sight& sight) {
    const Ground& ground = *scenario.ground;
    const Vec2 ahead = directionOf(wedge.middle);
    const auto headAt = [&](Meters range) {
        return ground.surfaceAt(Vec2{eyes} + ahead * range) + Vec3{0, 0, standingHeight};
    };
    std::vector<SeenStretch> stretches;
    double horizon = -HUGE_VAL; // The steepest rise of the land so far.
    Meters before = 0;
    for (int sample = 1; sample <= samplesPerWedge; ++sample) {
        // Samples lie closer together near the viewer.
        const double share = static_cast<double>(sample) / samplesPerWedge;
        const Meters range = sight.range * share * (0.3 + 0.7 * share);
        const Vec3 head = headAt(range);
        if (!ground.contains(Vec2{head}) || smokeHides(scenario, world, eyes, head)) {
            break;
        }
        if ((head.z - eyes.z) / range >= horizon) {
            if (stretches.empty() || stretches.back().to != before) {
                stretches.push_back({wedge, before, before});
            }
            stretches.back().to = range;
        }
        horizon = std::max(horizon, (head.z - standingHeight - eyes.z) / range);
        before = range;
    }
    for (SeenStretch stretch : stretches) {
        const auto met =
            obstructionBetween(scenario, world, eyes, headAt(stretch.to), Passing::Sight);
        if (met && met->by) {
            stretch.to = glm::distance(Vec2{eyes}, Vec2{met->at});
        }
        if (stretch.to > stretch.from) {
            sight.seen.push_back(stretch);
        }
    }
}

} // namespace

Sight sightOf(const Scenario& scenario, const World& world, ObjectId entity) {
    const Object& object = scenario[entity];
    if (!object.canThink() || !isPresent(world, entity) || !isBelligerent(object.side)) {
        return {};
    }
    Sight sight{.arc = {world.awareness(entity).look, object.sensor.fieldOfView},
                .range = sightRangeOf(object.sensor, scenario.visibility)};
    const Vec3 eyes = eyesOf(scenario, world, entity);
    const int wedges =
        sight.range > 0 ? static_cast<int>(std::ceil(sight.arc.width / wedgeWidth)) : 0;
    for (int i = 0; i < wedges; ++i) {
        const Degrees width = sight.arc.width / wedges;
        const Degrees middle = sight.arc.middle - sight.arc.width / 2 + width * (i + 0.5);
        surveyWedge(scenario, world, eyes, {middle, width}, sight);
    }
    return sight;
}

} // namespace sandtable
