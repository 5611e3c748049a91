#include "remote/agent_server.h"

#include "core/json_text.h"
#include "sim/director.h"
#include "tasks/reference.h"
#include "world/command_chain.h"

#include <fmt/format.h>

#include <cmath>
#include <random>
#include <ranges>
#include <utility>

namespace sandtable {
namespace {

constexpr std::size_t maxClientNameBytes = 64;

std::string freshToken() {
    std::random_device entropy;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

/// How long it takes does not tell how much of a guess was right.
bool isSameSecret(std::string_view guess, std::string_view secret) {
    unsigned difference = guess.size() == secret.size() ? 0 : 1;
    for (std::size_t i = 0; i < std::min(guess.size(), secret.size()); ++i) {
        difference |= static_cast<unsigned char>(guess[i] ^ secret[i]);
    }
    return difference == 0;
}

Json welcomeTo(const RunMoment& now, const AgentServerOptions& options, Tick period) {
    const Scenario& scenario = *now.setup.scenario;
    const Vec2 size = scenario.ground->plan().size;
    return Json::Object{{"type", "welcome"},
                        {"version", agentProtocolVersion},
                        {"mode", options.realTime ? "real_time" : "lock_step"},
                        {"scene", scenario.name},
                        {"size", Json::Array{size.x, size.y}},
                        {"duration", scenario.duration},
                        {"tick_length", scenario.tickLength},
                        {"period", period},
                        {"tick", now.world.tick}};
}

} // namespace

std::unique_ptr<AgentServer> AgentServer::start(const AgentServerOptions& options,
                                                Diagnostics& diagnostics) {
    auto switchboard = Switchboard::open(options.host, options.port, diagnostics);
    if (!switchboard) {
        return nullptr;
    }
    std::unique_ptr<AgentServer> server(new AgentServer(options, std::move(switchboard)));
    const Json access = Json::Object{
        {"host", options.host}, {"port", server->switchboard_->port()}, {"token", server->token_}};
    if (!options.accessFile.empty() &&
        !writeSecretFile(options.accessFile, formatJsonLine(access) + '\n', diagnostics)) {
        return nullptr;
    }
    return server;
}

AgentServer::AgentServer(AgentServerOptions options, std::unique_ptr<Switchboard> switchboard)
    : options_(std::move(options)), switchboard_(std::move(switchboard)), token_(freshToken()) {}

void AgentServer::announceEnd() {
    for (const auto& [name, link] : std::exchange(links_, {})) {
        switchboard_->send(link.line(), Json::Object{{"type", "end"}});
        switchboard_->hangUp(link.line());
        dropped_.insert(link.line());
    }
}

AgentServer::~AgentServer() {
    announceEnd();
    Diagnostics ignored;
    std::error_code unheeded;
    if (std::filesystem::is_regular_file(options_.accessFile, unheeded) &&
        readTextFile(options_.accessFile, ignored).value_or("").find(token_) != std::string::npos) {
        std::filesystem::remove(options_.accessFile, unheeded);
    }
}

bool AgentServer::attend(const RunMoment& now, std::chrono::milliseconds patience) {
    follow(now);
    for (const auto& [line, arrivals] : std::exchange(early_, {})) {
        for (const Switchboard::Arrival& arrival : arrivals) {
            receive(arrival, now);
        }
    }
    for (const Switchboard::Arrival& arrival :
         switchboard_->take(awaited().empty() ? std::chrono::milliseconds(0) : patience)) {
        receive(arrival, now);
    }
    const auto hasClaimed = [](const AgentLink& link) { return !link.claimed().empty(); };
    hasBegun_ = hasBegun_ ||
                std::ranges::count_if(std::views::values(links_), hasClaimed) >= options_.clients;
    return awaited().empty();
}

std::string AgentServer::awaited() const {
    if (!hasBegun_ && options_.clients > 0) {
        return options_.clients == 1 ? "a client to claim someone"
                                     : fmt::format("{} clients to claim someone", options_.clients);
    }
    const auto late =
        std::ranges::find_if(links_, [](const auto& each) { return each.second.owesReply(); });
    return options_.realTime || late == links_.end() ? "" : "a reply from " + late->first;
}

void AgentServer::follow(const RunMoment& now) {
    const std::optional<Tick> before = std::exchange(tick_, now.world.tick);
    const auto clock = std::chrono::steady_clock::now();
    const bool refills = before != tick_ || clock - refilledAt_ > std::chrono::seconds(1);
    refilledAt_ = refills ? clock : refilledAt_;
    const std::optional patience = now.setup.scenario->ticksIn(options_.patience);
    for (auto& [name, link] : links_) {
        if (refills) {
            link.refillAllowance();
        }
        if (before != tick_) {
            link.follow(now, before != now.world.tick - 1,
                        options_.realTime ? patience : std::nullopt);
            link.sendPerceptsIfDue(now);
        }
    }
}

void AgentServer::receive(const Switchboard::Arrival& arrival, const RunMoment& now) {
    const auto found = std::ranges::find(links_, arrival.line,
                                         [](const auto& each) { return each.second.line(); });
    if (found != links_.end() && !options_.realTime && !found->second.claimed().empty() &&
        !found->second.owesReply()) {
        constexpr std::size_t mostEarly = 64;
        early_[arrival.line].push_back(arrival);
        if (early_[arrival.line].size() > mostEarly) {
            drop(arrival.line, "flood", "too many messages between a reply and the next percepts");
        }
    } else if (arrival.message.isNull()) {
        dropped_.erase(arrival.line);
        if (found != links_.end()) {
            links_.erase(found);
        }
    } else if (found == links_.end()) {
        if (!dropped_.contains(arrival.line)) {
            greet(arrival, now);
        }
    } else if (!found->second.admit(arrival.message, options_.realTime)) {
        drop(arrival.line, "flood", "too many messages and orders between two ticks");
    } else {
        dispatch(found->second, arrival.message, now);
        found->second.sendPerceptsIfDue(now);
    }
}

void AgentServer::greet(const Switchboard::Arrival& hello, const RunMoment& now) {
    const auto& [line, message] = hello;
    const std::string& name = message["name"].string();
    const double rate = message["rate"].isNull() ? 10 : message["rate"].number();
    const auto namesake = links_.find(name);
    const auto hasHungUp = [this](Switchboard::Line old) {
        return early_.contains(old) && early_[old].back().message.isNull();
    };
    if (message["type"].string() != "hello") {
        drop(line, "bad_message", "the first message must be a hello");
    } else if (!isSameSecret(message["token"].string(), token_)) {
        drop(line, "token", "that is not this run's token");
    } else if (message["version"] != Json(agentProtocolVersion)) {
        drop(line, "version",
             fmt::format("the 'version' must be the number {}", agentProtocolVersion));
    } else if (name.empty() || name.size() > maxClientNameBytes || name == playerName) {
        drop(line, "bad_message",
             fmt::format("a hello needs a 'name' of up to {} bytes, other than '{}'",
                         maxClientNameBytes, playerName));
    } else if (rate < 0.01 || rate > 1000) {
        drop(line, "bad_message", "the 'rate' must be from 0.01 to 1000 a second");
    } else if (namesake != links_.end() && !namesake->second.isStalled() &&
               !hasHungUp(namesake->second.line())) {
        drop(line, "name_taken", fmt::format("'{}' is connected already", name));
    } else {
        if (namesake != links_.end()) {
            drop(namesake->second.line(), "replaced", "a new connection has taken this name");
        }
        const Tick period =
            std::max<Tick>(1, std::llround(1 / (rate * now.setup.scenario->tickLength)));
        links_.emplace(name, AgentLink(*switchboard_, line, name, period));
        switchboard_->send(line, welcomeTo(now, options_, period));
    }
}

void AgentServer::dispatch(AgentLink& link, const Json& message, const RunMoment& now) {
    const std::string& type = message["type"].string();
    if (type == "reply") {
        link.takeReply(message, now);
    } else if (type == "query") {
        link.answer(message, now, options_.realTime);
    } else if (type == "catalog") {
        switchboard_->send(
            link.line(), Json::Object{{"type", "catalog"}, {"tasks", toJson(*now.setup.catalog)}});
    } else if (type != "claim" && type != "release") {
        switchboard_->send(
            link.line(),
            errorMessage("bad_message",
                         "the 'type' must be claim, release, reply, query or catalog", false));
    } else if (const auto entities = entitiesNamed(link, message["entities"], now)) {
        type == "claim" ? link.claim(*entities, now) : link.release(*entities, now);
    }
}

/// A unit stands for its people and vehicles. Nothing, and an error, unless all are free.
std::optional<std::vector<ObjectId>>
AgentServer::entitiesNamed(const AgentLink& link, const Json& names, const RunMoment& now) {
    const Scenario& scenario = *now.setup.scenario;
    const auto refuse = [&](std::string reason) {
        switchboard_->send(link.line(), errorMessage("bad_claim", std::move(reason), false));
        return std::nullopt;
    };
    if (names.items().empty() || names.items().size() > scenario.objects.size()) {
        return refuse("'entities' must be a list of the scene's names");
    }
    std::vector<ObjectId> entities;
    for (const Json& name : names.items()) {
        const ObjectId named = scenario.find(name.string());
        if (!named || (!scenario[named].canThink() && scenario[named].kind != ObjectKind::Unit)) {
            return refuse(
                fmt::format("the scene has no person, vehicle or unit {}", formatJsonLine(name)));
        }
        std::ranges::copy_if(everyoneIn(now.world, scenario.refTo(named)),
                             std::back_inserter(entities),
                             [&](ObjectId id) { return scenario[id].canThink(); });
    }
    for (const auto& [name, other] : links_) {
        const auto taken = std::ranges::find_if(
            entities, [&](ObjectId id) { return other.claimed().contains(id); });
        if (&other != &link && taken != entities.end()) {
            return refuse(fmt::format("{} belongs to another client", scenario[*taken].name));
        }
    }
    return entities;
}

void AgentServer::drop(Switchboard::Line line, std::string_view code, std::string reason) {
    switchboard_->send(line, errorMessage(code, std::move(reason), true));
    switchboard_->hangUp(line);
    dropped_.insert(line);
    std::erase_if(links_, [line](const auto& each) { return each.second.line() == line; });
}

bool AgentServer::mayYetHaveWork(const RunMoment& now) const {
    const auto hasSomeone = [&now](const auto& link) {
        return std::ranges::any_of(link.second.claimed(),
                                   [&now](ObjectId id) { return isPresent(now.world, id); });
    };
    return !endConditionHolds(now.setup, now.world) &&
           (options_.realTime || std::ranges::any_of(links_, hasSomeone));
}

std::vector<Command> AgentServer::takeCommands(const RunMoment& now, bool isOver) {
    if (isOver && !mayYetHaveWork(now)) {
        return {};
    }
    std::map<std::string, std::vector<Directive>> abandoned;
    for (const Pilot& pilot : now.world.pilots) {
        const auto link = links_.find(pilot.name.string());
        const bool isDriven = link != links_.end() && !link->second.isStalled() &&
                              link->second.claimed().contains(pilot.who);
        if (!isDriven && pilot.name.view() != playerName) {
            abandoned[pilot.name.string()].push_back(
                {Directive::Kind::HandBack, (*now.setup.scenario)[pilot.who].name});
        }
    }
    std::vector<Command> commands;
    commands.reserve(abandoned.size() + links_.size());
    for (auto& [name, directives] : abandoned) {
        commands.emplace_back(Drive(name, std::move(directives)));
    }
    for (auto& [name, link] : links_) {
        if (std::vector<Directive> directives = link.takeDirectives(now); !directives.empty()) {
            commands.emplace_back(Drive(name, std::move(directives)));
        }
    }
    if (isOver && commands.empty()) {
        commands.emplace_back(Drive("nobody", {}));
    }
    return commands;
}

AgentServerStatus AgentServer::status() const {
    AgentServerStatus status{options_.host, switchboard_->port(), token_, {}, awaited()};
    for (const auto& [name, link] : links_) {
        status.clients.push_back({name, link.claimed().size(), link.isStalled()});
    }
    return status;
}

} // namespace sandtable
