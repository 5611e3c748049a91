#include "minds/mind.h"

#include "expr/convert.h"
#include "minds/tracer.h"
#include "minds/witness.h"
#include "tasks/draws.h"
#include "tasks/messages/inbox.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

Outcome evaluateEntries(const Argument& argument, std::span<const Value> variables,
                        const Host& host) {
    Fields fields;
    for (const Argument::Entry& entry : argument.entries) {
        Outcome value = entry.value.evaluate(variables, host);
        if (!value) {
            return value;
        }
        fields.push_back({entry.name, value.value()});
    }
    return toValue(fields);
}

Outcome evaluateArgument(const Parameter& parameter, const Argument& argument,
                         std::span<const Value> variables, const Host& host) {
    using Form = Parameter::Form;
    if (parameter.form == Form::File) {
        return Stored<ProgramId>::store(argument.program);
    }
    if (parameter.form == Form::Variable) {
        return Value("");
    }
    if (parameter.form == Form::Fields || parameter.form == Form::Inputs ||
        parameter.form == Form::InputLists) {
        return evaluateEntries(argument, variables, host);
    }
    Outcome value = argument.value.evaluate(variables, host);
    if (value && value.value().isNone() && !parameter.takesNone()) {
        return Fault{fmt::format("'{}' is None", argument.value.source())};
    }
    if (auto fault = value ? parameter.refuse(value.value()) : std::nullopt) {
        return std::move(*fault);
    }
    return value;
}

/// The fields that a node copies out of a message, as opposed to its task's own results.
std::vector<WantedField> wantedBy(const Call& call) {
    std::vector<WantedField> wanted;
    for (const Binding& binding : call.bindings) {
        if (call.type->openResults &&
            std::ranges::count(call.type->results, binding.result.view(), &ResultSpec::name) == 0) {
            wanted.push_back({binding.result, binding.type});
        }
    }
    return wanted;
}

} // namespace

Mind::Mind(const Catalog& catalog, const Scenario& scenario, const World& world, ObjectId self,
           Agent& agent, Behavior& behavior, Outbox& outbox)
    : host_(catalog, {scenario, world, self, &behavior}),
      agent_(agent),
      behavior_(behavior),
      outbox_(outbox) {}

bool Mind::run(const Call& call, std::span<Value> variables) {
    const bool succeeded = attempt(call, variables);
    if (!fault_) {
        forgetFailure(call.label.address);
    }
    return succeeded;
}

bool Mind::run(std::span<const Decision::Step> steps, std::span<Value> variables) {
    return std::ranges::all_of(
        steps, [&](const Decision::Step& step) { return attempt(step.call, variables); });
}

bool Mind::attempt(const Call& call, std::span<Value> variables) {
    const TaskCode& code = call.type->code;
    call_ = &call;
    variables_ = variables;
    fault_ = evaluateAll(call, variables, outbox_.scratch);
    const bool sound = !fault_;
    const bool succeeded = sound && (!code.think || code.think(*this, outbox_.scratch));
    if (witness_ != nullptr && sound) {
        witness_->ran(call, outbox_.scratch, succeeded && !fault_);
    }
    if (tracer_ != nullptr) {
        tracer_->ran(call, outbox_.scratch, succeeded && !fault_);
    }
    if (fault_) {
        logFault(call, *fault_);
        return false;
    }
    if (succeeded && code.act) {
        Order effect = orderFor(call);
        effect.slots = outbox_.scratch;
        outbox_.effects.push_back({std::move(effect)});
        changed_ = true;
    }
    return succeeded;
}

OrderId Mind::place(const Call& call, std::span<const Value> variables) {
    Order order = orderFor(call);
    order.id = agent_.nextOrderId(id());
    order.channel = call.type->channel;
    order.wanted = wantedBy(call);
    const std::optional<Fault> fault = evaluateAll(call, variables, order.slots);
    if (witness_ != nullptr && !fault) {
        witness_->placed(call, order.slots, order.id);
    }
    const std::vector<Value>& state = call.type->code.initialState;
    order.slots.insert(order.slots.end(), state.begin(), state.end());

    forgetFailure(call.label.address);
    changed_ = true;
    outbox_.effects.push_back({std::move(order), fault ? fault->reason : std::string()});
    return outbox_.effects.back().order.id;
}

Status Mind::statusOf(OrderId order) const {
    if (const Order* known = agent_.findOrder(order)) {
        return known->status;
    }
    const auto isIt = [order](const Effect& effect) { return effect.order.id == order; };
    return std::ranges::any_of(outbox_.effects, isIt) ? Status::Running : Status::Failure;
}

void Mind::collect(const Call& call, OrderId order, std::span<Value> variables) {
    const Order* finished = agent_.findOrder(order);
    if (finished != nullptr && call.type->code.collect) {
        call_ = &call;
        variables_ = variables;
        collecting_ = order;
        call.type->code.collect(*this, finished->slots);
    }
    if (witness_ != nullptr) {
        witness_->collected(order);
    }
}

void Mind::release(OrderId order) {
    if (const Order* known = agent_.findOrder(order); known != nullptr && !known->reason.empty()) {
        noteFailure(known->label.address, known->reason);
    }
    outbox_.released.push_back(order);
    if (witness_ != nullptr) {
        witness_->released(order);
    }
}

std::optional<Value> Mind::evaluate(const Call& call, std::string_view parameter,
                                    std::span<const Value> variables) {
    const Outcome value = evaluateArgument(*call.type->findParameter(parameter),
                                           call.argument(parameter), variables, expressionHost());
    if (!value) {
        logFault(call, value.fault());
        return std::nullopt;
    }
    forgetFailure(call.label.address);
    return value.value();
}

bool Mind::enter(const Call& call, std::span<const Value> caller,
                 std::span<const DeclaredVariable> declared, std::span<Value> callee) {
    std::vector<Value>& fresh = outbox_.scratch;
    fresh.resize(declared.size());
    resetVariables(declared, fresh, expressionHost());
    for (const Argument::Entry& input : call.argument("inputs").entries) {
        const Outcome value = input.value.evaluate(caller, expressionHost());
        if (!value) {
            logFault(call, value.fault());
            return false;
        }
        fresh[input.input] = value.value();
    }
    forgetFailure(call.label.address);
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        write(callee[i], fresh[i]);
    }
    return true;
}

void Mind::leave(const Call& call, std::span<Value> caller, std::span<const Value> callee) {
    for (const Binding& output : call.bindings) {
        write(caller[output.variable], callee[output.output]);
    }
}

void Mind::reachGoal(const NodeLabel& goal) {
    log(EventKind::GoalReached, goal, {});
    if (witness_ != nullptr) {
        witness_->reachedGoal(goal);
    }
}

void Mind::log(EventKind kind, const NodeLabel& label, Json details) {
    outbox_.events.push_back({world().tick, kind, id(), label, std::move(details)});
}

void Mind::setResult(std::string_view name, const Value& value) {
    if (witness_ != nullptr) {
        witness_->found(name, value);
    }
    for (const Binding& binding : call_->bindings) {
        if (binding.result.view() == name) {
            write(variables_[binding.variable], value);
        }
    }
}

bool Mind::takeMessage(std::size_t index) {
    const auto message = agent_.inbox.begin() + static_cast<std::ptrdiff_t>(index);
    const auto data = dataFor(*message, wantedBy(*call_), host_);
    if (const auto* fault = std::get_if<Fault>(&data)) {
        fault_ = *fault;
        return false;
    }
    for (const Field& field : std::get<Fields>(data)) {
        setResult(field.name.view(), field.value);
    }
    behavior_.event = std::move(message->data);
    behavior_.event.insert(
        behavior_.event.begin(),
        {"sender", message->sender ? Value(scenario().refTo(message->sender)) : Value()});
    agent_.inbox.erase(message);
    // This entity's behaviors that have yet to think see the change now, and the rest next tick.
    agent_.signals |= Signal::InboxChanged;
    agent_.nextSignals |= Signal::InboxChanged;
    changed_ = true;
    return true;
}

double Mind::draw(std::string_view purpose) {
    changed_ = true;
    if (witness_ != nullptr) {
        witness_->drew();
    }
    return nextDraw(agent_, world().seed, scenario()[id()].name, call_->label, purpose);
}

void Mind::perform(TaskId task, std::span<const Value> arguments) {
    Order effect = orderFor(*call_);
    effect.task = task;
    effect.slots.assign(arguments.begin(), arguments.end());
    outbox_.effects.push_back({std::move(effect)});
    changed_ = true;
}

const Host& Mind::expressionHost() const {
    return witness_ != nullptr ? static_cast<const Host&>(*witness_) : host_;
}

std::optional<Fault> Mind::evaluateAll(const Call& call, std::span<const Value> variables,
                                       std::vector<Value>& slots) const {
    slots.clear();
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        if (const std::optional<Value>& settled = call.arguments[i].settled) {
            slots.push_back(*settled);
            continue;
        }
        const Outcome value = evaluateArgument(call.type->parameters[i], call.arguments[i],
                                               variables, expressionHost());
        if (!value) {
            return value.fault();
        }
        slots.push_back(value.value());
    }
    return std::nullopt;
}

Order Mind::orderFor(const Call& call) const {
    return {.behavior = behavior_.id,
            .task = call.task,
            .label = call.label,
            .priority = behavior_.priority,
            .placedAt = world().tick};
}

void Mind::write(Value& variable, const Value& value) {
    if (tracer_ != nullptr) {
        const auto index = static_cast<std::size_t>(&variable - behavior_.variables.data());
        tracer_->wrote(index, variable, value);
    }
    if (variable != value) {
        variable = value;
        changed_ = true;
    }
}

/// A node that faults on every tick is logged only the first time.
void Mind::logFault(const Call& call, const Fault& fault) {
    if (noteFailure(call.label.address, fault.reason)) {
        log(EventKind::NodeFault, call.label, Json::Object{{"reason", fault.reason}});
    }
}

bool Mind::noteFailure(const Text& address, const Text& reason) {
    const std::size_t before = behavior_.failures.size();
    forgetFailure(address);
    behavior_.failures.push_back({address, reason});
    return behavior_.failures.size() > before;
}

void Mind::forgetFailure(const Text& address) {
    if (behavior_.failures.empty()) {
        return;
    }
    std::erase_if(behavior_.failures,
                  [&](const Field& failure) { return failure.name == address; });
}

VariableView viewOf(const DeclaredVariable& variable, const Value& own, const Host& host) {
    const Outcome value = variable.shared.empty() ? own : variable.reading.evaluate({}, host);
    return {variable.name, variable.type, value ? toJson(value.value(), host) : Json(),
            variable.shared};
}

void resetVariables(std::span<const DeclaredVariable> declared, std::span<Value> variables,
                    const Host& host) {
    for (std::size_t i = 0; i < declared.size(); ++i) {
        const Outcome initial = declared[i].initial.evaluate({}, host);
        variables[i] = initial ? initial.value() : Value();
    }
}

} // namespace sandtable
