#include "share/tree_diff.h"

#include "core/json_text.h"
#include "core/utf8.h"
#include "model/document.h"
#include "share/diff/node_matching.h"
#include "tasks/catalog.h"
#include "transfer/export/node_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sandtable {
namespace {

using ChangeKind = TreeChange::Kind;
constexpr std::size_t noNode = TreeOutline::none;

/// On one line, and cut short between two characters.
std::string clipped(std::string text) {
    constexpr std::size_t mostBytes = 160;
    if (text.size() > mostBytes) {
        std::size_t end = mostBytes;
        while (end > 0 && isContinuationByte(text[end])) {
            --end;
        }
        text = text.substr(0, end) + "…";
    }
    std::ranges::replace(text, '\n', ' ');
    return printableText(text);
}

std::string shownValue(const Json& value) {
    if (value.isString()) {
        return fmt::format("“{}”", clipped(value.string()));
    }
    return value.isNull() ? "None" : clipped(formatJsonLine(value));
}

/// Either value is null where it is not given.
std::string sentenceOfValues(std::string_view what, const Json* from, const Json* to) {
    if (from == nullptr) {
        return fmt::format("Set {} to {}.", what, shownValue(*to));
    }
    if (to == nullptr) {
        return fmt::format("Cleared {}, which was {}.", what, shownValue(*from));
    }
    return fmt::format("Changed {} from {} to {}.", what, shownValue(*from), shownValue(*to));
}

/// Calls `differ(key, old, new)` for each key whose value is not the same in both objects.
template <class Differ>
void forEachDifference(const Json& before, const Json& after, const Differ& differ) {
    std::map<std::string_view, const Json*> olds;
    for (const Json::Member& member : before.members()) {
        olds[member.key] = &member.value;
    }
    for (const Json::Member& member : after.members()) {
        const auto old = olds.extract(member.key);
        if (!old || comparableText(*old.mapped()) != comparableText(member.value)) {
            differ(member.key, old ? old.mapped() : nullptr, &member.value);
        }
    }
    for (const auto& [key, value] : olds) {
        differ(std::string(key), value, nullptr);
    }
}

Json withFields(Json object, std::initializer_list<std::pair<const char*, Json>> fields) {
    for (const auto& [key, value] : fields) {
        if (!value.isNull() && value != Json("") && value != Json(false)) {
            object.set(key, value);
        }
    }
    return object;
}

Json wordingOf(const Node& node) {
    return withFields(
        node.unknown,
        {{"name", node.name}, {"comment", node.comment}, {"doctrine", node.doctrine}});
}

Json wordingOf(const Tree& tree) {
    return withFields(tree.unknown, {{"name", tree.name},
                                     {"description", tree.description},
                                     {"doctrine", tree.doctrine},
                                     {"assumptions", tree.assumptions}});
}

Json declarationsOf(const Tree& tree) {
    Json::Object all;
    for (const Variable& variable : tree.variables) {
        Json fields = withFields(variable.unknown, {{"type", variable.type},
                                                    {"input", variable.input},
                                                    {"output", variable.output},
                                                    {"shared", variable.shared},
                                                    {"help", variable.help}});
        if (!variable.initial.isNull()) {
            fields.set("default", variable.initial);
        }
        all.push_back({variable.name, std::move(fields), {}});
    }
    return all;
}

/// Marks a longest rising run of the values, which need not be adjacent.
std::vector<bool> longestRise(std::span<const std::size_t> values) {
    std::vector<std::size_t> ends;
    std::vector<std::size_t> previous(values.size(), noNode);
    for (std::size_t index = 0; index < values.size(); ++index) {
        const auto slot = std::ranges::lower_bound(ends, values[index], {},
                                                   [&](std::size_t end) { return values[end]; });
        previous[index] = slot == ends.begin() ? noNode : *(slot - 1);
        if (slot == ends.end()) {
            ends.push_back(index);
        } else {
            *slot = index;
        }
    }
    std::vector<bool> rises(values.size());
    for (std::size_t index = ends.empty() ? noNode : ends.back(); index != noNode;
         index = previous[index]) {
        rises[index] = true;
    }
    return rises;
}

class TreeComparer {
public:
    TreeComparer(const Tree& before, const Tree& after, const Catalog& catalog)
        : catalog_(catalog), matching_(before, after), passed_(after_.size(), noNode) {
        compareMembers({.kind = ChangeKind::Wording}, wordingOf(before), wordingOf(after), "the ",
                       [] { return std::string("the tree"); });
        compareVariables(declarationsOf(before), declarationsOf(after));
    }

    TreeDiff finish() {
        for (std::size_t now = 0; now < after_.size(); ++now) {
            const std::size_t old = matching_.backward[now];
            if (old != noNode && now != after_.looseHolder()) {
                findReordered(old, now);
            }
            if (after_[now].node == nullptr) {
                continue;
            }
            if (old != noNode) {
                diff_.kept[before_[old].node->id] = after_[now].node->id;
                compareNodes(old, now);
            } else if (matching_.backward[after_[now].parent] != noNode) {
                add({.kind = ChangeKind::Added, .after = after_[now].node->id},
                    "Added " + wholeBranch(after_, now, matching_.backward));
            }
        }
        for (std::size_t old = 0; old < before_.size(); ++old) {
            if (matching_.forward[old] == noNode &&
                matching_.forward[before_[old].parent] != noNode) {
                add({.kind = ChangeKind::Removed, .before = before_[old].node->id},
                    "Removed " + wholeBranch(before_, old, matching_.forward));
            }
        }
        return std::move(diff_);
    }

private:
    void add(TreeChange change, std::string sentence) {
        change.sentence = std::move(sentence);
        diff_.changes.push_back(std::move(change));
    }

    [[nodiscard]] std::string titleOf(const Node& node) const {
        const NodeType* type = catalog_.find(node.type);
        const std::string caption = type != nullptr ? captionOf(*type, node.args) : node.type;
        return fmt::format("“{}”", clipped(node.name.empty() ? caption : node.name));
    }

    /// “Wait 5 s” (step 2.1)
    [[nodiscard]] std::string nameOf(const TreeOutline& outline, std::size_t index) const {
        const std::string number = outline.numberOf(index);
        return titleOf(*outline[index].node) +
               (number.empty() ? "" : fmt::format(" (step {})", clipped(number)));
    }

    [[nodiscard]] std::string placeOf(const TreeOutline& outline, std::size_t index) const {
        const std::size_t parent = outline[index].parent;
        if (outline[parent].node == nullptr) {
            return parent == 0 ? "at the root" : "among the loose branches";
        }
        return "under " + titleOf(*outline[parent].node);
    }

    static std::size_t countUnmatched(const TreeOutline& outline, std::size_t index,
                                      const std::vector<std::size_t>& partners) {
        std::size_t count = 0;
        for (const std::size_t child : outline[index].children) {
            count += partners[child] == noNode ? 1 + countUnmatched(outline, child, partners) : 0;
        }
        return count;
    }

    [[nodiscard]] std::string wholeBranch(const TreeOutline& outline, std::size_t index,
                                          const std::vector<std::size_t>& partners) const {
        const std::size_t count = countUnmatched(outline, index, partners);
        return fmt::format(
            "{} {}{}.", nameOf(outline, index), placeOf(outline, index),
            count == 0 ? ""
                       : fmt::format(", with {} node{} below it", count, count > 1 ? "s" : ""));
    }

    /// The fewest children that account for the new order.
    void findReordered(std::size_t old, std::size_t now) {
        std::vector<std::size_t> stayed;
        for (const std::size_t child : after_[now].children) {
            const std::size_t was = matching_.backward[child];
            if (was != noNode && before_[was].parent == old) {
                stayed.push_back(was);
            }
        }
        const std::vector<bool> inOrder = longestRise(stayed);
        std::vector<std::size_t> anchors;
        for (std::size_t index = 0; index < stayed.size(); ++index) {
            if (inOrder[index]) {
                anchors.push_back(stayed[index]);
            }
        }
        // Each of the others has passed the anchor on one side of it, or it would be one itself.
        for (std::size_t index = 0, next = 0; index < stayed.size(); ++index) {
            if (inOrder[index]) {
                ++next;
            } else {
                const bool rose = next < anchors.size() && anchors[next] < stayed[index];
                passed_[matching_.forward[stayed[index]]] =
                    matching_.forward[anchors[rose ? next : next - 1]];
            }
        }
    }

    void compareNodes(std::size_t old, std::size_t now) {
        const Node& first = *before_[old].node;
        const Node& second = *after_[now].node;
        const auto name = [&] { return nameOf(after_, now); };
        const auto change = [&](ChangeKind kind, Json from = {}, Json to = {}) {
            return TreeChange{kind, {}, first.id, second.id, {}, std::move(from), std::move(to)};
        };
        if (matching_.forward[before_[old].parent] != after_[now].parent) {
            add(change(ChangeKind::Moved),
                fmt::format("Moved {}: it was {}, and is now {}.", name(), placeOf(before_, old),
                            placeOf(after_, now)));
        } else if (const std::size_t passed = passed_[now]; passed != noNode) {
            add(change(ChangeKind::Reordered, before_[old].rank + 1, after_[now].rank + 1),
                fmt::format("Reordered {}: it now comes {} {}.", name(),
                            now < passed ? "before" : "after", nameOf(after_, passed)));
        }
        if (first.type != second.type) {
            add(change(ChangeKind::Retyped, first.type, second.type),
                fmt::format("Changed the type of {} from {} to {}.", name(), clipped(first.type),
                            clipped(second.type)));
        }
        if (first.disabled != second.disabled) {
            add(change(second.disabled ? ChangeKind::Disabled : ChangeKind::Enabled),
                fmt::format("{} {}.", second.disabled ? "Disabled" : "Enabled", name()));
        }
        compareMembers(change(ChangeKind::Argument), first.args, second.args, "the argument ",
                       name);
        compareMembers(change(ChangeKind::Result), first.out, second.out, "the result ", name);
        compareMembers(change(ChangeKind::Wording), wordingOf(first), wordingOf(second), "the ",
                       name);
    }

    template <class Owner>
    void compareMembers(const TreeChange& pattern, const Json& before, const Json& after,
                        std::string_view article, const Owner& owner) {
        forEachDifference(
            before, after, [&](const std::string& key, const Json* from, const Json* to) {
                add(withValues(pattern, pattern.key.empty() ? key : pattern.key + '.' + key, from,
                               to),
                    sentenceOfValues(fmt::format("{}{} of {}", article, clipped(key), owner()),
                                     from, to));
            });
    }

    static TreeChange withValues(TreeChange change, std::string key, const Json* from,
                                 const Json* to) {
        change.key = std::move(key);
        if (from != nullptr) {
            change.from = *from;
        }
        if (to != nullptr) {
            change.to = *to;
        }
        return change;
    }

    void compareVariables(const Json& before, const Json& after) {
        forEachDifference(
            before, after, [&](const std::string& key, const Json* from, const Json* to) {
                const TreeChange change{.kind = ChangeKind::Variable, .key = key};
                const auto name = [&] { return fmt::format("the variable “{}”", clipped(key)); };
                if (from != nullptr && to != nullptr) {
                    compareMembers(change, *from, *to, "the field ", name);
                    return;
                }
                const Json& declaration = to != nullptr ? *to : *from;
                add(withValues(change, key, from, to),
                    fmt::format("{} {}, of type {}.", to != nullptr ? "Added" : "Removed", name(),
                                clipped(declaration["type"].string())));
            });
    }

    const Catalog& catalog_;
    NodeMatching matching_;
    const TreeOutline& before_ = matching_.before;
    const TreeOutline& after_ = matching_.after;
    std::vector<std::size_t>
        passed_; ///< For each reordered entry of `after_`, a sibling it passed.
    TreeDiff diff_;
};

} // namespace

std::optional<Tree> parseComparedTree(std::string_view text, const std::string& file,
                                      Diagnostics& diagnostics) {
    std::optional<Document> document = parseDocument(text, file, diagnostics);
    Tree* tree = document ? std::get_if<Tree>(&*document) : nullptr;
    if (document && tree == nullptr) {
        diagnostics.error({file, {1, 1}}, "this is not a behavior tree",
                          "only *.tree.json files can be compared");
    }
    return tree != nullptr ? std::optional(std::move(*tree)) : std::nullopt;
}

TreeDiff compareTrees(const Tree& before, const Tree& after, const Catalog& catalog) {
    return TreeComparer(before, after, catalog).finish();
}

std::string_view toString(TreeChange::Kind kind) {
    constexpr std::array names{"added",  "removed",  "moved",   "reordered", "retyped", "argument",
                               "result", "disabled", "enabled", "wording",   "variable"};
    return names.at(static_cast<std::size_t>(kind));
}

Json toJson(const TreeChange& change) {
    Json json = withFields({}, {{"kind", toString(change.kind)},
                                {"sentence", change.sentence},
                                {"old_node", change.before},
                                {"new_node", change.after},
                                {"key", change.key}});
    for (const auto& [key, value] :
         {std::pair("from", &change.from), std::pair("to", &change.to)}) {
        if (!value->isNull()) {
            json.set(key, *value);
        }
    }
    return json;
}

} // namespace sandtable
