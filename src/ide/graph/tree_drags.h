#pragma once

#include "ide/graph/diagram.h"
#include "ide/graph/drag.h"
#include "ide/graph/tree_proposals.h"

#include <functional>
#include <memory>

namespace sandtable::ide {

struct DragContext {
    Diagram& diagram;
    const Tree& tree;
    std::function<void(const std::optional<Proposal>&)> request;
    /// Offers the palette for a new child of the node.
    std::function<void(const NodeId&, QPointF)> askForChild;
};

/// Moves the selected branches, or connects them to the node that they are dropped on.
/// It never changes their order.
std::unique_ptr<GraphDrag> dragSelection(DragContext context, QPointF start);

/// Draws an edge from a parent: to a node that becomes its child, or to nowhere for a new one.
std::unique_ptr<GraphDrag> dragFromOutPort(DragContext context, std::size_t parent);

/// Draws an edge from a child to a new parent or, among its siblings, gives it another rank.
std::unique_ptr<GraphDrag> dragFromInPort(DragContext context, std::size_t child);

} // namespace sandtable::ide
