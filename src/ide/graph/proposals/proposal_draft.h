#pragma once

#include "ide/graph/proposals/tree_proposals.h"

/// What the proposals are made with.
namespace sandtable::ide {

/// False for no parent.
bool hasRoomFor(const Tree& tree, const Node* parent, std::size_t more, const Catalog& catalog);

/// A node that runs its children in order.
Node groupFor(const Tree& tree);

/// "Fight", or "3 branches".
std::string nameForHistory(const Tree& tree, std::span<const NodeId> branches);

std::vector<Node> branchesNamed(const Tree& tree, std::span<const NodeId> ids);

/// Gathers the changes of one gesture.
class ProposalDraft {
public:
    explicit ProposalDraft(const Tree& tree) : tree_(tree) {}

    void add(Change change) { changes_.push_back(std::move(change)); }

    /// Branches are copied together, since those of an HTN may refer to each other.
    std::vector<Node> copiesOf(std::span<const Node> branches);

    // These return the id of what they add.
    NodeId insert(Node branch, NodePlace place);
    NodeId insertCopy(const Node& branch, NodePlace place);
    NodeId wrap(const NodeId& node, const NodePlace& place, const Node& wrapper);

    void pin(const NodeId& node, Vec2 corner) { layout_.positions[node] = corner; }
    void unpin(const NodeId& node);
    void unpinBranch(const Node& branch);

    Proposal finish(std::string description, std::optional<std::vector<NodeId>> selection = {});
    std::optional<Proposal> finishUnlessEmpty(std::string description,
                                              std::optional<std::vector<NodeId>> selection = {});

private:
    const Tree& tree_;
    std::optional<FreshIds> ids_;
    std::vector<Change> changes_;
    SetLayout layout_;
};

} // namespace sandtable::ide
