#include "world/event.h"

#include "core/json_text.h"

#include <fmt/format.h>

#include <array>

namespace sandtable {
namespace {

std::string namesIn(const Json& list) {
    std::string names;
    for (const Json& name : list.items()) {
        names += (names.empty() ? "" : ", ") + name.string();
    }
    return names.empty() ? "nobody" : names;
}

/// " (target Store, pace run)", or nothing if there are no members.
std::string inParentheses(const Json& object) {
    std::string text;
    for (const auto& [key, value, at] : object.members()) {
        text += fmt::format("{}{} {}", text.empty() ? " (" : ", ", key,
                            value.isString() ? value.string() : formatJsonLine(value));
    }
    return text.empty() ? text : text + ')';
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
        return fmt::format("sent '{}' to {}{}", details["message"].string(), namesIn(details["to"]),
                           inParentheses(details["data"]));
    case EventKind::BehaviorStarted:
        return fmt::format("began {}{}", behavior, withPrefix(", given by ", details["by"]));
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
