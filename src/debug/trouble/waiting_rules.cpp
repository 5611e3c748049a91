#include "debug/trouble/rules.h"
#include "minds/htn/htn_counters.h"
#include "minds/places.h"
#include "model/tree_query.h"
#include "world/command_chain.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

/// Whether an action of this type lasts until others finish a behavior.
bool awaitsBehavior(const NodeType& type) {
    return type.kind == NodeKind::Lasting &&
           std::ranges::any_of(type.parameters, [](const Parameter& parameter) {
               return parameter.names == Referent::Behavior ||
                      parameter.form == Parameter::Form::File;
           });
}

bool isAtWork(const Catalog& catalog, const Agent& agent) {
    return std::ranges::any_of(agent.orders, [&catalog](const Order& order) {
        const NodeType& type = catalog[order.task];
        return newsParameterOf(type) == nullptr && !awaitsBehavior(type);
    });
}

/// Whether it waits for news or for a test, or is a pause that an HTN's author wrote.
bool isOpenWait(const Setup& setup, const Outline& outline, std::size_t index) {
    const OutlineNode& node = outline[index];
    if (node.call != nullptr) {
        const NodeType& type = *node.call->type;
        return type.kind == NodeKind::Watch ||
               (type.kind == NodeKind::Lasting && newsParameterOf(type) != nullptr);
    }
    if (node.step->action != HtnAction::Pause || !node.step->awaited.empty()) {
        return false;
    }
    // A translation also pauses between the laps of a loop, which is no wait.
    const Path* original = originalOf(setup, locateNode(outline.program(), index).file);
    const Tree* tree = original != nullptr ? setup.project.find<Tree>(*original) : nullptr;
    if (tree == nullptr) {
        return true;
    }
    const Node* source = findNode(*tree, node.address.substr(node.address.rfind('/') + 1));
    const NodeType* type = source != nullptr ? setup.catalog->find(source->type) : nullptr;
    return type != nullptr && type->kind == NodeKind::Watch;
}

bool hasTimeLimit(const Outline& outline, const Behavior& behavior, Tick now) {
    if (const HtnProgram* htn = outline.htn()) {
        return std::ranges::any_of(
            std::span(behavior.counters).subspan(HtnCounters::deadline(*htn, 0)),
            [now](std::int64_t deadline) { return deadline > now; });
    }
    for (std::size_t i = 0; i < outline.nodes().size(); ++i) {
        if (behavior.marks[i] == Status::Running &&
            outline[i].call->type->control == Control::Timeout) {
            return true;
        }
    }
    return false;
}

} // namespace

void MessageRule::note(const WatchedTick& tick, Warnings& warnings) {
    const World& world = tick.world;
    for (const Event& event : tick.events) {
        if (event.kind == EventKind::MessageSent) {
            senders_[{event.entity, event.details["message"].string()}] = event.label;
        }
    }
    std::map<Key, std::vector<ObjectId>> held;
    for (std::size_t index = 0; index < world.agents.size(); ++index) {
        for (const Message& message : world.agents[index].inbox) {
            const Key key(message.name.string(), message.sender, message.expiresAt);
            const auto [place, isNew] = sendings_.try_emplace(key);
            if (isNew) {
                place->second.arrival = world.tick;
                place->second.node = senders_[{message.sender, message.name.string()}];
            }
            place->second.handled |= static_cast<bool>(message.reservedFor);
            held[key].emplace_back(index);
        }
    }
    for (auto& [key, sending] : sendings_) {
        for (const WatchedTick::Remark& reading : tick.readings) {
            sending.handled |= reading.message.view() == std::get<std::string>(key) &&
                               std::ranges::count(sending.holders, reading.entity) > 0;
        }
        if (!sending.handled && !held.contains(key) && std::get<2>(key) <= world.tick &&
            !sending.holders.empty()) {
            warnings.add(warningOf(tick.scenario(), key, sending));
        }
        if (const auto holders = held.find(key); holders != held.end()) {
            sending.holders = holders->second;
            std::erase_if(sending.holders, [&](ObjectId id) { return !isPresent(world, id); });
        }
    }
    std::erase_if(sendings_, [&](const auto& entry) { return !held.contains(entry.first); });
}

void MessageRule::addOpen(const Scenario& scenario, Tick now, Warnings& warnings) const {
    for (const auto& [key, sending] : sendings_) {
        if (!sending.handled && !sending.holders.empty() &&
            now - sending.arrival >= scenario.ticksIn(patience)) {
            warnings.add(warningOf(scenario, key, sending));
        }
    }
}

Warning MessageRule::warningOf(const Scenario& scenario, const Key& key, const Sending& sending) {
    const std::string& name = std::get<0>(key);
    const ObjectId sender = std::get<1>(key);
    const std::size_t more = sending.holders.size() - 1;
    return {.kind = WarningKind::UnhandledMessage,
            .tick = sending.arrival,
            .entity = sender ? sender : sending.holders.front(),
            .node = sender ? sending.node : NodeLabel(),
            .what = fmt::format("Nobody handles “{}”, which {} sent to {}{}.", name,
                                sender ? scenario[sender].name : "the director",
                                scenario[sending.holders.front()].name,
                                more > 0 ? fmt::format(" and {} more", more) : ""),
            .advice = "Check its spelling and whom it is sent to, and that a node which asks for "
                      "it is running there.",
            .topic = name};
}

std::vector<const OutlineNode*> WaitRule::waitsOf(const WatchedTick& tick, const Behavior& behavior,
                                                  bool isSceneStill) {
    const Outline& outline = outlines_.of(tick.setup, behavior.program);
    std::vector<const OutlineNode*> waits;
    if (behavior.status != Status::Running || hasTimeLimit(outline, behavior, tick.world.tick)) {
        return waits;
    }
    for (std::size_t i = 0; i < outline.nodes().size(); ++i) {
        const OutlineNode& node = outline[i];
        if (behavior.marks[i] == Status::Running &&
            (isOpenWait(tick.setup, outline, i) ||
             (isSceneStill && node.call != nullptr && awaitsBehavior(*node.call->type)))) {
            waits.push_back(&node);
        }
    }
    return waits;
}

void WaitRule::note(const WatchedTick& tick) {
    const World& world = tick.world;
    const Catalog& catalog = *tick.setup.catalog;
    std::set<ObjectId> active;
    for (const Event& event : tick.events) {
        if (event.kind == EventKind::ActionFinished) {
            answered_.insert(nodeOfEntity(event.entity, event.label));
        }
        if (event.kind != EventKind::Replan && !event.label.behavior.empty()) {
            active.insert(event.entity);
        }
    }
    const bool isSceneStill = std::ranges::none_of(
        world.agents, [&catalog](const Agent& agent) { return isAtWork(catalog, agent); });
    auto before = std::exchange(vigils_, {});
    for (std::size_t index = 0; index < world.agents.size(); ++index) {
        const ObjectId entity(index);
        const Agent& agent = world.agent(entity);
        if (active.contains(entity) || !isPresent(world, entity) || isAtWork(catalog, agent)) {
            continue;
        }
        for (const Behavior& behavior : agent.behaviors) {
            for (const OutlineNode* wait : waitsOf(tick, behavior, isSceneStill)) {
                const NodeLabel& label =
                    wait->call != nullptr ? wait->call->label : wait->step->label;
                const NodeOfEntity key = nodeOfEntity(entity, label);
                if (auto known = before.extract(key)) {
                    vigils_.insert(std::move(known));
                } else if (!answered_.contains(key)) {
                    vigils_.emplace(key, Vigil{world.tick, label, wait->title()});
                }
            }
        }
    }
}

void WaitRule::addOpen(const Scenario& scenario, Tick now, Warnings& warnings) const {
    for (const auto& [key, vigil] : vigils_) {
        const ObjectId entity = std::get<ObjectId>(key);
        if (now - vigil.since >= scenario.ticksIn(patience)) {
            warnings.add(
                {.kind = WarningKind::EndlessWait,
                 .tick = vigil.since,
                 .entity = entity,
                 .node = vigil.node,
                 .what = fmt::format("{} has done nothing for {:.0f} s but {} in {}.",
                                     scenario[entity].name, scenario.timeAt(now - vigil.since),
                                     vigil.title, vigil.node.behavior.view()),
                 .advice = "See to it that what it waits for happens, or give the wait a "
                           "time limit and a branch for when that runs out."});
        }
    }
}

} // namespace sandtable
