#pragma once

#include "model/edit.h"
#include "model/states_format.h"

#include <set>

namespace sandtable {

/// Edits that keep a network's transitions true to its states, which they know by name.

/// Each with the State that it leaves, or else the network.
std::vector<std::pair<const Node*, const Node*>> transitionsOf(const Node& network);

/// Null if it has none of that name.
const Node* stateNamed(const Node& network, std::string_view name);

/// Those that lead to a node, if it is a State of a network.
std::vector<const Node*> transitionsTo(const Tree& tree, const NodeId& state);

/// Of any node. Transitions follow a state to its new name.
Edit renaming(const Tree& tree, const NodeId& node, const std::string& name);

/// What a branch becomes when it is added under a States node: a State with a name of its own,
/// around the branch unless that is a State or a Transition. `taken` gains the name.
Node asPartOfNetwork(Node branch, std::set<std::string>& taken);

} // namespace sandtable
