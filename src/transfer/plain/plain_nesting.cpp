#include "model/notes.h"
#include "transfer/plain/plain_translator.h"

#include <algorithm>

namespace sandtable {
namespace {

HtnTest testOver(HtnTest::Kind kind, std::vector<HtnTest> operands) {
    if (operands.size() == 1) {
        return std::move(operands.front());
    }
    HtnTest test = simpleTest(kind);
    test.operands = std::move(operands);
    return test;
}

/// Whether so many of the results are `answer`.
HtnTest enoughAre(const char* answer, int count, const std::vector<std::string>& results) {
    using enum HtnTest::Kind;
    if (count <= 0 || count > std::ssize(results)) {
        return simpleTest(count <= 0 ? True : False);
    }
    std::vector<HtnTest> each;
    each.reserve(results.size());
    for (const std::string& result : results) {
        each.push_back(simpleTest(Expression, result + " == " + answer));
    }
    if (count == 1 || count == std::ssize(results)) {
        return testOver(count == 1 ? Any : All, std::move(each));
    }
    HtnTest test = testOver(AtLeast, std::move(each));
    test.count = count;
    return test;
}

HtnTest someAreOpen(const std::vector<std::string>& results) {
    std::vector<HtnTest> each;
    each.reserve(results.size());
    for (const std::string& result : results) {
        each.push_back(simpleTest(HtnTest::Kind::Expression, result + " is None"));
    }
    return testOver(HtnTest::Kind::Any, std::move(each));
}

HtnNode constraintOver(HtnTest test, HtnNode child) {
    HtnNode constraint;
    constraint.type = HtnNodeType::Constraint;
    constraint.test = std::move(test);
    constraint.children.push_back(std::move(child));
    return constraint;
}

HtnNode bareNode(HtnNodeType type, HtnAction action) {
    HtnNode node;
    node.type = type;
    node.action = action;
    return node;
}

} // namespace

std::string PlainTranslator::addNested(HtnNode root) {
    root.id = names_.ids().take(root.name + " HTN");
    return nested_.emplace_back(std::move(root)).id;
}

Link* PlainTranslator::addGoal(const CheckedNode& node, const std::string& target,
                               const Spot& spot) {
    HtnNode call = nodeFor(node, HtnNodeType::Primitive, HtnAction::AddGoal);
    call.target = target;
    call.stacked = true;
    return holding(byResult(node, std::move(call), spot), node, spot);
}

Link* PlainTranslator::nest(const CheckedNode& node, const Spot& spot) {
    WrittenChain written;
    const std::string target = addNested(writeHtn(node, titleOf(node), true, written));
    if (written.maySucceed && written.mayFail) {
        return addGoal(node, target, spot);
    }
    Link* next = written.maySucceed ? spot.success : spot.failure;
    next = written.maySucceed || written.mayFail ? next : finish(false);
    return addGoal(node, target, spot.leadingTo(next, next));
}

/// One addGoal for each branch. Without their results, one that had ended would be added again.
Link* PlainTranslator::parallel(const CheckedNode& node, const Spot& spot) {
    using enum HtnTest::Kind;
    HtnNode clear = bareNode(HtnNodeType::Primitive, HtnAction::Set);
    std::vector<std::string> results;
    for (const CheckedNode& child : node.children) {
        results.push_back(names_.addMemory(child, purpose::result, {}));
        clear.args.set(results.back(), Json());
    }
    const bool waitsForAll = node.call.type->control == Control::ParallelAll;
    const int failures = static_cast<int>(thresholdOf(node, "failures"));
    const int successes = waitsForAll ? static_cast<int>(results.size()) - failures + 1
                                      : static_cast<int>(thresholdOf(node, "successes"));
    const int hopeless = static_cast<int>(results.size()) - successes + 1;
    HtnNode end = bareNode(HtnNodeType::Goal, HtnAction::Finish);
    end.test = enoughAre("True", successes, results);
    const HtnTest failed =
        enoughAre("False", failures > 0 ? std::min(failures, hopeless) : hopeless, results);
    const HtnTest undecided =
        waitsForAll ? someAreOpen(results) : negated(testOver(Any, {end.test, failed}));

    HtnNode whole = nodeFor(node, HtnNodeType::Compound);
    whole.name = titleOf(node);
    whole.comment = notesOf(*node.source);
    whole.children.push_back(constraintOver(simpleTest(Idle), std::move(clear)));
    HtnNode wait = bareNode(HtnNodeType::InterruptGoal, HtnAction::Wait);
    for (std::size_t i = 0; i < results.size(); ++i) {
        const CheckedNode& child = node.children[i];
        WrittenChain written;
        HtnNode add = bareNode(HtnNodeType::Primitive, HtnAction::AddGoal);
        add.id = wait.awaited.emplace_back(names_.takeId(child));
        add.target = addNested(writeHtn(child, titleOf(child), true, written));
        add.result = results[i];
        const HtnTest open = simpleTest(Expression, results[i] + " is None");
        whole.children.push_back(constraintOver(
            i == 0 || waitsForAll ? open : testOver(All, {open, undecided}), std::move(add)));
    }
    whole.children.push_back(constraintOver(undecided, std::move(wait)));
    whole.children.push_back(std::move(end));

    Link* call = addGoal(node, addNested(std::move(whole)), spot);
    return failures > 0 || waitsForAll
               ? call
               : leftOut(node, "Its limit of no failures is not kept.", call);
}

} // namespace sandtable
