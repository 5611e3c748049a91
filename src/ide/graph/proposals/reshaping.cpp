#include "ide/graph/proposals/reshaping.h"

#include "ide/graph/proposals/proposal_draft.h"
#include "model/htn_tree_form.h"

#include <algorithm>

namespace sandtable::ide {
namespace {

/// Where a sibling goes, after any Sequence that it needs is drafted.
NodePlace placeBeside(ProposalDraft& draft, const Tree& tree, const EdgePlace& edge,
                      NodePlace place, bool hasRoom) {
    if (!hasRoom) {
        place = NodePlace::under(draft.wrap(edge.child, place, groupFor(tree)), 0);
    }
    place.rank += edge.after ? 1 : 0;
    return place;
}

bool stillFits(const Parameter* before, const Parameter* after, const Json& value) {
    if (after == nullptr || before == nullptr) {
        return after != nullptr; // What a misspelled type was given is worth keeping.
    }
    const bool isExpression = value.string().starts_with('{');
    if (after->form == Parameter::Form::Constant && isExpression) {
        return false;
    }
    const auto isPlain = [](const Parameter* each) {
        return each->form == Parameter::Form::Value || each->form == Parameter::Form::Constant;
    };
    const bool sameForm = before->form == after->form || (isPlain(before) && isPlain(after));
    const bool widens = before->type.kind == TypeKind::Entity &&
                        after->type == Type{TypeKind::Place, before->type.list};
    const bool isAllowed = after->choices.empty() || isExpression ||
                           std::ranges::count(after->choices, value.string()) > 0;
    return sameForm && (before->type == after->type || widens) && isAllowed;
}

void keepWhatFits(const Node& old, const NodeType* before, const NodeType& after, Node& fresh) {
    for (const Json::Member& given : old.args.members()) {
        if (stillFits(before != nullptr ? before->findParameter(given.key) : nullptr,
                      after.findParameter(given.key), given.value)) {
            fresh.args.set(given.key, given.value);
        }
    }
    for (const Json::Member& bound : old.out.members()) {
        if (after.openResults ||
            std::ranges::count(after.results, bound.key, &ResultSpec::name) > 0) {
            fresh.out.set(bound.key, bound.value);
        }
    }
}

} // namespace

bool goesBetween(const Tree& tree, const Catalog& catalog, const Node& node, bool isNew) {
    return hasRoomFor(tree, &node, 1, catalog) && (isNew || node.children.empty());
}

std::optional<Proposal> proposeInserting(const Tree& tree, const Catalog& catalog, const Node& node,
                                         const EdgePlace& edge) {
    const std::optional<NodePlace> place = placeOf(tree, edge.child);
    if (!place || place->kind != NodePlace::Kind::Child) {
        return std::nullopt;
    }
    ProposalDraft draft(tree);
    const bool hasRoom = hasRoomFor(tree, parentOf(tree, edge.child), 1, catalog);
    const NodeId id = goesBetween(tree, catalog, node, true)
                          ? draft.wrap(edge.child, *place, node)
                          : draft.insertCopy(node, placeBeside(draft, tree, edge, *place, hasRoom));
    return draft.finish("Insert " + node.type, std::vector{id});
}

std::optional<Proposal> proposeMovingOntoEdge(const Tree& tree, const Catalog& catalog,
                                              const NodeId& branch, const EdgePlace& edge) {
    const Node* moved = findNode(tree, branch);
    const std::optional<NodePlace> from = placeOf(tree, branch);
    std::optional<NodePlace> place = placeOf(tree, edge.child);
    if (!from || !place || place->kind != NodePlace::Kind::Child ||
        findNode(*moved, edge.child) != nullptr) {
        return std::nullopt;
    }
    const bool amongSiblings = from->kind == place->kind && from->parent == place->parent;
    place->rank -= amongSiblings && from->rank < place->rank ? 1 : 0;

    ProposalDraft draft(tree);
    draft.add(MoveBranch{branch, NodePlace::loose()});
    if (goesBetween(tree, catalog, *moved, false)) {
        draft.add(MoveBranch{edge.child, NodePlace::under(branch)});
        draft.add(MoveBranch{branch, *place});
        draft.unpin(edge.child);
    } else {
        const bool hasRoom =
            amongSiblings || hasRoomFor(tree, parentOf(tree, edge.child), 1, catalog);
        const NodePlace beside = placeBeside(draft, tree, edge, *place, hasRoom);
        if (beside == *from) {
            return std::nullopt;
        }
        draft.add(MoveBranch{branch, beside});
    }
    draft.unpinBranch(*moved);
    return draft.finish("Insert " + nameForHistory(tree, {&branch, 1}), std::vector{branch});
}

std::optional<Proposal> proposeRetyping(const Tree& tree, const Catalog& catalog,
                                        const NodeId& node, const Node& model) {
    const Node* old = findNode(tree, node);
    if (old == nullptr || old->type == model.type) {
        return std::nullopt;
    }
    // In an HTN's tree form, the other keys say what kind of node it is.
    Node fresh = isTreeFormOfHtn(tree) ? model : *old;
    fresh.children.clear();
    fresh.id = node;
    fresh.type = model.type;
    fresh.name = old->name;
    fresh.comment = old->comment;
    fresh.args = model.args;
    fresh.out = model.out;
    if (const NodeType* type = catalog.find(model.type)) {
        keepWhatFits(*old, catalog.find(old->type), *type, fresh);
    } else if (catalog.problemsOf(model.type) != nullptr) { // What fits shows once it is mended.
        fresh.args = old->args;
        fresh.out = old->out;
    }
    ProposalDraft draft(tree);
    for (std::size_t rank = 0; rank < old->children.size(); ++rank) {
        if (!hasRoomFor(tree, &fresh, rank + 1, catalog)) {
            draft.add(MoveBranch{old->children[rank].id, NodePlace::loose()});
        }
    }
    draft.add(ReplaceNode{std::move(fresh)});
    return draft.finish("Change to " + model.type, std::vector{node});
}

std::optional<Proposal> proposeDisabling(const Tree& tree, std::span<const NodeId> branches) {
    const bool disables = std::ranges::any_of(branches, [&](const NodeId& id) {
        const Node* node = findNode(tree, id);
        return node != nullptr && !node->disabled;
    });
    ProposalDraft draft(tree);
    for (const NodeId& id : branches) {
        draft.add(SetNodeDisabled{id, disables});
    }
    return draft.finishUnlessEmpty((disables ? "Disable " : "Enable ") +
                                   nameForHistory(tree, branches));
}

} // namespace sandtable::ide
