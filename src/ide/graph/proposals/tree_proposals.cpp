#include "ide/graph/proposals/tree_proposals.h"

#include "ide/graph/proposals/proposal_draft.h"
#include "model/htn_tree_form.h"
#include "model/state_edit.h"

#include <fmt/format.h>

namespace sandtable::ide {
namespace {

/// Where the first of `count` new branches goes, after any Sequence that they need is drafted.
std::optional<NodePlace> makeRoom(ProposalDraft& draft, const Tree& tree, const Catalog& catalog,
                                  const NodeId& anchor, std::size_t count) {
    if (anchor.empty() && !tree.root) {
        return count == 1
                   ? NodePlace::root()
                   : NodePlace::under(draft.insertCopy(groupFor(tree), NodePlace::root()), 0);
    }
    const Node* node = anchor.empty() ? &*tree.root : findNode(tree, anchor);
    const std::optional<NodePlace> place = node != nullptr ? placeOf(tree, node->id) : std::nullopt;
    if (!place) {
        return std::nullopt;
    }
    if (hasRoomFor(tree, node, count, catalog)) {
        return NodePlace::under(node->id, node->children.size());
    }
    if (hasRoomFor(tree, parentOf(tree, node->id), count, catalog)) {
        return NodePlace::under(place->parent, place->rank + 1);
    }
    return NodePlace::under(draft.wrap(node->id, *place, groupFor(tree)), 1);
}

/// Under a network they become states.
std::vector<Node> fittedUnder(const Node* parent, std::span<const Node> branches) {
    std::vector<Node> fitted(branches.begin(), branches.end());
    if (parent != nullptr && parent->type == statesType) {
        std::set<std::string> taken;
        std::ranges::transform(parent->children, std::inserter(taken, taken.end()), &Node::name);
        for (Node& branch : fitted) {
            branch = asPartOfNetwork(std::move(branch), taken);
        }
    }
    return fitted;
}

/// What to select when the node is gone: a sibling, or else the parent.
std::vector<NodeId> heirOf(const Tree& tree, const NodeId& node) {
    const Node* parent = parentOf(tree, node);
    if (parent == nullptr || parent->id == nestedHolder) {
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
    ProposalDraft draft(tree);
    std::optional<NodePlace> place =
        branches.empty() ? std::nullopt : makeRoom(draft, tree, catalog, anchor, branches.size());
    if (!place) {
        return std::nullopt;
    }
    std::vector<NodeId> added;
    for (Node& copy : draft.copiesOf(fittedUnder(findNode(tree, place->parent), branches))) {
        added.push_back(draft.insert(std::move(copy), *place));
        ++place->rank;
    }
    return draft.finish(std::move(description), std::move(added));
}

Proposal proposeAddingLoose(const Tree& tree, const Node& node, Vec2 corner) {
    ProposalDraft draft(tree);
    const bool isState = tree.root && tree.root->type == statesType;
    const NodeId id =
        isState ? draft.insertCopy(fittedUnder(&*tree.root, {&node, 1}).front(),
                                   NodePlace::under(tree.root->id))
                : draft.insertCopy(node, tree.root ? NodePlace::loose() : NodePlace::root());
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
    ProposalDraft draft(tree);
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
    const bool fits = more == 0 || hasRoomFor(tree, parentOf(tree, node), more, catalog);
    ProposalDraft draft(tree);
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
    ProposalDraft draft(tree);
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
        if (takesRoot && top.id != nestedHolder && findNode(top, parent) != nullptr) {
            draft.add(MoveBranch{top.id, NodePlace::root()});
            draft.unpinBranch(top);
        }
    }
    return draft.finishUnlessEmpty("Connect " + nameForHistory(tree, branches),
                                   std::vector(branches.begin(), branches.end()));
}

Proposal proposeTransition(const Tree& tree, const NodeId& from, const NodeId& to) {
    const Node& source = *findNode(tree, from);
    Node way{.type = std::string(transitionType),
             .args = Json::Object{{"to", findNode(tree, to)->name}}};
    const bool runsSomething =
        source.type == stateType && std::ranges::any_of(source.children, [](const Node& child) {
            return child.type != transitionType;
        });
    if (runsSomething) {
        way.args.set("after", "success");
    }
    ProposalDraft draft(tree);
    const NodeId id = draft.insertCopy(way, NodePlace::under(from));
    return draft.finish("Add Transition", std::vector{id});
}

std::optional<Proposal> proposeDisconnecting(const Tree& tree, std::span<const NodeId> branches) {
    ProposalDraft draft(tree);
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
    ProposalDraft draft(tree);
    if (tree.root) {
        draft.add(MoveBranch{tree.root->id, NodePlace::loose()});
    }
    draft.add(MoveBranch{node, NodePlace::root()});
    draft.unpinBranch(*branch);
    return draft.finish(fmt::format("Make {} the root", nameForHistory(tree, {&node, 1})),
                        std::vector{node});
}

std::optional<Proposal> proposeNesting(const Tree& form, const NodeId& node) {
    std::optional<NodePlace> place = placeOf(form, node);
    if (!isTreeFormOfHtn(form) || !place || place->kind == NodePlace::Kind::Root ||
        place->parent == nestedHolder) {
        return std::nullopt;
    }
    const Node& branch = *findNode(form, node);
    ProposalDraft draft(form);
    draft.add(MoveBranch{node, NodePlace::under(nestedHolder)});
    draft.unpinBranch(branch);
    if (place->kind == NodePlace::Kind::Child) {
        const std::string adderName = "Add " + branch.name;
        const auto isNamesake = [&](const Node* other) {
            return other != &branch && (other->name == branch.name || other->id == branch.name ||
                                        other->name == adderName);
        };
        const bool goesByName =
            !branch.name.empty() && std::ranges::none_of(nodesOf(form), isNamesake);
        FreshIds ids(form);
        const HtnNode adding{.id = ids.next(),
                             .type = HtnNodeType::Primitive,
                             .action = HtnAction::AddGoal,
                             .name = goesByName ? adderName : "",
                             .target = goesByName ? branch.name : node};
        draft.insert(treeFormOf(adding), *place);
        ++place->rank;
        draft.insert(treeFormOf(HtnNode{.id = ids.next(),
                                        .type = HtnNodeType::InterruptGoal,
                                        .action = HtnAction::Wait,
                                        .awaited = {goesByName ? adderName : adding.id}}),
                     *place);
    }
    return draft.finish("Nest " + nameForHistory(form, {&node, 1}), std::vector{node});
}

std::optional<Proposal> proposeReordering(const Tree& tree, const NodeId& node, std::size_t rank) {
    const Node* parent = parentOf(tree, node);
    if (parent == nullptr || rank >= parent->children.size() || parent->children[rank].id == node) {
        return std::nullopt;
    }
    ProposalDraft draft(tree);
    draft.add(MoveBranch{node, NodePlace::under(parent->id, rank)});
    for (const Node& sibling : parent->children) {
        draft.unpinBranch(sibling);
    }
    return draft.finish("Reorder " + nameForHistory(tree, {&node, 1}), std::vector{node});
}

std::optional<Proposal> proposeDeleting(const Tree& tree, std::span<const NodeId> branches) {
    ProposalDraft draft(tree);
    for (const NodeId& id : branches) {
        for (const Node* way : transitionsTo(tree, id)) {
            const auto holdsIt = [&](const NodeId& other) {
                return findNode(*findNode(tree, other), way->id) != nullptr;
            };
            if (std::ranges::none_of(branches, holdsIt)) {
                draft.add(RemoveBranch{way->id});
            }
        }
        draft.add(RemoveBranch{id});
    }
    return draft.finishUnlessEmpty("Delete " + nameForHistory(tree, branches),
                                   branches.size() == 1 ? heirOf(tree, branches.front())
                                                        : std::vector<NodeId>());
}

std::optional<Proposal> proposeDuplicating(const Tree& tree, const Catalog& catalog,
                                           std::span<const NodeId> branches) {
    ProposalDraft draft(tree);
    std::map<NodeId, std::size_t> addedUnder;
    std::vector<NodeId> copies;
    const std::vector<Node> originals = branchesNamed(tree, branches);
    for (Node& copy : draft.copiesOf(originals)) {
        const NodeId& id = originals[copies.size()].id;
        if (const std::optional<NodePlace> place = placeOf(tree, id)) {
            const std::size_t more = ++addedUnder[place->parent];
            const NodePlace next = hasRoomFor(tree, parentOf(tree, id), more, catalog)
                                       ? NodePlace::under(place->parent, place->rank + more)
                                       : NodePlace::loose();
            copies.push_back(draft.insert(std::move(copy), next));
        }
    }
    return draft.finishUnlessEmpty("Duplicate " + nameForHistory(tree, branches), copies);
}

std::optional<Proposal> proposeTidying(const Tree& tree) {
    ProposalDraft draft(tree);
    for (const Node* node : nodesOf(tree)) {
        draft.unpin(node->id);
    }
    Markup snug = tree.markup;
    for (Annotation& annotation : snug.annotations) {
        annotation.margins = {};
    }
    if (snug != tree.markup) {
        draft.add(SetMarkup{std::move(snug)});
    }
    return draft.finishUnlessEmpty("Tidy");
}

} // namespace sandtable::ide
