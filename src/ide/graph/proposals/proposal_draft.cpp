#include "ide/graph/proposals/proposal_draft.h"

#include "model/htn_format.h"
#include "model/htn_references.h"
#include "model/htn_tree_form.h"

#include <fmt/format.h>

#include <utility>

namespace sandtable::ide {

bool hasRoomFor(const Tree& tree, const Node* parent, std::size_t more, const Catalog& catalog) {
    if (parent != nullptr && isTreeFormOfHtn(tree)) {
        return parent->type == toString(HtnNodeType::Compound) ||
               parent->type == toString(HtnNodeType::Constraint);
    }
    const NodeType* type = parent != nullptr ? catalog.find(parent->type) : nullptr;
    return type != nullptr &&
           std::cmp_less_equal(parent->children.size() + more, type->mostChildren);
}

Node groupFor(const Tree& tree) {
    return isTreeFormOfHtn(tree) ? treeFormOf(HtnNode()) : Node{.type = "Sequence"};
}

std::string nameForHistory(const Tree& tree, std::span<const NodeId> branches) {
    const Node* only = branches.size() == 1 ? findNode(tree, branches.front()) : nullptr;
    if (only == nullptr) {
        return fmt::format("{} branches", branches.size());
    }
    return only->name.empty() ? only->type : only->name;
}

std::vector<Node> branchesNamed(const Tree& tree, std::span<const NodeId> ids) {
    std::vector<Node> branches;
    for (const NodeId& id : ids) {
        if (const Node* branch = findNode(tree, id)) {
            branches.push_back(*branch);
        }
    }
    return branches;
}

std::vector<Node> ProposalDraft::copiesOf(std::span<const Node> branches) {
    FreshIds& ids = ids_ ? *ids_ : ids_.emplace(tree_);
    if (isTreeFormOfHtn(tree_)) {
        return htnCopiesFor(tree_, branches, ids);
    }
    std::vector<Node> copies;
    for (const Node& branch : branches) {
        copies.push_back(copyWithNewIds(branch, ids));
    }
    return copies;
}

NodeId ProposalDraft::insert(Node branch, NodePlace place) {
    NodeId id = branch.id;
    add(InsertBranch{std::move(branch), std::move(place)});
    return id;
}

NodeId ProposalDraft::insertCopy(const Node& branch, NodePlace place) {
    return insert(copiesOf({&branch, 1}).front(), std::move(place));
}

NodeId ProposalDraft::wrap(const NodeId& node, const NodePlace& place, const Node& wrapper) {
    NodeId id = insertCopy(wrapper, NodePlace::loose());
    add(MoveBranch{node, NodePlace::under(id)});
    add(MoveBranch{id, place});
    if (const auto stored = tree_.layout.find(node); stored != tree_.layout.end()) {
        pin(id, stored->second);
        unpin(node);
    }
    return id;
}

void ProposalDraft::unpin(const NodeId& node) {
    if (tree_.layout.contains(node)) {
        layout_.positions[node] = std::nullopt;
    }
}

void ProposalDraft::unpinBranch(const Node& branch) {
    for (const Node* node : nodesOf(branch)) {
        unpin(node->id);
    }
}

Proposal ProposalDraft::finish(std::string description,
                               std::optional<std::vector<NodeId>> selection) {
    if (!layout_.positions.empty()) {
        add(std::move(layout_));
    }
    return {Edit(std::move(description), std::move(changes_)), std::move(selection)};
}

std::optional<Proposal>
ProposalDraft::finishUnlessEmpty(std::string description,
                                 std::optional<std::vector<NodeId>> selection) {
    if (changes_.empty() && layout_.positions.empty()) {
        return std::nullopt;
    }
    return finish(std::move(description), std::move(selection));
}

} // namespace sandtable::ide
