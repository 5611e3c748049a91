#pragma once

#include "core/random.h"
#include "world/agent.h"

namespace sandtable {

/// The next number in [0, 1) of the sequence that one node of one entity has for this purpose.
double nextDraw(Agent& agent, Seed seed, std::string_view entity, const NodeLabel& node,
                std::string_view purpose);

class Performer;

/// The same for the node whose order is being carried out.
double nextDraw(const Performer& self, std::string_view purpose);

} // namespace sandtable
