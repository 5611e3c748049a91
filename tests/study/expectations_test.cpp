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
    return fmt::format("{}: {}", verdict.tick, verdict.passed ? "passed" : verdict.reason);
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

} // namespace
} // namespace sandtable
