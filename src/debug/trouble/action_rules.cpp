#include "debug/trouble/rules.h"
#include "debug/why/explanation.h"
#include "world/command_chain.h"
#include "world/event_phrases.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

bool reportsFailure(const Event& event) {
    return event.details["result"].string() == "failure";
}

const WatchedTick::Remark* remarkInBehaviorOf(const Event& event,
                                              std::span<const WatchedTick::Remark> remarks) {
    const auto found = std::ranges::find_if(remarks, [&event](const WatchedTick::Remark& each) {
        return each.entity == event.entity && each.node.behavior == event.label.behavior;
    });
    return found != remarks.end() ? &*found : nullptr;
}

/// Whether a Timeout, or an HTN's timer, ran out on this tick in the behavior of the event.
bool isTimeUp(const WatchedTick& tick, const Event& event) {
    return remarkInBehaviorOf(event, tick.timeouts) != nullptr ||
           std::ranges::any_of(tick.events, [&event](const Event& each) {
               return each.kind == EventKind::Replan && each.entity == event.entity &&
                      each.label.behavior == event.label.behavior &&
                      each.details["trigger"].string() == trigger::timer;
           });
}

std::string contenderOf(const WatchedTick& tick, const Order& order) {
    return fmt::format("“{}” in {}{}", order.label.node.view(),
                       order.leader.entity ? tick.nameOf(order.leader.entity) + "'s " : "",
                       order.label.behavior.view());
}

Warning fightOver(const WatchedTick& tick, const Event& event, const Order& loser, Tick since) {
    const Order* winner = &loser;
    for (const Order& order : tick.world.agent(event.entity).orders) {
        if (&order != &loser && order.channel == loser.channel &&
            order.priority == loser.priority) {
            winner = &order;
        }
    }
    const bool isOneBehavior = winner->behavior == loser.behavior;
    return {.kind = WarningKind::ChannelFight,
            .tick = since,
            .entity = event.entity,
            .node = event.label,
            .what = fmt::format("{} and {} keep taking {}'s {} from each other.",
                                contenderOf(tick, loser), contenderOf(tick, *winner),
                                tick.nameOf(event.entity), toString(loser.channel)),
            .advice =
                isOneBehavior
                    ? "Run the two one after the other, and not side by side."
                    : "Give one behavior a higher priority, or stop it before the other starts."};
}

/// Whether the event says that an action lost its channel to another of equal priority.
bool isDisplacement(const Event& event) {
    return event.kind == EventKind::ActionFinished &&
           event.details["reason"].string().starts_with(displacedPhrase);
}

/// The order of the action that has just ended, or null.
const Order* endedOrder(const World& world, const Event& event) {
    const std::vector<Order>& orders = world.agent(event.entity).orders;
    const auto found = std::ranges::find(orders, event.label, &Order::label);
    return found != orders.end() ? &*found : nullptr;
}

} // namespace

std::optional<Tick> Streak::add(Tick now, std::size_t count, Tick window) {
    std::erase_if(ticks_, [&](Tick then) { return now - then > window; });
    told_ = told_ && !ticks_.empty();
    ticks_.push_back(now);
    if (ticks_.size() > count) {
        ticks_.pop_front();
    }
    if (told_ || ticks_.size() < count) {
        return std::nullopt;
    }
    told_ = true;
    return ticks_.front();
}

void OscillationRule::note(const WatchedTick& tick, Warnings& warnings) {
    // What ends along with another action has lost a race, as its author meant it to.
    const auto raced = std::exchange(justFinished_, {});
    for (const Event& event : tick.events) {
        if (event.kind == EventKind::ActionFinished) {
            streaks_.erase(nodeOfEntity(event.entity, event.label));
            justFinished_.emplace(event.entity, event.label.behavior.string());
        }
        if (event.kind != EventKind::ActionCancelled ||
            raced.contains({event.entity, event.label.behavior.string()}) ||
            isTimeUp(tick, event)) {
            continue;
        }
        Streak& streak = streaks_[nodeOfEntity(event.entity, event.label)];
        if (const auto since = streak.add(event.tick, halts, tick.ticksIn(window))) {
            warnings.add(
                {.kind = WarningKind::Oscillation,
                 .tick = *since,
                 .entity = event.entity,
                 .node = event.label,
                 .what = fmt::format("{} starts “{}” in {} and drops it again, {} times in {}.",
                                     tick.nameOf(event.entity), event.label.node.view(),
                                     event.label.behavior.view(), halts,
                                     spokenTime(tick.scenario().timeAt(event.tick - *since))),
                 .advice = "Steady the condition that flips: put a Hold over it, or use one limit "
                           "to start and a wider one to stop."});
        }
    }
}

void ChannelFightRule::note(const WatchedTick& tick, Warnings& warnings) {
    for (const Event& event : tick.events) {
        const Order* loser = isDisplacement(event) ? endedOrder(tick.world, event) : nullptr;
        if (loser == nullptr) {
            continue;
        }
        Streak& streak = streaks_[{event.entity, loser->channel}];
        if (const auto since = streak.add(event.tick, displacements, tick.ticksIn(window))) {
            warnings.add(fightOver(tick, event, *loser, *since));
        }
    }
}

void FailureRule::note(const WatchedTick& tick, Warnings& warnings) {
    std::erase_if(lapses_, [&](const Event& lapse) { return lapse.tick < tick.world.tick - 1; });
    for (const Event& event : tick.events) {
        if (event.kind == EventKind::NodeFault ||
            (event.kind == EventKind::ActionFinished && reportsFailure(event))) {
            lapses_.push_back(event);
        } else if (event.kind == EventKind::BehaviorFinished && reportsFailure(event)) {
            const Behavior* behavior =
                tick.world.agent(event.entity).findBehavior(event.label.behavior.view());
            if (behavior == nullptr || !behavior->awaitedBy) {
                warnings.add(warningOf(tick, event));
            }
        }
    }
}

Warning FailureRule::warningOf(const WatchedTick& tick, const Event& ending) const {
    NodeLabel node = ending.label;
    std::string cause = "it had no branch left to try";
    const auto lapse = std::find_if(lapses_.rbegin(), lapses_.rend(), [&ending](const Event& each) {
        return each.entity == ending.entity && each.label.behavior == ending.label.behavior;
    });
    if (lapse != lapses_.rend()) {
        node = lapse->label;
        cause = fmt::format("“{}” failed: {}", node.node.view(), lapse->details["reason"].string());
    } else if (isTimeUp(tick, ending)) {
        const auto* timeout = remarkInBehaviorOf(ending, tick.timeouts);
        node = timeout != nullptr ? timeout->node : node;
        cause = "a time limit ran out";
    } else if (const auto* refusal = remarkInBehaviorOf(ending, tick.refusals)) {
        node = refusal->node;
        cause = fmt::format("“{}” said no", node.node.view());
    }
    return {.kind = WarningKind::FailedBehavior,
            .tick = ending.tick,
            .entity = ending.entity,
            .node = node,
            .what = fmt::format("{} gave up {} after {}.", tick.nameOf(ending.entity),
                                ending.label.behavior.view(), cause),
            .advice = "Remove the cause, or add a branch that says what to do instead."};
}

StuckRule::Struggle& StuckRule::tryToMove(const World& world, ObjectId entity,
                                          const NodeLabel& node) {
    Struggle& struggle =
        struggles_.try_emplace(entity, Struggle{world.body(entity).position, world.tick})
            .first->second;
    struggle.lastTry = world.tick;
    struggle.node = node;
    return struggle;
}

void StuckRule::noteEndings(const WatchedTick& tick) {
    const World& world = tick.world;
    for (const Event& event : tick.events) {
        // One who changes his mind is not held up, though he may be oscillating.
        const NodeType* cancelled = event.kind == EventKind::ActionCancelled
                                        ? tick.setup.catalog->find(event.label.task.view())
                                        : nullptr;
        if (cancelled != nullptr && cancelled->channel == Channel::Legs && !isTimeUp(tick, event)) {
            struggles_.erase(event.entity);
        }
        const Order* order =
            event.kind == EventKind::ActionFinished ? endedOrder(world, event) : nullptr;
        if (order == nullptr || order->channel != Channel::Legs) {
            continue;
        }
        if (!reportsFailure(event) || isDisplacement(event)) {
            struggles_.erase(event.entity);
        } else {
            tryToMove(world, event.entity, event.label).reason = order->reason.string();
        }
    }
}

void StuckRule::note(const WatchedTick& tick, Warnings& warnings) {
    const World& world = tick.world;
    std::erase_if(struggles_, [&](const auto& entry) {
        return !isPresent(world, entry.first) ||
               world.tick - entry.second.lastTry > tick.ticksIn(longestRest) ||
               glm::distance(world.body(entry.first).position, entry.second.place) > radius;
    });
    for (std::size_t index = 0; index < world.agents.size(); ++index) {
        const ObjectId entity(index);
        const ObjectId vehicle = world.body(entity).carrier;
        const Journey& journey = world.journey(vehicle ? vehicle : entity);
        // One who keeps a place in a formation or a convoy stands whenever it does.
        const bool waitsForOthers =
            (journey.drift || journey.convoySpeed) && journey.headway.setbacks == 0;
        for (const Order& order : world.agent(entity).orders) {
            const bool millsAbout = order.label.task.view() == "Steer";
            if (order.channel == Channel::Legs && order.holdsChannel && journey.inProgress() &&
                !waitsForOthers && !millsAbout) {
                tryToMove(world, entity, order.label);
            }
        }
    }
    noteEndings(tick);
    for (auto& [entity, struggle] : struggles_) {
        if (struggle.lastTry - struggle.since >= tick.ticksIn(patience) &&
            !std::exchange(struggle.told, true)) {
            warnings.add({.kind = WarningKind::Stuck,
                          .tick = struggle.lastTry,
                          .entity = entity,
                          .node = struggle.node,
                          .what = fmt::format("{} has tried “{}” for {} and got nowhere{}{}.",
                                              tick.nameOf(entity), struggle.node.node.view(),
                                              spokenTime(patience),
                                              struggle.reason.empty() ? "" : ": ", struggle.reason),
                          .advice =
                              "Clear the way or move the destination, or limit the tries and add a "
                              "branch for when they fail."});
        }
    }
}

} // namespace sandtable
