#pragma once

#include "ide/graph/diagram.h"
#include "ide/graph/drag.h"
#include "ide/graph/proposals/reshaping.h"

#include <functional>
#include <memory>

namespace sandtable::ide {

struct DragContext {
    Diagram& diagram;
    const Tree& tree;
    const Catalog& catalog;
    std::function<void(const std::optional<Proposal>&)> request;
    /// Offers the palette for a new child of the node.
    std::function<void(const NodeId&, QPointF)> askForChild;
};

/// Moves the selected branches, or connects them to the node that they are dropped on. Only a
/// single branch that is dropped on an edge, and so goes there, changes the order.
std::unique_ptr<GraphDrag> dragSelection(DragContext context, QPointF start);

/// Moves these branches on the page, wherever they are dropped.
std::unique_ptr<GraphDrag> dragBranchesAside(DragContext context, std::vector<std::size_t> branches,
                                             QPointF start);

/// Adds the node where it is dropped: on an edge, under or after a node, or loose.
std::unique_ptr<GraphDrag> dragNewNode(DragContext context, Node node);

/// The place on an edge that lies under the point, leaving out the edges of the branch `except`.
std::optional<EdgePlace> edgePlaceAt(const Diagram& diagram, QPointF point,
                                     std::size_t except = noNode);

/// Draws an edge from a parent: to a node that becomes its child, or to nowhere for a new one.
std::unique_ptr<GraphDrag> dragFromOutPort(DragContext context, std::size_t parent);

/// Draws an edge from a child to a new parent or, among its siblings, gives it another rank.
std::unique_ptr<GraphDrag> dragFromInPort(DragContext context, std::size_t child);

} // namespace sandtable::ide
