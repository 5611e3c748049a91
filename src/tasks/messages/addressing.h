#pragma once

#include "tasks/argument_types.h"
#include "tasks/performer.h"

namespace sandtable {

/// The arguments that say who is told something, and how it reaches them.
struct Addressing {
    Group to;
    Entity net;

    /// The one that is given, or else one that `to` names. Nobody if there is neither.
    [[nodiscard]] ObjectId netToUse(const Scenario& scenario) const;

    /// Logs that a message is sent, and returns to whom. A sender gets its own only if it is named.
    std::vector<ObjectId> announce(Performer& self, const Text& message, Json data) const;
};

inline constexpr const char* netHelp =
    "The radio net that carries it, with that net's range, delay and loss. If left out, it gets "
    "there at once and for sure.";

} // namespace sandtable
