#include "compile/disabled_branches.h"

#include "compile/checked_tree.h"
#include "model/state_edit.h"
#include "model/tree_query.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

using LeftOut = std::map<NodeId, const Node*>;

void leaveOutWaysToLostStates(const Node& network, LeftOut& leftOut) {
    for (const auto& [way, from] : transitionsOf(network)) {
        const Node* target = stateNamed(network, way->args["to"].string());
        if (const auto lost = target != nullptr ? leftOut.find(target->id) : leftOut.end();
            lost != leftOut.end()) {
            for (const Node* node : nodesOf(*way)) {
                leftOut.emplace(node->id, lost->second);
            }
        }
    }
}

/// Returns the cause, if the top of the branch is left out.
const Node* findLeftOut(const Node& branch, const Catalog& catalog, LeftOut& leftOut) {
    std::vector<const Node*> causes;
    causes.reserve(branch.children.size());
    for (const Node& child : branch.children) {
        causes.push_back(findLeftOut(child, catalog, leftOut));
    }
    const auto first = std::ranges::find_if(causes, [](const Node* one) { return one != nullptr; });
    const Node* cause = branch.disabled ? &branch : nullptr;
    if (cause == nullptr && first != causes.end()) {
        const Control control = controlOfNode(branch, catalog);
        const bool losesItsPoint =
            ((control == Control::IfThenElse || control == Control::WhileDoElse) &&
             first - causes.begin() < 2) ||
            (control == Control::TryCatch &&
             std::count(causes.begin(), causes.end() - 1, nullptr) == 0);
        if (losesItsPoint ||
            (std::ranges::count(causes, nullptr) == 0 && control != Control::State)) {
            cause = *first;
        } else if (control == Control::States) {
            leaveOutWaysToLostStates(branch, leftOut);
        }
    }
    if (cause != nullptr) {
        for (const Node* node : nodesOf(branch)) {
            leftOut.emplace(node->id, cause);
        }
    }
    return cause;
}

class BranchPruner {
public:
    BranchPruner(const LeftOut& leftOut, const Catalog& catalog, const std::string& file,
                 Diagnostics& diagnostics)
        : leftOut_(leftOut), catalog_(catalog), file_(file), diagnostics_(diagnostics) {}

    void prune(Node& node) {
        const auto isLeftOut = [this](const Node& child) { return leftOut_.contains(child.id); };
        const auto lost = std::ranges::count_if(node.children, isLeftOut);
        if (lost > 0 && controlOfNode(node, catalog_) == Control::WeightedRandom) {
            dropWeights(node);
        } else if (lost > 0 && node.type == "Switch") {
            dropCases(node);
        } else if (lost > 0 && runsSideBySide(controlOfNode(node, catalog_))) {
            lowerThreshold(node, "successes", lost);
            lowerThreshold(node, "failures", lost);
        }
        const bool losesCleanUp = controlOfNode(node, catalog_) == Control::TryCatch && lost > 0 &&
                                  isLeftOut(node.children.back());
        std::erase_if(node.children, isLeftOut);
        if (losesCleanUp) {
            node.type = "Sequence";
        }
        for (Node& child : node.children) {
            prune(child);
        }
    }

private:
    /// `list` has an item for each of the first children.
    void keepItemsOfRemaining(Json& list, const Node& node) {
        Json::Array kept;
        for (std::size_t rank = 0; rank < list.items().size(); ++rank) {
            if (!leftOut_.contains(node.children[rank].id)) {
                kept.push_back(list.items()[rank]);
            }
        }
        list.editItems() = std::move(kept);
    }

    void dropCases(Node& node) {
        Json* cases = node.args.find("cases");
        if (cases != nullptr && cases->isArray() && cases->items().size() <= node.children.size()) {
            keepItemsOfRemaining(*cases, node);
        }
    }

    void dropWeights(Node& node) {
        Json* weights = node.args.find("weights");
        if (weights != nullptr && weights->items().size() == node.children.size()) {
            keepItemsOfRemaining(*weights, node);
        } else if (weights != nullptr && weights->isString()) {
            diagnostics_.error({file_, weights->at, node.id},
                               "a child cannot be disabled while one expression gives all weights",
                               "list a weight for each child, or give that child a weight of 0");
        }
    }

    /// One that was too high already is left for the checker to name.
    static void lowerThreshold(Node& node, std::string_view name, std::ptrdiff_t lost) {
        const double threshold = node.args[name].number();
        const auto written = static_cast<double>(node.children.size());
        const double remaining = written - static_cast<double>(lost);
        if (threshold > remaining && threshold <= written) {
            node.args.set(name, remaining);
        }
    }

    const LeftOut& leftOut_;
    const Catalog& catalog_;
    const std::string& file_;
    Diagnostics& diagnostics_;
};

} // namespace

std::map<NodeId, const Node*> leftOutOf(const Tree& tree, const Catalog& catalog) {
    LeftOut leftOut;
    if (tree.root) {
        findLeftOut(*tree.root, catalog, leftOut);
    }
    for (const Node& branch : tree.loose) {
        findLeftOut(branch, catalog, leftOut);
    }
    return leftOut;
}

std::string whyLeftOut(const NodeId& node, const Node& cause) {
    if (node == cause.id) {
        return "It is disabled.";
    }
    return fmt::format("It is left out, because “{}” is disabled.",
                       cause.name.empty() ? cause.type : cause.name);
}

std::optional<Node> enabledRootOf(const Tree& tree, const Catalog& catalog, const std::string& file,
                                  Diagnostics& diagnostics) {
    const LeftOut leftOut = leftOutOf(tree, catalog);
    if (leftOut.empty() || !tree.root) {
        return std::nullopt;
    }
    if (const auto found = leftOut.find(tree.root->id); found != leftOut.end()) {
        diagnostics.warning({file, found->second->at, found->second->id},
                            "with this node disabled, the tree does nothing and succeeds at once");
        return Node{.id = tree.root->id,
                    .type = "Condition",
                    .name = "Disabled",
                    .args = Json::Object{{"test", "True", {}}},
                    .at = tree.root->at};
    }
    Node root = *tree.root;
    BranchPruner(leftOut, catalog, file, diagnostics).prune(root);
    return root;
}

} // namespace sandtable
