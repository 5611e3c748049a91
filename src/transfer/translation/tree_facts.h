#pragma once

#include "compile/checked_tree.h"
#include "transfer/translation/formula.h"

#include <map>

namespace sandtable {

/// Replan triggers, by the names that files give them.
using Triggers = std::set<std::string_view>;

inline Triggers operator|(Triggers left, const Triggers& right) {
    left.insert(right.begin(), right.end());
    return left;
}

/// What is known of a node's success, or of its failure.
struct Ending {
    bool possible = true;
    bool atOnce = true; ///< Whether it can come on the tick on which the node starts.
    /// What can make the node do something else, after a tick on which it ended so.
    Triggers triggers;
};

/// What the translation needs to know of a node and all under it, before it translates any.
struct NodeFacts {
    /// The range of its interrupt goals' states, in the HTN that it is part of. See HeldSet.
    std::size_t first = 0;
    std::size_t end = 0;

    /// What can make it do something else than it did on the last tick, when it ended at once.
    Triggers triggers;
    Ending success;
    Ending failure;
    Footprint reads;           ///< By its conditions.
    Footprint argumentReads;   ///< By its own arguments.
    Triggers argumentTriggers; ///< What can change the values of its own arguments.
    Footprint writes;

    bool canRun = false;   ///< Whether it can answer Running.
    bool onlyAsks = false; ///< It has only conditions, under nodes that remember nothing.
    /// The same, but it may also have lasting actions and Goals. So a walk that gets through it
    /// without stopping has only asked questions.
    bool leavesNoTrace = false;

    [[nodiscard]] bool canEnd() const { return success.possible || failure.possible; }
};

/// The facts of every node of a tree, and of its subtrees.
class TreeFacts {
public:
    explicit TreeFacts(const Catalog& catalog) : catalog_(catalog) {}

    /// Must come before any question about the tree's nodes.
    void study(const CheckedTree& tree);

    const NodeFacts& operator[](const CheckedNode& node) const { return nodes_.at(&node); }

    /// Whether a query or an instant action of the tree can answer failure.
    [[nodiscard]] bool mayFail(const CheckedTree& tree, const Call& call) const;

    /// Which of the tree's variables can ever hold None.
    [[nodiscard]] const std::vector<bool>& mayBeNone(const CheckedTree& tree) const {
        return trees_.at(&tree).mayBeNone;
    }

private:
    struct Variables {
        const CheckedTree* tree = nullptr;
        std::vector<bool> mayBeNone;
        Footprint written;
    };

    const NodeFacts& study(const Variables& variables, const CheckedNode& node, std::size_t first);
    /// Returns the triggers of its arguments alone.
    Triggers studyCall(const Variables& variables, const Call& call, NodeFacts& facts) const;
    void studyExpression(const Variables& variables, const Expression& expression,
                         Triggers& triggers, Footprint& reads) const;
    void studySubtree(const CheckedTree& subtree, Triggers& ofArguments, NodeFacts& facts);

    // endings.cpp
    void studyEndings(const CheckedTree& tree, const CheckedNode& node, const Triggers& ofArguments,
                      NodeFacts& facts) const;
    void studyParallel(const CheckedNode& node, NodeFacts& facts) const;
    void studyChain(const CheckedNode& node, Ending NodeFacts::* onward, Ending NodeFacts::* stop,
                    NodeFacts& facts) const;

    const Catalog& catalog_;
    std::map<const CheckedTree*, Variables> trees_;
    std::map<const CheckedNode*, NodeFacts> nodes_;
};

/// Whether each of the node's children that can run is an HTN of its own.
inline bool partsChildren(Control control) {
    return runsSideBySide(control) || control == Control::States || control == Control::State;
}

/// Whether the node's children go into nested HTNs, whose states are numbered apart.
inline bool nestsChildren(Control control) {
    return partsChildren(control) || control == Control::WeightedRandom ||
           control == Control::Choice;
}

/// A Parallel's "successes" or "failures", as a number of children.
std::size_t thresholdOf(const CheckedNode& parallel, std::string_view parameter);

/// The value of a control node's argument, unless it is known only when the node starts.
inline const Value* constantOf(const CheckedNode& node, std::string_view parameter) {
    return node.call.argument(parameter).value.constant();
}

} // namespace sandtable
