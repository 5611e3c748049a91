#include "world/world.h"

#include "world/combat/arms.h"
#include "world/combat/flight.h"
#include "world/command_chain.h"
#include "world/human_factors.h"
#include "world/sight_lines.h"

namespace sandtable {

void World::signalAll(Signals signals) {
    for (Agent& each : agents) {
        each.nextSignals |= signals;
    }
}

World initialWorld(const Scenario& scenario, Seed seed) {
    World world;
    world.seed = seed;
    world.agents.resize(scenario.objects.size());
    world.journeys.resize(scenario.objects.size());
    world.fighters.reserve(scenario.objects.size());
    world.awarenesses.reserve(scenario.objects.size());
    world.bodies.reserve(scenario.objects.size());
    for (const Object& object : scenario.objects) {
        // An item may be held by a passenger, so the outermost carrier says where things are.
        const Object* outermost = &object;
        for (int depth = 0; depth < 2 && outermost->carrier; ++depth) {
            outermost = &scenario[outermost->carrier];
        }
        world.bodies.push_back({.active = object.active,
                                .position = outermost->position,
                                .floor = outermost->floor,
                                .heading = normalizedHeading(outermost->heading),
                                .stance = object.stance,
                                .health = object.health,
                                .walkSpeed = object.walkSpeed,
                                .runSpeed = object.runSpeed,
                                .carrier = object.carrier,
                                .unit = object.parent});
        world.fighters.push_back(initialFighter(scenario, object));
        world.awarenesses.push_back({.look = world.bodies.back().heading});
    }
    takeProfiles(scenario, world);
    musterUnits(scenario, world);
    raiseAircraft(scenario, world);
    refreshStructures(scenario, world);
    return world;
}

} // namespace sandtable
