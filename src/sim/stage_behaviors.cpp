#include "expr/convert.h"
#include "minds/runtime.h"
#include "sim/stage.h"
#include "tasks/argument_types.h"
#include "world/command_chain.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

NodeLabel labelOf(const Behavior& behavior) {
    return {.behavior = behavior.name};
}

/// The inputs as the program's variables want them, each with its variable's index.
std::variant<std::vector<std::pair<std::size_t, Value>>, Fault>
placedInputs(const Program& program, std::span<const Field> inputs, const Objects& objects) {
    std::vector<std::pair<std::size_t, Value>> placed;
    for (const Field& input : inputs) {
        const auto variable =
            std::ranges::find(program.variables, input.name.view(), &DeclaredVariable::name);
        const Outcome value = variable != program.variables.end()
                                  ? convert(input.value, variable->type, objects)
                                  : Fault{"there is no such input"};
        if (!value) {
            return Fault{fmt::format("'{}' of {}: {}", input.name.view(), program.name.view(),
                                     value.fault().reason)};
        }
        placed.emplace_back(variable - program.variables.begin(), value.value());
    }
    return placed;
}

} // namespace

std::optional<Fault> Stage::give(OrderRef giver, const Performer::Assignment& assignment) {
    const Object& recipient = scenario_[assignment.to];
    const bool toUnit = recipient.kind == ObjectKind::Unit;
    ObjectId entity = toUnit ? commanderOf(scenario_, world_, assignment.to) : assignment.to;
    if (!entity) {
        // It passes to the first of the unit who is switched on, or who joins it.
        entity = recipient.commander ? recipient.commander : assignment.to;
    }
    const Program& program = (*setup_.programs)[assignment.program];
    if (!toUnit && !recipient.canThink()) {
        return Fault{recipient.name + " cannot run a behavior"};
    }
    // The scene also gives behaviors to those who start switched off, for when they come on.
    if (giver.entity &&
        (!isPresent(world_, entity) || (toUnit && !belongsTo(world_, entity, assignment.to)))) {
        return Fault{recipient.name + " is out of action"};
    }
    if (const Behavior* rival = world_.agent(entity).findBehavior(program.name.view());
        rival != nullptr && rival->givenAt == world_.tick && rival->givenBy &&
        rival->givenBy != giver.entity) {
        return Fault{fmt::format("{} has just been given {} by {}", recipient.name,
                                 program.name.view(), scenario_[rival->givenBy].name)};
    }
    const auto inputs = placedInputs(program, assignment.inputs, hostFor(entity));
    if (const auto* fault = std::get_if<Fault>(&inputs)) {
        return *fault;
    }

    Behavior behavior{.program = assignment.program,
                      .name = program.name,
                      .priority = assignment.priority,
                      .unit = toUnit ? assignment.to : ObjectId(),
                      .givenBy = giver.entity,
                      .givenAt = world_.tick,
                      .awaitedBy = assignment.awaited ? giver.order : OrderId()};
    prepare(program, behavior, hostFor(entity, &behavior));
    for (const auto& [variable, value] : std::get<0>(inputs)) {
        behavior.variables[variable] = value;
    }
    insert(entity, std::move(behavior));
    if (world_.tick > 0) {
        log(EventKind::BehaviorStarted, entity, {.behavior = program.name},
            Json::Object{{"by", giver.entity ? scenario_[giver.entity].name : "the director"},
                         {"inputs", toJson(assignment.inputs, hostFor(entity))}});
    }
    return std::nullopt;
}

/// Takes the place of any behavior of the same name, and returns the id that it now has. But one
/// who has come to command two units keeps a behavior for each, even if they have one name.
BehaviorId Stage::insert(ObjectId entity, Behavior behavior, bool inherited) {
    Agent& agent = world_.agent(entity);
    const bool keepsOtherUnits =
        behavior.unit && (inherited || std::ranges::any_of(agent.behaviors, [&](const auto& each) {
                              return each.name == behavior.name && each.unit == behavior.unit;
                          }));
    const auto isReplaced = [&](const Behavior& each) {
        const bool isKept = keepsOtherUnits && each.unit && each.unit != behavior.unit &&
                            each.status == Status::Running;
        return each.name == behavior.name && !isKept;
    };
    for (const Behavior& each : agent.behaviors) {
        if (isReplaced(each)) {
            stop(entity, each.id, "replaced by one of the same name");
        }
    }
    std::erase_if(agent.behaviors, isReplaced);
    behavior.id = BehaviorId(agent.behaviorsStarted++);
    const auto thinksBefore = [](const Behavior& one, const Behavior& other) {
        return std::pair(-one.priority, one.name.view()) <
               std::pair(-other.priority, other.name.view());
    };
    const auto place = std::ranges::upper_bound(agent.behaviors, behavior, thinksBefore);
    return agent.behaviors.insert(place, std::move(behavior))->id;
}

void Stage::finish(ObjectId entity, BehaviorId id, Status status) {
    Behavior* behavior = world_.agent(entity).findBehavior(id);
    if (behavior != nullptr && behavior->status == Status::Running) {
        behavior->status = status;
        log(EventKind::BehaviorFinished, entity, labelOf(*behavior),
            Json::Object{{"result", status == Status::Success ? "success" : "failure"}});
    }
}

void Stage::stop(ObjectId entity, BehaviorId id, const std::string& reason) {
    Behavior* behavior = world_.agent(entity).findBehavior(id);
    if (behavior != nullptr && behavior->status == Status::Running) {
        behavior->status = Status::Failure;
        releaseOrdersOf(entity, id);
        log(EventKind::BehaviorStopped, entity, labelOf(*behavior),
            Json::Object{{"reason", reason}});
    }
}

void Stage::stop(ObjectId entity, const Text& name, const std::string& reason) {
    for (const Behavior& behavior : world_.agent(entity).behaviors) {
        if (behavior.name == name) {
            stop(entity, behavior.id, reason);
        }
    }
}

} // namespace sandtable
