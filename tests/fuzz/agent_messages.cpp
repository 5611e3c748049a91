#include "core/json_text.h"
#include "fuzz/subject.h"
#include "remote/agent_link.h"
#include "sim/timeline.h"

namespace sandtable::fuzz {
namespace {

std::vector<std::string> sampleMessages() {
    std::vector<std::string> messages{
        R"({"type": "query", "id": 1, "entity": "West", "task": "IsNear", "args": {"target": "East", "distance": 5}})",
        R"({"type": "reply", "tick": 0, "orders": [{"entity": "West", "task": "MoveTo", "id": "a", "args": {"target": [0, 5]}}, {"entity": "West", "cancel": "a"}]})"};
    for (const NodeType& type : duel()->catalog->types()) {
        Json arguments = Json::Object{};
        for (const Parameter& parameter : type.parameters) {
            arguments.set(parameter.name,
                          parameter.initial.isNull() ? Json("East") : parameter.initial);
        }
        const Json order =
            Json::Object{{"entity", "West"}, {"task", type.type}, {"args", arguments}};
        messages.push_back(formatJsonLine(
            Json::Object{{"type", "reply"}, {"tick", 0}, {"orders", Json::Array(1, order)}}));
    }
    return messages;
}

/// As from a client that has claimed everyone. No connection is made, so the answers go nowhere.
bool readMessage(std::string_view line) {
    constexpr Tick ticksToAct = 3;
    Diagnostics diagnostics;
    static const std::unique_ptr<Switchboard> switchboard =
        Switchboard::open("127.0.0.1", 0, diagnostics);
    static const World opening = Simulation(duel()).begin(1);
    const std::optional<Json> message = parseJson(line, "client", diagnostics);
    if (!message) {
        return false;
    }
    const RunMoment now{*duel(), opening};
    AgentLink link(*switchboard, 1, "client", 1);
    link.claim(std::array{duel()->scenario->find("West"), duel()->scenario->find("East")}, now);
    link.follow(now, false, std::nullopt);
    link.sendPerceptsIfDue(now);
    (*message)["type"].string() == "query" ? link.answer(*message, now, false)
                                           : link.takeReply(*message, now);
    Timeline timeline(duel(), 1);
    const bool isGiven = timeline.give(Drive("client", link.takeDirectives(now)), diagnostics);
    timeline.seek(ticksToAct);
    return isGiven;
}

} // namespace

Subject agentMessages() {
    return {"agents", sampleMessages, readMessage};
}

} // namespace sandtable::fuzz
