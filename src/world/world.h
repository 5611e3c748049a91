#pragma once

#include "core/random.h"
#include "world/agent.h"
#include "world/awareness.h"
#include "world/body.h"
#include "world/combat_state.h"
#include "world/command_state.h"
#include "world/human_state.h"
#include "world/journey.h"
#include "world/pilot.h"
#include "world/scenario.h"

namespace sandtable {

class Structures;

/// All that changes during a run. A copy is a saved game: it holds no pointer to anything mutable.
///
/// Every struct in it lists its fields in `visit`, from which come the hash and the first
/// difference between two worlds. A field left out there is a bug that no test will see.
struct World {
    Tick tick = 0;
    Seed seed = 1;
    std::uint64_t revision = 0;         ///< The content hash of the behavior files now in force.
    std::vector<Body> bodies;           ///< Indexed by ObjectId.
    std::vector<Agent> agents;          ///< Indexed by ObjectId.
    std::vector<Journey> journeys;      ///< Indexed by ObjectId.
    std::vector<Awareness> awarenesses; ///< Indexed by ObjectId.
    std::vector<Fighter> fighters;      ///< Indexed by ObjectId.
    std::vector<Human> humans;          ///< Those with a profile, in order of name.
    std::vector<Pilot> pilots;          ///< Of those who have one, in order of name.
    std::vector<ObjectId> inCrowds;     ///< Those whom civilians hide, in order of name.
    std::vector<March> marches;         ///< In the order of their leaders' names.
    std::vector<Convoy> convoys;        ///< In the same order.
    std::uint64_t layout = 0; ///< A hash of the buildings among which the paths were planned.
    std::vector<Field> sceneVariables;
    CombatState combat;
    CommandState command;
    /// Derived from the bodies by `refreshStructures`, and so not visited.
    std::shared_ptr<const Structures> structures;

    Body& body(ObjectId id) { return bodies[id.index()]; }
    [[nodiscard]] const Body& body(ObjectId id) const { return bodies[id.index()]; }
    Agent& agent(ObjectId id) { return agents[id.index()]; }
    [[nodiscard]] const Agent& agent(ObjectId id) const { return agents[id.index()]; }
    Journey& journey(ObjectId id) { return journeys[id.index()]; }
    [[nodiscard]] const Journey& journey(ObjectId id) const { return journeys[id.index()]; }
    Awareness& awareness(ObjectId id) { return awarenesses[id.index()]; }
    [[nodiscard]] const Awareness& awareness(ObjectId id) const { return awarenesses[id.index()]; }
    Fighter& fighter(ObjectId id) { return fighters[id.index()]; }
    [[nodiscard]] const Fighter& fighter(ObjectId id) const { return fighters[id.index()]; }

    /// Every mind sees the signal on the next tick.
    void signalAll(Signals signals);

    void visit(auto& field) const {
        field("tick", tick);
        field("seed", seed);
        field("revision", revision);
        field("bodies", bodies);
        field("agents", agents);
        field("journeys", journeys);
        field("awarenesses", awarenesses);
        field("fighters", fighters);
        if (!humans.empty()) { // So that the hashes of runs with none stay as they were stored.
            field("humans", humans);
        }
        if (!pilots.empty()) {
            field("pilots", pilots);
        }
        if (!inCrowds.empty()) {
            field("inCrowds", inCrowds);
        }
        field("marches", marches);
        field("convoys", convoys);
        field("layout", layout);
        field("sceneVariables", sceneVariables);
        field("combat", combat);
        field("command", command);
    }
};

/// Every object where the scenario puts it, and no behavior yet.
World initialWorld(const Scenario& scenario, Seed seed);

} // namespace sandtable
