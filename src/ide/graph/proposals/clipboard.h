#pragma once

#include "ide/graph/proposals/tree_proposals.h"

/// The clipboard holds branches as the text of a tree or HTN file, with the variables they use.
namespace sandtable::ide {

std::string formatBranches(const Tree& tree, const Catalog& catalog,
                           std::span<const NodeId> branches);

/// Adds the branches as proposeAdding does, and declares the variables that the tree lacks. One
/// whose name the tree uses for another type gets a new name. Nothing if the text is not a file of
/// the same kind as `tree`.
std::optional<Proposal> proposePasting(const Tree& tree, const Catalog& catalog,
                                       const NodeId& anchor, std::string_view text);

} // namespace sandtable::ide
