#include "ide/graph/tree_proposals.h"

#include <fmt/format.h>

namespace sandtable::ide {
namespace {

bool hasRoomFor(const Node* parent, std::size_t more, const Catalog& catalog) {
    const NodeType* type = parent != nullptr ? catalog.find(parent->type) : nullptr;
    return type != nullptr &&
           std::cmp_less_equal(parent->children.size() + more, type->mostChildren);
}

std::string nameForHistory(const Tree& tree, std::span<const NodeId> branches) {
    const Node* only = branches.size() == 1 ? findNode(tree, branches.front()) : nullptr;
    if (only == nullptr) {
        return fmt::format("{} branches", branches.size());
    }
    return only->name.empty() ? only->type : only->name;
}

/// Gathers the changes of one gesture.
class Draft {
public:
    explicit Draft(const Tree& tree) : tree_(tree) {}

    void add(Change change) { changes_.push_back(std::move(change)); }

    /// Returns the copy's id.
    NodeId insertCopy(const Node& branch, NodePlace place) {
        if (!ids_) {
            ids_.emplace(tree_);
        }
        Node copy = copyWithNewIds(branch, *ids_);
        NodeId id = copy.id;
        add(InsertBranch{std::move(copy), std::move(place)});
        return id;
    }

    NodeId wrap(const NodeId& node, const NodePlace& place, const Node& wrapper) {
        NodeId id = insertCopy(wrapper, NodePlace::loose());
        add(MoveBranch{node, NodePlace::under(id)});
        add(MoveBranch{id, place});
        if (const auto stored = tree_.layout.find(node); stored != tree_.layout.end()) {
            pin(id, stored->second);
            unpin(node);
        }
        return id;
    }

    void pin(const NodeId& node, Vec2 corner) { layout_.positions[node] = corner; }

    void unpin(const NodeId& node) {
        if (tree_.layout.contains(node)) {
            layout_.positions[node] = std::nullopt;
        }
    }

    void unpinBranch(const Node& branch) {
        for (const Node* node : nodesOf(branch)) {
            unpin(node->id);
        }
    }

    Proposal finish(std::string description, std::optional<std::vector<NodeId>> selection = {}) {
        if (!layout_.positions.empty()) {
            add(std::move(layout_));
        }
        return {Edit(std::move(description), std::move(changes_)), std::move(selection)};
    }

    std::optional<Proposal> finishUnlessEmpty(std::string description,
                                              std::optional<std::vector<NodeId>> selection = {}) {
        if (changes_.empty() && layout_.positions.empty()) {
            return std::nullopt;
        }
        return finish(std::move(description), std::move(selection));
    }

private:
    const Tree& tree_;
    std::optional<FreshIds> ids_;
    std::vector<Change> changes_;
    SetLayout layout_;
};

/// Where the first of `count` new branches goes, after any Sequence that they need is drafted.
std::optional<NodePlace> makeRoom(Draft& draft, const Tree& tree, const Catalog& catalog,
                                  const NodeId& anchor, std::size_t count) {
    if (anchor.empty() && !tree.root) {
        return count == 1
                   ? NodePlace::root()
                   : NodePlace::under(draft.insertCopy({.type = "Sequence"}, NodePlace::root()), 0);
    }
    const Node* node = anchor.empty() ? &*tree.root : findNode(tree, anchor);
    const std::optional<NodePlace> place = node != nullptr ? placeOf(tree, node->id) : std::nullopt;
    if (!place) {
        return std::nullopt;
    }
    if (hasRoomFor(node, count, catalog)) {
        return NodePlace::under(node->id, node->children.size());
    }
    if (hasRoomFor(parentOf(tree, node->id), count, catalog)) {
        return NodePlace::under(place->parent, place->rank + 1);
    }
    return NodePlace::under(draft.wrap(node->id, *place, {.type = "Sequence"}), 1);
}

/// What to select when the node is gone: a sibling, or else the parent.
std::vector<NodeId> heirOf(const Tree& tree, const NodeId& node) {
    const Node* parent = parentOf(tree, node);
    if (parent == nullptr) {
        return {};
    }
    const auto& siblings = parent->children;
    if (siblings.size() == 1) {
        return {parent->id};
    }
    const auto at = std::ranges::find(siblings, node, &Node::id);
    return {(at + 1 == siblings.end() ? at - 1 : at + 1)->id};
}

} // namespace

std::optional<Proposal> proposeAdding(const Tree& tree, const Catalog& catalog,
                                      const NodeId& anchor, std::span<const Node> branches,
                                      std::string description) {
    Draft draft(tree);
    std::optional<NodePlace> place =
        branches.empty() ? std::nullopt : makeRoom(draft, tree, catalog, anchor, branches.size());
    if (!place) {
        return std::nullopt;
    }
    std::vector<NodeId> added;
    for (const Node& branch : branches) {
        added.push_back(draft.insertCopy(branch, *place));
        ++place->rank;
    }
    return draft.finish(std::move(description), std::move(added));
}

Proposal proposeAddingLoose(const Tree& tree, const Node& node, Vec2 corner) {
    Draft draft(tree);
    const NodeId id = draft.insertCopy(node, tree.root ? NodePlace::loose() : NodePlace::root());
    if (tree.root) {
        draft.pin(id, corner);
    }
    return draft.finish("Add " + node.type, std::vector{id});
}

std::optional<Proposal> proposeWrapping(const Tree& tree, const NodeId& node, const Node& wrapper) {
    const std::optional<NodePlace> place = placeOf(tree, node);
    if (!place) {
        return std::nullopt;
    }
    Draft draft(tree);
    const NodeId id = draft.wrap(node, *place, wrapper);
    return draft.finish("Wrap in " + wrapper.type, std::vector{id});
}

std::optional<Proposal> proposeUnwrapping(const Tree& tree, const Catalog& catalog,
                                          const NodeId& node) {
    const Node* wrapper = findNode(tree, node);
    std::optional<NodePlace> place = placeOf(tree, node);
    if (!place || wrapper->children.empty()) {
        return std::nullopt;
    }
    const std::size_t more = wrapper->children.size() - 1;
    const bool fits = more == 0 || hasRoomFor(parentOf(tree, node), more, catalog);
    Draft draft(tree);
    draft.add(MoveBranch{node, NodePlace::loose()});
    std::vector<NodeId> freed;
    for (const Node& child : wrapper->children) {
        draft.add(MoveBranch{child.id, fits ? *place : NodePlace::loose()});
        freed.push_back(child.id);
        ++place->rank;
    }
    draft.add(RemoveBranch{node});
    return draft.finish("Delete " + nameForHistory(tree, {&node, 1}), std::move(freed));
}

std::optional<Proposal> proposeConnecting(const Tree& tree, std::span<const NodeId> branches,
                                          const NodeId& parent) {
    Draft draft(tree);
    const Node* target = findNode(tree, parent);
    for (const NodeId& id : branches) {
        const Node* branch = findNode(tree, id);
        if (branch != nullptr && parentOf(tree, id) != target &&
            findNode(*branch, parent) == nullptr) {
            draft.add(MoveBranch{id, NodePlace::under(parent)});
            draft.unpinBranch(*branch);
        }
    }
    // A loose node that takes the root as its child is meant as the new root.
    const bool takesRoot = tree.root && std::ranges::count(branches, tree.root->id) > 0 &&
                           findNode(*tree.root, parent) == nullptr;
    for (const Node& top : tree.loose) {
        if (takesRoot && findNode(top, parent) != nullptr) {
            draft.add(MoveBranch{top.id, NodePlace::root()});
            draft.unpinBranch(top);
        }
    }
    return draft.finishUnlessEmpty("Connect " + nameForHistory(tree, branches),
                                   std::vector(branches.begin(), branches.end()));
}

std::optional<Proposal> proposeDisconnecting(const Tree& tree, std::span<const NodeId> branches) {
    Draft draft(tree);
    for (const NodeId& id : branches) {
        if (const auto place = placeOf(tree, id); place && place->kind != NodePlace::Kind::Loose) {
            draft.add(MoveBranch{id, NodePlace::loose()});
        }
    }
    return draft.finishUnlessEmpty("Disconnect " + nameForHistory(tree, branches),
                                   std::vector(branches.begin(), branches.end()));
}

std::optional<Proposal> proposeRooting(const Tree& tree, const NodeId& node) {
    const Node* branch = findNode(tree, node);
    if (branch == nullptr || (tree.root && tree.root->id == node)) {
        return std::nullopt;
    }
    Draft draft(tree);
    if (tree.root) {
        draft.add(MoveBranch{tree.root->id, NodePlace::loose()});
    }
    draft.add(MoveBranch{node, NodePlace::root()});
    draft.unpinBranch(*branch);
    return draft.finish(fmt::format("Make {} the root", nameForHistory(tree, {&node, 1})),
                        std::vector{node});
}

std::optional<Proposal> proposeReordering(const Tree& tree, const NodeId& node, std::size_t rank) {
    const Node* parent = parentOf(tree, node);
    if (parent == nullptr || rank >= parent->children.size() || parent->children[rank].id == node) {
        return std::nullopt;
    }
    Draft draft(tree);
    draft.add(MoveBranch{node, NodePlace::under(parent->id, rank)});
    for (const Node& sibling : parent->children) {
        draft.unpinBranch(sibling);
    }
    return draft.finish("Reorder " + nameForHistory(tree, {&node, 1}), std::vector{node});
}

std::optional<Proposal> proposeDeleting(const Tree& tree, std::span<const NodeId> branches) {
    Draft draft(tree);
    for (const NodeId& id : branches) {
        draft.add(RemoveBranch{id});
    }
    return draft.finishUnlessEmpty("Delete " + nameForHistory(tree, branches),
                                   branches.size() == 1 ? heirOf(tree, branches.front())
                                                        : std::vector<NodeId>());
}

std::optional<Proposal> proposeDuplicating(const Tree& tree, const Catalog& catalog,
                                           std::span<const NodeId> branches) {
    Draft draft(tree);
    std::map<NodeId, std::size_t> addedUnder;
    std::vector<NodeId> copies;
    for (const NodeId& id : branches) {
        if (const std::optional<NodePlace> place = placeOf(tree, id)) {
            const std::size_t more = ++addedUnder[place->parent];
            const NodePlace next = hasRoomFor(parentOf(tree, id), more, catalog)
                                       ? NodePlace::under(place->parent, place->rank + more)
                                       : NodePlace::loose();
            copies.push_back(draft.insertCopy(*findNode(tree, id), next));
        }
    }
    return draft.finishUnlessEmpty("Duplicate " + nameForHistory(tree, branches), copies);
}

std::optional<Proposal> proposeTidying(const Tree& tree) {
    Draft draft(tree);
    for (const Node* node : nodesOf(tree)) {
        draft.unpin(node->id);
    }
    return draft.finishUnlessEmpty("Tidy");
}

std::string formatBranches(const Tree& tree, std::span<const NodeId> branches) {
    Tree clipping{.name = tree.name};
    for (const NodeId& id : branches) {
        if (const Node* branch = findNode(tree, id)) {
            clipping.loose.push_back(*branch);
        }
    }
    return formatDocument(clipping);
}

std::vector<Node> parseBranches(std::string_view text) {
    Diagnostics ignored;
    std::optional<Document> document =
        text.size() <= maxTextFileBytes ? parseDocument(text, "clipboard", ignored) : std::nullopt;
    Tree* clipping = document ? std::get_if<Tree>(&*document) : nullptr;
    if (clipping == nullptr) {
        return {};
    }
    if (clipping->root) {
        clipping->loose.insert(clipping->loose.begin(), std::move(*clipping->root));
    }
    return std::move(clipping->loose);
}

} // namespace sandtable::ide
