#pragma once

#include "sim/pilot_calls.h"

#include <set>

namespace sandtable {

/// A call by one of a client's entities, if the client may make it. It may command only those whom
/// it has claimed, and name only enemies that this entity knows of.
std::variant<PilotCall, Fault> checkClientCall(const Setup& setup, const World& world,
                                               ObjectId entity, const std::set<ObjectId>& claimed,
                                               const Json& request);

/// Its answer as if the enemies that the entity does not know of were not there.
Pilot::Feedback askAsClient(const Setup& setup, const World& world, ObjectId entity,
                            const PilotCall& call);

} // namespace sandtable
