#include "transfer/translation/tree_translator.h"

#include <algorithm>

namespace sandtable {
namespace {

/// When a Parallel ends, in terms of the variables in which its branches record their results.
class ParallelTally {
public:
    ParallelTally(const CheckedNode& node, const TreeFacts& facts)
        : branches_(node.children),
          facts_(facts),
          successes_(node.call.type->control == Control::Parallel ? thresholdOf(node, "successes")
                                                                  : 0),
          failures_(thresholdOf(node, "failures")) {}

    /// One for each branch. Empty for one that never ends.
    void setResults(std::vector<std::string> variables) { results_ = std::move(variables); }
    [[nodiscard]] const std::string& resultOf(std::size_t branch) const { return results_[branch]; }

    /// Whether the first branch to end always ends the Parallel, with its own result.
    [[nodiscard]] bool isRace() const {
        return successes_ > 0 && failures_ > 0 &&
               std::ranges::all_of(branches_, [this](const CheckedNode& branch) {
                   return (successes_ == 1 || !facts_[branch].success.possible) &&
                          (std::min(failures_, outOfReach()) == 1 ||
                           !facts_[branch].failure.possible);
               });
    }

    [[nodiscard]] Formula succeeded() const { return atLeast(successes_, true, branches_.size()); }

    [[nodiscard]] Formula failedTooOften() const {
        return atLeast(failures_, false, branches_.size());
    }

    /// Just before a branch that has no result, or after all of them.
    [[nodiscard]] Formula undecided(std::size_t next) const {
        const Formula open = !atLeast(successes_, true, next);
        if (failures_ == 0) {
            // The tally is past zero, and stays so, only if the first branch failed at once.
            return atLeast(1, false, 1) & open & !atLeast(outOfReach(), false, next);
        }
        return open & !atLeast(std::min(failures_, outOfReach()), false, next);
    }

private:
    /// So many failures leave too few branches to succeed.
    [[nodiscard]] std::size_t outOfReach() const { return branches_.size() - successes_ + 1; }

    [[nodiscard]] Formula atLeast(std::size_t count, bool result, std::size_t next) const {
        std::vector<HtnTest> terms;
        std::vector<HtnTest> opposites;
        Footprint reads;
        for (std::size_t i = 0; i < branches_.size(); ++i) {
            const NodeFacts& facts = facts_[branches_[i]];
            // Where one is enough, a later branch's result would have decided on an earlier tick.
            if ((result ? facts.success : facts.failure).possible &&
                (i < next || (i > next && count > 1))) {
                const Formula term =
                    Formula::comparison(results_[i], "==", result ? "True" : "False");
                terms.push_back(term.toTest());
                opposites.push_back((!term).toTest());
                reads.insert(results_[i]);
            }
        }
        if (count == 0 || count > terms.size()) {
            return Formula(count == 0);
        }
        using enum HtnTest::Kind;
        if (count == 1 || count == terms.size()) {
            return {joined(count == 1 ? Any : All, std::move(terms)), std::move(reads),
                    joined(count == 1 ? All : Any, std::move(opposites))};
        }
        HtnTest test = simpleTest(AtLeast);
        test.count = static_cast<int>(count);
        test.operands = std::move(terms);
        return {std::move(test), std::move(reads)};
    }

    std::span<const CheckedNode> branches_;
    const TreeFacts& facts_;
    std::size_t successes_;
    std::size_t failures_;
    std::vector<std::string> results_;
};

Formula hasNoResult(const std::string& variable) {
    return variable.empty() ? Formula(true) : Formula::comparison(variable, "is", "None");
}

} // namespace

Fragment TreeTranslator::parallel(const CheckedNode& node, const Place& place) {
    ParallelTally tally(node, facts_);
    if (tally.isRace()) {
        return race(node, place);
    }
    std::vector<std::string> results;
    Fragment whole = clearingResults(node, place.reach, results);
    tally.setResults(std::move(results));
    std::vector<std::string> awaited;
    for (std::size_t i = 0; i < node.children.size(); ++i) {
        const std::string& result = tally.resultOf(i);
        const Formula due = hasNoResult(result) & (i == 0 ? Formula(true) : tally.undecided(i));
        whole.append(addingBranch(node.children[i], due, place.reach, result, awaited));
    }
    whole.append(waiting(node, place, tally.undecided(node.children.size()), awaited));
    whole.success = Guard(whole.falls, tally.succeeded());
    return whole;
}

Fragment TreeTranslator::parallelAll(const CheckedNode& node, const Place& place) {
    std::vector<std::string> results;
    Fragment whole = clearingResults(node, place.reach, results);
    std::vector<std::string> awaited;
    Formula goesOn(false);
    for (std::size_t i = 0; i < node.children.size(); ++i) {
        whole.append(addingBranch(node.children[i], hasNoResult(results[i]), place.reach,
                                  results[i], awaited));
        goesOn = goesOn | hasNoResult(results[i]);
    }
    whole.append(waiting(node, place, goesOn, awaited));
    ParallelTally tally(node, facts_);
    tally.setResults(std::move(results));
    whole.success = Guard(whole.falls, !tally.failedTooOften());
    return whole;
}

Fragment TreeTranslator::clearingResults(const CheckedNode& node, const HeldSet& reach,
                                         std::vector<std::string>& results) {
    Json::Object cleared;
    for (const CheckedNode& child : node.children) {
        results.emplace_back();
        if (facts_[child].canEnd()) {
            results.back() = maker_.addMemory(child, purpose::result, {});
            cleared.push_back({results.back(), {}});
        }
    }
    return whenFresh(node, reach, [&](const HeldSet& fresh) {
        return cleared.empty() ? Fragment::answering(fresh, true)
                               : FragmentMaker::preparation(node, cleared, fresh);
    });
}

/// No result outlives the walk, so one variable serves all the branches and is never cleared.
Fragment TreeTranslator::race(const CheckedNode& node, const Place& place) {
    const std::string result = maker_.addMemory(node, purpose::result, {});
    Fragment whole;
    Formula open(true);
    bool maySucceed = false;
    bool mayFail = false;
    std::vector<std::string> awaited;
    for (const CheckedNode& child : node.children) {
        const NodeFacts& facts = facts_[child];
        whole.append(addingBranch(child, open, place.reach, facts.canEnd() ? result : "", awaited));
        if (facts.canEnd()) {
            open = hasNoResult(result); // A new question, since the variable was written.
        }
        maySucceed = maySucceed || facts.success.possible;
        mayFail = mayFail || facts.failure.possible;
    }
    whole.append(waiting(node, place, open, awaited));
    whole.success = Guard(whole.falls, maySucceed && mayFail ? flag(result) : Formula(maySucceed));
    return whole;
}

Fragment TreeTranslator::addingBranch(const CheckedNode& branch, const Formula& due,
                                      const HeldSet& reach, const std::string& result,
                                      std::vector<std::string>& awaited) {
    return maker_.guarded(branch, Guard(reach, due), reach, [&](const HeldSet&) {
        Draft draft;
        if (branch.subtree != nullptr) {
            draft = subtreeDraft(branch);
            draft.node.id = maker_.takeId(branch);
        } else {
            draft = FragmentMaker::bookkeeping(branch, HtnNodeType::Primitive, HtnAction::AddGoal);
            draft.node.id = maker_.ids().take("Add " + subjectOf(branch));
            draft.node.target = addHtn(branch, subjectOf(branch));
        }
        draft.node.result = result;
        awaited.push_back(draft.node.id);
        Fragment added = FragmentMaker::primitive(std::move(draft), reach, facts_[branch].writes);
        added.success = {};
        return added;
    });
}

} // namespace sandtable
