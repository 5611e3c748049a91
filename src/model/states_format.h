#pragma once

#include "model/tree.h"

namespace sandtable {

/// A `*.states.json` file is held as a tree, so that all which edits, runs, debugs and exports
/// trees does the same for it. Its root is a States node. That has a State for each state, and a
/// Transition for each that may be taken from any. A State has what it runs, and its Transitions.

inline constexpr std::string_view statesFormat = "sandtable-states";

inline constexpr std::string_view statesType = "States";
inline constexpr std::string_view stateType = "State";
inline constexpr std::string_view transitionType = "Transition";

/// The caller has checked "format" and "version".
std::optional<Tree> readStates(const Json& json, const std::string& file, Diagnostics& diagnostics);

/// From a tree's JSON. Unfinished work that is not in the shape of a network keeps its "root".
Json spelledAsStates(Json tree);

/// With one state, which has yet to be given something to run.
Tree newStateNetwork(std::string name);

} // namespace sandtable
