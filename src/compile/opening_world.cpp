#include "compile/opening_world.h"

#include "world/control_measures.h"

namespace sandtable {

World openingWorld(const Setup& setup, Seed seed) {
    World world = initialWorld(*setup.scenario, seed);
    world.revision = setup.programs->revision;
    world.sceneVariables = setup.sceneVariables;
    world.command.cues.reserve(setup.cues.size());
    for (const Cue& cue : setup.cues) {
        world.command.cues.push_back({.name = cue.name});
    }
    plotOpeningPositions(*setup.scenario, world);
    return world;
}

} // namespace sandtable
