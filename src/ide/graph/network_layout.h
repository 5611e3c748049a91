#pragma once

#include "ide/graph/layout.h"

namespace sandtable::ide {

/// A state or a transition of the network that a diagram shows as one. It stands apart from its
/// parent, with its own branch outlined under it.
struct NetworkCell {
    std::size_t node = 0;
    bool isTransition = false;
    std::size_t from = noNode; ///< The states that a transition joins, by their nodes.
    std::size_t to = noNode;
};

/// As layOut. The first node is the network's. States stand in rows, by how many transitions it
/// takes to reach them, and each transition between its two.
std::vector<Vec2> layOutNetwork(std::span<const LayoutNode> nodes,
                                std::span<const NetworkCell> cells);

} // namespace sandtable::ide
