#include "compile/idioms/abort_types.h"

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

struct ChainFamily {
    const char* plain;
    const char* reactive;
    const char* link;
};

constexpr ChainFamily sequenceFamily{"Sequence", "ReactiveSequence", "then"};
constexpr ChainFamily selectorFamily{"Selector", "ReactiveSelector", "otherwise"};

const ChainFamily* familyOf(const Node* node) {
    for (const ChainFamily* family : {&sequenceFamily, &selectorFamily}) {
        if (node != nullptr && (node->type == family->plain || node->type == family->reactive)) {
            return family;
        }
    }
    return nullptr;
}

bool isLinkOf(const Node* parent, const Node& node) {
    const ChainFamily* family = familyOf(parent);
    return family != nullptr && familyOf(&node) == family && node.name == family->link &&
           &parent->children.back() == &node;
}

/// Whether the branch answers at once and does nothing: what Behavior Designer would reevaluate.
bool isQuestion(const Node& node, const Catalog& catalog) {
    const NodeType* type = catalog.find(node.type);
    if (type == nullptr) {
        return false;
    }
    if (familyOf(&node) != nullptr || type->control == Control::Inverter ||
        type->control == Control::Hold) {
        return !node.children.empty() && std::ranges::all_of(node.children, [&](const Node& child) {
            return isQuestion(child, catalog);
        });
    }
    return type->onlyAsks();
}

/// A composite with its links, as the one list of children that the user has in mind.
class AbortChain {
public:
    struct Member {
        const Node* node = nullptr;
        bool watched = false; ///< Whether it is asked again while a later one runs.
    };

    explicit AbortChain(const Node& head) : family_(*familyOf(&head)) {
        for (const Node* link = &head; link != nullptr;) {
            links_.push_back(link);
            const Node* holder = std::exchange(link, nullptr);
            for (const Node& child : holder->children) {
                if (isLinkOf(holder, child)) {
                    link = &child;
                } else {
                    members.push_back({&child, holder->type == family_.reactive});
                }
            }
        }
    }

    /// All but the last, since nothing runs after that.
    [[nodiscard]] std::span<Member> watchable() {
        return std::span(members).first(members.empty() ? 0 : members.size() - 1);
    }

    [[nodiscard]] Member* findWatchable(const Node& node) {
        const auto found = std::ranges::find(watchable(), &node, &Member::node);
        return found == watchable().end() ? nullptr : &*found;
    }

    /// Deals the members into links again. Every node but the links keeps its id.
    void rebuild(FreshIds& ids, std::vector<Change>& changes) const {
        const NodeId& head = links_.front()->id;
        for (const Member& member : members) {
            changes.emplace_back(MoveBranch{member.node->id, NodePlace::under(head)});
        }
        if (links_.size() > 1) {
            changes.emplace_back(RemoveBranch{links_[1]->id});
        }
        NodeId link = head;
        bool reactive = members.size() > 1 && members.front().watched;
        changes.emplace_back(SetNodeType{head, reactive ? family_.reactive : family_.plain});
        for (const Member& member : members) {
            if (member.watched != reactive && &member != &members.back()) {
                reactive = member.watched;
                const Node next{.id = ids.next(),
                                .type = reactive ? family_.reactive : family_.plain,
                                .name = family_.link};
                changes.emplace_back(InsertBranch{next, NodePlace::under(link)});
                link = next.id;
            }
            changes.emplace_back(MoveBranch{member.node->id, NodePlace::under(link)});
        }
    }

    std::vector<Member> members;

private:
    const ChainFamily& family_;
    std::vector<const Node*> links_;
};

/// The chain that the node is a member of, if any.
std::optional<AbortChain> chainAround(const Tree& tree, const Node& node) {
    const Node* head = parentOf(tree, node.id);
    while (head != nullptr && isLinkOf(parentOf(tree, head->id), *head)) {
        head = parentOf(tree, head->id);
    }
    return familyOf(head) != nullptr ? std::optional(AbortChain(*head)) : std::nullopt;
}

/// Empty if trying the node again while a later sibling runs would only ask its conditions.
std::string objectionToLowerPriority(const Tree& tree, const Node& node, const Catalog& catalog) {
    std::optional<AbortChain> around = chainAround(tree, node);
    if (!around || around->findWatchable(node) == nullptr) {
        return "Lower Priority stops the branches that follow this one under a Selector. Add one "
               "first.";
    }
    if (isQuestion(node, catalog)) {
        return {};
    }
    if (familyOf(&node) != &sequenceFamily ||
        familyOf(parentOf(tree, node.id)) != &selectorFamily) {
        return "With actions in it, Lower Priority needs this to be a Sequence under a Selector.";
    }
    return !node.children.empty() && isQuestion(node.children.front(), catalog)
               ? ""
               : "Lower Priority needs a condition as the first child.";
}

} // namespace

std::optional<AbortType> abortTypeOf(const Tree& tree, const NodeId& id, const Catalog& catalog) {
    const Node* node = findNode(tree, id);
    if (familyOf(node) == nullptr || isLinkOf(parentOf(tree, id), *node)) {
        return std::nullopt;
    }
    AbortChain own(*node);
    std::optional<AbortChain> around = chainAround(tree, *node);
    const AbortChain::Member* asMember = around ? around->findWatchable(*node) : nullptr;
    const auto isWatchedQuestion = [&catalog](const AbortChain::Member& member) {
        return member.watched && isQuestion(*member.node, catalog);
    };
    return AbortType{std::ranges::any_of(own.watchable(), isWatchedQuestion),
                     asMember != nullptr && asMember->watched};
}

std::variant<Edit, std::string> settingAbortType(const Tree& tree, const NodeId& id, AbortType type,
                                                 const Catalog& catalog) {
    const std::optional<AbortType> before = abortTypeOf(tree, id, catalog);
    if (!before) {
        return "Only a Sequence or a Selector has an abort type.";
    }
    const Node& node = *findNode(tree, id);
    FreshIds ids(tree);
    Edit edit("Set abort type", {});
    // With Self it is rebuilt in any case, to take in children that have been added since.
    if (type.self || before->self) {
        AbortChain own(node);
        bool hasQuestion = false;
        for (AbortChain::Member& member : own.watchable()) {
            const bool asks = isQuestion(*member.node, catalog);
            const bool hasOwnType = member.watched && familyOf(member.node) != nullptr &&
                                    objectionToLowerPriority(tree, *member.node, catalog).empty();
            member.watched = asks ? type.self : hasOwnType;
            hasQuestion = hasQuestion || asks;
        }
        if (type.self && !hasQuestion) {
            return "Self stops an action when a condition before it changes. Add the two first.";
        }
        own.rebuild(ids, edit.changes);
    }
    if (type.lowerPriority != before->lowerPriority) {
        if (std::string objection = objectionToLowerPriority(tree, node, catalog);
            type.lowerPriority && !objection.empty()) {
            return objection;
        }
        AbortChain around = *chainAround(tree, node);
        around.findWatchable(node)->watched = type.lowerPriority;
        around.rebuild(ids, edit.changes);
    }
    return edit;
}

} // namespace sandtable
