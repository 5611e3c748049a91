#include "sim/frame.h"

#include "compile/setup.h"
#include "expr/convert.h"
#include "minds/runtime.h"
#include "world/command_chain.h"
#include "world/movement.h"

namespace sandtable {
namespace {

void addActivity(ObjectFrame& frame, const Agent& agent) {
    for (const Order& order : agent.orders) {
        if (!order.holdsChannel) {
            continue;
        }
        if (order.channel == Channel::Legs) {
            frame.moving = order.label;
            frame.activity.insert(0,
                                  order.label.node.string() + (frame.activity.empty() ? "" : ", "));
        } else {
            frame.activity += (frame.activity.empty() ? "" : ", ") + order.label.node.string();
        }
    }
}

ObjectFrame objectFrame(const Scenario& scenario, const World& world, ObjectId id) {
    const Body& body = world.body(id);
    const Vec2 position = positionOf(scenario, world, id);
    ObjectFrame frame{.active = body.active,
                      .position = {position, scenario.ground->heightAt(position) + body.elevation},
                      .heading = body.heading,
                      .speed = glm::length(body.velocity),
                      .walkSpeed = body.walkSpeed,
                      .runSpeed = body.runSpeed,
                      .health = body.health,
                      .carrier = body.carrier,
                      .unit = body.unit,
                      .stance = body.stance,
                      .floor = body.floor,
                      .look = world.awareness(id).look,
                      .sectorOfFire = world.awareness(id).sectorOfFire,
                      .cover = body.cover,
                      .fighter = world.fighter(id)};
    if (scenario[id].kind == ObjectKind::Unit) {
        frame.commander = commanderOf(scenario, world, id);
    } else if (scenario[id].canThink()) {
        frame.path = pathAhead(world, id);
        addActivity(frame, world.agent(id));
    } else if (!scenario[id].points.empty()) {
        frame.points = pointsOf(scenario, world, id);
    }
    return frame;
}

} // namespace

Frame frameOf(const Setup& setup, const World& world, ObjectId inspected) {
    const Scenario& scenario = *setup.scenario;
    const WorldHost host(*setup.catalog, {scenario, world});
    Frame frame{.tick = world.tick,
                .time = scenario.timeAt(world.tick),
                .seed = world.seed,
                .scenario = setup.scenario,
                .combat = world.combat};
    frame.objects.reserve(scenario.objects.size());
    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        frame.objects.push_back(objectFrame(scenario, world, ObjectId(index)));
    }
    for (const Field& variable : world.sceneVariables) {
        frame.sceneVariables.push_back({variable.name.string(), {}, toJson(variable.value, host)});
    }

    if (inspected && inspected.index() < scenario.objects.size()) {
        const bool isUnit = scenario[inspected].kind == ObjectKind::Unit;
        frame.inspected = isUnit ? frame.objects[inspected.index()].commander : inspected;
    }
    if (frame.inspected) {
        frame.awareness = world.awareness(frame.inspected);
        for (const Behavior& behavior : world.agent(frame.inspected).behaviors) {
            const WorldHost own(*setup.catalog, {scenario, world, frame.inspected, &behavior});
            frame.behaviors.push_back(inspect((*setup.programs)[behavior.program], behavior, own));
        }
    }
    return frame;
}

} // namespace sandtable
