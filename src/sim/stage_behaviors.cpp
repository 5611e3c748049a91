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
        entity = recipient.commander; // It passes to the first of the unit who is switched on.
    }
    const Program& program = (*setup_.programs)[assignment.program];
    if (!toUnit && !recipient.canThink()) {
        return Fault{recipient.name + " cannot run a behavior"};
    }
    // The scene also gives behaviors to those who start switched off, for when they come on.
    if (!entity || (giver.entity && !isPresent(world_, entity))) {
        return Fault{recipient.name + " is out of action"};
    }
    if (const Behavior* rival = world_.agent(entity).findBehavior(program.name.view());
        rival != nullptr && rival->givenAt == world_.tick && rival->givenBy != giver.entity) {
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
    if (giver.entity) {
        log(EventKind::BehaviorStarted, entity, {.behavior = program.name},
            Json::Object{{"by", scenario_[giver.entity].name},
                         {"inputs", toJson(assignment.inputs, hostFor(entity))}});
    }
    return std::nullopt;
}

/// Takes the place of any behavior of the same name, and returns the id that it now has.
BehaviorId Stage::insert(ObjectId entity, Behavior behavior) {
    Agent& agent = world_.agent(entity);
    if (const Behavior* namesake = agent.findBehavior(behavior.name.view())) {
        stop(entity, namesake->id, "replaced by one of the same name");
        std::erase_if(agent.behaviors,
                      [&](const auto& each) { return each.name == behavior.name; });
    }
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

void Stage::passOnCommand() {
    struct Succession {
        ObjectId from;
        BehaviorId behavior;
        ObjectId to;
    };
    std::vector<Succession> due;
    for (std::size_t index = 0; index < world_.agents.size(); ++index) {
        for (const Behavior& behavior : world_.agents[index].behaviors) {
            const bool passes = behavior.unit && behavior.status == Status::Running;
            const ObjectId commander =
                passes ? commanderOf(scenario_, world_, behavior.unit) : ObjectId();
            if (commander && commander != ObjectId(index)) {
                due.push_back({ObjectId(index), behavior.id, commander});
            }
        }
    }
    for (const Succession& succession : due) {
        handOver(succession.from, succession.behavior, succession.to);
    }
}

/// Orders go along under their old ids, so the mind notices nothing. One that held a channel of the
/// old commander's starts over on the new one's.
void Stage::handOver(ObjectId from, BehaviorId id, ObjectId to) {
    Agent& predecessor = world_.agent(from);
    const auto found = std::ranges::find(predecessor.behaviors, id, &Behavior::id);
    if (found == predecessor.behaviors.end()) {
        return; // An earlier handover replaced it.
    }
    std::vector<Order> orders;
    for (Order& order : predecessor.orders) {
        if (order.behavior == id && order.status != Status::Idle) {
            orders.push_back(order);
            if (order.channel == Channel::None) {
                order.status = Status::Idle;
                order.holdsChannel = false;
            }
            release(from, order.id);
        }
    }
    Behavior behavior = std::move(*found);
    predecessor.behaviors.erase(found);
    log(EventKind::BehaviorStopped, from, labelOf(behavior),
        Json::Object{{"reason", "command passed to " + scenario_[to].name}});
    log(EventKind::BehaviorStarted, to, labelOf(behavior),
        Json::Object{{"from", scenario_[from].name}});

    const BehaviorId newId = insert(to, std::move(behavior));
    world_.agent(to).nextSignals |= Signal::Intervention;
    for (Order& order : orders) {
        order.behavior = newId;
        if (order.channel == Channel::None || order.status != Status::Running) {
            world_.agent(to).orders.push_back(std::move(order));
        } else {
            std::ranges::copy_backward(codeOf(order).initialState, order.slots.end());
            order.begun = order.holdsChannel = false;
            order.followers.clear();
            order.placedAt = world_.tick;
            admit(to, std::move(order));
        }
    }
}

} // namespace sandtable
