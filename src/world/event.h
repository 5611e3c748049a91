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

    // Each of these says which keys its details have.
    Detected,    ///< target, range.
    ContactLost, ///< target.
    Shot,        ///< weapon, target (unless at a place), position (where it struck), range, hit.
    Damaged,     ///< by, weapon, damage, health. The entity is the victim.
    Death,       ///< by, weapon, position.
    Detonation,  ///< weapon, position. The entity is the IED, the thrower or the firer.
    /// stage (called, firing, ceased, complete or refused), mission, observer, firer, weapon,
    /// position, and for a refusal the reason. The entity is the requester.
    FireMission,
    MessageReceived, ///< message, from, net.
    MessageLost,     ///< message, from, net, reason. The entity is who missed it.
    Mounted,         ///< vehicle.
    Dismounted,      ///< vehicle.
    TookCommand,     ///< unit, from.
    Reassigned,      ///< unit, from.
    LineCrossed,     ///< line.
    AreaEntered,     ///< area.
    AreaLeft,        ///< area.
    ObjectiveTaken,  ///< area, side.
    Raised,          ///< name, to.
    Cue,             ///< name, message. The director acted.
    UnitVariableSet, ///< unit, variable, value. Only if the value changed.
    CopingChanged,   ///< coping, stress.
    Surrendered,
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
