#pragma once

#include "compile/setup.h"
#include "minds/mind.h"
#include "world/pilot.h"

namespace sandtable {

// How a pilot runs tasks: through a Mind, as a tree does, so that the world cannot tell them apart.

/// One entity may have this many of a pilot's orders running, and be given as many in one tick.
inline constexpr std::size_t maxPilotOrders = 32;

/// A task of the catalog with its arguments, checked.
struct PilotCall {
    const NodeType* type = nullptr;
    std::vector<Value> arguments; ///< One for each parameter.
};

/// The arguments are literals. A file is one of the behaviors that the scene uses.
std::variant<PilotCall, Fault> checkPilotCall(const Setup& setup, const World& world,
                                              const std::string& task, const Json& args);

/// Carries out the pilot's wishes, and notes how its orders have ended.
void thinkAsPilot(const Setup& setup, World& world, Pilot& pilot, Outbox& outbox);

/// The answer of a condition or a query. It changes nothing.
Pilot::Feedback askAsPilot(const Setup& setup, const World& world, ObjectId entity,
                           const PilotCall& call);

} // namespace sandtable
