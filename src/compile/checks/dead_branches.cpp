#include "compile/checks/dead_branches.h"

#include "compile/tree_program.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace sandtable {
namespace {

/// How a node can end. One that can do neither runs until it is halted, or ends the behavior.
struct Answers {
    bool success = true;
    bool failure = true;
};

std::string titleOfNode(const CheckedNode& node) {
    const Node& source = *node.source;
    if (!source.name.empty()) {
        return '\'' + source.name + '\'';
    }
    // A tree often has several, which differ only in their files.
    return node.call.type->control == Control::Subtree
               ? '\'' + captionOf(*node.call.type, source.args) + '\''
               : source.type;
}

bool isFixedAt(const CheckedNode& node, std::string_view argument, const Value& value) {
    const Value* constant = node.call.argument(argument).value.constant();
    return constant != nullptr && *constant == value;
}

/// Works out once for each node how it can end.
class AnswerStudy {
public:
    Answers of(const CheckedNode& node, const CheckedTree& tree) {
        if (const auto known = known_.find(&node); known != known_.end()) {
            return known->second;
        }
        if (depth_ > maxProgramDepth) {
            return {}; // Such a tree is refused when it is linked.
        }
        ++depth_;
        const Answers answers = study(node, tree);
        --depth_;
        known_.emplace(&node, answers);
        return answers;
    }

private:
    Answers study(const CheckedNode& node, const CheckedTree& tree) {
        using enum Control;
        const bool mayFault = node.call.mayFault(std::vector(tree.variables.size(), true));
        const Answers below = node.subtree != nullptr ? of(node.subtree->root, *node.subtree)
                              : node.children.empty() ? Answers()
                                                      : of(node.children.front(), tree);
        const bool ends = below.success || below.failure;
        switch (node.call.type->control) {
        case Task: return ofTask(node, mayFault);
        case WaitUntil: return {!isFixedAt(node, "test", Value(false)), mayFault};
        case Sequence:
        case ReactiveSequence:
        case AsyncSequence:
        case SequenceWithMemory: return ofChain(node, tree, &Answers::success, &Answers::failure);
        case Selector:
        case AsyncSelector:
        case ReactiveSelector: return ofChain(node, tree, &Answers::failure, &Answers::success);
        case Parallel: return ofParallel(node, tree);
        case Goal:
        case Forever: return {false, false};
        case Inverter: return {below.failure, below.success};
        case ForceSuccess: return {ends, false};
        case ForceFailure: return {false, ends};
        case KeepRunningUntilFailure: return {false, below.failure};
        case Repeat:
            return isFixedAt(node, "times", {}) ? Answers{false, below.failure} : Answers();
        case Retry: return isFixedAt(node, "times", {}) ? Answers{below.success, false} : Answers();
        case Timeout:
        case Cooldown:
        case Hold: return {below.success, true};
        case Subtree:
            return {below.success, below.failure || mayFault || !node.subtree->variables.empty()};
        default: return {};
        }
    }

    static Answers ofTask(const CheckedNode& node, bool mayFault) {
        const NodeType& type = *node.call.type;
        if (type.type == "Condition") {
            return {!isFixedAt(node, "test", Value(false)), !isFixedAt(node, "test", Value(true))};
        }
        return {true, !type.isSure() || mayFault};
    }

    Answers ofChain(const CheckedNode& node, const CheckedTree& tree, bool Answers::* onward,
                    bool Answers::* stop) {
        Answers chain;
        chain.*stop = false;
        for (const CheckedNode& child : node.children) {
            const Answers answers = of(child, tree);
            chain.*stop = chain.*stop || (chain.*onward && answers.*stop);
            chain.*onward = chain.*onward && answers.*onward;
        }
        return chain;
    }

    Answers ofParallel(const CheckedNode& node, const CheckedTree& tree) {
        const auto able = std::ranges::count_if(
            node.children, [&](const CheckedNode& child) { return of(child, tree).success; });
        const bool needsAll =
            isFixedAt(node, "successes", {}) || isFixedAt(node, "successes", Value(-1.0));
        return {!needsAll || able == std::ssize(node.children), true};
    }

    std::map<const CheckedNode*, Answers> known_;
    std::size_t depth_ = 0;
};

class DeadBranchSearch {
public:
    explicit DeadBranchSearch(const CheckedTree& tree) : tree_(tree) {}

    std::vector<Remark> run() && {
        search(tree_.root);
        return std::move(remarks_);
    }

private:
    void search(const CheckedNode& node) {
        using enum Control;
        switch (node.call.type->control) {
        case Sequence:
        case ReactiveSequence:
        case AsyncSequence:
        case SequenceWithMemory: searchChain(node, &Answers::success); break;
        case Selector:
        case AsyncSelector:
        case ReactiveSelector: searchChain(node, &Answers::failure); break;
        case IfThenElse:
        case WhileDoElse: searchChoice(node); break;
        default: searchChildren(node); break;
        }
    }

    void searchChain(const CheckedNode& node, bool Answers::* onward) {
        const CheckedNode* blocker = nullptr;
        for (const CheckedNode& child : node.children) {
            const bool passes = answers_.of(child, tree_).*onward;
            if (blocker == nullptr) {
                search(child);
                blocker = passes ? nullptr : &child;
                continue;
            }
            Remark& remark = report(child, obstacle(*blocker, onward));
            if (passes) { // Or else moving it would only cut off the other.
                const auto rank = placeOf(*tree_.source, blocker->source->id)->rank;
                remark.fixes.push_back(
                    {tree_.file,
                     {"Move before " + titleOfNode(*blocker),
                      {MoveBranch{child.source->id, NodePlace::under(node.source->id, rank)}}}});
            }
            offerDeleting(remark, child);
        }
    }

    /// Deleting a branch would give its role to the next, so only the last may go.
    void searchChoice(const CheckedNode& node) {
        const CheckedNode& test = node.children.front();
        search(test);
        for (std::size_t rank = 1; rank < node.children.size(); ++rank) {
            const auto needed = rank == 1 ? &Answers::success : &Answers::failure;
            if (answers_.of(test, tree_).*needed) {
                search(node.children[rank]);
            } else if (Remark& remark = report(node.children[rank], obstacle(test, needed));
                       rank == 2) {
                offerDeleting(remark, node.children[rank]);
            }
        }
    }

    void searchChildren(const CheckedNode& node) {
        const Control control = node.call.type->control;
        const bool neverLoops = (control == Control::Repeat || control == Control::Retry) &&
                                isFixedAt(node, "times", Value(0.0));
        const Value* weights = control == Control::WeightedRandom
                                   ? node.call.argument("weights").value.constant()
                                   : nullptr;
        for (std::size_t rank = 0; rank < node.children.size(); ++rank) {
            if (neverLoops) {
                report(node.children[rank], titleOfNode(node) + " runs it 0 times");
            } else if (weights != nullptr && !weights->isNone() && rank < weights->items().size() &&
                       weights->items()[rank] == Value(0.0)) {
                report(node.children[rank], "its weight is 0");
            } else {
                search(node.children[rank]);
            }
        }
    }

    std::string obstacle(const CheckedNode& blocker, bool Answers::* needed) {
        const Answers answers = answers_.of(blocker, tree_);
        const char* fault = needed == &Answers::success ? "never succeeds" : "never fails";
        if (blocker.call.type->control == Control::Goal) {
            fault = "ends the behavior";
        } else if (!answers.success && !answers.failure) {
            fault = "never ends";
        }
        return fmt::format("{}, before it, {}", titleOfNode(blocker), fault);
    }

    Remark& report(const CheckedNode& dead, const std::string& cause) {
        return remarks_.emplace_back(
            Remark{{Severity::Warning,
                    {displayPath(tree_.file), dead.source->at, dead.source->id},
                    fmt::format("{} can never run: {}", titleOfNode(dead), cause)}});
    }

    void offerDeleting(Remark& remark, const CheckedNode& dead) const {
        remark.fixes.push_back(
            {tree_.file, {"Delete " + titleOfNode(dead), {RemoveBranch{dead.source->id}}}});
    }

    const CheckedTree& tree_;
    AnswerStudy answers_;
    std::vector<Remark> remarks_;
};

} // namespace

std::vector<Remark> remarksOnDeadBranches(const CheckedTree& tree) {
    return DeadBranchSearch(tree).run();
}

} // namespace sandtable
