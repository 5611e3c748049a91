#include "world/movement.h"

#include "world/convoy.h"
#include "world/march.h"
#include "world/movement/boarding.h"
#include "world/movement/convoying.h"
#include "world/movement/driving.h"
#include "world/movement/indoor_ways.h"
#include "world/movement/marching.h"
#include "world/movement/posture.h"
#include "world/movement/walking.h"
#include "world/movement/wayfinding.h"
#include "world/riding.h"
#include "world/structures.h"

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

/// A longer tick is cut into steps, since steering needs a fresh look this often.
constexpr Seconds longestStep = 0.1;

void replanEveryone(World& world) {
    for (Journey& journey : world.journeys) {
        if (journey.stage == TravelStage::UnderWay) {
            journey.stage = TravelStage::Planning;
            journey.headway = {};
        }
    }
    for (March& march : world.marches) {
        if (march.stage == TravelStage::UnderWay) {
            march.stage = TravelStage::Planning;
        }
    }
    for (Convoy& convoy : world.convoys) {
        if (convoy.stage == TravelStage::UnderWay) {
            convoy.stage = TravelStage::Planning;
        }
    }
}

constexpr std::size_t moverBatch = 64;

/// Whether a person has nothing to do with any doorway, and so steers by the frozen crowd alone.
/// Such people can move on several threads; the rest take turns.
bool isWellOutdoors(const World& world, ObjectId person) {
    constexpr Meters clearOfDoors = 4;
    return world.structures->enterable().empty() ||
           (!world.structures->buildingAt(world.body(person).position, clearOfDoors) &&
            std::ranges::none_of(world.journey(person).corners, &Corner::indoors));
}

/// Puts someone who is inside an obstacle on the nearest free ground.
void liftOutOfObstacles(const Scenario& scenario, World& world, Surroundings& surroundings,
                        ObjectId id) {
    const Figure figure = figureOf(scenario, world, id);
    const Obstacles* indoors = surroundings.indoors().seenBy(scenario, world, id, figure.radius);
    const Obstacles& obstacles = indoors != nullptr ? *indoors : surroundings.obstacles();
    std::optional<Vec2> free;
    if (figure.isVehicle) {
        free = clearOfWalls(obstacles, figure.outline.box());
    } else if (obstacles.isFree(figure.position, figure.radius - 0.01)) {
        return;
    }
    if (!free || !scenario.ground->contains(*free)) {
        const Meters clearance =
            figure.isVehicle ? glm::length(Vec2{figure.radius, figure.reach}) : walkingClearance;
        free = obstacles.nearestFree(scenario.ground->nearestTo(figure.position), clearance);
    }
    world.body(id).position = free.value_or(figure.position);
    settleOnFloor(scenario, world, id);
}

/// Returns whether anyone had to be moved.
bool liftEverybody(const Traffic& traffic, ThreadPool& pool) {
    const std::vector<Figure>& figures = traffic.crowd.figures();
    Scratch<char> isClear;
    isClear.resize(figures.size());
    pool.inBatches(figures.size(), moverBatch, [&](std::size_t i) {
        const Figure& figure = figures[i];
        isClear[i] =
            static_cast<char>(!figure.isVehicle && isWellOutdoors(traffic.world, figure.id) &&
                              traffic.obstacles().isFree(figure.position, figure.radius - 0.01));
    });
    bool lifted = false;
    for (std::size_t i = 0; i < figures.size(); ++i) {
        if (isClear[i] == 0) {
            liftOutOfObstacles(traffic.scenario, traffic.world, traffic.surroundings,
                               figures[i].id);
            const Body& body = traffic.world.body(figures[i].id);
            lifted = lifted || body.position != figures[i].position ||
                     body.elevation != figures[i].elevation;
        }
    }
    return lifted;
}

void moveEverybody(const Traffic& traffic, ThreadPool& pool) {
    enum class Left : std::uint8_t { Choice, Move, Review, Nothing };
    const std::vector<Figure>& figures = traffic.crowd.figures();
    Scratch<Left> left;
    left.resize(figures.size());
    const auto walkIfOutdoors = [&](const Figure& figure) {
        if (figure.isVehicle || !isWellOutdoors(traffic.world, figure.id)) {
            return Left::Move;
        }
        adjustPosture(traffic, figure);
        walk(traffic, figure);
        return Left::Review;
    };
    const auto forEachLeftWith = [&](Left step, const auto& take) {
        for (std::size_t i = 0; i < figures.size(); ++i) {
            if (left[i] == step) {
                take(figures[i]);
                left[i] = static_cast<Left>(static_cast<int>(step) + 1);
            }
        }
    };

    Scratch<char> isInSlot;
    isInSlot.resize(figures.size());
    pool.inBatches(figures.size(), moverBatch, [&](std::size_t i) {
        const Figure& figure = figures[i];
        isInSlot[i] =
            static_cast<char>(!figure.isVehicle && isWellOutdoors(traffic.world, figure.id) &&
                              keepsToSlot(traffic, figure));
        const bool chooses = isInSlot[i] == 0 && traffic.world.journey(figure.id).inProgress();
        left[i] = chooses ? Left::Choice : Left::Move;
    });
    forEachLeftWith(Left::Choice,
                    [&](const Figure& figure) { chooseWay(trafficFor(traffic, figure), figure); });
    pool.inBatches(figures.size(), moverBatch, [&](std::size_t i) {
        left[i] = walkIfOutdoors(figures[i]);
        if (left[i] == Left::Review &&
            (isInSlot[i] != 0 || !traffic.world.journey(figures[i].id).inProgress())) {
            reviewProgress(traffic, figures[i]);
            left[i] = Left::Nothing;
        }
    });
    forEachLeftWith(Left::Move, [&](const Figure& figure) {
        if (figure.isVehicle) {
            drive(traffic, figure);
        } else {
            adjustPosture(traffic, figure);
            const Traffic seen = trafficFor(traffic, figure);
            walk(seen, figure);
            followStairs(seen, figure);
        }
    });
    forEachLeftWith(Left::Review, [&](const Figure& figure) {
        reviewProgress(trafficFor(traffic, figure), figure);
    });
}

} // namespace

struct Movement::Caches {
    Caches(std::shared_ptr<const Scenario> of, std::shared_ptr<TileCache> tiles,
           ThreadPool* threads)
        : scenario(std::move(of)),
          surroundings(*scenario, std::move(tiles)),
          pool(threads != nullptr ? *threads : alone) {
        for (std::size_t i = 0; i < scenario->objects.size(); ++i) {
            const ObjectKind kind = scenario->objects[i].kind;
            if (kind == ObjectKind::Person || kind == ObjectKind::Vehicle) {
                movers.emplace_back(i);
            }
        }
    }

    std::shared_ptr<const Scenario> scenario;
    Surroundings surroundings;
    ThreadPool alone{1};
    ThreadPool& pool;
    std::vector<ObjectId> movers;
    Crowd crowd;
    Marching marching;
    RoadMap roads;
};

Movement::Movement(std::shared_ptr<const Scenario> scenario, std::shared_ptr<TileCache> tiles,
                   ThreadPool* pool)
    : caches_(std::make_unique<Caches>(std::move(scenario), std::move(tiles), pool)) {}

Movement::~Movement() = default;

void Movement::step(World& world, std::vector<Event>& events) {
    step(*caches_->scenario, world, events);
}

void Movement::step(const Scenario& scenario, World& world, std::vector<Event>& events) {
    Surroundings& surroundings = caches_->surroundings;
    surroundings.update(world);
    if (world.layout != surroundings.layout()) {
        world.layout = surroundings.layout();
        replanEveryone(world);
    }
    caches_->roads.update(scenario, world);

    const int steps = static_cast<int>(std::ceil(scenario.tickLength / longestStep));
    ThreadPool& pool = caches_->pool;
    const Traffic traffic{scenario,       world,          surroundings,
                          caches_->crowd, caches_->roads, scenario.tickLength / steps};
    const auto freeze = [&] { caches_->crowd.gather(scenario, world, caches_->movers, pool); };
    for (int i = 0; i < steps; ++i) {
        freeze();
        if (i == 0 && liftEverybody(traffic, pool)) {
            freeze();
        }
        if (letPassengersOut(traffic, events)) {
            freeze();
        }
        caches_->marching.step(traffic, pool);
        leadConvoys(traffic);
        moveEverybody(traffic, pool);
        letPassengersIn(traffic, events);
        carryAlong(scenario, world);
    }
}

std::shared_ptr<const NavMesh> Movement::meshFor(const World& world) {
    caches_->surroundings.update(world);
    return caches_->surroundings.finder(walkingClearance).mesh();
}

void setOut(World& world, ObjectId entity, Destination destination, Pace pace) {
    world.journey(entity) = {
        .stage = TravelStage::Planning, .destination = std::move(destination), .pace = pace};
}

void standStill(World& world, ObjectId entity) {
    endMarch(world, entity);
    endConvoy(world, entity);
    world.journey(entity) = {};
    leaveTheWheel(world, entity);
}

bool turnToward(Body& body, Degrees heading, Seconds time) {
    constexpr Degrees turnRate = 300;
    const Degrees most = turnRate * time;
    const Degrees turn = turnBetween(body.heading, heading);
    const bool there = std::abs(turn) <= most;
    body.heading = normalizedHeading(there ? heading : body.heading + std::copysign(most, turn));
    return there;
}

void carryAlong(const Scenario& scenario, World& world) {
    for (std::size_t i = 0; i < world.bodies.size(); ++i) {
        const bool flies =
            scenario.objects[i].kind == ObjectKind::Aircraft && world.bodies[i].active;
        if (!flies && !takesUpRoom(scenario, world, ObjectId(i))) {
            world.bodies[i].velocity = {};
        }
    }
    for (std::size_t i = 0; i < world.bodies.size(); ++i) {
        Body& body = world.bodies[i];
        if (body.carrier) {
            const Body& carrier = world.body(outermostCarrier(world, ObjectId(i)));
            body.position = carrier.position;
            body.floor = carrier.floor;
            body.elevation = carrier.elevation;
            body.heading = carrier.heading;
            body.velocity = carrier.velocity;
        }
    }
}

void relocate(const Scenario& scenario, World& world, ObjectId object, Vec2 position) {
    Body& body = world.body(object);
    if (body.carrier) {
        leaveTheWheel(world, object);
        body.carrier = {};
        world.signalAll(Signal::CarryingChanged);
    }
    const ObjectId left = buildingAround(world, object);
    shiftOccupants(scenario, world, object, scenario.ground->nearestTo(position) - body.position);
    body.position = scenario.ground->nearestTo(position);
    body.floor = buildingAround(world, object) == left ? body.floor : 0;
    settleOnFloor(scenario, world, object);
    body.velocity = {};
    carryAlong(scenario, world);
    replanEveryone(world);
}

std::vector<Vec2> pathAhead(const World& world, ObjectId entity, std::vector<Vec2> path) {
    path.clear();
    const Journey& journey = world.journey(entity);
    if (journey.corners.empty()) {
        return path;
    }
    path.push_back(world.body(entity).position);
    for (const Corner& corner : journey.corners) {
        path.push_back(corner.point);
    }
    // The one at the head of a march shows the way for all.
    const March* march = marchLedBy(world, journey.guide);
    if (march != nullptr && march->members.front() == entity) {
        Meters along = 0;
        for (std::size_t i = 1; i < march->track.size(); ++i) {
            along += glm::distance(march->track[i - 1], march->track[i]);
            if (along > march->along && march->stage != TravelStage::Arrived) {
                path.push_back(march->track[i]);
            }
        }
    }
    return path;
}

} // namespace sandtable
