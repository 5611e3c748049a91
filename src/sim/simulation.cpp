#include "sim/simulation.h"

#include "compile/opening_world.h"
#include "core/prefetch.h"
#include "core/thread_pool.h"
#include "minds/runtime.h"
#include "minds/tracer.h"
#include "minds/witness.h"
#include "sim/director.h"
#include "sim/intervention.h"
#include "sim/pilot_calls.h"
#include "sim/stage.h"
#include "world/combat/direct_fire.h"
#include "world/combat/fire_support.h"
#include "world/combat/flight.h"
#include "world/command_chain.h"
#include "world/control_measures.h"
#include "world/harm.h"
#include "world/human_factors.h"
#include "world/movement.h"
#include "world/perception.h"
#include "world/radio.h"
#include "world/sight_lines.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace sandtable {
namespace {

bool isUnderWay(const Behavior& behavior) {
    return behavior.status == Status::Running;
}

/// Each entity learns what has changed since it last thought.
void sense(World& world) {
    for (Agent& agent : world.agents) {
        agent.signals = std::exchange(agent.nextSignals, {});
        const auto expired = std::erase_if(agent.inbox, [&](const Message& message) {
            return std::max(message.expiresAt, message.reservedUntil + 1) <= world.tick;
        });
        const bool freed =
            std::ranges::count(agent.inbox, world.tick - 1, &Message::reservedUntil) > 0;
        if (expired > 0 || freed) {
            agent.signals |= Signal::InboxChanged;
        }
    }
}

/// Those who watch minds think. Either may be null.
struct Onlookers {
    Witness* witness = nullptr;
    Tracer* tracer = nullptr;
};

void announce(TickPhase completed, Tracer* tracer) {
    if (tracer != nullptr) {
        tracer->completed(completed);
    }
}

Status thinkBefore(Onlookers onlookers, const Program& program, Mind& mind) {
    const auto [witness, tracer] = onlookers;
    if (witness != nullptr) {
        mind.testifyTo(*witness);
        witness->begin(mind.host());
    }
    const bool isTraced = tracer != nullptr && tracer->begin(program, mind.host());
    if (isTraced) {
        mind.traceTo(*tracer);
    }
    const Status status = think(program, mind);
    if (isTraced) {
        tracer->end(status);
    }
    if (witness != nullptr) {
        witness->end(status);
    }
    return status;
}

/// Touches nothing but the entity's own agent and outbox, so entities can think side by side.
void thinkFor(ObjectId entity, const Setup& setup, World& world, Outbox& outbox,
              Onlookers onlookers) {
    outbox.released.clear();
    outbox.effects.clear();
    outbox.events.clear();
    outbox.endings.clear();
    if (Pilot* pilot = findPilot(world.pilots, entity)) {
        pilot->feedback.clear();
        if (isPresent(world, entity)) {
            thinkAsPilot(setup, world, *pilot, outbox);
        }
        pilot->wishes.clear();
        return;
    }
    if (!isPresent(world, entity)) {
        return;
    }
    Agent& agent = world.agent(entity);
    for (Behavior& behavior : agent.behaviors) {
        if (isUnderWay(behavior)) {
            Mind mind(*setup.catalog, *setup.scenario, world, entity, agent, behavior, outbox);
            const Program& program = (*setup.programs)[behavior.program];
            const Status status = thinkBefore(onlookers, program, mind);
            if (status != Status::Running) {
                outbox.endings.push_back({behavior.id, status});
            }
        }
    }
}

/// Cancels what an entity's minds let go of or left behind, oldest first. An order that was placed
/// and dropped within this one tick never reaches the world.
void applyCancellations(ObjectId entity, Outbox& outbox, const Agent& agent, Stage& stage) {
    if (outbox.released.empty() && outbox.endings.empty()) {
        return;
    }
    const auto ends = [&outbox](const Order& order) {
        return std::ranges::count(outbox.endings, order.behavior, &Outbox::Ending::behavior) > 0;
    };
    const auto isDropped = [&](const Order& order) {
        return order.id && (ends(order) || std::ranges::count(outbox.released, order.id) > 0);
    };
    for (const Order& order : agent.orders) {
        if (isDropped(order)) {
            stage.release(entity, order.id);
        }
    }
    std::erase_if(outbox.effects, [&](const Effect& effect) { return isDropped(effect.order); });
}

} // namespace

struct Simulation::Parts {
    Parts(const std::shared_ptr<const Setup>& setup, const RunOptions& options)
        : revisions(setup),
          pool(options.threads),
          perception(pool),
          movement(setup->scenario, options.tiles, &pool),
          witness(options.witness),
          seniority(bySeniority(*setup->scenario)),
          outboxes(seniority.size()),
          ranksByName(seniority.size()) {
        std::iota(ranksByName.begin(), ranksByName.end(), 0);
        std::ranges::sort(ranksByName, {}, [this](std::size_t rank) { return seniority[rank]; });
    }

    [[nodiscard]] const Scenario& scenarioOf(const World& world) const {
        return *revisions.at(world.revision).scenario;
    }

    void applyCommands(World& world, std::span<const Command> commands) {
        for (const Command& command : commands) {
            Diagnostics refusal; // It was tried when it was given; only a replay gets here.
            intervene(command, revisions, world, events, refusal);
        }
        Stage stage(revisions.at(world.revision), world, events);
        stage.passOnCommand();
        direct(revisions, world, events);
        if (!commands.empty() || !events.empty()) {
            stage.sweep();
        }
        refreshStructures(*revisions.first().scenario, world);
    }

    /// An agent's memory lies in many small blocks, and waiting for each in turn would be much of a
    /// large battle's tick. This sends for those of the entities that come soon after the `i`th,
    /// and before the `end`th, from which on another thread may be at work.
    void anticipate(const World& world, std::size_t i, std::size_t end,
                    const auto& entityAt) const {
        constexpr std::size_t soon = 3;
        if (i + 2 * soon >= std::min(end, seniority.size())) {
            return;
        }
        const Agent& later = world.agent(entityAt(i + 2 * soon));
        prefetch(later.behaviors);
        prefetch(later.orders);
        const ObjectId next = entityAt(i + soon);
        prefetch(world.awareness(next).contacts);
        prefetch(world.fighter(next).arms);
        prefetchLast(world.awareness(next).notices);
        for (const Behavior& behavior : world.agent(next).behaviors) {
            prefetch(behavior.marks);
            prefetch(behavior.counters);
            prefetch(behavior.variables);
        }
    }

    void thinkAll(World& world, Tracer* tracer) {
        const Setup& setup = revisions.at(world.revision);
        const auto thinkOne = [&](std::size_t rank) {
            thinkFor(seniority[rank], setup, world, outboxes[rank], {witness, tracer});
        };
        if (witness == nullptr && tracer == nullptr) {
            constexpr std::size_t batch = 64;
            pool.inBatches(seniority.size(), batch, [&](std::size_t i) {
                anticipate(world, i, (i / batch + 1) * batch,
                           [this](std::size_t later) { return seniority[ranksByName[later]]; });
                thinkOne(ranksByName[i]);
            });
            return;
        }
        for (std::size_t rank = 0; rank < seniority.size(); ++rank) {
            thinkOne(rank);
        }
    }

    void act(World& world, Tracer* tracer) {
        Stage stage(revisions.at(world.revision), world, events);
        for (std::size_t rank = 0; rank < seniority.size(); ++rank) {
            report(outboxes[rank], false);
            applyCancellations(seniority[rank], outboxes[rank], world.agent(seniority[rank]),
                               stage);
        }
        for (std::size_t rank = 0; rank < seniority.size(); ++rank) {
            for (Effect& effect : outboxes[rank].effects) {
                stage.carryOut(seniority[rank], std::move(effect));
            }
            report(outboxes[rank], true);
            for (const Outbox::Ending& ending : outboxes[rank].endings) {
                stage.finish(seniority[rank], ending.behavior, ending.status);
            }
        }
        std::ranges::for_each(seniority, [&](ObjectId entity) { stage.settle(entity); });
        announce(TickPhase::Orders, tracer);
        notePositions(world, setOutFrom);
        const Scenario& scenario = scenarioOf(world);
        movement.step(scenario, world, events);
        flyAircraft(scenario, world);
        announce(TickPhase::Move, tracer);
        fight(world, stage);
        announce(TickPhase::Fight, tracer);
        deliverTransmissions(scenario, world, events);
        watchControlMeasures(scenario, world, events);
        for (std::size_t rank = 0; rank < seniority.size(); ++rank) {
            anticipate(world, rank, seniority.size(),
                       [this](std::size_t later) { return seniority[later]; });
            stage.advance(seniority[rank]);
        }
        stage.sweep();
    }

    /// A unit's behaviors outlive their runner: they pass to the successor at once.
    void fight(World& world, Stage& stage) {
        Battle battle{scenarioOf(world), world, events};
        fireDirectly(battle);
        deliverFireSupport(battle, setOutFrom);
        const std::vector<ObjectId> fallen = takeHarm(battle);
        stage.passOnCommandAfterThinking();
        for (const ObjectId dead : fallen) {
            stage.releaseOrdersOf(dead, pilotsBehavior);
            for (const Behavior& behavior : world.agent(dead).behaviors) {
                if (!behavior.unit) {
                    stage.stop(dead, behavior.id, "out of action");
                }
            }
        }
    }

    /// Logs what a mind said while thinking. A goal comes after the effects that led up to it.
    void report(Outbox& outbox, bool goals) {
        for (Event& event : outbox.events) {
            if ((event.kind == EventKind::GoalReached) == goals) {
                events.push_back(std::move(event));
            }
        }
    }

    Revisions revisions;
    ThreadPool pool;
    Perception perception;
    Movement movement;
    Witness* witness;
    std::vector<ObjectId> seniority;
    std::vector<Outbox> outboxes;         ///< In the same order.
    std::vector<std::size_t> ranksByName; ///< The order in which the world holds their agents.
    std::vector<Event> events;
    std::vector<Vec2> setOutFrom; ///< Where each object was before this tick's movement.
};

Simulation::Simulation(const std::shared_ptr<const Setup>& setup, const RunOptions& options)
    : parts_(std::make_unique<Parts>(setup, options)) {}

Simulation::~Simulation() = default;

const Setup& Simulation::setup() const {
    return parts_->revisions.first();
}

World Simulation::begin(Seed seed) const {
    World world = openingWorld(setup(), seed);
    std::vector<Event> none;
    Stage stage(setup(), world, none);
    for (const OpeningBehavior& behavior : setup().behaviors) {
        stage.give({}, {behavior.object, behavior.program,
                        std::get<std::vector<Field>>(inputsOf(behavior, setup(), world)),
                        behavior.priority});
    }
    return world;
}

std::span<const Event> Simulation::step(World& world, std::span<const Command> commands,
                                        Tracer* tracer) {
    parts_->events.clear();
    ++world.tick;
    parts_->applyCommands(world, commands);
    announce(TickPhase::Commands, tracer);
    sense(world);
    parts_->perception.step(parts_->scenarioOf(world), world, parts_->events);
    advanceHumans(parts_->scenarioOf(world), world, parts_->events);
    announce(TickPhase::Sense, tracer);
    parts_->thinkAll(world, tracer);
    announce(TickPhase::Think, tracer);
    parts_->act(world, tracer);
    announce(TickPhase::Report, tracer);
    return parts_->events;
}

bool Simulation::isOver(const World& world) const {
    const Setup& inForce = setupOf(world);
    const Scenario& scenario = *inForce.scenario;
    if (world.tick >= scenario.ticksIn(scenario.duration) || endConditionHolds(inForce, world)) {
        return true;
    }
    const auto hasSomeone = [&world](const Pilot& pilot) { return isPresent(world, pilot.who); };
    if (isFireSupportPending(world) || std::ranges::any_of(world.pilots, hasSomeone)) {
        return false;
    }
    if (!world.command.transmissions.empty() || isCuePending(inForce, world)) {
        return false;
    }
    return std::ranges::none_of(parts_->seniority, [&](ObjectId entity) {
        return std::ranges::any_of(world.agent(entity).behaviors, [&](const Behavior& behavior) {
            const ObjectId runner =
                behavior.unit ? commanderOf(scenario, world, behavior.unit) : entity;
            return isUnderWay(behavior) && runner && isPresent(world, runner);
        });
    });
}

bool Simulation::apply(World& world, const Command& command, Diagnostics& diagnostics) {
    std::vector<Event> unlogged;
    const bool accepted = intervene(command, parts_->revisions, world, unlogged, diagnostics);
    refreshStructures(*setup().scenario, world);
    return accepted;
}

const Setup& Simulation::setupOf(const World& world) const {
    return parts_->revisions.at(world.revision);
}

Revisions& Simulation::revisions() {
    return parts_->revisions;
}

std::shared_ptr<const NavMesh> Simulation::meshOf(const World& world) {
    return parts_->movement.meshFor(world);
}

} // namespace sandtable
