#include "transfer/translation/titles.h"

#include "model/notes.h"
#include "model/project.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace sandtable {
namespace {

/// "Move to Gate running" says more than "MoveTo 2 running". What ends at once gives its title to
/// variables, so that must be shorter.
std::string describeLeaf(const CheckedNode& node) {
    constexpr std::size_t longestOfBrief = 24;
    std::string caption = captionOf(*node.call.type, node.source->args);
    if (node.call.type->kind == NodeKind::Lasting || node.call.type->kind == NodeKind::Watch) {
        return caption;
    }
    if (const Json& variable = node.source->args["variable"]; variable.isString()) {
        return fmt::format("{} {}", node.source->type, variable.string());
    }
    return caption.size() > longestOfBrief || caption.ends_with('?') ? "" : caption;
}

std::string describeUnnamed(const CheckedNode& node) {
    constexpr std::size_t longestTitle = 48;
    std::string title;
    if (node.subtree != nullptr) {
        const std::string& name = node.subtree->source->name;
        title = name.empty() ? stemOf(node.subtree->file) : name;
    } else if (node.children.empty()) {
        title = describeLeaf(node);
    } else if (node.children.size() == 1 && node.call.type->control != Control::Transition) {
        title = fmt::format("{} {}", node.source->type, subjectOf(node));
    }
    return title.empty() || title.size() > longestTitle ? node.source->type : title;
}

class NoteCarrier {
public:
    explicit NoteCarrier(Htn& htn) {
        for (HtnNode* node : nodesOf(htn)) {
            standIns_.emplace(node->source, node);
            words_.emplace(node->source, std::pair(node->name, node->comment));
            index(node->test, *node);
        }
    }

    void carry(const CheckedNode& node, HtnNode& around) {
        const Node& source = *node.source;
        const auto standIn = standIns_.find(source.id);
        HtnNode& home = standIn != standIns_.end() ? *standIn->second : around;
        if (!isCarried(source)) {
            HtnNode* const asker = askerOf(node);
            std::string_view fate =
                "needs no node: it never runs, or its answer is known or unused";
            if (asker != nullptr || &home != &around) {
                fate = asker != nullptr ? "is part of this test" : "became this node";
            }
            std::string& comment = (asker != nullptr ? *asker : home).comment;
            comment += fmt::format("{}“{}” {}.{}{}", comment.empty() ? "" : "\n",
                                   source.name.empty() ? source.type : source.name, fate,
                                   notesOf(source).empty() ? "" : " ", notesOf(source));
        }
        for (const CheckedNode& child : node.children) {
            carry(child, home);
        }
    }

private:
    void index(const HtnTest& test, HtnNode& asker) {
        askers_.emplace(test.source, &asker);
        words_.emplace(test.source, std::pair(test.name, test.comment));
        for (const HtnTest& operand : test.operands) {
            index(operand, asker);
        }
    }

    [[nodiscard]] bool isCarried(const Node& node) const {
        const auto [first, end] = words_.equal_range(node.id);
        const std::string notes = notesOf(node);
        return (node.name.empty() && notes.empty()) ||
               std::any_of(first, end, [&](const auto& entry) {
                   return (node.name.empty() || entry.second.first == node.name) &&
                          entry.second.second == notes;
               });
    }

    /// The first node whose test asks one of the conditions under this one.
    [[nodiscard]] HtnNode* askerOf(const CheckedNode& node) const {
        const auto own = askers_.find(node.source->id);
        HtnNode* asker = own != askers_.end() ? own->second : nullptr;
        for (const CheckedNode& child : node.children) {
            asker = asker != nullptr ? asker : askerOf(child);
        }
        return asker;
    }

    // Each by the id of a tree node.
    std::map<NodeId, HtnNode*> standIns_;
    std::map<NodeId, HtnNode*> askers_;
    std::multimap<NodeId, std::pair<std::string, std::string>> words_; ///< Name and comment.
};

} // namespace

std::string titleOf(const CheckedNode& node) {
    std::string title = node.source->name.empty() ? describeUnnamed(node) : node.source->name;
    std::ranges::replace(title, '/', '-');
    return title;
}

std::string subjectOf(const CheckedNode& node) {
    return node.source->name.empty() && node.children.size() == 1 ? subjectOf(node.children.front())
                                                                  : titleOf(node);
}

void carryOverNotes(const CheckedNode& root, Htn& htn) {
    NoteCarrier(htn).carry(root, htn.root);
}

} // namespace sandtable
