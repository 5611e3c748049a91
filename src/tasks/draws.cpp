#include "tasks/draws.h"

#include "tasks/performer.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {

double nextDraw(Agent& agent, Seed seed, std::string_view entity, const NodeLabel& node,
                std::string_view purpose) {
    const std::string stream =
        fmt::format("{}/{}/{}", node.behavior.view(), node.address.view(), purpose);
    return RandomStream(seed, entity, stream).uniform(agent.countDraw(stream));
}

double nextDraw(const Performer& self, std::string_view purpose) {
    return nextDraw(self.world().agent(self.id()), self.world().seed,
                    self.scenario()[self.id()].name, self.order().label, purpose);
}

} // namespace sandtable
