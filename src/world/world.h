#pragma once

#include "core/random.h"
#include "world/agent.h"
#include "world/body.h"
#include "world/scenario.h"

namespace sandtable {

/// All that changes during a run. A copy is a saved game: it holds no pointer to anything mutable.
///
/// Every struct in it lists its fields in `visit`, from which come the hash and the first
/// difference between two worlds. A field left out there is a bug that no test will see.
struct World {
    Tick tick = 0;
    Seed seed = 1;
    std::uint64_t revision = 0; ///< The content hash of the behavior files now in force.
    std::vector<Body> bodies;   ///< Indexed by ObjectId.
    std::vector<Agent> agents;  ///< Indexed by ObjectId.
    std::vector<Field> sceneVariables;

    Body& body(ObjectId id) { return bodies[id.index()]; }
    [[nodiscard]] const Body& body(ObjectId id) const { return bodies[id.index()]; }
    Agent& agent(ObjectId id) { return agents[id.index()]; }
    [[nodiscard]] const Agent& agent(ObjectId id) const { return agents[id.index()]; }

    /// Every mind sees the signal on the next tick.
    void signalAll(Signals signals);

    void visit(auto& field) const {
        field("tick", tick);
        field("seed", seed);
        field("revision", revision);
        field("bodies", bodies);
        field("agents", agents);
        field("sceneVariables", sceneVariables);
    }
};

/// Every object where the scenario puts it, and no behavior yet.
World initialWorld(const Scenario& scenario, Seed seed);

} // namespace sandtable
