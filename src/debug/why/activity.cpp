// What an entity is doing, and the reasons for it.

#include "debug/why/inquest.h"
#include "debug/why/value_parts.h"
#include "minds/runtime.h"
#include "tasks/argument_types.h"
#include "world/command_chain.h"
#include "world/perception/sight_verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace sandtable {
namespace {

BehaviorView viewOfBehavior(const Inquest& inquest, const Behavior& behavior) {
    const WorldHost host(*inquest.setup().catalog,
                         {inquest.scenario(), inquest.world(), inquest.entity(), &behavior});
    return inspect(inquest.outlineOf(behavior).program(), behavior, host);
}

/// Whether it only waits to try again: a loop whose child has ended, or an HTN's pause.
bool marksTime(const OutlineNode& node) {
    return node.step != nullptr ? node.call == nullptr : !node.children.empty();
}

/// The running nodes that have no running node under them, less those that mark time.
std::vector<std::size_t> activeTipsOf(const Inquest& inquest, const Behavior& behavior) {
    const Outline& outline = inquest.outlineOf(behavior);
    std::vector<std::size_t> active;
    if (const BehaviorView view = viewOfBehavior(inquest, behavior); view.lastWalk) {
        for (const LiveNode& held : view.lastWalk->held) {
            const auto node = outline.withKey(view.calls[held.call].prefix + held.id);
            if (node && outline[*node].step->action != HtnAction::Wait) {
                active.push_back(*node);
            }
        }
    } else {
        for (const CallView& call : view.calls) {
            for (const NodeView& node : call.nodes) {
                if (node.status == Status::Running) {
                    active.push_back(*outline.withKey(call.prefix + node.id));
                }
            }
        }
        std::ranges::sort(active);
    }
    std::set<std::size_t> above;
    for (const std::size_t node : active) {
        const std::vector<std::size_t> path = outline.pathTo(node);
        above.insert(path.begin(), path.end() - 1);
    }
    std::erase_if(
        active, [&](std::size_t node) { return above.contains(node) || marksTime(outline[node]); });
    return active;
}

/// "Sentry › Stand guard": the behavior, and the named nodes and called files above the node.
std::string trailTo(const Outline& outline, std::size_t node) {
    std::vector<std::string> names{outline.program().name.string()};
    for (const std::size_t each : outline.pathTo(node)) {
        const OutlineNode& above = outline[each];
        const bool callsFile = above.call != nullptr && above.call->type->kind == NodeKind::Subtree;
        const std::string& name = above.name.empty() && callsFile ? above.caption : above.name;
        if (each != node && !name.empty() && name != names.back()) {
            names.push_back(name);
        }
    }
    constexpr std::ptrdiff_t innermost = 3;
    if (std::ssize(names) > innermost + 2) {
        names[1] = "…";
        names.erase(names.begin() + 2, names.end() - innermost);
    }
    return fmt::format("{}", fmt::join(names, " › "));
}

/// A sentence, or nothing if there is no more to say than that it runs.
std::string stateOfOrder(const Inquest& inquest, const Order& order) {
    if (order.status != Status::Running) {
        return fmt::format("It has just {}{}", verbFor(order.status),
                           endWith(order.reason.string()));
    }
    if (!order.holdsChannel) {
        const std::vector<Order>& orders = inquest.agent().orders;
        const auto rival = std::ranges::find_if(orders, [&order](const Order& each) {
            return each.holdsChannel && each.channel == order.channel;
        });
        if (rival == orders.end()) {
            return "It is suspended.";
        }
        return fmt::format("It is suspended: “{}” of {} has the {}, at priority {} against {}.",
                           rival->label.node.view(), rival->label.behavior.view(),
                           toString(order.channel), rival->priority, order.priority);
    }
    const Journey& journey = inquest.world().journey(inquest.entity());
    if (order.channel != Channel::Legs || journey.stage != TravelStage::UnderWay || journey.guide) {
        return {};
    }
    const Meters left = journey.remainingFrom(inquest.world().body(inquest.entity()).position);
    return fmt::format("There are {} to go.", spokenDistance(left));
}

/// Those that are expressions, as they were when the order was placed.
std::string argumentsAtStart(const Inquest& inquest, const Order& order, const Call& call) {
    const WorldHost host(*inquest.setup().catalog, {inquest.scenario(), inquest.world()});
    std::vector<std::string> values;
    for (std::size_t i = 0; order.begun && i < call.arguments.size(); ++i) {
        const ExpressionUses& uses = call.arguments[i].value.uses();
        if (!uses.variables.empty() || !uses.builtins.empty()) {
            values.push_back(call.type->parameters[i].name + " = " +
                             spokenValue(order.slots[i], host));
        }
    }
    return fmt::format("{}", fmt::join(values, ", "));
}

/// What one of the user's own tasks keeps, which follows its arguments in the order.
std::string memoryOf(const Inquest& inquest, const Order& order, const NodeType& type) {
    if (!type.origin || !order.begun) {
        return {};
    }
    const WorldHost host(*inquest.setup().catalog, {inquest.scenario(), inquest.world()});
    std::vector<std::string> values;
    for (const Field& field : toFields(order.slots[type.parameters.size()])) {
        values.push_back(field.name.string() + " = " + spokenValue(field.value, host));
    }
    return fmt::format("{}", fmt::join(values, ", "));
}

Statement sayActive(Inquest& inquest, const Behavior& behavior, std::size_t tip) {
    const Outline& outline = inquest.outlineOf(behavior);
    const OutlineNode& node = outline[tip];
    Statement doing{fmt::format("{} is running {}, in {}.", inquest.name(), node.title(),
                                trailTo(outline, tip)),
                    {std::nullopt, inquest.name(), behavior.name.string(), node.address},
                    Status::Running};
    const std::vector<Order>& orders = inquest.agent().orders;
    const auto order = std::ranges::find_if(orders, [&](const Order& each) {
        return each.behavior == behavior.id && node.call != nullptr &&
               each.label.address == node.call->label.address;
    });
    if (order == orders.end()) {
        return doing;
    }
    doing.about.tick = order->placedAt;
    if (const std::string state = stateOfOrder(inquest, *order); !state.empty()) {
        doing.text += ' ' + state;
    }
    if (const std::string values = argumentsAtStart(inquest, *order, *node.call); !values.empty()) {
        doing.details.push_back({fmt::format("It began with {}.", values)});
    }
    for (const Order& child : orders) {
        if (child.parent == order->id && child.status == Status::Running) {
            const std::string state = stateOfOrder(inquest, child);
            doing.details.push_back({fmt::format("It has ordered {}.{}{}", child.label.task.view(),
                                                 state.empty() ? "" : " ", state)});
        }
    }
    if (const std::string memory = memoryOf(inquest, *order, *node.call->type); !memory.empty()) {
        doing.details.push_back({fmt::format("Its state is {}.", memory)});
    }
    return doing;
}

/// What its own behaviors have no say in: death, a ride, and others' orders that have its legs.
Statements situationOf(const Inquest& inquest) {
    Statements facts;
    const Body& body = inquest.world().body(inquest.entity());
    const auto isItsDeath = [&inquest](const Event& event) {
        return event.kind == EventKind::Death && event.entity == inquest.entity();
    };
    if (const Event* death =
            body.health <= 0 ? inquest.lastEvent(0, inquest.tick(), isItsDeath) : nullptr) {
        facts.push_back(
            inquest.say(*death, fmt::format("{} {}.", inquest.name(), describe(*death))));
    } else if (body.carrier) {
        const std::string& vehicle = inquest.scenario()[body.carrier].name;
        facts.push_back(
            {fmt::format("{} sits in {}.", inquest.name(), vehicle), {std::nullopt, vehicle}});
    }
    for (const Order& order : inquest.agent().orders) {
        if (order.leader.entity && order.holdsChannel) {
            const std::string& leader = inquest.scenario()[order.leader.entity].name;
            facts.push_back(
                {fmt::format("{} takes part in {}'s “{}”, of {}.", inquest.name(), leader,
                             order.label.node.view(), order.label.behavior.view()),
                 {order.placedAt, leader, order.label.behavior.string(),
                  order.label.address.string()},
                 Status::Running});
        }
    }
    return facts;
}

/// All that is known of a mind outside the run: its orders, and the reason that it last gave.
std::vector<Passage> activityOfPilot(const Inquest& inquest, const Pilot& pilot) {
    Statements doing = situationOf(inquest);
    const std::string driver = pilot.name.view() == playerName
                                   ? "the player"
                                   : fmt::format("the outside agent “{}”", pilot.name.view());
    doing.push_back(
        {fmt::format("{} is driven by {}, and its own behaviors wait.", inquest.name(), driver),
         {pilot.since, inquest.name()}});
    for (const Order& order : inquest.agent().orders) {
        if (isPilots(order)) {
            const std::string state = stateOfOrder(inquest, order);
            doing.push_back(
                {fmt::format("It was ordered to {}, as “{}”.{}{}", order.label.task.view(),
                             order.label.address.view(), state.empty() ? "" : " ", state),
                 {order.placedAt, inquest.name()},
                 order.status});
        }
    }
    Statements reasons;
    for (const auto line : std::views::split(pilot.reason.view(), '\n')) {
        if (!line.empty()) {
            reasons.push_back(
                {std::string(line.begin(), line.end()), {pilot.reasonAt, inquest.name()}});
        }
    }
    return {{"Doing", std::move(doing)}, {"Because, it says", std::move(reasons)}};
}

Statements reasonsOfThought(Inquest& inquest, const Thought* thought) {
    if (thought == nullptr || thought->visits.empty()) {
        return {};
    }
    return thought->outline->htn() != nullptr ? walkReasonsFor(inquest, *thought)
                                              : treeReasonsFor(inquest, {thought, 0});
}

Statement sayEnded(Inquest& inquest, const Behavior& behavior) {
    const Thinker thinker = inquest.thinkerOf(behavior);
    const Event* end = inquest.lastEvent(behavior.givenAt, inquest.tick(), [&](const Event& event) {
        return (event.kind == EventKind::BehaviorFinished ||
                event.kind == EventKind::BehaviorStopped) &&
               event.entity == thinker.entity && event.label.behavior == thinker.behavior;
    });
    if (end == nullptr) {
        return {fmt::format("{} has ended.", behavior.name.view())};
    }
    if (end->kind == EventKind::BehaviorStopped) {
        return inquest.say(*end, fmt::format("{} was stopped{}", behavior.name.view(),
                                             endWith(end->details["reason"].string())));
    }
    Statement ended = inquest.say(
        *end, fmt::format("{} has ended: it {}.", behavior.name.view(), verbFor(behavior.status)));
    ended.answer = behavior.status;
    ended.details = reasonsOfThought(inquest, inquest.recall().thoughtAt(thinker, end->tick));
    return ended;
}

} // namespace

const Thought* lastThoughtOf(Inquest& inquest, const Behavior& behavior) {
    Tick tick = inquest.tick();
    if (inquest.outlineOf(behavior).htn() != nullptr) {
        const std::optional<WalkView> walk = viewOfBehavior(inquest, behavior).lastWalk;
        tick = walk ? walk->tick : 0;
    }
    const Thought* thought = inquest.recall().thoughtAt(inquest.thinkerOf(behavior), tick);
    const bool isIts =
        thought != nullptr && thought->givenAt == behavior.givenAt &&
        thought->outline->program().content == inquest.outlineOf(behavior).program().content;
    return isIts && !thought->visits.empty() ? thought : nullptr;
}

std::optional<Statement> whyIdle(Inquest& inquest, const Behavior& behavior) {
    if (behavior.status != Status::Running) {
        return sayEnded(inquest, behavior);
    }
    if (!isPresent(inquest.world(), inquest.entity())) {
        return Statement{
            fmt::format("{} does not run, because {}.", behavior.name.view(),
                        whyAbsent(inquest.scenario(), inquest.world(), inquest.entity()))};
    }
    if (lastThoughtOf(inquest, behavior) == nullptr) {
        return Statement{fmt::format("{} starts on the next tick.", behavior.name.view())};
    }
    return std::nullopt;
}

std::vector<Passage> activityOf(Inquest& inquest) {
    if (const Pilot* pilot = findPilot(inquest.world().pilots, inquest.entity())) {
        return activityOfPilot(inquest, *pilot);
    }
    Statements doing = situationOf(inquest);
    // What acts comes before what does not.
    Statements resting;
    std::vector<Passage> passages{{"Doing"}};
    std::vector<Passage> reasonsToRest;
    const std::vector<Behavior>& behaviors = inquest.agent().behaviors;
    const auto running = std::ranges::count(behaviors, Status::Running, &Behavior::status);
    for (const Behavior& behavior : behaviors) {
        if (running > 0 && behavior.status != Status::Running) {
            continue;
        }
        if (auto idle = whyIdle(inquest, behavior)) {
            resting.push_back(std::move(*idle));
            continue;
        }
        const std::string name = behavior.name.string();
        const std::vector<std::size_t> tips = activeTipsOf(inquest, behavior);
        for (const std::size_t tip : tips) {
            if (inquest.mayLookFurther()) {
                doing.push_back(sayActive(inquest, behavior, tip));
            }
        }
        if (tips.empty()) {
            resting.push_back(
                {name + " has no action under way.", {std::nullopt, inquest.name(), name}});
        }
        (tips.empty() ? reasonsToRest : passages)
            .push_back({running > 1 ? "Because, in " + name : "Because",
                        reasonsOfThought(inquest, lastThoughtOf(inquest, behavior))});
    }
    if (behaviors.empty()) {
        resting.push_back({inquest.name() + " has no behavior."});
    }
    append(doing, std::move(resting));
    passages.front().statements = std::move(doing);
    std::ranges::move(reasonsToRest, std::back_inserter(passages));
    return passages;
}

} // namespace sandtable
