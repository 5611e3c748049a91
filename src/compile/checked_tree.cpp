#include "compile/checked_tree.h"

#include "compile/call_compiler.h"
#include "compile/decisions/decision_writer.h"
#include "compile/disabled_branches.h"
#include "compile/state_network.h"
#include "tasks/logic/weighted_draw.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string childRule(const NodeType& type, int children) {
    if (type.mostChildren == 0) {
        return "takes no children";
    }
    if (type.mostChildren == 1) {
        return "needs exactly one child";
    }
    if (children > type.mostChildren) {
        return fmt::format("takes at most {} children", type.mostChildren);
    }
    return type.leastChildren == 1 ? "needs at least one child"
                                   : fmt::format("needs at least {} children", type.leastChildren);
}

/// Checks what a node's own arguments cannot show: how it sits among the others.
class TreeChecker {
public:
    TreeChecker(Linker& linker, const Path& file, const Tree& tree)
        : linker_(linker), calls_(linker, file, tree.variables), shownFile_(displayPath(file)) {}

    [[nodiscard]] const std::vector<DeclaredVariable>& variables() const {
        return calls_.variables();
    }

    /// Whether a subtree had errors, which may have been reported when another tree called it.
    [[nodiscard]] bool callsBadTree() const { return callsBadTree_; }

    CheckedNode check(const Node& node) {
        CheckedNode checked{.source = &node};
        const auto children = static_cast<int>(node.children.size());
        const NodeType* type = linker_.catalog().find(node.type);
        if (type != nullptr && (children < type->leastChildren || children > type->mostChildren)) {
            error(node, fmt::format("{} {}", node.type, childRule(*type, children)),
                  type->mostChildren == 1 && children > 1 ? "put them under a Sequence" : "");
        }
        if (auto call = calls_.compile(node)) {
            checked.call = std::move(*call);
            checkControl(checked);
        }
        checked.children.reserve(node.children.size());
        for (const Node& child : node.children) {
            checked.children.push_back(check(child));
        }
        return checked;
    }

    /// What can be done only once every node has compiled.
    void complete(CheckedNode& node, const CheckedNode* parent,
                  std::vector<Variable>& declarations) {
        calls_.stopNotingNames();
        checkNetworkNode(node, parent, shownFile_, linker_.diagnostics());
        const Control control = node.call.type->control;
        if (control == Control::Choice) {
            node.decision = DecisionWriter(calls_, node, declarations).write();
        } else if (control == Control::Option &&
                   (parent == nullptr || parent->call.type->control != Control::Choice)) {
            error(*node.source, "an Option belongs directly under a choice",
                  "those are UtilitySelector, FuzzySelector, LearnedSelector and Versions");
        }
        for (CheckedNode& child : node.children) {
            complete(child, &node, declarations);
        }
    }

private:
    void checkControl(CheckedNode& checked) {
        const Node& node = *checked.source;
        const Call& call = checked.call;
        if (call.type->control == Control::Subtree) {
            checked.subtree =
                linker_.checkTree(call.argument("file").file, {shownFile_, node.at, node.id});
            callsBadTree_ = callsBadTree_ || checked.subtree == nullptr;
        } else if (call.type->control == Control::Parallel) {
            checkThreshold(node, call, "successes");
            checkThreshold(node, call, "failures");
        } else if (call.type->control == Control::ParallelAll) {
            checkThreshold(node, call, "failures");
        } else if (call.type->control == Control::WeightedRandom) {
            checkWeights(node, call);
        } else if (call.type->control == Control::Scripted) {
            const std::string_view letters =
                call.argument("returns").value.constant()->text().view();
            if (letters.empty() || letters.find_first_not_of("SFR") != std::string_view::npos) {
                error(node, "'returns' must be one or more of the letters S, F and R");
            }
        }
    }

    void checkWeights(const Node& node, const Call& call) {
        const Json& listed = node.args["weights"];
        if (listed.isArray() && listed.items().size() != node.children.size()) {
            error(node,
                  fmt::format("{} weights do not suit {} children", listed.items().size(),
                              node.children.size()),
                  "give one for each child");
        } else if (const Value* weights = call.argument("weights").value.constant()) {
            const Outcome drawn =
                drawByWeight(node.children.size(), *weights, {}, [] { return 0.0; });
            if (!drawn) {
                error(node, drawn.fault().reason);
            }
        }
    }

    void checkThreshold(const Node& node, const Call& call, std::string_view name) {
        const Value& threshold = *call.argument(name).value.constant();
        if (call.argument(name).given && threshold.isNumber() &&
            threshold.number() > static_cast<double>(node.children.size())) {
            error(node, fmt::format("'{}' is {}, but this Parallel has only {} children", name,
                                    threshold.number(), node.children.size()));
        }
        if (threshold == Value(0.0) && call.type->control == Control::Parallel) {
            linker_.diagnostics().warning(
                {shownFile_, node.at, node.id},
                fmt::format("with '{}' at 0, this Parallel can end at its first child", name),
                "it ends as soon as that many have; 1 is the first, and -1 is all");
        }
    }

    void error(const Node& node, std::string message, Hint hint = {}) {
        linker_.diagnostics().error({shownFile_, node.at, node.id}, std::move(message),
                                    std::move(hint));
    }

    Linker& linker_;
    CallCompiler calls_;
    std::string shownFile_;
    bool callsBadTree_ = false;
};

} // namespace

Control controlOfNode(const Node& node, const Catalog& catalog) {
    const NodeType* type = catalog.find(node.type);
    return type != nullptr ? type->control : Control::Task;
}

std::unique_ptr<CheckedTree> checkTreeFile(Linker& linker, const Path& file) {
    const Tree& tree = *linker.project().find<Tree>(file);
    Diagnostics& diagnostics = linker.diagnostics();
    const std::size_t errors = diagnostics.errorCount();
    TreeChecker checker(linker, file, tree);
    for (const Node& branch : tree.loose) {
        diagnostics.warning({displayPath(file), branch.at, branch.id},
                            fmt::format("{} is not connected, so it never runs",
                                        branch.name.empty() ? branch.type : branch.name));
    }
    if (!tree.root) {
        diagnostics.error({displayPath(file), {1, 1}}, "the tree has no root node",
                          "add its first node in the IDE, or write a 'root'");
        return nullptr;
    }
    std::shared_ptr<const Node> enabled;
    if (auto pruned = enabledRootOf(tree, linker.catalog(), displayPath(file), diagnostics)) {
        enabled = std::make_shared<const Node>(std::move(*pruned));
    }
    CheckedNode root = checker.check(enabled ? *enabled : *tree.root);
    if (diagnostics.errorCount() != errors || checker.callsBadTree()) {
        return nullptr;
    }
    std::vector<Variable> declarations = tree.variables;
    checker.complete(root, nullptr, declarations);
    if (diagnostics.errorCount() != errors) {
        return nullptr;
    }
    return std::make_unique<CheckedTree>(CheckedTree{file, &tree, checker.variables(),
                                                     std::move(root), std::move(enabled),
                                                     std::move(declarations)});
}

} // namespace sandtable
