#include "compile/refactor/extract_subtree.h"

#include "compile/refactor/data_flow.h"
#include "compile/refactor/moved_markup.h"
#include "compile/refactor/node_walk.h"
#include "compile/refactor/rename.h"
#include "compile/refactor/renamer.h"
#include "model/edit.h"
#include "model/suffixes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace sandtable {
namespace {

void gatherSelected(const Node& node, const std::set<NodeId>& selected,
                    std::vector<const Node*>& tops) {
    if (selected.contains(node.id)) {
        tops.push_back(&node);
        return;
    }
    for (const Node& child : node.children) {
        gatherSelected(child, selected, tops);
    }
}

/// The selected nodes that are under no other, in the tree's order.
std::vector<const Node*> selectedBranches(const Tree& tree, const std::vector<NodeId>& selection) {
    const std::set<NodeId> selected(selection.begin(), selection.end());
    std::vector<const Node*> tops;
    if (tree.root) {
        gatherSelected(*tree.root, selected, tops);
    }
    for (const Node& branch : tree.loose) {
        gatherSelected(branch, selected, tops);
    }
    return tops;
}

std::string objectionToBranches(const Tree& tree, const std::vector<const Node*>& tops) {
    if (tops.empty()) {
        return "no node is selected";
    }
    if (std::ranges::all_of(tops, &Node::disabled)) {
        return "the selection is disabled";
    }
    if (const std::string& type = tops.front()->type;
        type == "State" || type == "Transition" || type == "Option") {
        return fmt::format("a {} belongs to the node above it; select that, or what it holds",
                           type);
    }
    const auto setsByRules = [](const Node* node) { return node->type == "FuzzySelector"; };
    if (std::ranges::any_of(tops, [&](const Node* top) {
            return std::ranges::any_of(nodesOf(*top), setsByRules);
        })) {
        return "a FuzzySelector's rules may set this tree's variables, so it must be moved by hand";
    }
    if (tops.size() == 1) {
        return {};
    }
    const Node* parent = parentOf(tree, tops.front()->id);
    const auto isSibling = [&](const Node* top) { return parentOf(tree, top->id) == parent; };
    if (parent == nullptr || !std::ranges::all_of(tops, isSibling) ||
        tops.back() - tops.front() + 1 != std::ssize(tops)) {
        return "select one branch, or several that follow one another under one parent";
    }
    const std::string& type = parent->type;
    if (type != "Sequence" && type != "Selector" && type != "ReactiveSequence" &&
        type != "ReactiveSelector") {
        return fmt::format(
            "the children of this {} cannot be grouped; select one, or the {} itself", type, type);
    }
    return {};
}

/// Puts several branches under one node of their parent's type. Returns its id.
NodeId groupBranches(const std::vector<const Node*>& tops, const Tree& original, Document& edited) {
    if (tops.size() == 1) {
        return tops.front()->id;
    }
    const Node group{.id = freshId(original), .type = parentOf(original, tops.front()->id)->type};
    Edit edit(InsertBranch{group, *placeOf(original, tops.front()->id)});
    for (const Node* top : tops) {
        edit.changes.emplace_back(MoveBranch{top->id, NodePlace::under(group.id)});
    }
    applyEdit(edit, edited);
    return group.id;
}

/// The declared variables that any of the nodes names, disabled or not.
VariableNames variablesNamedBy(const std::vector<const Node*>& nodes, const Tree& tree,
                               const Catalog& catalog) {
    VariableUses all;
    for (const Node* node : nodes) {
        VariableUses uses = variableUsesOf(*node, catalog);
        all.read.merge(uses.read);
        all.read.merge(uses.written);
        all.members.merge(uses.members);
    }
    VariableNames named;
    for (const Variable& variable : tree.variables) {
        if ((variable.shared.empty() ? all.read : all.members).contains(variable.name)) {
            named.insert(variable.name);
        }
    }
    return named;
}

/// Declares the new tree's variables, and fills in the arguments of the node that calls it.
void inferPorts(const Tree& tree, const Node& branch, const Catalog& catalog, Node& call,
                Extraction& plan) {
    const DataFlow flow = dataFlowOf(branch, catalog);
    const BranchContext context = contextOf(tree, branch.id, catalog);
    const VariableNames named = variablesNamedBy(nodesOf(branch), tree, catalog);
    Json inputs;
    Json outputs;
    for (Variable variable : tree.variables) {
        if (!named.contains(variable.name)) {
            continue;
        }
        if (variable.shared.empty()) {
            variable.output = context.needs(variable.name, flow);
            variable.input = flow.dependsOn(variable.name, variable.output);
            if (variable.initial.string().starts_with('{') && variable.initial != Json("{None}")) {
                variable.initial = {}; // The caller has worked it out already.
            }
            if (std::string hazard = copyingHazard(variable.name, flow, context); !hazard.empty()) {
                plan.cautions.push_back(std::move(hazard));
            }
        }
        if (variable.input) {
            inputs.set(variable.name, '{' + variable.name + '}');
        }
        if (variable.output) {
            outputs.set(variable.name, variable.name);
        }
        plan.variables.push_back(std::move(variable));
    }
    if (!inputs.isNull()) {
        call.args.set("inputs", std::move(inputs));
    }
    if (!outputs.isNull()) {
        call.args.set("outputs", std::move(outputs));
    }
}

/// A variable that only the subtree uses goes with it.
void dropMovedVariables(Tree& tree, const Catalog& catalog, const std::vector<Variable>& moved) {
    const VariableNames named = variablesNamedBy(nodesOf(tree), tree, catalog);
    std::erase_if(tree.variables, [&](const Variable& variable) {
        return !variable.input && !variable.output && !named.contains(variable.name) &&
               std::ranges::count(moved, variable.name, &Variable::name) > 0;
    });
}

/// Returns what goes with the branch. What is on its top, or reaches beyond it, passes to the call.
Markup divideMarkup(Markup& markup, const Node& branch, const NodeId& call) {
    std::set<NodeId> moved;
    for (const Node* node : nodesOf(branch)) {
        moved.insert(node->id);
    }
    moved.erase(branch.id);
    Markup taken = takeMarkupOf(moved, markup);
    moved.insert(branch.id);
    replaceInMarkup(markup, moved, {call});
    return taken;
}

Path subtreePath(const Path& beside, const std::string& stem) {
    return beside.parent_path() / (stem + treeSuffix);
}

} // namespace

Extraction extractSubtree(const Project& project, const Catalog& catalog, const Path& file,
                          const std::vector<NodeId>& selection, const std::string& stem) {
    const auto* original = project.find<Tree>(file);
    if (original == nullptr) {
        return {Refactoring::refused("only a tree has subtrees")};
    }
    const Path path = subtreePath(file, stem);
    const std::vector<const Node*> tops = selectedBranches(*original, selection);
    for (const std::string& objection :
         {objectionToBranches(*original, tops), objectionToNewFile(project, stem, path)}) {
        if (!objection.empty()) {
            return {Refactoring::refused(objection)};
        }
    }
    Document edited = *original;
    const NodeId top = groupBranches(tops, *original, edited);
    Tree& tree = std::get<Tree>(edited);
    if (findNode(tree, top) == nullptr) {
        return {Refactoring::refused("the tree is too large or too deep to group the selection")};
    }
    const Node branch = *findNode(tree, top);
    Node call{.id = freshId(tree), .type = "Subtree"};
    call.args.set("file", path.filename().string());
    Extraction plan{{{"Extract " + stem, {}}}, call.id};
    inferPorts(tree, branch, catalog, call, plan);
    remarkOnLuck(project, catalog, file, branch, plan.remarks);

    Tree subtree{.name = titleFromStem(stem), .variables = plan.variables, .root = branch};
    Markup markup = tree.markup;
    subtree.markup = divideMarkup(markup, branch, call.id);

    Edit edit({}, {RemoveBranch{top}, InsertBranch{call, *placeOf(tree, top)}, SetMarkup{markup}});
    if (const auto placed = tree.layout.find(tops.front()->id); placed != tree.layout.end()) {
        edit.changes.emplace_back(SetLayout{{{call.id, placed->second}}});
    }
    if (const EditResult result = applyEdit(edit, edited); !result) {
        return {Refactoring::refused(result.refusal)};
    }
    dropMovedVariables(std::get<Tree>(edited), catalog, plan.variables);
    plan.edit.files = {{file, std::move(edited)}, {path, subtree}};
    return plan;
}

std::string proposedStem(const Project& project, const Path& file,
                         const std::vector<NodeId>& selection) {
    const auto* tree = project.find<Tree>(file);
    const auto tops =
        tree != nullptr ? selectedBranches(*tree, selection) : std::vector<const Node*>();
    std::string wanted;
    for (const unsigned char letter : tops.size() == 1 ? tops.front()->name : std::string()) {
        if (letter >= 0x80 || std::isalnum(letter) != 0) {
            wanted += static_cast<char>(letter < 0x80 ? std::tolower(letter) : letter);
        } else if (!wanted.empty() && !wanted.ends_with('_')) {
            wanted += '_';
        }
    }
    wanted.erase(wanted.find_last_not_of('_') + 1);
    if (wanted.empty() || wanted.size() > maxNameBytes / 2) {
        wanted = stemOf(file) + "_part";
    }
    std::string stem = wanted;
    for (int number = 2; project.resolve(stem + treeSuffix, file); ++number) {
        stem = fmt::format("{}_{}", wanted, number);
    }
    return stem;
}

} // namespace sandtable
