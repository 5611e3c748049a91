#pragma once

#include "compile/call.h"
#include "model/tree.h"

namespace sandtable {

struct CheckedTree;

struct CheckedNode {
    const Node* source = nullptr;
    Call call;
    std::vector<CheckedNode> children;
    const CheckedTree* subtree = nullptr; ///< For a Subtree node.
};

/// A tree file with no errors in it, nor in its subtrees. It lives as long as its Linker.
struct CheckedTree {
    Path file;
    const Tree* source = nullptr;
    std::vector<DeclaredVariable> variables;
    CheckedNode root;
};

class Linker;

/// Checks one tree file. Linker::checkTree calls this once for each, and guards against cycles.
std::unique_ptr<CheckedTree> checkTreeFile(Linker& linker, const Path& file);

} // namespace sandtable
