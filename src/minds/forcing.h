#pragma once

#include "compile/program.h"
#include "minds/behavior_view.h"

/// Lays down the results of a behavior's nodes, in place of what they would find or do.
namespace sandtable {

/// Takes the place of any earlier forcing of that node. A result of Idle only releases it.
void force(Behavior& behavior, const Forcing& forcing);

/// Keeps the forcings whose nodes an edit has left in place.
void carryForcingsOver(const Program& before, const Program& after, Behavior& behavior);

std::vector<ForcedNode> forcedNodesOf(const Program& program, const Behavior& behavior);

} // namespace sandtable
