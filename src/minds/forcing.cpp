#include "minds/forcing.h"

#include "minds/places.h"

#include <algorithm>
#include <utility>

namespace sandtable {

void force(Behavior& behavior, const Forcing& forcing) {
    std::erase_if(behavior.forcings, [&](const Forcing& old) { return old.mark == forcing.mark; });
    if (forcing.result != Status::Idle) {
        behavior.forcings.push_back(forcing);
    }
}

void carryForcingsOver(const Program& before, const Program& after, Behavior& behavior) {
    for (const Forcing& old : std::exchange(behavior.forcings, {})) {
        const PlaceInFile place = locateNode(before, old.mark);
        const std::optional<std::size_t> mark = findNode(after, place.prefix, place.name);
        if (mark && after.nodes[*mark].hasResult) {
            force(behavior, {static_cast<std::uint32_t>(*mark), old.result, old.once});
        }
    }
}

std::vector<ForcedNode> forcedNodesOf(const Program& program, const Behavior& behavior) {
    std::vector<ForcedNode> nodes;
    nodes.reserve(behavior.forcings.size());
    for (const Forcing& forcing : behavior.forcings) {
        const PlaceInFile place = locateNode(program, forcing.mark);
        nodes.push_back({place.prefix, place.name, forcing.result, forcing.once});
    }
    return nodes;
}

} // namespace sandtable
