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

} // namespace

std::string_view toString(EventKind kind) {
    constexpr std::array names{"action_started",   "action_finished",
                               "action_cancelled", "action_suspended",
                               "action_resumed",   "log",
                               "goal_reached",     "message_sent",
                               "behavior_started", "behavior_finished",
                               "behavior_stopped", "command",
                               "node_fault",       "replan"};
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
        return fmt::format("sent '{}' to {}{}", details["message"].string(),
                           details["to"].items().empty() ? "nobody" : itemsInWords(details["to"]),
                           inParentheses(details["data"]));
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
    }
    return {};
}

} // namespace sandtable
