#include "sim/pilot_calls.h"

#include "expr/convert.h"
#include "tasks/argument_types.h"
#include "tasks/catalog.h"

#include <fmt/format.h>

#include <utility>

namespace sandtable {
namespace {

Outcome programNamed(const Setup& setup, const std::string& reference) {
    for (std::size_t index = 0; index < setup.programFiles.size(); ++index) {
        if (setup.programFiles[index].native().ends_with('/' + reference)) {
            return Stored<ProgramId>::store(ProgramId(index));
        }
    }
    return Fault{fmt::format("the scene gives nobody a behavior '{}'", reference)};
}

Outcome fieldsFrom(const Json& given, const Objects& objects) {
    if (!given.isNull() && !given.isObject()) {
        return Fault{fmt::format("it must be an object, not {}", given.kindName())};
    }
    Fields fields;
    for (const Json::Member& member : given.members()) {
        Outcome value = fromJson(member.value, {}, objects);
        if (!value) {
            return value;
        }
        fields.push_back({member.key, value.value()});
    }
    return toValue(fields);
}

Outcome argumentFrom(const Parameter& parameter, const Json& given, const Setup& setup,
                     const Objects& objects) {
    using enum Parameter::Form;
    if (given.isNull() && parameter.required) {
        return Fault{"it must be given"};
    }
    switch (parameter.form) {
    case File: return programNamed(setup, given.string());
    case Fields:
    case Inputs: return fieldsFrom(given, objects);
    case InputLists: {
        const auto isList = [](const Json::Member& each) { return each.value.isArray(); };
        return std::ranges::all_of(given.members(), isList)
                   ? fieldsFrom(given, objects)
                   : Fault{"each of its values must be a list"};
    }
    case UnitVariable:
        return given.isString() ? Outcome(sandtable::Value(Text("unit." + given.string())))
                                : Fault{"it must be a name"};
    case Expression:
    case Variable:
    case Outputs: return Fault{"only a behavior has variables and expressions"};
    default: break;
    }
    const Outcome value =
        fromJson(given.isNull() ? parameter.initial : given, parameter.type, objects);
    const std::optional<Fault> refusal = value ? parameter.refuse(value.value()) : std::nullopt;
    return refusal ? Outcome(*refusal) : value;
}

/// Runs tasks for one entity, in a behavior that lasts only as long as it does.
class PilotMind {
public:
    PilotMind(const Setup& setup, const World& world, ObjectId entity, Agent& agent,
              const Text& name, Outbox& outbox)
        : catalog_(*setup.catalog),
          behavior_{.id = pilotsBehavior, .name = name, .priority = maxPriority},
          mind_(catalog_, *setup.scenario, world, entity, agent, behavior_, outbox) {}

    Mind& mind() { return mind_; }

    /// A condition, a query or an instant action.
    Pilot::Feedback run(const Pilot::Wish& wish) {
        const Call call = callOf(wish);
        std::vector<Value> results(call.bindings.size());
        const bool succeeded = mind_.run(call, results);
        Pilot::Feedback feedback = feedbackOf(call, succeeded, results);
        for (const Field& failure : std::exchange(behavior_.failures, {})) {
            feedback.reason = failure.value.text();
        }
        return feedback;
    }

    void place(const Pilot::Wish& wish) { mind_.place(callOf(wish), {}); }

    /// Of an order that has ended.
    Pilot::Feedback collect(const Order& order) {
        const Call call = callOf({order.label.address, order.label.task, {}});
        std::vector<Value> results(call.bindings.size());
        if (order.status == Status::Success) {
            mind_.collect(call, order.id, results);
        }
        Pilot::Feedback feedback = feedbackOf(call, order.status == Status::Success, results);
        feedback.reason = order.reason;
        return feedback;
    }

private:
    [[nodiscard]] Call callOf(const Pilot::Wish& wish) const {
        const TaskId task = catalog_.idOf(wish.task.view());
        Call call{task, &catalog_[task], {wish.task, wish.task, wish.id, behavior_.name}};
        for (const Value& argument : wish.arguments) {
            call.arguments.push_back({.settled = argument});
        }
        for (const ResultSpec& result : call.type->results) {
            call.bindings.push_back({result.name, call.bindings.size(), result.type});
        }
        return call;
    }

    /// The data of a message that it took are results too.
    Pilot::Feedback feedbackOf(const Call& call, bool succeeded, std::span<const Value> results) {
        Pilot::Feedback feedback{call.label.address, call.label.task,
                                 succeeded ? Status::Success : Status::Failure};
        feedback.results = std::exchange(behavior_.event, {});
        for (std::size_t i = 0; succeeded && i < results.size(); ++i) {
            if (findField(feedback.results, call.bindings[i].result.view()) == nullptr) {
                feedback.results.push_back({call.bindings[i].result, results[i]});
            }
        }
        return feedback;
    }

    const Catalog& catalog_;
    Behavior behavior_;
    Mind mind_;
};

} // namespace

std::variant<PilotCall, Fault> checkPilotCall(const Setup& setup, const World& world,
                                              const std::string& task, const Json& args) {
    const NodeType* type = setup.catalog->find(task);
    if (type == nullptr || type->control != Control::Task) {
        return Fault{type == nullptr ? fmt::format("there is no task '{}'", task)
                                     : task + " is part of a tree, and no task"};
    }
    if (!args.isNull() && !args.isObject()) {
        return Fault{fmt::format("'args' must be an object, not {}", args.kindName())};
    }
    for (const Json::Member& member : args.members()) {
        if (type->findParameter(member.key) == nullptr) {
            return Fault{fmt::format("{} has no argument '{}'", task, member.key)};
        }
    }
    const WorldHost host(*setup.catalog, {*setup.scenario, world});
    PilotCall call{type, {}};
    for (const Parameter& parameter : type->parameters) {
        const Json& given = args[parameter.name];
        if (!parameter.insteadOf.empty() && given.isNull() == args[parameter.insteadOf].isNull()) {
            return Fault{fmt::format("{} needs either '{}' or '{}'", task, parameter.name,
                                     parameter.insteadOf)};
        }
        const Outcome value = argumentFrom(parameter, given, setup, host);
        if (!value) {
            return Fault{fmt::format("'{}' of {}: {}", parameter.name, task, value.fault().reason)};
        }
        call.arguments.push_back(value.value());
    }
    return call;
}

void thinkAsPilot(const Setup& setup, World& world, Pilot& pilot, Outbox& outbox) {
    Agent& agent = world.agent(pilot.who);
    PilotMind mind(setup, world, pilot.who, agent, pilot.name, outbox);
    std::vector<std::pair<Text, OrderId>> running;
    for (const Order& order : agent.orders) {
        if (isPilots(order) && order.status == Status::Running) {
            running.emplace_back(order.label.address, order.id);
        } else if (isPilots(order)) {
            pilot.feedback.push_back(mind.collect(order));
            mind.mind().release(order.id);
        }
    }
    const std::vector<Pilot::Wish> wishes = std::exchange(pilot.wishes, {});
    const auto channelOf = [&setup](const Pilot::Wish& wish) {
        const NodeType* type = setup.catalog->find(wish.task.view());
        return type != nullptr ? type->channel : Channel::None;
    };
    for (const Pilot::Wish& wish : wishes) {
        if (const auto old = std::ranges::find(running, wish.id, &std::pair<Text, OrderId>::first);
            old != running.end()) {
            mind.mind().release(old->second);
            running.erase(old);
        }
        const NodeType* type = setup.catalog->find(wish.task.view());
        if (type == nullptr) {
            continue;
        }
        if (type->kind != NodeKind::Lasting) {
            pilot.feedback.push_back(mind.run(wish));
        } else if (const auto later = std::span(&wish + 1, std::to_address(wishes.end()));
                   type->channel != Channel::None &&
                   std::ranges::count(later, type->channel, channelOf) > 0) {
            // To start it, only to displace it, could cost as much as a path.
            pilot.feedback.push_back(
                {wish.id, wish.task, Status::Failure, "displaced by a later order"});
        } else if (running.size() < maxPilotOrders) {
            mind.place(wish);
            running.emplace_back(wish.id, outbox.effects.back().order.id);
        } else {
            pilot.feedback.push_back(
                {wish.id, wish.task, Status::Failure,
                 fmt::format("{} orders are running already", maxPilotOrders)});
        }
    }
}

Pilot::Feedback askAsPilot(const Setup& setup, const World& world, ObjectId entity,
                           const PilotCall& call) {
    Agent agent = world.agent(entity);
    Outbox unsent;
    PilotMind mind(setup, world, entity, agent, {}, unsent);
    return mind.run({{}, call.type->type, call.arguments});
}

} // namespace sandtable
