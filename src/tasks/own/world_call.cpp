#include "tasks/own/world_call.h"

#include "core/counted.h"
#include "expr/convert.h"
#include "tasks/actor.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// Runs a built-in task's thinking for a user's task, and keeps what it finds.
class ProxyActor final : public Actor {
public:
    ProxyActor(const WorldHost& host, const std::function<double()>& nextDraw)
        : host_(host), nextDraw_(nextDraw) {}

    [[nodiscard]] const WorldHost& host() const override { return host_; }
    void setResult(std::string_view name, const Value& value) override {
        results.push_back({std::string(name), value});
    }
    void blame(Fault reason) override { fault = std::move(reason); }
    [[nodiscard]] OrderId order() const override { return {}; }
    bool takeMessage(std::size_t /*index*/) override { return false; }
    double draw(std::string_view /*purpose*/) override { return nextDraw_(); }

    Fields results;
    std::optional<Fault> fault;

private:
    const WorldHost& host_;
    const std::function<double()>& nextDraw_;
};

/// The others are tied to a behavior's variables, files or inbox, which a task does not have.
bool takesPlainValues(const NodeType& type) {
    using Form = Parameter::Form;
    return type.control == Control::Task && !type.openResults &&
           std::ranges::all_of(type.parameters, [](const Parameter& parameter) {
               return parameter.form == Form::Value || parameter.form == Form::Constant ||
                      parameter.form == Form::Fields;
           });
}

bool isFieldList(const Value& value) {
    return value.isList() && std::ranges::all_of(value.items(), [](const Value& pair) {
               return pair.isList() && pair.items().size() == 2 && pair.items()[0].isText();
           });
}

Outcome slotFor(const Parameter& parameter, const Fields& given, const Objects& objects) {
    const Value* value = findField(given, parameter.name);
    if (!parameter.insteadOf.empty() &&
        (value != nullptr) == (findField(given, parameter.insteadOf) != nullptr)) {
        return Fault{fmt::format("give either '{}' or '{}'", parameter.name, parameter.insteadOf)};
    }
    if (value == nullptr && parameter.required) {
        return Fault{fmt::format("'{}' must be given", parameter.name)};
    }
    if (parameter.form == Parameter::Form::Fields) {
        if (value != nullptr && !isFieldList(*value)) {
            return Fault{fmt::format("'{}' must be values by name", parameter.name)};
        }
        return value != nullptr ? *value : toValue({});
    }
    Outcome slot = value != nullptr ? convert(*value, parameter.type, objects)
                                    : fromJson(parameter.initial, parameter.type, objects);
    if (!slot) {
        return Fault{fmt::format("'{}': {}", parameter.name, slot.fault().reason)};
    }
    const std::optional<Fault> refusal = parameter.refuse(slot.value());
    return refusal ? Outcome(*refusal) : slot;
}

std::variant<std::vector<Value>, Fault> slotsFor(const NodeType& type, const Fields& given,
                                                 const Objects& objects) {
    for (const Field& field : given) {
        if (type.findParameter(field.name.view()) == nullptr) {
            return Fault{fmt::format("{} has no argument '{}'", type.type, field.name.view())};
        }
    }
    std::vector<Value> slots;
    for (const Parameter& parameter : type.parameters) {
        const Outcome slot = slotFor(parameter, given, objects);
        if (!slot) {
            return Fault{fmt::format("{}: {}", type.type, slot.fault().reason)};
        }
        slots.push_back(slot.value());
    }
    return slots;
}

std::variant<std::vector<Value>, Fault>
argumentsFor(const Signature& signature, std::span<const Value> given, const Objects& objects) {
    if (signature.form == Signature::Form::Namespace) {
        return std::vector(given.begin(), given.end());
    }
    std::vector<Value> converted;
    for (std::size_t i = 0; i < given.size(); ++i) {
        const Signature::Parameter& parameter = signature.parameters[i];
        const Outcome value = convert(given[i], parameter.type, objects);
        if (!value || value.value().isNone()) {
            return Fault{fmt::format("'{}' of {}: {}", parameter.name, signature.name,
                                     value ? "it has no value" : value.fault().reason)};
        }
        converted.push_back(value.value());
    }
    return converted;
}

} // namespace

WorldCall::WorldCall(Moment moment, const NodeType& type, const WorldHost& host,
                     std::span<const Value> arguments, const Order* order,
                     std::function<double()> nextDraw)
    : moment_(moment),
      type_(type),
      host_(host),
      arguments_(arguments),
      order_(order),
      nextDraw_(std::move(nextDraw)) {}

Seconds WorldCall::elapsed() const {
    if (order_ == nullptr || moment_ == Moment::Start) {
        return 0;
    }
    const Viewpoint& view = host_.view();
    return view.scenario.timeAt(view.world.tick - order_->placedAt + 1);
}

Outcome WorldCall::read(Signature::Form form, std::string_view name,
                        std::span<const Value> arguments) {
    std::optional<Fault> fault;
    for (const Builtin& builtin : host_.catalog().builtins()) {
        const Signature& signature = builtin.signature;
        if (signature.form != form || signature.name != name) {
            continue;
        }
        const bool isNamespace = form == Signature::Form::Namespace;
        if (isNamespace ? arguments.size() != 1 || !arguments.front().isText()
                        : signature.parameters.size() != arguments.size()) {
            fault = fault.value_or(Fault{
                fmt::format("{} does not take {}", name, counted(arguments.size(), "argument"))});
            continue;
        }
        const auto converted = argumentsFor(signature, arguments, host_);
        if (const auto* misfit = std::get_if<Fault>(&converted)) {
            fault = *misfit;
            continue;
        }
        fault = admitQuestion(name, builtin.signals, builtin.polled);
        return fault ? Outcome(*fault)
                     : builtin.read(host_.view(), std::get<std::vector<Value>>(converted));
    }
    return fault.value_or(Fault{fmt::format("there is no built-in '{}'", name)});
}

std::variant<TaskCall::Answer, Fault> WorldCall::ask(std::string_view type,
                                                     const Fields& arguments) {
    const auto task = findTask(type);
    if (const auto* fault = std::get_if<Fault>(&task)) {
        return *fault;
    }
    const NodeType& asked = host_.catalog()[std::get<TaskId>(task)];
    if (!asked.onlyAsks()) {
        return Fault{fmt::format("{} is an action, so order it", type)};
    }
    const auto slots = slotsFor(asked, arguments, host_);
    if (const auto* fault = std::get_if<Fault>(&slots)) {
        return *fault;
    }
    if (auto fault = admitQuestion(type, asked.signals, asked.polled)) {
        return *fault;
    }
    return think(asked, std::get<std::vector<Value>>(slots));
}

std::variant<TaskCall::Answer, Fault> WorldCall::order(std::string_view type,
                                                       const Fields& arguments) {
    const auto task = findTask(type);
    if (const auto* fault = std::get_if<Fault>(&task)) {
        return *fault;
    }
    const NodeType& ordered = host_.catalog()[std::get<TaskId>(task)];
    const bool lasts = ordered.kind == NodeKind::Lasting;
    if (!lasts && ordered.kind != NodeKind::Instant) {
        return Fault{fmt::format("{} is a condition, so ask it", type)};
    }
    if (type_.onlyAsks()) {
        return Fault{"a condition can give no orders"};
    }
    if (lasts && moment_ != Moment::Start && moment_ != Moment::Tick) {
        return Fault{
            fmt::format("{} takes time, so only a running lasting action can order it", type)};
    }
    auto slots = slotsFor(ordered, arguments, host_);
    if (const auto* fault = std::get_if<Fault>(&slots)) {
        return *fault;
    }
    auto& values = std::get<std::vector<Value>>(slots);
    auto answer = lasts ? Answer{.status = Status::Running} : think(ordered, values);
    const auto* given = std::get_if<Answer>(&answer);
    if (given != nullptr && given->status != Status::Failure && (lasts || ordered.code.act)) {
        if (auto fault = request({std::get<TaskId>(task), std::move(values)})) {
            return *fault;
        }
    }
    return answer;
}

std::variant<TaskCall::Answer, Fault> WorldCall::statusOf(std::string_view type) {
    const auto found = findLasting(type);
    if (const auto* fault = std::get_if<Fault>(&found)) {
        return *fault;
    }
    const TaskId task = std::get<TaskId>(found);
    if (const auto asked = std::ranges::find(requests_, task, &Request::task);
        asked != requests_.end()) {
        return Answer{.status = asked->arguments ? Status::Running : Status::Idle};
    }
    const Order* child = childOf(task);
    if (child == nullptr) {
        return Answer{};
    }
    ProxyActor actor(host_, nextDraw_);
    const TaskCode& code = host_.catalog()[task].code;
    if (child->status == Status::Success && code.collect) {
        code.collect(actor, child->slots);
    }
    return Answer{child->status, child->reason.string(), std::move(actor.results)};
}

std::optional<Fault> WorldCall::cancel(std::string_view type) {
    const auto task = findLasting(type);
    const auto* fault = std::get_if<Fault>(&task);
    return fault != nullptr ? *fault : request({std::get<TaskId>(task), std::nullopt});
}

Outcome WorldCall::draw() {
    if (type_.onlyAsks()) {
        return Fault{"a condition cannot draw random numbers; make it an instant_action"};
    }
    const std::optional<Fault> fault = admitQuestion("random", {}, false);
    return fault ? Outcome(*fault) : Outcome(Value(nextDraw_()));
}

const Order* WorldCall::childOf(TaskId task) const {
    const std::vector<Order>& orders = host_.view().world.agent(host_.view().self).orders;
    const auto found = std::ranges::find_if(orders, [&](const Order& each) {
        return each.parent == order_->id && each.task == task && each.status != Status::Idle;
    });
    return found != orders.end() ? &*found : nullptr;
}

std::variant<TaskId, Fault> WorldCall::findTask(std::string_view type) const {
    const Catalog& catalog = host_.catalog();
    const TaskId task = catalog.idOf(type);
    if (!task || catalog[task].origin) {
        // The same words whether or not the project has loaded a task of that name.
        std::vector<std::string> names;
        for (const NodeType& each : catalog.types()) {
            if (!each.origin) {
                names.push_back(each.type);
            }
        }
        return Fault{withHint(fmt::format("there is no built-in task '{}'", type),
                              didYouMean(type.substr(0, 64), names))};
    }
    if (!takesPlainValues(catalog[task])) {
        return Fault{fmt::format("{} can be used only as a node", type)};
    }
    return task;
}

std::variant<TaskId, Fault> WorldCall::findLasting(std::string_view type) const {
    if (order_ == nullptr) {
        return Fault{"only a lasting action has orders to look after"};
    }
    auto task = findTask(type);
    if (const auto* id = std::get_if<TaskId>(&task);
        id != nullptr && host_.catalog()[*id].kind != NodeKind::Lasting) {
        return Fault{fmt::format("{} is no lasting action", type)};
    }
    return task;
}

/// An HTN asks a condition again only on its declared events, so it may read nothing else.
std::optional<Fault> WorldCall::admitQuestion(std::string_view name, Signals signals, bool polled) {
    if (++questions_ > maxQuestionsPerCall) {
        return Fault{fmt::format("more than {} questions in one call", maxQuestionsPerCall)};
    }
    if (!type_.onlyAsks() || type_.polled) {
        return std::nullopt;
    }
    if (polled) {
        return Fault{fmt::format("{} can change with no event, so leave out 'changes_on'", name)};
    }
    for (const Signal signal : signals.list()) {
        if (!type_.signals.overlaps(signal)) {
            return Fault{fmt::format("{} changes on {}, so add that to 'changes_on'", name,
                                     toString(signal))};
        }
    }
    return std::nullopt;
}

std::optional<Fault> WorldCall::request(Request request) {
    if (host_.catalog()[request.task].kind == NodeKind::Lasting) {
        std::erase_if(requests_, [&](const Request& each) { return each.task == request.task; });
    }
    if (requests_.size() == maxOrdersPerCall) {
        return Fault{fmt::format("more than {} orders in one call", maxOrdersPerCall)};
    }
    requests_.push_back(std::move(request));
    return std::nullopt;
}

std::variant<TaskCall::Answer, Fault> WorldCall::think(const NodeType& type,
                                                       std::span<const Value> slots) {
    ProxyActor actor(host_, nextDraw_);
    const bool succeeded = !type.code.think || type.code.think(actor, slots);
    if (actor.fault) {
        return Answer{.status = Status::Failure, .reason = actor.fault->reason};
    }
    return Answer{succeeded ? Status::Success : Status::Failure, {}, std::move(actor.results)};
}

} // namespace sandtable
