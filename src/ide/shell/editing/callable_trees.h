#pragma once

#include "ide/graph/node_choices.h"
#include "ide/state/session.h"

namespace sandtable::ide {

/// For the tree on show: the project's, and then the library's.
std::vector<CallableTree> callableTrees(Session& session);

} // namespace sandtable::ide
