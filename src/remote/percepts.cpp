#include "remote/percepts.h"

#include "expr/convert.h"
#include "tasks/argument_types.h"
#include "tasks/world_host.h"
#include "world/combat/arms.h"
#include "world/command_chain.h"
#include "world/notices.h"
#include "world/places.h"

#include <cmath>

namespace sandtable {
namespace {

/// To a thousandth, which keeps the lines short.
double briefly(double number) {
    return std::round(number * 1000) / 1000 + 0.0;
}

Json briefly(Vec2 point) {
    return Json::Array{briefly(point.x), briefly(point.y)};
}

Json nameOrNull(const Scenario& scenario, ObjectId id) {
    return id ? Json(scenario[id].name) : Json();
}

const std::string& spelled(std::span<const std::string> names, auto value) {
    return names[static_cast<std::size_t>(value)];
}

Json selfOf(const WorldHost& host) {
    const auto& [scenario, world, entity, behavior] = host.view();
    const Body& body = world.body(entity);
    const Fighter& fighter = world.fighter(entity);
    const ObjectId unit = ownUnit(host.view());
    Json rounds = Json::Object{};
    for (const Arm& arm : fighter.arms) {
        rounds.set(scenario[arm.weapon].name, roundsIn(arm));
    }
    Json running = Json::Array{};
    for (const Order& order : world.agent(entity).orders) {
        if (isPilots(order)) {
            running.push(order.label.address.view());
        }
    }
    Json self = Json::Object{
        {"in_action", isPresent(world, entity)},
        {"position", briefly(body.position)},
        {"floor", body.floor},
        {"heading", briefly(body.heading)},
        {"speed", briefly(glm::length(body.velocity))},
        {"stance", spelled(stanceNames(), body.stance)},
        {"health", briefly(body.health)},
        {"suppression", briefly(fighter.suppression)},
        {"rules", spelled(fireRulesNames(), fighter.rules)},
        {"rounds", std::move(rounds)},
        {"vehicle", nameOrNull(scenario, body.carrier)},
        {"unit", nameOrNull(scenario, unit)},
        {"leader", nameOrNull(scenario, unit ? commanderOf(scenario, world, unit) : unit)},
        {"running", std::move(running)}};
    if (const Human* human = findHuman(world.humans, entity)) {
        Json levels = Json::Object{};
        for (std::size_t i = 0; i < human->levels.size(); ++i) {
            levels.set(scenario[entity].profile->attributes[i].name.view(),
                       briefly(human->levels[i]));
        }
        self.set("attributes", std::move(levels));
    }
    return self;
}

Json contactsOf(const Scenario& scenario, const World& world, ObjectId entity) {
    Json contacts = Json::Array{};
    for (const Contact& contact : world.awareness(entity).contacts) {
        contacts.push(
            Json::Object{{"name", scenario[contact.who].name},
                         {"position", briefly(contact.position)},
                         {"in_sight", contact.inSight},
                         {"age", briefly(scenario.timeAt(world.tick - contact.knownAt))}});
    }
    return contacts;
}

} // namespace

Json perceptsOf(const Setup& setup, const World& world, ObjectId entity, Tick since) {
    const Scenario& scenario = *setup.scenario;
    const WorldHost host(*setup.catalog, {scenario, world, entity});
    Json sounds = Json::Array{};
    Json events = Json::Array{};
    for (const Notice& notice : noticesSince(world, entity, since + 1)) {
        if (notice.at > since && notice.at <= world.tick) {
            (notice.name.view().ends_with("_heard") ? sounds : events)
                .push(Json::Object{{"event", notice.name.view()},
                                   {"subject", nameOrNull(scenario, notice.subject)},
                                   {"position", briefly(notice.position)},
                                   {"time", briefly(scenario.timeAt(notice.at))}});
        }
    }
    Json messages = Json::Array{};
    for (const Message& message : world.agent(entity).inbox) {
        messages.push(Json::Object{{"message", message.name.view()},
                                   {"sender", nameOrNull(scenario, message.sender)},
                                   {"data", toJson(message.data, host)}});
    }
    return Json::Object{{"self", selfOf(host)},
                        {"contacts", contactsOf(scenario, world, entity)},
                        {"sounds", std::move(sounds)},
                        {"events", std::move(events)},
                        {"messages", std::move(messages)}};
}

Json toJson(const Pilot::Feedback& feedback, const Setup& setup, const World& world) {
    return Json::Object{
        {"id", feedback.id.view()},
        {"task", feedback.task.view()},
        {"result", feedback.status == Status::Success ? "success" : "failure"},
        {"reason", feedback.reason.view()},
        {"results", toJson(feedback.results, WorldHost(*setup.catalog, {*setup.scenario, world}))}};
}

Json mapOf(const Scenario& scenario, const World& world) {
    using enum ObjectKind;
    Json map = Json::Array{};
    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        const Object& object = scenario.objects[index];
        const Body& body = world.bodies[index];
        const bool isSolid = object.kind == Building || object.kind == Wall;
        const bool isLine = object.kind == Road || object.kind == Route || object.kind == Area ||
                            object.kind == PhaseLine;
        if (!body.active || (!isSolid && !isLine && object.kind != Waypoint)) {
            continue;
        }
        Json feature =
            Json::Object{{"name", object.name},
                         {"kind", spelled(objectKindNames(), object.kind)},
                         {"position", briefly(positionOf(scenario, world, ObjectId(index)))}};
        if (isSolid) {
            feature.set("heading", briefly(body.heading));
            feature.set("size", Json::Array{object.size.x, object.size.y, object.size.z});
            feature.set("enterable", object.construction.enterable);
        } else if (isLine) {
            Json points;
            for (const Vec2 point : pointsOf(scenario, world, ObjectId(index))) {
                points.push(briefly(point));
            }
            feature.set("points", std::move(points));
        }
        map.push(std::move(feature));
    }
    return map;
}

Json sceneVariablesOf(const Setup& setup, const World& world) {
    return toJson(world.sceneVariables, WorldHost(*setup.catalog, {*setup.scenario, world}));
}

} // namespace sandtable
