#include "sim/object_frames.h"

#include "compile/setup.h"
#include "core/prefetch.h"
#include "expr/convert.h"
#include "tasks/world_host.h"
#include "world/command_chain.h"
#include "world/march.h"
#include "world/movement.h"
#include "world/structures.h"

namespace sandtable {
namespace {

/// The node that has its legs comes first.
void showActivity(ObjectFrame& frame, const Agent& agent) {
    frame.activity.clear();
    frame.moving = {};
    for (const bool legs : {true, false}) {
        for (const Order& order : agent.orders) {
            if (!order.holdsChannel || (order.channel == Channel::Legs) != legs) {
                continue;
            }
            if (legs) {
                frame.moving = order.label;
            }
            if (!frame.activity.empty()) {
                frame.activity += ", ";
            }
            frame.activity += order.label.node.view();
        }
    }
}

/// A place, and if it is a route the point of it that comes next.
struct TravelAim {
    Value place;
    std::optional<std::uint32_t> nextPoint;
};

/// In a march or a convoy, where that is going, and not the entity's slot in it.
TravelAim travelAimOf(const World& world, ObjectId entity) {
    const Journey& journey = world.journey(entity);
    if (const March* march = marchLedBy(world, journey.guide);
        march != nullptr && march->stage == TravelStage::UnderWay) {
        return {march->destination.place, march->destination.nextPoint};
    }
    if (!journey.inProgress()) {
        return {};
    }
    for (const Convoy& convoy : world.convoys) {
        if (std::ranges::count(convoy.column, entity) == 0) {
            continue;
        }
        const std::size_t onTrack = journey.destination.nextPoint.value_or(0);
        const bool onRoute = convoy.destination.nextPoint && onTrack < convoy.routePoints.size();
        return {convoy.destination.place,
                onRoute ? std::optional{convoy.routePoints[onTrack]} : std::nullopt};
    }
    return {journey.destination.place, journey.destination.nextPoint};
}

std::optional<Vec2> nextWaypointOf(const Scenario& scenario, const World& world, ObjectId entity) {
    const auto [place, nextPoint] = travelAimOf(world, entity);
    if (!place.isObject()) {
        return std::nullopt;
    }
    const ObjectId id = place.object().id;
    if (scenario[id].kind == ObjectKind::Waypoint) {
        return world.body(id).position;
    }
    const std::vector<Vec2> points =
        nextPoint ? pointsOf(scenario, world, id) : std::vector<Vec2>{};
    return nextPoint && *nextPoint < points.size() ? std::optional{points[*nextPoint]}
                                                   : std::nullopt;
}

void showObject(ObjectFrame& frame, const Scenario& scenario, const World& world, ObjectId id) {
    const Body& body = world.body(id);
    const Vec2 position = positionOf(scenario, world, id);
    frame.active = body.active;
    frame.position = {position, scenario.ground->heightAt(position) + body.elevation};
    frame.heading = body.heading;
    frame.speed = glm::length(body.velocity);
    frame.walkSpeed = body.walkSpeed;
    frame.runSpeed = body.runSpeed;
    frame.health = body.health;
    frame.carrier = body.carrier;
    frame.unit = body.unit;
    frame.stance = body.stance;
    frame.floor = body.floor;
    frame.look = world.awareness(id).look;
    frame.sectorOfFire = world.awareness(id).sectorOfFire;
    frame.fighter = world.fighter(id);
    frame.cover = body.cover ? std::optional(markOf(scenario, world, *body.cover)) : std::nullopt;
    if (scenario[id].kind == ObjectKind::Unit) {
        frame.commander = commanderOf(scenario, world, id);
    } else if (scenario[id].canThink()) {
        frame.path = pathAhead(world, id, std::move(frame.path));
        frame.nextWaypoint = nextWaypointOf(scenario, world, id);
        showActivity(frame, world.agent(id));
    } else if (!scenario[id].points.empty()) {
        frame.points = pointsOf(scenario, world, id);
    }
}

} // namespace

CoverMark markOf(const Scenario& scenario, const World& world, const CoverClaim& claim) {
    CoverMark mark{scenario.ground->surfaceAt(claim.position), claim.facing};
    if (claim.floor > 0) {
        for (const Solid* solid : world.structures->near(claim.position, 1)) {
            const bool isFloor = solid->kind == SolidKind::Slab || solid->kind == SolidKind::Roof;
            if (isFloor && solid->floor == claim.floor) {
                mark.position.z = solid->top;
            }
        }
    }
    return mark;
}

void showWorldIn(Frame& frame, const Setup& setup, const World& world) {
    const Scenario& scenario = *setup.scenario;
    frame.tick = world.tick;
    frame.time = scenario.timeAt(world.tick);
    frame.combat = world.combat;
    frame.humans = world.humans;
    frame.pilots = world.pilots;
    frame.objects.resize(scenario.objects.size());
    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        if (const std::size_t soon = index + 4; soon < scenario.objects.size()) {
            prefetch(world.agents[soon].orders);
            prefetch(world.fighters[soon].arms);
            prefetch(world.journeys[soon].corners);
            prefetch(frame.objects[soon].fighter.arms);
            prefetch(frame.objects[soon].path);
        }
        showObject(frame.objects[index], scenario, world, ObjectId(index));
    }
    const WorldHost host(*setup.catalog, {scenario, world});
    frame.sceneVariables.clear();
    for (const Field& variable : world.sceneVariables) {
        frame.sceneVariables.push_back({variable.name.string(), {}, toJson(variable.value, host)});
    }
}

} // namespace sandtable
