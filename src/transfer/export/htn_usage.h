#pragma once

#include "compile/checked_htn.h"

/// What a compiled HTN makes use of.
namespace sandtable {

/// The tasks of its nodes and of their tests, in the order of the file.
std::vector<const Call*> callsOf(const CheckedHtn& htn);
std::vector<const Call*> callsOf(const HtnStep& step);

std::vector<const Expression*> expressionsOf(const Call& call);

/// Whether the type is Set, which node code does by itself.
bool isAssignment(const NodeType& type);
/// Whether the type is Condition, whose expression is all there is to it.
bool isBareTest(const NodeType& type);
/// Whether node code calls an adapter function for the type.
bool needsAdapter(const NodeType& type);
bool givesResults(const NodeType& type);

/// For each variable, whether it can ever hold None.
std::vector<bool> variablesThatMayBeNone(const CheckedHtn& htn);

} // namespace sandtable
