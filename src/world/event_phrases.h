#pragma once

#include <string>
#include <string_view>

namespace sandtable {

// How some reasons and accounts begin. The debugger knows those events by them, also in recordings,
// so they may not be reworded.

/// Of an action that has lost its channel to another of equal priority.
inline constexpr std::string_view displacedPhrase = "displaced by";

// Of a cue's steps. Each is followed by whom the step was for.

inline std::string gavePhrase(std::string_view behavior) {
    return "gave " + std::string(behavior) + " to ";
}

inline std::string sentPhrase(std::string_view message) {
    return "sent '" + std::string(message) + "' to ";
}

inline std::string raisedPhrase(std::string_view event) {
    return "raised '" + std::string(event) + "' for ";
}

} // namespace sandtable
