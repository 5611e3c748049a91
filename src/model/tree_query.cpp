#include "model/tree_query.h"

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

template <class NodeOrConst>
void collectBranch(NodeOrConst& branch, std::vector<NodeOrConst*>& nodes) {
    nodes.push_back(&branch);
    for (NodeOrConst& child : branch.children) {
        collectBranch(child, nodes);
    }
}

template <class NodeOrConst, class TreeOrConst>
std::vector<NodeOrConst*> collectTree(TreeOrConst& tree) {
    std::vector<NodeOrConst*> nodes;
    if (tree.root) {
        collectBranch(*tree.root, nodes);
    }
    for (NodeOrConst& branch : tree.loose) {
        collectBranch(branch, nodes);
    }
    return nodes;
}

template <class NodeOrConst>
NodeOrConst* findInBranch(NodeOrConst& branch, std::string_view id) {
    if (branch.id == id) {
        return &branch;
    }
    for (NodeOrConst& child : branch.children) {
        if (NodeOrConst* found = findInBranch(child, id)) {
            return found;
        }
    }
    return nullptr;
}

template <class NodeOrConst, class TreeOrConst>
NodeOrConst* findInTree(TreeOrConst& tree, std::string_view id) {
    NodeOrConst* found = tree.root ? findInBranch(*tree.root, id) : nullptr;
    for (auto branch = tree.loose.begin(); !found && branch != tree.loose.end(); ++branch) {
        found = findInBranch(*branch, id);
    }
    return found;
}

std::optional<std::size_t> rankAmong(const std::vector<Node>& siblings, std::string_view id) {
    const auto found = std::ranges::find(siblings, id, &Node::id);
    if (found == siblings.end()) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - siblings.begin());
}

} // namespace

const Node* findNode(const Node& branch, std::string_view id) {
    return findInBranch(branch, id);
}

const Node* findNode(const Tree& tree, std::string_view id) {
    return findInTree<const Node>(tree, id);
}

Node* findNode(Tree& tree, std::string_view id) {
    return findInTree<Node>(tree, id);
}

const Node* parentOf(const Tree& tree, std::string_view id) {
    for (const Node* node : nodesOf(tree)) {
        if (!node->children.empty() && rankAmong(node->children, id)) {
            return node;
        }
    }
    return nullptr;
}

std::optional<NodePlace> placeOf(const Tree& tree, std::string_view id) {
    if (tree.root && tree.root->id == id) {
        return NodePlace::root();
    }
    const Node* parent = parentOf(tree, id);
    const auto rank = rankAmong(parent != nullptr ? parent->children : tree.loose, id);
    if (!rank) {
        return std::nullopt;
    }
    return parent != nullptr ? NodePlace::under(parent->id, *rank) : NodePlace::loose(*rank);
}

const Variable* findVariable(const Tree& tree, std::string_view name) {
    const auto found = std::ranges::find(tree.variables, name, &Variable::name);
    return found == tree.variables.end() ? nullptr : &*found;
}

std::vector<const Node*> nodesOf(const Node& branch) {
    std::vector<const Node*> nodes;
    collectBranch(branch, nodes);
    return nodes;
}

std::vector<const Node*> nodesOf(const Tree& tree) {
    return collectTree<const Node>(tree);
}

FreshIds::FreshIds(const Tree& tree) {
    for (const Node* node : nodesOf(tree)) {
        if (!node->id.empty() && taken_.insert(node->id).second) {
            ++count_;
        }
    }
}

NodeId FreshIds::next() {
    NodeId id = "n" + std::to_string(++count_);
    while (taken_.contains(id)) {
        id = "n" + std::to_string(++count_);
    }
    return id;
}

NodeId freshId(const Tree& tree) {
    return FreshIds(tree).next();
}

Node copyWithNewIds(const Node& branch, FreshIds& ids, std::map<NodeId, NodeId>* renamed) {
    Node copy = branch;
    std::vector<Node*> nodes;
    collectBranch(copy, nodes);
    for (Node* node : nodes) {
        const NodeId old = std::exchange(node->id, ids.next());
        node->at = {};
        if (renamed != nullptr) {
            (*renamed)[old] = node->id;
        }
    }
    return copy;
}

void deriveMissingIds(Tree& tree) {
    const std::vector<Node*> nodes = collectTree<Node>(tree);
    std::set<NodeId> given;
    for (const Node* node : nodes) {
        given.insert(node->id);
    }
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (!nodes[index]->id.empty()) {
            continue;
        }
        NodeId id = "n" + std::to_string(index + 1);
        while (given.contains(id)) {
            id += '_';
        }
        nodes[index]->id = std::move(id);
    }
}

} // namespace sandtable
