#pragma once

#include "core/json.h"
#include "world/agent.h"
#include "world/scenario.h"

namespace sandtable {

enum class EventKind : std::uint8_t {
    ActionStarted,
    ActionFinished,
    ActionCancelled,
    ActionSuspended,
    ActionResumed,
    Log,
    GoalReached,
    MessageSent,
    BehaviorStarted,
    BehaviorFinished,
    BehaviorStopped,
    Command,   ///< The user changed something in mid-run.
    NodeFault, ///< A node failed because an expression had no value.
    Replan,    ///< An HTN walked.
};

/// Something that happened, for the log. Events are no part of the world, and never affect a run.
struct Event {
    Tick tick = 0;
    EventKind kind = EventKind::Log;
    ObjectId entity;
    NodeLabel label;
    Json details; ///< The keys that this kind adds: result, reason, message, args, trigger.

    bool operator==(const Event&) const = default;
};

/// As logs spell it: "action_started".
std::string_view toString(EventKind kind);

/// A line of `--events`.
Json toJson(const Event& event, const Scenario& scenario);

/// A sentence without its subject: "started Walk", "Drive failed: no path to Store".
std::string describe(const Event& event);

} // namespace sandtable
