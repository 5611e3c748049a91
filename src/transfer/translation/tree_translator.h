#pragma once

#include "compile/decisions/decision.h"
#include "transfer/translation/fragment.h"

namespace sandtable {

/// Translates the nodes of one tree file. Two invariants make the result equivalent to the tree: a
/// walk does exactly what a tick does, and a tick with no trigger would have done nothing.
class TreeTranslator {
public:
    /// The states that can occur, by the root of each HTN. Any can, in one that is not listed.
    using LiveStates = std::map<const CheckedNode*, HeldSet>;

    TreeTranslator(const CheckedTree& tree, const TreeFacts& facts, FileNamer nameFile,
                   LiveStates live);

    /// Fills in the root, the nested HTNs and the memory. Call it once.
    void translateInto(Htn& htn);

    /// After translating: the states of the goals that a walk can reach. Translating again with
    /// these folds away the tests that ask about the others.
    [[nodiscard]] const LiveStates& live() const { return live_; }

private:
    /// Where a node's fragment goes.
    struct Place {
        HeldSet reach; ///< The states in which a walk can get there.
        /// What can make the nodes above turn away from it while it runs.
        Triggers watched;
    };

    /// The seconds of a Cooldown or a Hold, as they are on a fresh start.
    struct Duration {
        Fragment evaluation; ///< Succeeds if the value is usable.
        Json seconds;        ///< As an argument.
        Footprint reads;
    };

    std::string addHtn(const CheckedNode& root, const std::string& title);
    /// An HTN of `states` states, which stands for `owner`, and which `live` knows by `key`.
    std::string addHtn(const CheckedNode& owner, const CheckedNode& key, std::size_t states,
                       const std::string& title, const FragmentMaker::Body& translateBody);
    Fragment translate(const CheckedNode& node, const Place& place);
    Fragment translateByType(const CheckedNode& node, const Place& place);
    /// The child's fragment if the guard holds.
    Fragment translateIf(const Guard& guard, const CheckedNode& parent, const CheckedNode& child,
                         const Place& place);
    /// What to walk first if the node is not running.
    Fragment whenFresh(const CheckedNode& node, const HeldSet& reach,
                       const FragmentMaker::Body& body);
    static Fragment control(const CheckedNode& owner, HtnAction action, std::size_t state,
                            const Triggers& triggers);
    /// Ends the HTN, with success if the guard holds.
    static Fragment finishing(const CheckedNode& owner, Guard success, const HeldSet& reach);
    /// Adds an HTN of its own for the node, whose children's states are numbered in it.
    Fragment callingOwnHtn(const CheckedNode& node, const Place& place, std::size_t states,
                           const FragmentMaker::Body& body);
    /// A `wait` for these add_goal nodes, for as long as `goesOn` holds.
    Fragment waiting(const CheckedNode& node, const Place& place, const Formula& goesOn,
                     const std::vector<std::string>& awaited);
    [[nodiscard]] HeldSet statesOf(const CheckedNode& node) const;

    // leaf_rules.cpp
    Fragment condition(const CheckedNode& node, const Place& place);
    Fragment instantAction(const CheckedNode& node, const Place& place);
    /// Instant actions in a row, which record in one flag whether all has gone well.
    Fragment instantActions(const CheckedNode& sequence, std::span<const CheckedNode> actions,
                            const HeldSet& reach);
    /// The actions from `first` on that are worth treating so. Often none.
    [[nodiscard]] std::span<const CheckedNode> rowOfActions(const CheckedNode& parent,
                                                            std::size_t first) const;
    Fragment lastingAction(const CheckedNode& node, const Place& place);
    Fragment scripted(const CheckedNode& node, const Place& place);
    Fragment subtree(const CheckedNode& node, const Place& place);
    Fragment waitUntil(const CheckedNode& node, const Place& place);
    /// Adds the nested HTN that the draft names, waits while that goes on, and answers as it does.
    Fragment calling(const CheckedNode& node, const Place& place, Draft addGoal);
    [[nodiscard]] Draft subtreeDraft(const CheckedNode& node) const;
    [[nodiscard]] Draft taskDraft(const CheckedNode& node, HtnNodeType type) const;

    // composite_rules.cpp
    Fragment sequenceOrSelector(const CheckedNode& node, const Place& place);
    Fragment chain(const CheckedNode& node, std::size_t first, Place place);
    Fragment sequenceWithMemory(const CheckedNode& node, const Place& place);
    Fragment stepwise(const CheckedNode& node, const Place& place);
    Fragment tryCatch(const CheckedNode& node, const Place& place);
    Fragment branch(const CheckedNode& node, const Place& place);
    /// The states of the `again` goals under a node, less those of nested HTNs.
    [[nodiscard]] HeldSet againStates(const CheckedNode& node) const;
    [[nodiscard]] HeldSet statesFrom(const CheckedNode& parent, std::size_t first) const;
    [[nodiscard]] HeldSet skippedByAgain(const CheckedNode& parent, std::size_t child) const;

    // parallel_rules.cpp
    Fragment parallel(const CheckedNode& node, const Place& place);
    Fragment parallelAll(const CheckedNode& node, const Place& place);
    Fragment race(const CheckedNode& node, const Place& place);
    /// Gives each branch that can end a variable for its result, which a fresh start clears.
    Fragment clearingResults(const CheckedNode& node, const HeldSet& reach,
                             std::vector<std::string>& results);
    /// Walks the branch if `due` holds, and adds its add_goal to `awaited`.
    Fragment addingBranch(const CheckedNode& branch, const Formula& due, const HeldSet& reach,
                          const std::string& result, std::vector<std::string>& awaited);

    // choice_rules.cpp
    Fragment weightedRandom(const CheckedNode& node, const Place& place);
    Fragment drawAndRun(const CheckedNode& node, const HeldSet& reach, const std::string& tried);
    Fragment choice(const CheckedNode& node, const Place& place);
    Fragment decideAndRun(const CheckedNode& node, const HeldSet& reach);
    /// A decision's steps. If one fails, so does the HTN.
    Fragment decisionSteps(const CheckedNode& node, std::span<const Decision::Step> steps,
                           const HeldSet& reach);

    // state_rules.cpp
    friend class NetworkTranslator;
    Fragment states(const CheckedNode& node, const Place& place);

    // loop_rules.cpp
    Fragment loop(const CheckedNode& node, const Place& place);
    Fragment endlessLoop(const CheckedNode& node, const Place& place);
    Fragment loopWithComputedCount(const CheckedNode& node, const Place& place);
    Fragment forEach(const CheckedNode& node, const Place& place);
    /// The child of a loop with a count, and then another lap if there are more.
    Fragment countingLap(const CheckedNode& node, const Place& place, Fragment child,
                         const std::string& lap, const Formula& hasLapsLeft);
    Fragment nextLap(const CheckedNode& node, const Place& place, const Triggers& triggers);
    Fragment quietPause(const CheckedNode& node, const Place& place);

    // gate_rules.cpp
    Fragment precondition(const CheckedNode& node, const Place& place);
    Fragment runOnce(const CheckedNode& node, const Place& place);

    // timer_rules.cpp
    /// Starts the node's timer if the node is not running. It fails if the seconds are unusable.
    Fragment timingFromStart(const CheckedNode& node, const std::string& timer,
                             const HeldSet& reach);
    Fragment delay(const CheckedNode& node, const Place& place);
    Fragment timeout(const CheckedNode& node, const Place& place);
    Fragment cooldown(const CheckedNode& node, const Place& place);
    Fragment hold(const CheckedNode& node, const Place& place);
    Duration duration(const CheckedNode& node, const HeldSet& reach);

    const CheckedTree& tree_;
    const TreeFacts& facts_;
    FileNamer nameFile_;
    LiveStates live_;
    FragmentMaker maker_;
    std::vector<Draft> roots_;
};

Formula hasExpired(const std::string& timer);
Fragment startingTimer(const CheckedNode& node, const std::string& timer, const Json& seconds,
                       const Footprint& reads, const HeldSet& reach);

} // namespace sandtable
