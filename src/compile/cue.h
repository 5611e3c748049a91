#pragma once

#include "compile/call.h"

/// What a scene's director does, and when.
namespace sandtable {

inline constexpr std::size_t maxCues = 1000;
inline constexpr std::size_t maxCueSteps = 100;

struct CueStep {
    enum class Kind : std::uint8_t { Spawn, Remove, Kill, Order, Stop, Set, Send, Raise, Command };

    /// One entry of a Set.
    struct Change {
        std::string object; ///< Empty for the scene, whose `property` is a variable.
        std::string property;
        Expression value;
    };

    Kind kind = Kind::Spawn;
    Expression who;   ///< The group that it acts on, or that gets its message or event.
    Text name;        ///< Of the behavior to stop, the message or the event.
    Expression place; ///< Where to spawn, or where the event is. May be None.
    Expression other; ///< The message's sender, or the event's subject. May be None.
    std::vector<Argument::Entry> values; ///< The behavior's inputs, or the message's data.
    ProgramId program;
    int priority = 0;
    bool toEveryone = false; ///< Whether all in a unit get the behavior, or just its commander.
    std::vector<Change> changes;
    Json command{}; ///< As a recording stores one.
};

struct Cue {
    Text name;
    bool active = true;
    Seconds at = 0; ///< It does not come before this.
    std::optional<Expression> when;
    Seconds after = 0;
    std::optional<Seconds> every;
    std::optional<int> times; ///< Nothing for no limit.
    std::vector<CueStep> steps;
};

} // namespace sandtable
