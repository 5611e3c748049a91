#include "expr/convert.h"
#include "sim/stage.h"
#include "tasks/argument_types.h"
#include "world/command_chain.h"
#include "world/event_phrases.h"
#include "world/movement.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

bool isRunning(const Order& order) {
    return order.status == Status::Running;
}

bool shareChannel(const Order& one, const Order& other) {
    return &one != &other && one.channel != Channel::None && one.channel == other.channel &&
           isRunning(one) && isRunning(other) && one.parent != other.id && other.parent != one.id;
}

/// A follower's claim has no code or events of its own: its leader's order speaks for it.
bool isClaim(const Order& order) {
    return static_cast<bool>(order.leader.entity);
}

/// A claim on someone who has a pilot waits, unless it is that pilot's own.
bool isHeeded(const World& world, ObjectId entity, const Order& order) {
    const Pilot* own = isClaim(order) ? findPilot(world.pilots, entity) : nullptr;
    const Pilot* leaders = own != nullptr ? findPilot(world.pilots, order.leader.entity) : nullptr;
    return own == nullptr || (leaders != nullptr && leaders->name == own->name);
}

/// Whatever the order had its entity's legs, weapon or eyes doing, they stop.
void giveUpChannel(World& world, ObjectId entity, Order& order) {
    if (!std::exchange(order.holdsChannel, false)) {
        return;
    }
    if (order.channel == Channel::Legs) {
        standStill(world, entity);
    } else if (order.channel == Channel::Weapon) {
        world.fighter(entity).aim.reset();
    } else if (order.channel == Channel::Eyes) {
        world.awareness(entity).watching.reset();
    }
}

} // namespace

/// One order's turn to run its task's code.
class Stage::Turn final : public Performer {
public:
    Turn(Stage& stage, ObjectId entity, Order& order)
        : stage_(stage), entity_(entity), order_(order) {}

    [[nodiscard]] const Scenario& scenario() const override { return stage_.scenario_; }
    [[nodiscard]] World& world() const override { return stage_.world_; }
    [[nodiscard]] const Order& order() const override { return order_; }
    [[nodiscard]] ObjectId id() const override { return entity_; }

    [[nodiscard]] WorldHost host() const override {
        return stage_.hostFor(entity_, world().agent(entity_).findBehavior(order_.behavior));
    }

    void log(EventKind kind, Json details) override {
        stage_.log(kind, entity_, order_.label, std::move(details));
    }

    [[nodiscard]] std::vector<Event>& events() const override { return stage_.events_; }

    void enlist(ObjectId follower) override { stage_.enlist(ref(), order_, follower); }

    [[nodiscard]] bool commands(ObjectId follower) const override {
        return follower == entity_ ||
               std::ranges::any_of(world().agent(follower).orders, [this](const Order& claim) {
                   return claim.leader == ref() && claim.holdsChannel;
               });
    }

    void place(TaskId task, std::vector<Value> arguments) override {
        stage_.placeFor(entity_, order_, task, std::move(arguments));
    }

    void release(OrderId child) override { stage_.release(entity_, child); }

    std::optional<Fault> giveBehavior(const Assignment& assignment) override {
        return stage_.give(ref(), assignment);
    }

    void stopBehavior(ObjectId entity, BehaviorId behavior) override {
        stage_.stop(entity, behavior, "told to by " + scenario()[entity_].name);
    }

private:
    Stage& stage_;
    ObjectId entity_;
    Order& order_;
};

void Stage::release(ObjectId entity, OrderId id) {
    Order* order = world_.agent(entity).findOrder(id);
    if (order == nullptr) {
        return;
    }
    const bool wasRunning = isRunning(*order);
    order->status = Status::Idle;
    if (wasRunning) {
        log(EventKind::ActionCancelled, entity, order->label);
        windUp(entity, *order);
    }
}

void Stage::releaseOrdersOf(ObjectId entity, BehaviorId behavior) {
    for (const Order& order : world_.agent(entity).orders) {
        if (order.behavior == behavior) {
            release(entity, order.id);
        }
    }
}

void Stage::carryOut(ObjectId entity, Effect effect) {
    const Behavior* behavior = world_.agent(entity).findBehavior(effect.order.behavior);
    if (effect.order.behavior != pilotsBehavior &&
        (behavior == nullptr || behavior->status != Status::Running)) {
        return; // A senior stopped it earlier in this tick.
    }
    if (effect.order.id) {
        admit(entity, std::move(effect.order), effect.fault);
    } else {
        Turn turn(*this, entity, effect.order);
        codeOf(effect.order).act(turn, effect.order.slots);
    }
}

void Stage::admit(ObjectId entity, Order order, const std::string& fault) {
    Order& admitted = world_.agent(entity).orders.emplace_back(std::move(order));
    if (!fault.empty()) {
        log(EventKind::ActionStarted, entity, admitted.label);
        conclude(entity, admitted, Progress::failed(fault));
        return;
    }
    contest(entity, admitted);
    if (const Order* rival = rivalAbove(entity, admitted); rival != nullptr) {
        suspend(entity, admitted, rival);
    }
    settle(entity);
}

/// At equal priority the newcomer takes the channel, unless a senior took it on this very tick.
void Stage::contest(ObjectId entity, Order& newcomer) {
    const auto placer = [entity](const Order& order) {
        return isClaim(order) ? order.leader.entity : entity;
    };
    const auto displacedBy = [&](const Order& winner) {
        return Progress::failed(
            isClaim(winner) ? fmt::format("{} {}'s {}", displacedPhrase,
                                          scenario_[placer(winner)].name, winner.label.node.view())
                            : fmt::format("{} {}", displacedPhrase, winner.label.node.view()));
    };

    std::vector<Order>& orders = world_.agent(entity).orders;
    const auto rival = std::ranges::find_if(orders, [&](const Order& order) {
        return shareChannel(order, newcomer) && order.priority == newcomer.priority;
    });
    const bool contested = rival != orders.end();
    const bool outranked =
        contested && rival->placedAt == world_.tick && placer(*rival) != placer(newcomer);
    if (contested && !outranked) {
        conclude(entity, *rival, displacedBy(newcomer));
    }
    if (!isClaim(newcomer)) {
        Json details = Json::Object{{"args", argumentsOf(entity, newcomer)}};
        if (const Behavior* behavior = world_.agent(entity).findBehavior(newcomer.behavior);
            behavior != nullptr && behavior->unit) {
            details.set("unit", scenario_[behavior->unit].name);
        }
        log(EventKind::ActionStarted, entity, newcomer.label, std::move(details));
    }
    if (outranked) {
        conclude(entity, newcomer, displacedBy(*rival));
    }
}

const Order* Stage::rivalAbove(ObjectId entity, const Order& order) const {
    const std::vector<Order>& orders = world_.agent(entity).orders;
    const auto rival = std::ranges::find_if(orders, [&order](const Order& other) {
        return shareChannel(order, other) && other.priority > order.priority;
    });
    return rival != orders.end() ? &*rival : nullptr;
}

void Stage::settle(ObjectId entity) {
    const bool present = isPresent(world_, entity);
    std::vector<Order>& orders = world_.agent(entity).orders;
    for (Order& order : orders) {
        const Order* rival = order.holdsChannel ? rivalAbove(entity, order) : nullptr;
        if (order.holdsChannel &&
            (rival != nullptr || !present || !isHeeded(world_, entity, order))) {
            suspend(entity, order, rival);
        }
    }
    for (Order& order : orders) {
        if (present && isRunning(order) && !order.holdsChannel && isHeeded(world_, entity, order) &&
            rivalAbove(entity, order) == nullptr) {
            grant(entity, order);
        }
    }
    admitChildren();
}

void Stage::placeFor(ObjectId entity, const Order& parent, TaskId task,
                     std::vector<Value> arguments) {
    if (!isPresent(world_, entity)) {
        return; // Its task is being stopped because it has fallen.
    }
    const NodeType& type = (*setup_.catalog)[task];
    Order child{.behavior = parent.behavior,
                .task = task,
                .label = parent.label,
                .channel = type.channel,
                .priority = parent.priority,
                // Once its parent has begun, this tick is as good as over.
                .placedAt = parent.begun ? world_.tick + 1 : world_.tick,
                .slots = std::move(arguments),
                .parent = parent.id};
    if (type.kind != NodeKind::Lasting) {
        Turn turn(*this, entity, child);
        type.code.act(turn, child.slots);
        return;
    }
    child.label.task = child.label.node = type.type;
    std::ranges::copy(type.code.initialState, std::back_inserter(child.slots));
    children_.emplace_back(entity, std::move(child));
}

void Stage::admitChildren() {
    for (auto& [entity, child] : std::exchange(children_, {})) {
        Agent& agent = world_.agent(entity);
        if (const Order* parent = agent.findOrder(child.parent);
            parent != nullptr && isRunning(*parent)) {
            child.id = agent.nextOrderId(entity);
            admit(entity, std::move(child));
        }
    }
}

void Stage::suspend(ObjectId entity, Order& order, const Order* rival) {
    giveUpChannel(world_, entity, order);
    if (!isClaim(order)) {
        log(EventKind::ActionSuspended, entity, order.label,
            rival != nullptr ? Json::Object{{"by", rival->label.node.view()}} : Json());
    }
}

void Stage::grant(ObjectId entity, Order& order) {
    order.holdsChannel = true;
    if (order.channel == Channel::Legs) {
        standStill(world_, entity);
    }
    if (isClaim(order)) {
        return;
    }
    if (order.begun || order.placedAt < world_.tick) {
        log(EventKind::ActionResumed, entity, order.label);
    }
    Turn turn(*this, entity, order);
    const TaskCode& code = codeOf(order);
    const Progress progress = code.start ? code.start(turn, order.slots) : Progress::running();
    order.begun = true;
    conclude(entity, order, progress);
}

void Stage::advance(ObjectId entity) {
    // Children go first, so that a parent learns on the same tick how they ended.
    for (const bool children : {true, false}) {
        for (Order& order : world_.agent(entity).orders) {
            if (static_cast<bool>(order.parent) == children && order.holdsChannel &&
                !isClaim(order) && codeOf(order).advance) {
                Turn turn(*this, entity, order);
                conclude(entity, order, codeOf(order).advance(turn, order.slots));
            }
        }
    }
    admitChildren();
}

void Stage::conclude(ObjectId entity, Order& order, const Progress& progress) {
    if (progress.status == Status::Running || !isRunning(order)) {
        return;
    }
    order.status = isClaim(order) ? Status::Idle : progress.status;
    order.reason = progress.reason;
    if (!isClaim(order)) {
        Json details;
        details.set("result", progress.status == Status::Success ? "success" : "failure");
        if (progress.status == Status::Failure) {
            details.set("reason", progress.reason);
        }
        log(EventKind::ActionFinished, entity, order.label, std::move(details));
    }
    windUp(entity, order);
}

/// Undoes all that an order held: its task's business and children, its channel, and its
/// followers' channels.
void Stage::windUp(ObjectId entity, Order& order) {
    if (order.begun && codeOf(order).stop) {
        Turn turn(*this, entity, order);
        codeOf(order).stop(turn, order.slots);
    }
    for (const Order& child : world_.agent(entity).orders) {
        if (child.parent && child.parent == order.id) {
            release(entity, child.id);
        }
    }
    giveUpChannel(world_, entity, order);
    for (const ObjectId follower : std::exchange(order.followers, {})) {
        for (Order& claim : world_.agent(follower).orders) {
            if (claim.leader.order == order.id) {
                conclude(follower, claim, Progress::done());
            }
        }
    }
}

void Stage::enlist(OrderRef leader, Order& order, ObjectId follower) {
    if (follower == leader.entity || std::ranges::count(order.followers, follower) > 0) {
        return;
    }
    order.followers.push_back(follower);
    Agent& agent = world_.agent(follower);
    Order& claim = agent.orders.emplace_back(Order{.id = agent.nextOrderId(follower),
                                                   .task = order.task,
                                                   .label = order.label,
                                                   .channel = order.channel,
                                                   .priority = order.priority,
                                                   .leader = leader,
                                                   .placedAt = world_.tick});
    if (!isHeeded(world_, follower, claim)) {
        return;
    }
    contest(follower, claim);
    // Only the claim is granted here. Running the follower's own tasks from inside the leader's
    // could add to the very list of orders that the leader's is in.
    if (isRunning(claim) && isPresent(world_, follower) && rivalAbove(follower, claim) == nullptr) {
        for (Order& other : agent.orders) {
            if (other.holdsChannel && shareChannel(other, claim)) {
                suspend(follower, other, &claim);
            }
        }
        grant(follower, claim);
    }
}

void Stage::sweep() {
    for (Agent& agent : world_.agents) {
        std::erase_if(agent.orders,
                      [](const Order& order) { return order.status == Status::Idle; });
    }
}

void Stage::log(EventKind kind, ObjectId entity, const NodeLabel& label, Json details) {
    events_.push_back({world_.tick, kind, entity, label, std::move(details)});
}

const TaskCode& Stage::codeOf(const Order& order) const {
    return (*setup_.catalog)[order.task].code;
}

WorldHost Stage::hostFor(ObjectId entity, const Behavior* behavior) const {
    return {*setup_.catalog, {scenario_, world_, entity, behavior}};
}

/// Leaves out a file, which is the one argument that a tree and its HTN spell differently.
Json Stage::argumentsOf(ObjectId entity, const Order& order) const {
    using Form = Parameter::Form;
    const std::vector<Parameter>& parameters = (*setup_.catalog)[order.task].parameters;
    const WorldHost host = hostFor(entity);
    Json arguments = Json::Object{};
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const Form form = parameters[i].form;
        if (form == Form::Fields || form == Form::Inputs || form == Form::InputLists) {
            if (!order.slots[i].items().empty()) {
                arguments.set(parameters[i].name, toJson(toFields(order.slots[i]), host));
            }
        } else if (Json value = toJson(order.slots[i], host);
                   form != Form::File && value != parameters[i].initial) {
            arguments.set(parameters[i].name, std::move(value));
        }
    }
    return arguments;
}

} // namespace sandtable
