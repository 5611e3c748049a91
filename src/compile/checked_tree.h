#pragma once

#include "compile/call.h"
#include "model/tree.h"

#include <memory>

namespace sandtable {

struct CheckedTree;
struct Decision;

struct CheckedNode {
    const Node* source = nullptr;
    Call call;
    std::vector<CheckedNode> children;
    const CheckedTree* subtree = nullptr;       ///< For a Subtree node.
    std::shared_ptr<const Decision> decision{}; ///< For a choice.
};

/// A tree file with no errors in it, nor in its subtrees. It lives as long as its Linker.
struct CheckedTree {
    Path file;
    const Tree* source = nullptr;
    std::vector<DeclaredVariable> variables;
    CheckedNode root; ///< Without the disabled branches.
    /// If any are disabled, the copy of the others that the checked nodes have as their sources.
    std::shared_ptr<const Node> enabled;
    /// As `variables`: those of the file, and then those that its decisions add.
    std::vector<Variable> declarations;
};

/// A node of an unknown type counts as a task.
Control controlOfNode(const Node& node, const Catalog& catalog);

/// Whether it starts from its first child on every tick.
constexpr bool isReactive(Control control) {
    return control == Control::ReactiveSequence || control == Control::ReactiveSelector ||
           control == Control::WhileDoElse;
}

class Linker;

/// Checks one tree file. Linker::checkTree calls this once for each, and guards against cycles.
std::unique_ptr<CheckedTree> checkTreeFile(Linker& linker, const Path& file);

} // namespace sandtable
