#include "study/expectations.h"
#include "support/nodes.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

/// Judges one expectation of a run that ends after five seconds.
std::string verdictOn(const std::string& expectation) {
    Sketch sketch;
    sketch.tree("idle", nodes::waitFor(4.95))
        .soldier("A", {0, 0}, "idle")
        .setting("expect", '[' + expectation + ']');
    const auto setup = sketch.compile();
    const Verdict verdict = checkExpectations(setup, 1).at(0);
    return fmt::format("{}: {}", verdict.tick, verdict.passed ? "passed" : verdict.reason) +
           (verdict.warning.empty() ? "" : ", but " + verdict.warning);
}

TEST(Expectations, EventuallyMustHoldInTime) {
    EXPECT_EQ(verdictOn(R"({"eventually": "time >= 2", "within": 2})"), "40: passed");
    EXPECT_EQ(verdictOn(R"({"eventually": "time > 2", "within": 2})"),
              "40: time > 2 was still not true after 2 s");
    EXPECT_EQ(verdictOn(R"({"eventually": "time > 9"})"),
              "100: time > 9 was still not true when the run ended at 5 s");
}

TEST(Expectations, AlwaysAndNeverFailOnTheFirstTickThatBreaksThem) {
    EXPECT_EQ(verdictOn(R"({"always": "time != 1"})"), "20: time != 1 was false at 1 s");
    EXPECT_EQ(verdictOn(R"({"never": "time == 0"})"), "0: time == 0 was true at 0 s");
    EXPECT_EQ(verdictOn(R"({"never": "time > 9"})"), "100: passed");
    EXPECT_EQ(verdictOn(R"({"always": "time < 3", "within": 2})"), "40: passed");
}

TEST(Expectations, OneWithNoValueDoesNotPass) {
    EXPECT_THAT(verdictOn(R"({"never": "1 / time < 0"})"),
                testing::HasSubstr("had no value at 0 s: division by zero"));
}

TEST(Expectations, ATriggerStartsTheCheckAndItsClock) {
    EXPECT_EQ(verdictOn(R"({"after": "time == 2", "never": "time < 2"})"), "100: passed");
    EXPECT_EQ(verdictOn(R"({"after": "time == 2", "eventually": "time >= 3", "within": 1})"),
              "60: passed");
    EXPECT_EQ(verdictOn(R"({"after": "time == 2", "eventually": "time < 2", "within": 1})"),
              "60: time < 2 was still not true at 3 s, 1 s after its trigger");
}

TEST(Expectations, UntilEndsTheCheck) {
    EXPECT_EQ(verdictOn(R"({"always": "time < 2", "until": "time >= 2"})"), "40: passed");
    EXPECT_EQ(verdictOn(R"({"eventually": "time >= 2", "until": "time >= 2"})"), "40: passed");
    EXPECT_EQ(verdictOn(R"({"eventually": "time > 2", "until": "time >= 2"})"),
              "40: time > 2 was still not true when time >= 2 held at 2 s");
}

TEST(Expectations, APassThatCheckedLessThanItSaysWarns) {
    EXPECT_EQ(verdictOn(R"({"after": "time > 9", "eventually": "False"})"),
              "100: passed, but nothing was checked, because its trigger time > 9 never held");
    EXPECT_EQ(verdictOn(R"({"after": "time >= 1", "always": "True", "within": 30})"),
              "100: passed, but only 4 s of its 30 s were checked, because the run ended");
    EXPECT_EQ(verdictOn(R"({"always": "False", "until": "True"})"),
              "0: passed, but nothing was checked, because True held from the first");
}

TEST(Expectations, StepsMustComeInOrder) {
    const auto inOrder = [](const std::string& second) {
        return verdictOn(R"({"in_order": ["time >= 1", {"name": "b", )" + second +
                         R"(}, "time >= 3"]})");
    };
    EXPECT_EQ(inOrder(R"("test": "time == 2")"), "60: passed");
    EXPECT_EQ(inOrder(R"("test": "time == 1")"), "60: passed");
    EXPECT_EQ(inOrder(R"("test": "time != 1")"),
              "0: step 2 'b' came too early, at 0 s, before step 1 'time >= 1'");
    EXPECT_EQ(inOrder(R"("test": "time != 1", "ignore_earlier": true)"), "60: passed");
    EXPECT_EQ(
        inOrder(R"("test": "time == 2", "within": 0.5)"),
        "30: step 2 'b' never came: time == 2 was still not true at 1.5 s, 0.5 s into its turn");
    EXPECT_EQ(
        verdictOn(R"({"in_order": ["time >= 1", "time > 9"]})"),
        "100: step 2 'time > 9' never came: time > 9 was still not true when the run ended at 5 s");
}

TEST(Expectations, AFailureGivesTheValuesOfItsPartsAndWhomToLookAt) {
    Sketch sketch;
    sketch.tree("idle", nodes::waitFor(1))
        .soldier("A", {0, 0}, "idle")
        .object(R"({"name": "Gate", "prefab": "waypoint", "position": [10, 10]})")
        .setting("expect", R"j([{"always": "distance('Gate', 'A') < 2 + time and alive('A')"}])j");
    const auto setup = sketch.compile();
    const Verdict verdict = checkExpectations(setup, 1).at(0);
    EXPECT_THAT(verdict.values, testing::ElementsAre("distance('Gate', 'A') was 14.14",
                                                     "time was 0", "alive('A') was True"));
    EXPECT_EQ(verdict.subject, setup->scenario->find("A"));
}

TEST(Expectations, ARunStopsOnceAllAreDecided) {
    Sketch sketch;
    sketch.tree("idle", nodes::waitFor(50))
        .soldier("A", {0, 0}, "idle")
        .setting("expect", R"([{"eventually": "time >= 1"}])");
    int ticks = 0;
    checkExpectations(sketch.compile(), 1, {}, [&ticks] { return ++ticks < 0; });
    EXPECT_EQ(ticks, 21);
}

TEST(Expectations, AVariantCanDropOneThatCouldNotEvenBeCompiledForIt) {
    Sketch sketch;
    sketch
        .setting("expect",
                 R"j([{"name": "a", "always": "alive('Nobody')"}, {"name": "b", "always": true}])j")
        .setting("variants", R"({"v": {"drop": ["a"], "seeds": 7, "on_seeds": 0.5,
                                       "expect": [{"name": "a", "never": false}]}})");
    const auto setup = sketch.compile({"v"});
    ASSERT_EQ(setup->expectations.size(), 2);
    EXPECT_EQ(setup->expectations[0].name, "b");
    EXPECT_EQ(setup->expectations[0].share, 0.5);
    EXPECT_EQ(setup->expectations[1].kind, Expectation::Kind::Never);
    EXPECT_EQ(setup->seeds, 7);

    Diagnostics diagnostics;
    sketch.setting("expect", R"([{"name": "arrives", "always": true}])")
        .setting("variants", R"({"v": {"drop": ["arives"]}})");
    EXPECT_EQ(sketch.compile(diagnostics, {"v"}), nullptr);
    EXPECT_THAT(toString(diagnostics), testing::HasSubstr("did you mean 'arrives'?"));
}

TEST(Expectations, BadOnesAreRefused) {
    for (const auto& [expectation, problem] : std::map<std::string, std::string>{
             {R"({"always": true, "on_seeds": 90})", "write 0.9"},
             {R"({"always": true, "in_order": ["True"]})", "exactly one of"},
             {R"({"always": true, "aftr": true})", "did you mean 'after'?"},
             {R"({"in_order": []})", "1 to 100 steps"},
             {R"({"in_order": [3]})", "a step must be an object"},
             {R"({"in_order": [{"name": "a"}]})", "needs a 'test'"}}) {
        EXPECT_THAT(Sketch().setting("expect", '[' + expectation + ']').problems(),
                    testing::HasSubstr(problem));
    }
    EXPECT_THAT(Sketch().setting("seeds", "2.5").problems(), testing::HasSubstr("whole number"));
}

} // namespace
} // namespace sandtable
