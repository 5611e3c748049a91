#pragma once

#include "model/edit.h"
#include "tasks/catalog.h"

/// The edit that each of the editor's gestures stands for, or nothing where it would do nothing.
/// A list of branches names their top nodes in the order of the document, none inside another.
/// An HTN comes in its tree form, and has a compound where a tree has a Sequence.
namespace sandtable::ide {

struct Proposal {
    Edit edit;
    std::optional<std::vector<NodeId>> selection; ///< Afterwards. Nothing keeps it as it is.
};

/// Adds copies of the branches, with new ids: under `anchor` if that takes more children, or else
/// after it, inside a new Sequence if its parent is full. No anchor means the root.
std::optional<Proposal> proposeAdding(const Tree& tree, const Catalog& catalog,
                                      const NodeId& anchor, std::span<const Node> branches,
                                      std::string description);

/// Unconnected, at `corner`; or as the root if there is none. In a network it is a new state.
Proposal proposeAddingLoose(const Tree& tree, const Node& node, Vec2 corner);

/// Puts `wrapper` where the node is, and the node under it.
std::optional<Proposal> proposeWrapping(const Tree& tree, const NodeId& node, const Node& wrapper);

/// Deletes one node. Its children take its place if there is room, and are left loose if not.
std::optional<Proposal> proposeUnwrapping(const Tree& tree, const Catalog& catalog,
                                          const NodeId& node);

/// As the last children of `parent`.
std::optional<Proposal> proposeConnecting(const Tree& tree, std::span<const NodeId> branches,
                                          const NodeId& parent);
/// From a State, or from any if `from` is the network, to another.
Proposal proposeTransition(const Tree& tree, const NodeId& from, const NodeId& to);

std::optional<Proposal> proposeDisconnecting(const Tree& tree, std::span<const NodeId> branches);

/// What is left of the old root's branch becomes loose.
std::optional<Proposal> proposeRooting(const Tree& tree, const NodeId& node);

/// Makes a branch of an HTN a nested HTN. An add_goal and a wait take its place, if it had one.
std::optional<Proposal> proposeNesting(const Tree& form, const NodeId& node);

/// The siblings lose their stored positions, so that the picture shows the new order.
std::optional<Proposal> proposeReordering(const Tree& tree, const NodeId& node, std::size_t rank);

std::optional<Proposal> proposeDeleting(const Tree& tree, std::span<const NodeId> branches);

/// Each copy follows its original, or is loose if the parent is full.
std::optional<Proposal> proposeDuplicating(const Tree& tree, const Catalog& catalog,
                                           std::span<const NodeId> branches);

/// Forgets where the user put nodes, and draws frames snugly again.
std::optional<Proposal> proposeTidying(const Tree& tree);

} // namespace sandtable::ide
