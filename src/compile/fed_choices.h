#pragma once

#include "model/tree.h"
#include "tasks/catalog.h"

namespace sandtable {

/// The choices, such as a formation, that a tree hands its variables to as they are. By variable.
using FedChoices = std::map<std::string, const Parameter*>;

/// The tree may be null.
FedChoices choicesFedIn(const Tree* tree, const Catalog& catalog);

} // namespace sandtable
