#include "remote/agent_link.h"

#include "core/json_text.h"
#include "remote/authority.h"
#include "remote/percepts.h"
#include "world/command_chain.h"

#include <fmt/format.h>

#include <utility>

namespace sandtable {
namespace {

constexpr std::size_t maxIdBytes = 64;
constexpr std::size_t maxReasonBytes = 2000;
constexpr std::size_t maxArgumentBytes = 4096;
constexpr std::size_t maxFeedback = 256;

/// A number will do for an id.
std::string idIn(const Json& value) {
    return value.isNumber() ? formatJsonLine(value) : value.string();
}

bool isPlayers(const World& world, ObjectId entity) {
    const Pilot* pilot = findPilot(world.pilots, entity);
    return pilot != nullptr && pilot->name.view() == playerName;
}

std::optional<Fault> objectionToOrder(const Json& order) {
    for (const Json::Member& member : order.members()) {
        constexpr std::array<std::string_view, 6> keys{"entity", "id",     "task",
                                                       "args",   "cancel", "reason"};
        if (std::ranges::count(keys, member.key) == 0) {
            return Fault{fmt::format("an order has no key '{}'", member.key)};
        }
    }
    if (order["task"].isNull() ? order["cancel"].isNull() && !order["reason"].isString()
                               : !order["cancel"].isNull()) {
        return Fault{"an order needs a 'task' or a 'cancel', or else only a 'reason'"};
    }
    if (std::max(idIn(order["id"]).size(), idIn(order["cancel"]).size()) > maxIdBytes ||
        order["reason"].string().size() > maxReasonBytes ||
        formatJsonLine(order["args"]).size() > maxArgumentBytes) {
        return Fault{fmt::format("an id may have {} bytes, a reason {}, and the arguments {}",
                                 maxIdBytes, maxReasonBytes, maxArgumentBytes)};
    }
    return std::nullopt;
}

} // namespace

void AgentLink::claim(std::span<const ObjectId> entities, const RunMoment& now) {
    claimed_.insert(entities.begin(), entities.end());
    sendClaims(*now.setup.scenario);
}

void AgentLink::release(std::span<const ObjectId> entities, const RunMoment& now) {
    for (const ObjectId entity : entities) {
        claimed_.erase(entity);
        feedback_.erase(entity);
    }
    sendClaims(*now.setup.scenario);
}

void AgentLink::sendClaims(const Scenario& scenario) {
    Json names = Json::Array{};
    for (const ObjectId entity : claimed_) {
        names.push(scenario[entity].name);
    }
    send(Json::Object{{"type", "claimed"}, {"entities", std::move(names)}});
}

bool AgentLink::admit(const Json& message, bool isRealTime) {
    if (message["type"].string() == "query" && !isRealTime) {
        return true;
    }
    constexpr std::size_t basic = 256;
    constexpr std::size_t forTheCatalog = 64;
    spent_ += message["type"].string() == "catalog" ? forTheCatalog
                                                    : 1 + message["orders"].items().size();
    return spent_ <= basic + maxPilotOrders * claimed_.size();
}

void AgentLink::takeReply(const Json& reply, const RunMoment& now) {
    if (!asked_ || reply["tick"] != Json(*asked_)) {
        send(errorMessage("wrong_tick",
                          asked_ ? fmt::format("the reply that is due has the 'tick' {}", *asked_)
                                 : "no percepts wait for a reply",
                          false));
        return;
    }
    asked_.reset();
    if (std::exchange(isLate_, false)) {
        return;
    }
    isStalled_ = false;
    if (!reply["orders"].isNull() && !reply["orders"].isArray()) {
        send(errorMessage("bad_message", "'orders' must be a list", false));
    }
    std::map<ObjectId, std::size_t> counts;
    for (const Json& order : reply["orders"].items()) {
        const ObjectId entity = now.setup.scenario->find(order["entity"].string());
        if (!claimed_.contains(entity)) {
            send(errorMessage(
                "not_yours",
                order["entity"].isNull()
                    ? "an order needs an 'entity'"
                    : fmt::format("you have not claimed {}", formatJsonLine(order["entity"])),
                false));
        } else if (const auto fault =
                       ++counts[entity] > maxPilotOrders
                           ? Fault{fmt::format("an entity takes {} orders in a reply",
                                               maxPilotOrders)}
                           : takeOrder(order, entity, now)) {
            const std::string id = idIn(order["id"].isNull() ? order["task"] : order["id"]);
            report(entity, Json::Object{{"id", id},
                                        {"task", order["task"].string()},
                                        {"result", "refused"},
                                        {"reason", fault->reason},
                                        {"results", Json::Object{}}});
        }
    }
}

std::optional<Fault> AgentLink::takeOrder(const Json& order, ObjectId entity,
                                          const RunMoment& now) {
    if (auto fault = objectionToOrder(order)) {
        return fault;
    }
    if (isPlayers(now.world, entity) || !isPresent(now.world, entity)) {
        return Fault{isPresent(now.world, entity) ? "the player has taken it over"
                                                  : "it is out of action"};
    }
    Directive directive{.entity = order["entity"].string(),
                        .id = idIn(order["cancel"]),
                        .reason = order["reason"].string()};
    if (!order["task"].isNull()) {
        const auto call = checkClientCall(now.setup, now.world, entity, claimed_, order);
        if (const auto* fault = std::get_if<Fault>(&call)) {
            return *fault;
        }
        directive.task = order["task"].string();
        directive.id = order["id"].isNull() ? directive.task : idIn(order["id"]);
        directive.args = order["args"];
    } else if (order["cancel"].isNull()) {
        directive.kind = Directive::Kind::Explain;
    }
    directives_.push_back(std::move(directive));
    return std::nullopt;
}

void AgentLink::answer(const Json& query, const RunMoment& now, bool isRealTime) {
    const auto began = std::chrono::steady_clock::now();
    if (isRealTime && asking_.count() > now.setup.scenario->tickLength / 4) {
        send(errorMessage("busy", "your queries have had their share of this tick", false));
        return;
    }
    const ObjectId entity = now.setup.scenario->find(query["entity"].string());
    if (!claimed_.contains(entity)) {
        send(errorMessage("not_yours",
                          fmt::format("you have not claimed {}", formatJsonLine(query["entity"])),
                          false));
        return;
    }
    const auto checked = checkClientCall(now.setup, now.world, entity, claimed_, query);
    const auto* call = std::get_if<PilotCall>(&checked);
    if (call == nullptr || !call->type->onlyAsks()) {
        send(errorMessage("bad_query",
                          call == nullptr
                              ? std::get<Fault>(checked).reason
                              : call->type->type + " is an action, so order it in a reply",
                          false));
        return;
    }
    Json message = Json::Object{{"type", "answer"}, {"tick", now.world.tick}};
    const Json found =
        toJson(askAsClient(now.setup, now.world, entity, *call), now.setup, now.world);
    std::ranges::copy(found.members(), std::back_inserter(message.editMembers()));
    message.set("id", idIn(query["id"]));
    asking_ += std::chrono::steady_clock::now() - began;
    send(std::move(message));
}

void AgentLink::report(ObjectId entity, Json feedback) {
    Json::Array& list = feedback_[entity];
    if (list.size() == maxFeedback) {
        list.erase(list.begin());
    }
    list.push_back(std::move(feedback));
}

void AgentLink::follow(const RunMoment& now, bool isRewound, std::optional<Tick> patience) {
    if (isRewound) {
        isRewound_ = true;
        isLate_ = asked_.has_value();
        told_.reset();
        toldLayout_.reset();
        feedback_.clear();
        directives_.clear();
    }
    for (const ObjectId entity : claimed_) {
        if (const Pilot* pilot = findPilot(now.world.pilots, entity);
            pilot != nullptr && pilot->name.view() == name_) {
            for (const Pilot::Feedback& feedback : pilot->feedback) {
                report(entity, toJson(feedback, now.setup, now.world));
            }
        }
    }
    if (patience && asked_ && std::abs(now.world.tick - *asked_) > *patience) {
        isLate_ = true;
        if (!std::exchange(isStalled_, true)) {
            send(Json::Object{{"type", "fallback"}, {"tick", now.world.tick}});
        }
    }
}

void AgentLink::sendPerceptsIfDue(const RunMoment& now) {
    const auto& [setup, world] = now;
    if (claimed_.empty() || asked_ || (told_ && world.tick < *told_ + period_)) {
        return;
    }
    Json::Object entities;
    entities.reserve(claimed_.size());
    for (const ObjectId entity : claimed_) {
        Json percepts = perceptsOf(setup, world, entity, told_.value_or(world.tick - 1));
        percepts.set("feedback", std::move(feedback_[entity]));
        entities.push_back({(*setup.scenario)[entity].name, std::move(percepts)});
    }
    feedback_.clear();
    Json message = Json::Object{{"type", "percepts"},
                                {"tick", world.tick},
                                {"time", setup.scenario->timeAt(world.tick)},
                                {"rewound", std::exchange(isRewound_, false)},
                                {"scene", sceneVariablesOf(setup, world)}};
    message.set("entities", std::move(entities));
    if (std::exchange(toldLayout_, world.layout) != world.layout) {
        message.set("map", mapOf(*setup.scenario, world));
    }
    asked_ = told_ = world.tick;
    send(std::move(message));
}

std::vector<Directive> AgentLink::takeDirectives(const RunMoment& now) {
    const Scenario& scenario = *now.setup.scenario;
    const auto drives = [&](ObjectId entity) {
        return !isStalled_ && claimed_.contains(entity) && !isPlayers(now.world, entity);
    };
    std::vector<Directive> all;
    for (const ObjectId entity : claimed_) {
        const Pilot* pilot = findPilot(now.world.pilots, entity);
        if (drives(entity) && (pilot == nullptr || pilot->name.view() != name_)) {
            all.push_back({Directive::Kind::Take, scenario[entity].name});
        }
    }
    for (Directive& directive : std::exchange(directives_, {})) {
        if (drives(scenario.find(directive.entity))) {
            all.push_back(std::move(directive));
        }
    }
    return all;
}

} // namespace sandtable
