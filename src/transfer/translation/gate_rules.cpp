#include "transfer/translation/tree_translator.h"

namespace sandtable {
namespace {

constexpr Purpose wasRefused{"refused", "bool", "Whether the test of “{}” was false."};
constexpr Purpose hasHadItsRun{"done", "bool", "Whether the child of “{}” has had its one run."};

} // namespace

/// As in a WaitUntil, a test with no value is false, and so is its opposite.
Fragment TreeTranslator::precondition(const CheckedNode& node, const Place& place) {
    const CheckedNode& child = node.children.front();
    const NodeFacts& facts = facts_[node];
    const bool everyTick = constantOf(node, "every_tick")->boolean();
    const HeldSet admitted = place.reach & (everyTick ? againStates(child) : statesOf(node));
    const HeldSet asked = place.reach - admitted;

    const Value* constant = constantOf(node, "test");
    const std::string test =
        constant == nullptr ? withoutBraces(node.source->args["test"].string()) : "";
    const Formula holds = constant != nullptr ? Formula(constant->boolean())
                                              : Formula::expression(test, facts.argumentReads);
    const bool mayFault = constant == nullptr && facts_.mayFail(tree_, node.call);

    Fragment whole = Fragment::answering(place.reach, false);
    Guard enters = Guard(admitted) | Guard(asked, holds);
    if (constantOf(node, "otherwise")->text().view() == "success") {
        whole.success = Guard(asked, mayFault ? Formula::expression(fmt::format("not ({})", test),
                                                                    facts.argumentReads)
                                              : !holds);
        if (overlap(whole.success.reads(), facts_[child].writes)) {
            maker_.rememberAnswer(node, wasRefused, whole);
        }
        enters = mayFault ? enters : whole.failure();
    }
    const Guard refused = whole.success;
    Triggers watched = place.watched;
    if (everyTick && constant == nullptr) {
        watched = std::move(watched) | facts.argumentTriggers | Triggers{trigger::changed};
    }
    whole.append(translateIf(enters, node, child, {place.reach, watched}));
    whole.success = refused.within(whole.falls) | whole.success;
    return whole;
}

Fragment TreeTranslator::runOnce(const CheckedNode& node, const Place& place) {
    const std::string_view afterward = constantOf(node, "afterward")->text().view();
    const std::string done = maker_.addFlag(node, hasHadItsRun);
    const std::string outcome = afterward == "same" ? maker_.addFlag(node, purpose::succeeded) : "";

    Fragment whole = Fragment::answering(place.reach, true);
    whole.success =
        Guard(place.reach & statesOf(node)) | Guard(place.reach - statesOf(node), !flag(done));
    if (afterward == "success") {
        maker_.rememberAnswer(node, purpose::goesOn, whole);
    }
    const Guard hasHadIt = whole.failure();
    whole.append(maker_.guarded(node, whole.success, place.reach, [&](const HeldSet& reach) {
        Fragment run = translate(node.children.front(), {reach, place.watched});
        if (!outcome.empty()) {
            run.append(maker_.guarded(node, run.success, run.falls, [&](const HeldSet& passed) {
                return FragmentMaker::assignment(node, {{outcome, true}}, passed);
            }));
            run.success = {};
        }
        if (!run.falls.empty()) {
            run.interject(FragmentMaker::assignment(node, {{done, true}}, run.falls));
        }
        return run;
    }));
    if (!outcome.empty()) {
        whole.success = Guard(whole.falls, flag(outcome));
    } else if (afterward == "success") {
        whole.success = hasHadIt.within(whole.falls) | whole.success;
    }
    return whole;
}

} // namespace sandtable
