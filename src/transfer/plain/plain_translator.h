#pragma once

#include "transfer/plain/chain.h"
#include "transfer/translation/fragment.h"

namespace sandtable {

/// Miller's mapping of one tree file (2016, section 6.2): a condition is a constraint, an action a
/// primitive, the last action of a lap an interrupt goal, and the loop at the top a replan.
///
/// The HTN never asks where it has been. Instead each node is told what follows its success and
/// what follows its failure, and puts its own nodes in front of those.
class PlainTranslator {
public:
    PlainTranslator(const CheckedTree& tree, const TreeFacts& facts, FileNamer nameFile);

    /// Fills in the root, the nested HTNs and the memory. Call it once. Nothing if the HTN would be
    /// too large or too deep.
    std::optional<std::vector<Caveat>> translateInto(Htn& htn);

private:
    /// What a walk from the root would do over again, that the tree would not.
    enum class History : std::uint8_t { None, Questions, Actions };

    /// Where a node goes.
    struct Spot {
        Link* success = nullptr;
        Link* failure = nullptr;
        Link* sharedSuccess = nullptr; ///< That of the nearest Selector above.
        History history = History::None;
        Triggers watched{};       ///< What can make the nodes above turn away from it.
        bool watchedActs = false; ///< Whether what is watched is more than questions.
        bool inLoop = false;
        bool lapActs = false; ///< Whether a lap that takes no time can have an effect.
        bool nested = false;

        [[nodiscard]] Spot leadingTo(Link* onSuccess, Link* onFailure) const;
        /// Whether a walk from the root is as good as one from here.
        [[nodiscard]] bool isAtTheTop() const { return history == History::None && !watchedActs; }
    };

    // plain_translator.cpp
    HtnNode writeHtn(const CheckedNode& root, const std::string& name, bool nested,
                     WrittenChain& written);
    Link* translate(const CheckedNode& node, const Spot& spot);
    Link* translateByType(const CheckedNode& node, const Spot& spot);
    Link* withoutBookkeeping(const CheckedNode& node, const Spot& spot);
    Link* finish(bool succeeded);
    [[nodiscard]] std::optional<HtnTest> asTest(const CheckedNode& node, int depth) const;
    Link* choose(const CheckedNode& node, const HtnTest& test, const Spot& spot);
    Link* byResult(const CheckedNode& node, HtnNode primitive, const Spot& spot);

    // plain_leaves.cpp
    Link* instantAction(const CheckedNode& node, const Spot& spot);
    Link* lastingAction(const CheckedNode& node, const Spot& spot);
    Link* subtree(const CheckedNode& node, const Spot& spot);
    Link* waitUntil(const CheckedNode& node, const Spot& spot);
    Link* scripted(const CheckedNode& node, const Spot& spot);
    Link* pause(const CheckedNode& node, const Spot& spot, const Triggers& triggers);
    /// Gives a link that can be held its triggers, and the caveats that come with them.
    static Link* holding(Link* link, const CheckedNode& node, const Spot& spot);
    [[nodiscard]] HtnNode taskNode(const CheckedNode& node, HtnNodeType type) const;
    static HtnNode nodeFor(const CheckedNode& node, HtnNodeType type,
                           HtnAction action = HtnAction::Plain);

    // plain_composites.cpp
    Link* inOrder(const CheckedNode& node, const Spot& spot);
    Link* branch(const CheckedNode& node, const Spot& spot);
    Link* precondition(const CheckedNode& node, const Spot& spot);
    Link* tryCatch(const CheckedNode& node, const Spot& spot);
    Link* loop(const CheckedNode& node, const Spot& spot);
    Link* endlessLoop(const CheckedNode& node, const Spot& spot);
    Link* forEach(const CheckedNode& node, const Spot& spot);
    /// Marks the place of something that only bookkeeping could do.
    Link* leftOut(const CheckedNode& node, std::string caveat, Link* rest);
    void putBehind(const CheckedNode& earlier, bool reactive, bool hadToSucceed, Spot& spot) const;

    // plain_nesting.cpp
    /// Makes the node an HTN of its own, whose replans then leave the nodes before it alone.
    Link* nest(const CheckedNode& node, const Spot& spot);
    Link* parallel(const CheckedNode& node, const Spot& spot);
    std::string addNested(HtnNode root);
    Link* addGoal(const CheckedNode& node, const std::string& target, const Spot& spot);

    const CheckedTree& tree_;
    const TreeFacts& facts_;
    FileNamer nameFile_;
    FragmentMaker names_;
    Chains chains_;
    std::vector<HtnNode> nested_;
    std::vector<Caveat> caveats_;
    bool fits_ = true;
};

} // namespace sandtable
