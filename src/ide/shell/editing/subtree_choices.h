#pragma once

#include "ide/graph/node_choices.h"
#include "ide/state/session.h"

namespace sandtable::ide {

/// For the tree on show: a Subtree for each other tree of the project, and then of the library.
std::vector<NodeChoice> subtreeChoices(Session& session);

} // namespace sandtable::ide
