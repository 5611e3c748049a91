#include "study/testimony.h"

#include "core/json_text.h"
#include "expr/convert.h"
#include "expr/python.h"
#include "tasks/argument_types.h"
#include "transfer/export/htn_usage.h"

#include <utility>

namespace sandtable {
namespace {

Json tagged(std::string tag, Json value) {
    return Json::Object{{std::move(tag), std::move(value)}};
}

Json namedValues(Json values) {
    values.editMembers();
    return tagged("fields", std::move(values));
}

Json& appendTo(Json& holder, std::string_view list, Json item) {
    if (holder.find(list) == nullptr) {
        holder.set(list, Json::Array{});
    }
    return holder.find(list)->editItems().emplace_back(std::move(item));
}

Json encodeLabel(const NodeLabel& label) {
    return Json::Object{{"name", label.node.view()}, {"address", label.address.view()}};
}

Json anyValueOf(Type type) {
    if (type.list) {
        return Json::Array{};
    }
    switch (type.kind) {
    case TypeKind::Bool: return false;
    case TypeKind::Number: return 0;
    case TypeKind::Text: return "";
    case TypeKind::Position: return tagged("position", Json::Array{0, 0});
    default: return {};
    }
}

std::string_view adapterKindOf(NodeKind kind) {
    if (kind == NodeKind::Lasting) {
        return "lasting";
    }
    return kind == NodeKind::Instant ? "instant" : "question";
}

} // namespace

Testimony::Testimony(const Setup& setup, std::vector<std::string> files, std::vector<bool> heard,
                     GrowingFile& out)
    : setup_(setup), files_(std::move(files)), heard_(std::move(heard)), out_(out) {}

void Testimony::close() {
    for (auto& entry : lives_) {
        flushQuiet(entry.second);
    }
}

Json Testimony::functionsOf(const Catalog& catalog) {
    Json functions;
    for (const NodeType& type : catalog.types()) {
        if (needsAdapter(type)) {
            functions.set(pythonName(type.type), Json::Array{adapterKindOf(type.kind), Json()});
        }
    }
    for (const Signature& builtin : catalog.signatures()) {
        functions.set(adapterNameOf(builtin), Json::Array{"builtin", anyValueOf(builtin.result)});
    }
    return functions;
}

void Testimony::begin(const WorldHost& host) {
    host_ = &host;
    life_ = nullptr;
    thought_ = {};
    const Viewpoint& view = host.view();
    if (!heard_[view.behavior->program.index()]) {
        return;
    }
    const auto [entry, fresh] = lives_.try_emplace(keyOfThinker());
    life_ = &entry->second;
    const bool resumed = !fresh && life_->lastThought + 1 != view.world.tick;
    if (resumed) {
        flushQuiet(*life_);
    }
    life_->lastThought = view.world.tick;
    if (fresh) {
        life_->number = behaviors_++;
        noteStart();
    }
    noteNews(resumed);
}

void Testimony::end(Status status) {
    if (life_ == nullptr) {
        return;
    }
    if (status != Status::Running) {
        thought_.set("result", status == Status::Success);
        while (!life_->orders.empty()) {
            released(life_->orders.begin()->first);
        }
    }
    if (thought_.isNull()) {
        ++life_->quiet;
    } else {
        write(*life_, std::move(thought_));
    }
    if (status != Status::Running) {
        lives_.erase(keyOfThinker());
    }
}

Testimony::LifeKey Testimony::keyOfThinker() const {
    const Behavior& behavior = *host_->view().behavior;
    return {behavior.unit ? behavior.unit : host_->view().self,
            behavior.unit ? BehaviorId() : behavior.id, behavior.program, behavior.givenAt,
            behavior.givenBy};
}

/// A variable that has its default is left out, so that the export must supply it.
void Testimony::noteStart() {
    const Behavior& behavior = *host_->view().behavior;
    const std::vector<DeclaredVariable>& declared = (*setup_.programs)[behavior.program].variables;
    Json inputs;
    for (std::size_t i = 0; i < declared.size(); ++i) {
        const Outcome initial = declared[i].initial.evaluate({}, *this);
        if (behavior.variables[i] != (initial ? initial.value() : Value())) {
            inputs.set(declared[i].name, encode(behavior.variables[i]));
        }
    }
    thought_.set("start", Json::Object{{"name", behavior.name.view()},
                                       {"file", files_[behavior.program.index()]},
                                       {"inputs", namedValues(std::move(inputs))}});
}

void Testimony::noteNews(bool resumed) {
    const Viewpoint& view = host_->view();
    if (std::exchange(life_->entity, view.self) != view.self) {
        thought_.set("entity", nameOf(view.self));
    }
    const Agent& agent = view.world.agent(view.self);
    signals_ = agent.signals;
    for (const Signal signal :
         (resumed ? agent.signals | Signal::Intervention : agent.signals).list()) {
        appendTo(thought_, "events", toString(signal));
    }
    for (auto& [id, placed] : life_->orders) {
        const Order* order = agent.findOrder(id);
        const Status status = order != nullptr ? order->status : Status::Failure;
        if (placed.running && status != Status::Running) {
            placed.running = false;
            appendTo(
                thought_, "ended",
                Json::Array{placed.number, status == Status::Success ? "succeeded" : "failed"});
        }
    }
}

void Testimony::found(std::string_view result, const Value& value) {
    results_.set(result, encode(value));
}

Json Testimony::takeResults() {
    return namedValues(std::exchange(results_, {}));
}

void Testimony::ran(const Call& call, std::span<const Value> arguments, bool succeeded) {
    if (life_ != nullptr && needsAdapter(*call.type)) {
        if (call.type->kind == NodeKind::Instant) {
            addInstant(pythonName(call.type->type), encodeArguments(call, arguments), call.label,
                       succeeded);
        } else {
            noteAnswer(pythonName(call.type->type), encodeArguments(call, arguments),
                       succeeded ? takeResults() : Json());
        }
    }
    results_ = {};
    drew_ = false;
}

/// The HTN lists the children that it has tried in an order of its own.
void Testimony::chose(const Call& call, std::size_t count, const Value& weights,
                      const Value& number) {
    if (life_ != nullptr) {
        Json arguments = Json::Object{{"count", count}};
        if (call.argument("weights").given) {
            arguments.set("weights", encode(weights));
        }
        found("number", number);
        addInstant("DrawNumber", namedValues(std::move(arguments)), call.label, !number.isNone());
        thought_.find("deeds")->editItems().back().set("unchecked", pythonName("except"));
    }
    results_ = {};
    drew_ = false;
}

void Testimony::placed(const Call& call, std::span<const Value> arguments, OrderId order) {
    if (life_ != nullptr) {
        addDeed(pythonName(call.type->type), encodeArguments(call, arguments), call.label)
            .set("order", life_->ordersPlaced);
        life_->orders[order] = {life_->ordersPlaced++, call.type, call.label};
    }
}

/// An HTN need not collect results that go nowhere, unless that takes a message.
void Testimony::collected(OrderId order) {
    Json results = takeResults();
    if (life_ != nullptr) {
        const Placed& placed = life_->orders.at(order);
        Json& deed = addDeed("collect", namedValues(tagged("of", pythonName(placed.type->type))),
                             placed.label);
        deed.set("results", std::move(results));
        deed.set("optional", !placed.type->openResults);
    }
}

void Testimony::released(OrderId order) {
    if (life_ == nullptr) {
        return;
    }
    if (const auto placed = life_->orders.extract(order); placed && placed.mapped().running) {
        appendTo(thought_, "cancelled", placed.mapped().number);
    }
}

void Testimony::reachedGoal(const NodeLabel& goal) {
    thought_.set("goal", encodeLabel(goal));
}

std::optional<ObjectRef> Testimony::find(std::string_view name) const {
    return host_->find(name);
}

std::string_view Testimony::nameOf(ObjectId object) const {
    return host_->nameOf(object);
}

std::optional<Vec2> Testimony::locate(std::string_view typed) const {
    const std::optional<Vec2> position = host_->locate(typed);
    if (life_ != nullptr && position) {
        noteAnswer("earth_position", Json::Array{typed}, encode(*position));
    }
    return position;
}

Vec2 Testimony::positionOf(ObjectId object) const {
    const Vec2 position = host_->positionOf(object);
    if (life_ != nullptr) {
        noteAnswer("object_position", Json::Array{tagged("object", nameOf(object))},
                   encode(position));
    }
    return position;
}

Outcome Testimony::call(std::size_t builtin, std::span<const Value> arguments) const {
    Outcome outcome = host_->call(builtin, arguments);
    if (life_ != nullptr) {
        noteAnswer(adapterNameOf(setup_.catalog->signatures()[builtin]),
                   encode(std::vector(arguments.begin(), arguments.end())),
                   outcome ? encode(outcome.value()) : tagged("fault", outcome.fault().reason));
    }
    return outcome;
}

/// A thought's first answer to a question holds from its start, since an HTN may ask sooner than
/// its tree. Only a deed, such as taking a message, can change it after that.
void Testimony::noteAnswer(std::string function, Json arguments, Json answer) const {
    Answer& known = life_->answers[function + formatJsonLine(arguments)];
    const Tick askedAt = std::exchange(known.askedAt, life_->lastThought);
    if (askedAt >= 0 && known.value == answer) {
        return;
    }
    known.value = answer;
    Json* const deeds = askedAt == life_->lastThought ? thought_.find("deeds") : nullptr;
    appendTo(deeds != nullptr ? deeds->editItems().back() : thought_, "senses",
             Json::Array{std::move(function), std::move(arguments), std::move(answer)});
}

Json& Testimony::addDeed(std::string function, Json arguments, const NodeLabel& label) {
    Json deed = Json::Object{{"call", std::move(function)},
                             {"arguments", std::move(arguments)},
                             {"node", encodeLabel(label)}};
    const Signals now = host_->view().world.agent(host_->view().self).signals;
    if (std::exchange(signals_, now) != now) {
        for (const Signal signal : now.list()) {
            appendTo(deed, "events", toString(signal));
        }
    }
    return appendTo(thought_, "deeds", std::move(deed));
}

/// A tree tries on every tick what its HTN tries only when it may succeed.
void Testimony::addInstant(std::string function, Json arguments, const NodeLabel& label,
                           bool succeeded) {
    Json& deed = addDeed(std::move(function), std::move(arguments), label);
    if (succeeded) {
        deed.set("results", takeResults());
    } else if (!drew_) {
        deed.set("optional", true);
    }
}

Json Testimony::encode(const Value& value) const {
    if (value.isList()) {
        Json items = Json::Array{};
        for (const Value& item : value.items()) {
            items.push(encode(item));
        }
        return items;
    }
    Json plain = toJson(value, *host_);
    if (value.isObject() || value.isPosition()) {
        return tagged(value.isObject() ? "object" : "position", std::move(plain));
    }
    return plain;
}

Json Testimony::encodeArguments(const Call& call, std::span<const Value> arguments) const {
    using Form = Parameter::Form;
    Json named;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        const Form form = call.type->parameters[i].form;
        if (!call.arguments[i].given || form == Form::Variable) {
            continue;
        }
        Json value;
        if (form == Form::File) {
            value = files_[call.arguments[i].program.index()];
        } else if (form == Form::Fields || form == Form::Inputs || form == Form::InputLists) {
            for (const Field& field : toFields(arguments[i])) {
                value.set(field.name.view(), encode(field.value));
            }
            value = namedValues(std::move(value));
        } else {
            value = encode(arguments[i]);
        }
        named.set(pythonName(call.type->parameters[i].name), std::move(value));
    }
    return namedValues(std::move(named));
}

void Testimony::write(Life& life, Json thought) {
    thought.set("behavior", life.number);
    thought.set("tick", life.lastThought);
    if (life.quiet > 0) {
        thought.set("quiet", std::exchange(life.quiet, 0));
    }
    const std::string line = formatJsonLine(thought) + '\n';
    bytes_ += line.size();
    out_.append(line);
}

void Testimony::flushQuiet(Life& life) {
    if (life.quiet > 0) {
        --life.quiet;
        write(life, {});
    }
}

} // namespace sandtable
