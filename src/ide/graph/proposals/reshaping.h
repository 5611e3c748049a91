#pragma once

#include "ide/graph/proposals/tree_proposals.h"

/// The proposals that put a node on an edge, or change what a node is.
namespace sandtable::ide {

/// A place on the edge that leads to `child`.
struct EdgePlace {
    NodeId child;
    bool after = false; ///< Which side of it a sibling would take.
};

/// Whether a node that is dropped on an edge goes between its ends. If not, it becomes a sibling.
/// One that `isNew` needs room for a child; one that is in the tree must also have none yet.
bool goesBetween(const Tree& tree, const Catalog& catalog, const Node& node, bool isNew);

std::optional<Proposal> proposeInserting(const Tree& tree, const Catalog& catalog, const Node& node,
                                         const EdgePlace& edge);
std::optional<Proposal> proposeMovingOntoEdge(const Tree& tree, const Catalog& catalog,
                                              const NodeId& branch, const EdgePlace& edge);

/// Gives a node the type of `model`. It keeps its id, its words, and each argument and result that
/// the new type has too. Children for which there is no room are left loose.
std::optional<Proposal> proposeRetyping(const Tree& tree, const Catalog& catalog,
                                        const NodeId& node, const Node& model);

/// Disables the branches or, if all of them are disabled, enables them.
std::optional<Proposal> proposeDisabling(const Tree& tree, std::span<const NodeId> branches);

} // namespace sandtable::ide
