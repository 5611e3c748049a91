#pragma once

#include "ide/graph/node_look.h"

namespace sandtable::ide {

/// A kind of node that the user can add.
struct NodeChoice {
    std::string name; ///< One word: "MoveTo".
    std::string family;
    std::string caption;
    std::string help;
    NodeLook look;
    bool takesChildren = false;
    Node node; ///< For an HTN, in tree form.
    /// Asked only when the choice is on show, since it may read a file. It is not searched.
    std::function<std::string()> moreHelp;
};

/// Each type of the catalog, broken ones too, and then the nodes of other tools. Some of those are
/// small branches.
std::vector<NodeChoice> treeChoices(const Catalog& catalog);

/// An HTN's own nodes, and then each task in the kind of node that can run it.
std::vector<NodeChoice> htnChoices(const Catalog& catalog);

/// Those for an HTN if the tree is the form of one, and else those for a tree.
std::vector<NodeChoice> nodeChoicesFor(const Tree& tree, const Catalog& catalog);

/// The name of the choice that gives such a node.
std::string choiceNameOf(const HtnNode& node);

} // namespace sandtable::ide
