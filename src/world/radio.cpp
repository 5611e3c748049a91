#include "world/radio.h"

#include "world/command_chain.h"
#include "world/notices.h"
#include "world/perception.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

/// Counted by the listener, so that one more listener changes nobody else's luck.
double drawForReception(const Scenario& scenario, World& world, ObjectId listener, ObjectId net) {
    const std::string purpose = "radio/" + scenario[net].name;
    return RandomStream(world.seed, scenario[listener].name, purpose)
        .uniform(world.agent(listener).countDraw(purpose));
}

/// Empty if it gets through.
std::string reasonForLoss(const Scenario& scenario, World& world, const Transmission& sent) {
    const Object& net = scenario[sent.net];
    if (net.kind != ObjectKind::Net) {
        return net.name + " is not a radio net";
    }
    if (!world.body(sent.net).active) {
        return net.name + " is switched off";
    }
    for (const ObjectId station : {sent.message.sender, sent.to}) {
        if (!isOnNet(scenario, world, station, sent.net)) {
            return fmt::format("{} is not on {}", scenario[station].name, net.name);
        }
    }
    const Meters apart =
        glm::distance(world.body(sent.message.sender).position, world.body(sent.to).position);
    if (apart > net.net.range) {
        return fmt::format("out of range, at {:.0f} m", apart);
    }
    if (world.command.transmissions.size() >= maxTransmissions) {
        return "too much is on the air";
    }
    return drawForReception(scenario, world, sent.to, sent.net) < net.net.loss ? "garbled" : "";
}

Event receptionEvent(const Scenario& scenario, const World& world, const Transmission& sent,
                     const std::string& reason = {}) {
    Json details = Json::Object{{"message", sent.message.name.view()},
                                {"from", scenario[sent.message.sender].name}};
    if (sent.net) {
        details.set("net", scenario[sent.net].name);
    }
    if (!reason.empty()) {
        details.set("reason", reason);
    }
    return {world.tick,
            reason.empty() ? EventKind::MessageReceived : EventKind::MessageLost,
            sent.to,
            {},
            std::move(details)};
}

void receive(const Scenario& scenario, World& world, Transmission sent) {
    if (sent.contacts.empty()) {
        sent.message.expiresAt += world.tick;
        putInInbox(world, sent.to, std::move(sent.message));
        return;
    }
    for (Contact contact : sent.contacts) {
        contact.source = ContactSource::Reported;
        if (learnOf(scenario, world, sent.to, contact)) {
            notify(world, sent.to, Happening::ContactReported, contact.who, contact.position);
        }
    }
}

bool wasSentTo(const Scenario& scenario, const World& world, const Message& message,
               ObjectId entity) {
    return entity != message.sender &&
           std::ranges::count(listenersOf(scenario, world, message.audience), entity) > 0;
}

} // namespace

void putInInbox(World& world, ObjectId entity, Message message) {
    Agent& agent = world.agent(entity);
    if (agent.inbox.size() == maxInbox) {
        agent.inbox.erase(agent.inbox.begin());
    }
    agent.inbox.push_back(std::move(message));
    agent.nextSignals |= Signal::InboxChanged;
}

bool isOnNet(const Scenario& scenario, const World& world, ObjectId entity, ObjectId net) {
    const auto hasRadio = [&](ObjectId owner) {
        return owner && std::ranges::count(scenario[owner].nets, net) > 0;
    };
    if (hasRadio(entity) || hasRadio(world.body(entity).carrier)) {
        return true;
    }
    for (ObjectId unit = world.body(entity).unit; unit; unit = world.body(unit).unit) {
        if (hasRadio(unit) ||
            (hasRadio(scenario[unit].commander) && commanderOf(scenario, world, unit) == entity)) {
            return true;
        }
    }
    return false;
}

ObjectId netAmong(const Scenario& scenario, const Value& group) {
    const std::vector<ObjectId> named = objectsIn(group);
    const auto found =
        std::ranges::find(named, ObjectKind::Net, [&](ObjectId id) { return scenario[id].kind; });
    return found != named.end() ? *found : ObjectId();
}

std::vector<ObjectId> listenersOf(const Scenario& scenario, const World& world,
                                  const Value& group) {
    std::vector<Value> items;
    for (const ObjectId named : objectsIn(group)) {
        if (scenario[named].kind != ObjectKind::Net) {
            items.emplace_back(scenario.refTo(named));
            continue;
        }
        for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
            if (scenario.objects[index].canThink() &&
                isOnNet(scenario, world, ObjectId(index), named)) {
                items.emplace_back(scenario.refTo(ObjectId(index)));
            }
        }
    }
    return entitiesOf(scenario, world, Value(std::move(items)));
}

void transmit(const Scenario& scenario, World& world, Transmission transmission,
              std::vector<Event>& events) {
    transmission.arrivesAt = world.tick;
    if (transmission.net) {
        if (const std::string why = reasonForLoss(scenario, world, transmission); !why.empty()) {
            events.push_back(receptionEvent(scenario, world, transmission, why));
            return;
        }
        transmission.arrivesAt += scenario.ticksIn(scenario[transmission.net].net.delay);
    }
    world.command.transmissions.push_back(std::move(transmission));
}

void deliverTransmissions(const Scenario& scenario, World& world, std::vector<Event>& events) {
    const auto isDue = [&world](const Transmission& sent) { return sent.arrivesAt <= world.tick; };
    for (const Transmission& sent : world.command.transmissions) {
        if (!isDue(sent)) {
            continue;
        }
        const bool listens = isPresent(world, sent.to);
        events.push_back(receptionEvent(scenario, world, sent, listens ? "" : "out of action"));
        if (listens) {
            receive(scenario, world, sent);
        }
    }
    std::erase_if(world.command.transmissions, isDue);
}

void forwardMessages(const Scenario& scenario, World& world, ObjectId from,
                     std::span<const ObjectId> successors) {
    for (const Message& message : std::exchange(world.agent(from).inbox, {})) {
        for (const ObjectId successor : successors) {
            if (!wasSentTo(scenario, world, message, successor)) {
                putInInbox(world, successor, message);
            }
        }
    }
    std::vector<Transmission> copies;
    for (const Transmission& sent : world.command.transmissions) {
        for (const ObjectId successor : successors) {
            if (sent.to == from && !wasSentTo(scenario, world, sent.message, successor)) {
                copies.emplace_back(sent).to = successor;
            }
        }
    }
    std::ranges::move(copies, std::back_inserter(world.command.transmissions));
}

} // namespace sandtable
