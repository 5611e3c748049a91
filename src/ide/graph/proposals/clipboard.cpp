#include "ide/graph/proposals/clipboard.h"

#include "compile/refactor/node_walk.h"
#include "compile/refactor/renamer.h"
#include "ide/graph/proposals/proposal_draft.h"
#include "model/htn_query.h"
#include "model/htn_tree_form.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable::ide {
namespace {

Document withVariableRenamed(const Document& clipping, const Catalog& catalog,
                             const Variable& variable, const std::string& name) {
    using Kind = ProjectSymbol::Kind;
    const Path file = "/clipping";
    Project project;
    project.put(file, clipping);
    const ProjectSymbol symbol{variable.shared.empty() ? Kind::Variable : Kind::SharedVariable,
                               file, variable.name};
    return Renamer(project, catalog, symbol, name).renamed(file);
}

Tree formOfClipping(const Document& clipping) {
    const Htn* htn = std::get_if<Htn>(&clipping);
    return htn != nullptr ? treeFormOf(*htn) : std::get<Tree>(clipping);
}

Document clippingOf(const Tree& tree, std::span<const NodeId> branches) {
    Tree clipping{
        .name = tree.name, .variables = tree.variables, .loose = branchesNamed(tree, branches)};
    if (!isTreeFormOfHtn(tree)) {
        return clipping;
    }
    Htn htn{.name = tree.name, .variables = tree.variables};
    Diagnostics ignored;
    for (const Node& branch : clipping.loose) {
        htn.loose.push_back(htnNodeOf(branch, ignored).value_or(HtnNode()));
    }
    if (!htn.loose.empty()) {
        htn.root = std::move(htn.loose.front());
        htn.loose.erase(htn.loose.begin());
    }
    return htn;
}

/// The root's first, and an HTN's nested ones among them.
std::vector<Node> branchesOfClipping(Tree form) {
    std::vector<Node> branches;
    if (form.root) {
        branches.push_back(std::move(*form.root));
    }
    for (Node& branch : form.loose) {
        if (branch.id == nestedHolder) {
            std::ranges::move(branch.children, std::back_inserter(branches));
        } else {
            branches.push_back(std::move(branch));
        }
    }
    return branches;
}

/// A name that the tree lacks, or has for a variable like this one.
std::string nameThatFits(const Variable& variable, const Tree& tree, const Tree& clipping) {
    std::string name = variable.name;
    for (int number = 2;; ++number) {
        const Variable* namesake = findVariable(tree, name);
        const bool fits = namesake == nullptr ||
                          (namesake->type == variable.type && namesake->shared == variable.shared);
        if (fits && (name == variable.name || findVariable(clipping, name) == nullptr)) {
            return name;
        }
        name = fmt::format("{}_{}", variable.name, number);
    }
}

} // namespace

std::string formatBranches(const Tree& tree, const Catalog& catalog,
                           std::span<const NodeId> branches) {
    Document clipping = clippingOf(tree, branches);
    VariableUses uses;
    forEachNode(clipping, [&](const Node& node) {
        VariableUses more = variableUsesOf(node, catalog);
        uses.read.merge(more.read);
        uses.written.merge(more.written);
        uses.members.merge(more.members);
    });
    std::vector<Variable> used;
    std::ranges::copy_if(tree.variables, std::back_inserter(used), [&](const Variable& each) {
        return uses.read.contains(each.name) || uses.written.contains(each.name) ||
               (!each.shared.empty() && uses.members.contains(each.name));
    });
    Htn* htn = std::get_if<Htn>(&clipping);
    (htn != nullptr ? htn->variables : std::get<Tree>(clipping).variables) = std::move(used);
    return formatDocument(clipping);
}

std::optional<Proposal> proposePasting(const Tree& tree, const Catalog& catalog,
                                       const NodeId& anchor, std::string_view text) {
    Diagnostics ignored;
    std::optional<Document> clipping =
        text.size() <= maxTextFileBytes ? parseDocument(text, "clipboard", ignored) : std::nullopt;
    if (!clipping || !(isTreeFormOfHtn(tree) ? std::holds_alternative<Htn>(*clipping)
                                             : std::holds_alternative<Tree>(*clipping))) {
        return std::nullopt;
    }
    const Tree asCopied = formOfClipping(*clipping);
    std::vector<Change> declarations;
    for (Variable variable : asCopied.variables) {
        const std::string name = nameThatFits(variable, tree, asCopied);
        if (name != variable.name) {
            *clipping = withVariableRenamed(*clipping, catalog, variable, name);
        }
        if (findVariable(tree, name) == nullptr) {
            variable.name = name;
            variable.at = {};
            declarations.emplace_back(AddVariable{std::move(variable)});
        }
    }
    std::optional<Proposal> proposal = proposeAdding(
        tree, catalog, anchor, branchesOfClipping(formOfClipping(*clipping)), "Paste");
    if (proposal) {
        std::vector<Change>& changes = proposal->edit.changes;
        changes.insert(changes.begin(), declarations.begin(), declarations.end());
    }
    return proposal;
}

} // namespace sandtable::ide
