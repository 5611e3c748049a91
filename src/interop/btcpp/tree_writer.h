#pragma once

#include "interop/btcpp/spelling.h"

#include <pugixml.hpp>

#include <set>

namespace sandtable::btcpp {

/// What the program that loads an export must know, beyond BehaviorTree.CPP's own nodes.
struct Needs {
    std::set<std::string> types; ///< Ours, and the project's, that no import brought.
    std::vector<const Node*> withExpressions;
};

/// Writes a branch into an element: each node as it came, unless it has since come to mean
/// something else.
void writeBranch(const Node& branch, const Speller& speller, pugi::xml_node parent, Needs& needs);

/// Notes in each node of a branch that has just been read what it means, by which `writeBranch`
/// knows that it is unchanged. Notes that say no more than the node does are dropped.
void noteMeanings(Node& branch, const Speller& speller, bool skipSucceeds = true);

/// The comment that a node gets from its notes.
std::string commentFrom(const Json& origin);

} // namespace sandtable::btcpp
