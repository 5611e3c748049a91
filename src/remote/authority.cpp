#include "remote/authority.h"

#include "tasks/builtin.h"
#include "world/command_chain.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

ObjectId unknownEnemyIn(const Value& value, const Scenario& scenario, const World& world,
                        ObjectId entity) {
    if (value.isObject()) {
        const ObjectId named = value.object().id;
        const bool isUnknown = scenario.areEnemies(entity, named) &&
                               world.awareness(entity).findContact(named) == nullptr;
        return isUnknown ? named : ObjectId();
    }
    for (const Value& item : value.isList() ? value.items() : std::span<const Value>()) {
        if (const ObjectId found = unknownEnemyIn(item, scenario, world, entity)) {
            return found;
        }
    }
    return {};
}

/// A group that is left out may stand for the entity's unit, which a lasting action would enlist.
std::vector<ObjectId> commandedBy(const PilotCall& call, std::size_t argument,
                                  const Viewpoint& view) {
    const Parameter& parameter = call.type->parameters[argument];
    const bool acts = call.type->kind == NodeKind::Lasting || call.type->kind == NodeKind::Instant;
    if (!acts || parameter.type.kind != TypeKind::Group || parameter.audience) {
        return {};
    }
    const ObjectId unit = ownUnit(view);
    const bool meansUnit =
        call.arguments[argument].isNone() && call.type->kind == NodeKind::Lasting && unit;
    std::vector<ObjectId> all = everyoneIn(view.world, meansUnit ? Value(view.scenario.refTo(unit))
                                                                 : call.arguments[argument]);
    std::erase_if(all, [&](ObjectId id) {
        return !view.scenario[id].canThink() || view.world.body(id).health <= 0;
    });
    return all;
}

} // namespace

std::variant<PilotCall, Fault> checkClientCall(const Setup& setup, const World& world,
                                               ObjectId entity, const std::set<ObjectId>& claimed,
                                               const Json& request) {
    const Scenario& scenario = *setup.scenario;
    auto checked = checkPilotCall(setup, world, request["task"].string(), request["args"]);
    const auto* call = std::get_if<PilotCall>(&checked);
    for (std::size_t i = 0; call != nullptr && i < call->arguments.size(); ++i) {
        if (const ObjectId enemy = unknownEnemyIn(call->arguments[i], scenario, world, entity)) {
            return Fault{
                fmt::format("{} does not know of {}", scenario[entity].name, scenario[enemy].name)};
        }
        for (const ObjectId other : commandedBy(*call, i, {scenario, world, entity})) {
            if (!claimed.contains(other)) {
                return Fault{fmt::format("'{}' of {} takes in {}, whom you have not claimed",
                                         call->type->parameters[i].name, call->type->type,
                                         scenario[other].name)};
            }
        }
    }
    return checked;
}

Pilot::Feedback askAsClient(const Setup& setup, const World& world, ObjectId entity,
                            const PilotCall& call) {
    const Scenario& scenario = *setup.scenario;
    const auto betrays = [&](const Value& value) {
        return static_cast<bool>(unknownEnemyIn(value, scenario, world, entity));
    };
    Pilot::Feedback answer = askAsPilot(setup, world, entity, call);
    if (std::ranges::none_of(answer.results, betrays, &Field::value)) {
        return answer;
    }
    World known = world;
    for (std::size_t index = 0; index < known.bodies.size(); ++index) {
        known.bodies[index].active =
            known.bodies[index].active && !betrays(scenario.refTo(ObjectId(index)));
    }
    return askAsPilot(setup, known, entity, call);
}

} // namespace sandtable
