#include "world/event.h"

#include "core/json_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace sandtable {
namespace {

std::string inWords(const Json& value);

/// "target Store, pace run". The members of a member, such as a behavior's inputs, join the list.
std::string membersInWords(const Json& object) {
    std::vector<std::string> parts;
    for (const Json::Member& member : object.members()) {
        parts.push_back(member.value.isObject() ? membersInWords(member.value)
                                                : member.key + ' ' + inWords(member.value));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string itemsInWords(const Json& list) {
    std::vector<std::string> parts;
    std::ranges::transform(list.items(), std::back_inserter(parts), inWords);
    return fmt::format("{}", fmt::join(parts, ", "));
}

/// With no quotes, and to two decimal places: for reading, while the JSON has the exact value.
std::string inWords(const Json& value) {
    if (value.isArray()) {
        return '[' + itemsInWords(value) + ']';
    }
    if (value.isNumber()) {
        return formatNumber(std::round(value.number() * 100) / 100);
    }
    return value.isString() ? value.string() : formatJsonLine(value);
}

std::string inParentheses(const Json& object) {
    return object.members().empty() ? "" : fmt::format(" ({})", membersInWords(object));
}

std::string withPrefix(std::string_view prefix, const Json& text) {
    return text.string().empty() ? std::string() : std::string(prefix) + text.string();
}

/// What happens to an entity, as opposed to what its behaviors do.
std::string describeIncident(EventKind kind, const Json& details) {
    const auto word = [&details](std::string_view key) { return inWords(details[key]); };
    const auto cause = [&details] {
        return withPrefix(" by ", details["by"]) + withPrefix(" with ", details["weapon"]);
    };
    switch (kind) {
    case EventKind::Detected:
        return fmt::format("detected {} at {:.0f} m", word("target"), details["range"].number());
    case EventKind::ContactLost: return "lost sight of " + word("target");
    case EventKind::Shot:
        return fmt::format("fired {} at {}{}", word("weapon"),
                           word(details["target"].isString() ? "target" : "position"),
                           details["hit"].boolean() ? ": a hit" : "");
    case EventKind::Damaged: return fmt::format("was hurt{}: health {}", cause(), word("health"));
    case EventKind::Death: return "was killed" + cause();
    case EventKind::Detonation:
        return fmt::format("set off {} at {}", word("weapon"), word("position"));
    case EventKind::FireMission:
        return fmt::format("fire mission {} by {} at {}: {}{}", word("mission"), word("firer"),
                           word("position"), word("stage"), withPrefix(", ", details["reason"]));
    case EventKind::MessageReceived:
        return fmt::format("received '{}' from {}{}", word("message"), word("from"),
                           withPrefix(" on ", details["net"]));
    case EventKind::MessageLost:
        return fmt::format("missed '{}' from {}: {}", word("message"), word("from"),
                           word("reason"));
    case EventKind::Mounted: return "mounted " + word("vehicle");
    case EventKind::Dismounted: return "dismounted from " + word("vehicle");
    case EventKind::TookCommand:
        return "took command of " + word("unit") + withPrefix(" from ", details["from"]);
    case EventKind::Reassigned:
        return details["unit"].isNull()
                   ? "left " + word("from")
                   : "joined " + word("unit") + withPrefix(" from ", details["from"]);
    case EventKind::LineCrossed: return "crossed " + word("line");
    case EventKind::AreaEntered: return "entered " + word("area");
    case EventKind::AreaLeft: return "left " + word("area");
    case EventKind::ObjectiveTaken:
        return fmt::format("took {} for {}", word("area"), word("side"));
    case EventKind::Raised: return fmt::format("raised '{}'", word("name"));
    case EventKind::UnitVariableSet:
        return fmt::format("set {}'s {} to {}", word("unit"), word("variable"),
                           formatJsonLine(details["value"]));
    case EventKind::CopingChanged:
        return fmt::format("now copes by {}, at a stress of {}", word("coping"), word("stress"));
    case EventKind::Surrendered: return "surrendered";
    case EventKind::Cue: return fmt::format("cue '{}': {}", word("name"), word("message"));
    default: return {};
    }
}

} // namespace

std::string_view toString(EventKind kind) {
    constexpr std::array names{"action_started",
                               "action_finished",
                               "action_cancelled",
                               "action_suspended",
                               "action_resumed",
                               "log",
                               "goal_reached",
                               "message_sent",
                               "behavior_started",
                               "behavior_finished",
                               "behavior_stopped",
                               "command",
                               "node_fault",
                               "replan",
                               "detected",
                               "contact_lost",
                               "shot",
                               "damaged",
                               "death",
                               "detonation",
                               "fire_mission",
                               "message_received",
                               "message_lost",
                               "mounted",
                               "dismounted",
                               "took_command",
                               "reassigned",
                               "line_crossed",
                               "area_entered",
                               "area_left",
                               "objective_taken",
                               "raised",
                               "cue",
                               "unit_variable_set",
                               "coping_changed",
                               "surrendered"};
    return names.at(static_cast<std::size_t>(kind));
}

Json toJson(const Event& event, const Scenario& scenario) {
    Json line;
    line.set("tick", event.tick);
    line.set("time", scenario.timeAt(event.tick));
    line.set("event", toString(event.kind));
    if (event.entity) {
        line.set("entity", scenario[event.entity].name);
    }
    const auto add = [&line](std::string_view key, const Text& text) {
        if (!text.empty()) {
            line.set(key, text.view());
        }
    };
    add("task", event.label.task);
    add("node", event.label.node);
    add("node_id", event.label.address);
    add("behavior", event.label.behavior);
    for (const Json::Member& detail : event.details.members()) {
        line.set(detail.key, detail.value);
    }
    return line;
}

std::string describe(const Event& event) {
    const std::string_view node = event.label.node.view();
    const std::string_view behavior = event.label.behavior.view();
    const Json& details = event.details;
    const auto outcome = [&details](std::string_view subject) {
        return fmt::format("{} {}{}", subject,
                           details["result"].string() == "success" ? "succeeded" : "failed",
                           withPrefix(": ", details["reason"]));
    };
    switch (event.kind) {
    case EventKind::ActionStarted:
        return fmt::format("started {}{}", node, inParentheses(details["args"]));
    case EventKind::ActionFinished: return outcome(node);
    case EventKind::ActionCancelled: return fmt::format("cancelled {}", node);
    case EventKind::ActionSuspended:
        return fmt::format("suspended {}{}", node, withPrefix(" for ", details["by"]));
    case EventKind::ActionResumed: return fmt::format("resumed {}", node);
    case EventKind::Log:
    case EventKind::Command: return details["message"].string();
    case EventKind::GoalReached: return fmt::format("reached the goal {}", node);
    case EventKind::MessageSent:
        return fmt::format("sent '{}' to {}{}{}", details["message"].string(),
                           details["to"].items().empty() ? "nobody" : itemsInWords(details["to"]),
                           withPrefix(" on ", details["net"]), inParentheses(details["data"]));
    case EventKind::BehaviorStarted:
        return fmt::format("began {}{}{}", behavior, withPrefix(", given by ", details["by"]),
                           withPrefix(", taking over from ", details["from"]));
    case EventKind::BehaviorFinished: return outcome(behavior);
    case EventKind::BehaviorStopped:
        return fmt::format("stopped {}{}", behavior, withPrefix(": ", details["reason"]));
    case EventKind::NodeFault:
        return fmt::format("{} failed: {}", node, details["reason"].string());
    case EventKind::Replan:
        return fmt::format("replanned {}{}", behavior, withPrefix(" on ", details["trigger"]));
    default: return describeIncident(event.kind, details);
    }
}

} // namespace sandtable
