#include "compile/refactor/data_flow.h"

#include "compile/checked_tree.h"
#include "compile/refactor/node_walk.h"
#include "core/json_text.h"
#include "model/tree_query.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sandtable {
namespace {

void addNames(VariableNames& names, const VariableNames& more) {
    names.insert(more.begin(), more.end());
}

bool hasExpressionArgument(const Node& node) {
    return std::ranges::any_of(node.args.members(), [](const Json::Member& argument) {
        return formatJsonLine(argument.value).find('{') != std::string::npos;
    });
}

DataFlow flowOfLeaf(const Node& node, const NodeType* type, const VariableUses& uses) {
    DataFlow flow{uses.read, uses.read, uses.written, uses.written};
    const NodeKind kind = type != nullptr ? type->kind : NodeKind::Lasting;
    const bool isSure =
        (type != nullptr && type->isSure()) || node.type == "Set" || kind == NodeKind::Goal;
    flow.mayFail = !isSure || hasExpressionArgument(node);
    flow.mayRun =
        kind != NodeKind::Condition && kind != NodeKind::Query && kind != NodeKind::Instant;
    // A result that does not fit its variable fails the node, after those before it were written.
    if (node.out.members().size() > 1) {
        flow.writtenOnFailure = uses.written;
    }
    return flow;
}

/// Each child starts only once those before it have succeeded.
void addInTurn(DataFlow& flow, const DataFlow& child, bool keepsWrites) {
    for (const std::string& variable : child.readFirst) {
        if (!flow.writtenOnSuccess.contains(variable)) {
            flow.readFirst.insert(variable);
        }
    }
    if (child.mayFail) {
        addNames(flow.writtenOnFailure, flow.written);
        addNames(flow.writtenOnFailure, child.writtenOnFailure);
    }
    if (keepsWrites) {
        addNames(flow.writtenOnSuccess, child.writtenOnSuccess);
    }
    flow.mayFail = flow.mayFail || child.mayFail;
}

/// Whether it can tick a child again after that has ended, or halt it and go on.
bool restartsChildren(Control control) {
    using enum Control;
    constexpr std::array once{Sequence,     Selector,     Parallel, IfThenElse, Inverter,
                              ForceSuccess, ForceFailure, Timeout,  Cooldown,   WeightedRandom};
    return std::ranges::count(once, control) == 0;
}

/// Whether it answers Running only when a child does.
bool runsOnlyWithChildren(Control control) {
    return !restartsChildren(control) || isReactive(control);
}

void addOutside(const Node& node, const NodeId& branch, const Catalog& catalog,
                VariableNames& read) {
    if (node.id != branch) {
        addNames(read, variableUsesOf(node, catalog).read);
        for (const Node& child : node.children) {
            addOutside(child, branch, catalog, read);
        }
    }
}

bool mayDrawAtRandom(const Project& project, const Catalog& catalog, const Path& file,
                     const Node& branch, std::set<Path>& seen) {
    return std::ranges::any_of(nodesOf(branch), [&](const Node* node) {
        const NodeType* type = catalog.find(node->type);
        if (node->type != "Subtree") {
            return type != nullptr && (type->drawsAtRandom || type->origin);
        }
        const auto callee = project.resolve(node->args["file"].string(), file);
        const Tree* tree =
            callee && seen.insert(*callee).second ? project.find<Tree>(*callee) : nullptr;
        return tree != nullptr && tree->root &&
               mayDrawAtRandom(project, catalog, *callee, *tree->root, seen);
    });
}

} // namespace

void remarkOnLuck(const Project& project, const Catalog& catalog, const Path& file,
                  const Node& branch, std::vector<std::string>& remarks) {
    if (std::set<Path> seen; mayDrawAtRandom(project, catalog, file, branch, seen)) {
        remarks.emplace_back("Its random choices keep their odds, but may fall otherwise on a "
                             "given seed.");
    }
}

DataFlow dataFlowOf(const Node& branch, const Catalog& catalog) {
    using enum Control;
    if (branch.disabled) {
        return {};
    }
    const VariableUses uses = variableUsesOf(branch, catalog);
    if (branch.children.empty()) {
        return flowOfLeaf(branch, catalog.find(branch.type), uses);
    }
    const Control control = controlOfNode(branch, catalog);
    // A SequenceWithMemory may resume past the child that writes, so it counts on none.
    const bool isInTurn =
        control == Sequence || control == ReactiveSequence || control == SequenceWithMemory;
    DataFlow flow{.read = uses.read, .readFirst = uses.read, .written = uses.written};
    flow.mayRun = !runsOnlyWithChildren(control);
    std::optional<VariableNames> writtenByAll;
    for (const Node& node : branch.children) {
        if (node.disabled) {
            continue;
        }
        DataFlow child = dataFlowOf(node, catalog);
        if (isInTurn) {
            addInTurn(flow, child, control != SequenceWithMemory);
        } else {
            std::erase_if(child.readFirst,
                          [&](const std::string& name) { return uses.written.contains(name); });
            addNames(flow.readFirst, child.readFirst);
        }
        addNames(flow.read, child.read);
        addNames(flow.written, child.written);
        flow.mayRun = flow.mayRun || child.mayRun;
        std::erase_if(child.writtenOnSuccess, [&](const std::string& name) {
            return writtenByAll && !writtenByAll->contains(name);
        });
        writtenByAll = child.writtenOnSuccess;
    }
    if (control == ReactiveSequence && flow.mayFail) {
        flow.writtenOnFailure = flow.written; // An earlier child may fail after a later one wrote.
    } else if (!isInTurn) {
        flow.mayFail = control != ForceSuccess && control != Forever;
        flow.writtenOnFailure = flow.mayFail ? flow.written : VariableNames();
    }
    if (control == Selector || control == ReactiveSelector || control == Timeout ||
        control == Cooldown) {
        flow.writtenOnSuccess = writtenByAll.value_or(VariableNames());
    }
    return flow;
}

BranchContext contextOf(const Tree& tree, const NodeId& branch, const Catalog& catalog) {
    using enum Control;
    BranchContext context;
    for (const auto& variable : tree.variables) {
        if (variable.output) {
            context.readElsewhere.insert(variable.name);
        }
    }
    if (tree.root) {
        addOutside(*tree.root, branch, catalog, context.readElsewhere);
    }
    NodeId inner = branch;
    for (const Node* parent = parentOf(tree, inner); parent != nullptr;
         parent = parentOf(tree, inner)) {
        const Control control = controlOfNode(*parent, catalog);
        context.mayRepeat = context.mayRepeat || restartsChildren(control);
        context.mayBeHalted = context.mayBeHalted || control == Timeout || control == Precondition;
        bool isEarlier = true;
        for (const Node& sibling : parent->children) {
            isEarlier = isEarlier && sibling.id != inner;
            if (sibling.id != inner &&
                (runsSideBySide(control) || (isReactive(control) && isEarlier))) {
                const DataFlow flow = dataFlowOf(sibling, catalog);
                addNames(context.readMeanwhile, flow.read);
                addNames(context.writtenMeanwhile, flow.written);
                context.mayBeHalted = true;
            }
        }
        inner = parent->id;
    }
    return context;
}

std::string copyingHazard(const std::string& variable, const DataFlow& flow,
                          const BranchContext& context) {
    const bool isHandedBack = context.needs(variable, flow);
    if (flow.mayRun && context.writtenMeanwhile.contains(variable) &&
        (isHandedBack || flow.read.contains(variable))) {
        return fmt::format("'{}' can change while the subtree runs, but the subtree keeps the copy "
                           "that it took when it started.",
                           variable);
    }
    if (!isHandedBack) {
        return {};
    }
    if (flow.mayRun && context.readMeanwhile.contains(variable)) {
        return fmt::format("'{}' is read while the subtree runs, but its new value comes back only "
                           "when the subtree succeeds.",
                           variable);
    }
    const bool mayBeCutShort = flow.mayRun && context.mayBeHalted;
    if (mayBeCutShort || flow.writtenOnFailure.contains(variable)) {
        return fmt::format("What the subtree writes to '{}' is lost if it then {}.", variable,
                           mayBeCutShort ? "is interrupted" : "fails");
    }
    return {};
}

} // namespace sandtable
