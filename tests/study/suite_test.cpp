#include "study/suite.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

std::string judgedShare(double share, int intended, int held, int failed) {
    const Expectation expectation{.share = share};
    Score score(expectation, sandtable::Setup{.seeds = intended});
    for (int seed = 0; seed < held + failed; ++seed) {
        score.add({.passed = seed < held});
    }
    return std::string(score.passed() ? "passes" : "fails") +
           (score.warnings().empty() ? "" : ", warned");
}

TEST(Score, NeedsAtLeastItsShare) {
    EXPECT_EQ(judgedShare(0.9, 20, 18, 2), "passes");
    EXPECT_EQ(judgedShare(0.9, 20, 17, 3), "fails");
    EXPECT_EQ(judgedShare(0.9, 1, 4, 1), "fails");
    EXPECT_EQ(judgedShare(0.55, 1, 55, 45), "passes");
    EXPECT_EQ(judgedShare(1, 20, 1, 1), "fails");
}

TEST(Score, TooFewSeedsToTellIsAWarning) {
    EXPECT_EQ(judgedShare(0.9, 20, 3, 2), "passes, warned");
    EXPECT_EQ(judgedShare(0.9, 20, 2, 3), "fails");
    EXPECT_EQ(judgedShare(0.9, 20, 0, 1), "fails");
    EXPECT_EQ(judgedShare(0.01, 2000, 0, 20), "passes, warned");
}

std::shared_ptr<const Setup> coinToss() {
    Sketch sketch;
    sketch.tree("toss", R"({"type": "Chance", "args": {"probability": 0.5}})")
        .soldier("A", {0, 0}, "toss")
        .setting("seeds", "240")
        .setting("expect",
                 R"j([{"in_order": ["True", "succeeded('A', 'toss')"], "on_seeds": 0.3}])j");
    return sketch.compile();
}

TEST(Suites, ScoreTheSameOnAnyNumberOfThreads) {
    const auto failedSeedsOn = [setup = coinToss()](int threads) {
        std::vector<Suite> suites{Suite(setup, 3), Suite(setup)};
        std::vector<int> told;
        EXPECT_TRUE(runSuites(suites, {.threads = threads, .finished = [&](const Suite& suite) {
                                           told.push_back(suite.scores[0].seeds);
                                       }}));
        EXPECT_THAT(told, testing::ElementsAre(3, 240));
        const Score& score = suites[1].scores[0];
        EXPECT_TRUE(score.passed());
        EXPECT_GT(score.failedSeeds, 90);
        EXPECT_EQ(score.steps[1].seeds, score.heldSeeds());
        std::vector<Seed> seeds;
        std::ranges::transform(score.failures, std::back_inserter(seeds), &Verdict::seed);
        return seeds;
    };
    EXPECT_EQ(failedSeedsOn(1), failedSeedsOn(4));
}

TEST(Suites, WarnOfANodeThatCanNeverBeMeant) {
    Sketch sketch;
    sketch.soldier("A", {0, 0}).setting("expect", R"j([{"never": "started('A', 'MoveToo')"}])j");
    EXPECT_THAT(Suite(sketch.compile()).scores[0].warnings(),
                testing::ElementsAre(testing::HasSubstr("did you mean 'MoveTo'?")));
}

TEST(Suites, CanBeInterrupted) {
    std::vector<Suite> suites{Suite(coinToss(), maxSeeds)};
    EXPECT_FALSE(runSuites(suites, {2, [](std::size_t done, std::size_t) { return done > 0; }}));
    EXPECT_LT(suites[0].scores[0].seeds, maxSeeds);
}

} // namespace
} // namespace sandtable
