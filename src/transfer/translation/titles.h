#pragma once

#include "compile/checked_tree.h"
#include "model/htn.h"

namespace sandtable {

/// The node's name, or else a few words on what it does. It is fit to be an id.
std::string titleOf(const CheckedNode& node);

/// The same, but a decorator with no name goes by what it decorates.
std::string subjectOf(const CheckedNode& node);

/// Puts each name and comment that no node or term of the HTN carries into the comment of the
/// nearest node: the one whose test it became part of, or the one that it was left out of.
void carryOverNotes(const CheckedNode& root, Htn& htn);

} // namespace sandtable
