#include "support/choosing.h"
#include "transfer/htn_twin.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;

/// What it logs, which its HTN must log too.
std::vector<std::string> logsOfChoice(const Sketch& sketch) {
    const auto setup = sketch.compile();
    EXPECT_EQ(differenceIn(compareRuns(setup, htnTwinOf(*setup), 1, sharedTiles())), "");
    return Trial(setup).finish().logs();
}

TEST(UtilitySelector, SwitchesOnlyWhenAnotherIsBetterByTheMargin) {
    const auto withMargin = [](double margin) {
        return logsOfChoice(choosing(over(
            "UtilitySelector",
            {lastingOption("Steady", R"({"score": 1})"),
             lastingOption("Wavering", R"({"score": "{0.95 + floor(time) % 2 * time / 20}"})")},
            fmt::format(R"({{"margin": {}}})", margin))));
    };
    EXPECT_THAT(withMargin(0),
                ElementsAre("Steady", "Wavering", "Steady", "Wavering", "Steady", "Wavering"));
    EXPECT_THAT(withMargin(0.1), ElementsAre("Steady", "Wavering"));
}

TEST(UtilitySelector, SkipsWhatIsClosedAndFallsBackFromWhatFails) {
    EXPECT_THAT(logsOfChoice(choosing(
                    over("UtilitySelector",
                         {lastingOption("Worst", R"({"score": -2})"),
                          lastingOption("Closed", R"({"score": 9, "when": "False"})"),
                          named("Best", over("Option", {inSequence({say("Best"), when("False")})},
                                             R"({"score": 5})")),
                          lastingOption("Second", R"({"score": -1})")}))),
                ElementsAre("Best", "Second"));
}

TEST(UtilitySelector, WhatMattersToThePersonDecides) {
    EXPECT_THAT(logsOfChoice(tornBetween(R"({"nerves": 0.4})")), ElementsAre("Fight"));
    EXPECT_THAT(logsOfChoice(tornBetween(R"({"nerves": 0.4, "duty": 0})")), ElementsAre("Hide"));
}

TEST(UtilitySelector, EachWayOfCopingWeighsItsNumberOfOptions) {
    for (const auto& [stress, chosen] : std::map<double, const char*>{
             {0, "Freeze"}, {0.15, "Hide"}, {0.4, "Fight"}, {0.7, "Hide"}, {0.9, "Freeze"}}) {
        EXPECT_THAT(logsOfChoice(tornBetween(fmt::format(R"({{"nerves": {}}})", stress))),
                    ElementsAre(chosen))
            << stress;
    }
}

TEST(Versions, RunsTheFirstThatFits) {
    const auto versionFor = [](const char* levels) {
        return logsOfChoice(choosing(
            over("Versions", {lastingOption("Keen", R"({"when": "attribute('duty') > 0.5"})"),
                              named("Plain", say("Plain"))}),
            levels));
    };
    EXPECT_THAT(versionFor("{}"), ElementsAre("Keen"));
    EXPECT_THAT(versionFor(R"({"duty": 0.2})"), ElementsAre("Plain"));
}

TEST(FuzzySelector, TheLosersPreferencesTuneTheWinner) {
    // At 25 m near is 0.75 and far 0.25: the pace is 0.75 * 1 + 0.25 * 5, and the stance is the
    // winner's second wish, which the loser shares.
    EXPECT_THAT(logsOfChoice(fuzzyAt("25")), ElementsAre("Fire 2 crouching"));
    EXPECT_THAT(logsOfChoice(fuzzyAt("0")), ElementsAre("Fire 1 prone"));
    EXPECT_THAT(logsOfChoice(fuzzyAt("500")), ElementsAre("Close 5 standing"));
    EXPECT_THAT(logsOfChoice(fuzzyAt(R"("{100 - 20 * time}")")),
                ElementsAre(HasSubstr("Close"), HasSubstr("Fire")));
}

TEST(FuzzySelector, MistakesInItsRulesAreLocated) {
    const auto problemsWith = [](std::string_view from, std::string_view to) {
        std::string rules(rangeRules);
        rules.replace(rules.find(from), from.size(), to);
        return fuzzyAt("1").file("range.rules.json", rules).problems();
    };
    EXPECT_THAT(problemsWith("[100, 0]", "[0, 0]"), ContainsRegex("rules.json:2:.*must rise"));
    EXPECT_THAT(problemsWith("[0, 1]", "[0, 2]"), ContainsRegex("rules.json:2:.*degree"));
    EXPECT_THAT(problemsWith("\"near(r", "\"naer(r"), ContainsRegex("json:4:.*no term 'naer'"));
    EXPECT_THAT(problemsWith("\"near(range)", "\"range < 3"), HasSubstr("has no place in a rule"));
    EXPECT_THAT(problemsWith("\"near(range)", "\"near(gap)"), HasSubstr("does not observe"));
    EXPECT_THAT(problemsWith("\"Fire\"", "\"Shoot\""), HasSubstr("has no course 'Fire'"));
    EXPECT_THAT(problemsWith("\"pace\": 1", "\"speed\": 1"), HasSubstr("no such variable"));
}

Sketch learnedFrom(std::string_view policy, std::string_view observes = "{}") {
    const auto saying = [](const char* word) {
        return named(word, inSequence({say(word), waitFor(1)}));
    };
    return choosing(
               over("Forever", {over("LearnedSelector", {saying("Left"), saying("Right")},
                                     fmt::format(R"({{"file": "p.policy.json", "observes": {}}})",
                                                 observes))}))
        .file("p.policy.json",
              fmt::format("{{\"format\": \"sandtable-policy\", \"version\": 1,\n{}}}", policy));
}

constexpr std::string_view secondsTable = R"("method": "q_learning", "actions": ["Right", "Left"],
    "observes": {"second": "{floor(time)}"}, "table": [
      {"when": {"second": 0}, "values": {"Left": 1, "Right": -1}},
      {"when": {"second": 1}, "values": {"Left": -2, "Right": -1}},
      {"when": {"second": 2}, "values": {"Left": -5}}])";
constexpr std::string_view theSecond = R"({"second": "{floor(time)}"})";

TEST(LearnedSelector, ATableGivesTheBestInEachStateAndElsewhereItsFirstAction) {
    EXPECT_THAT(logsOfChoice(learnedFrom(secondsTable, theSecond)),
                ElementsAre("Left", "Right", "Left", "Right", "Right", "Right"));
}

TEST(LearnedSelector, ATableBecomesPlainConstraints) {
    const auto twin = htnTwinOf(*learnedFrom(secondsTable, theSecond).compile());
    const Htn& htn = *twin->project.find<Htn>(twin->substitutes.begin()->second);
    EXPECT_THAT(outlineOf(htn), HasSubstr("(second_observed == 0 or second_observed == 2)"));
    EXPECT_THAT(formatDocument(htn), testing::Not(HasSubstr("\"p.policy.json\"")));
}

TEST(LearnedSelector, ASequenceBeginsAgainAtItsEnd) {
    EXPECT_THAT(logsOfChoice(learnedFrom(R"("method": "evolution", "actions": ["Left", "Right"],
                                            "sequence": ["Right", "Right", "Left", "Left"])")),
                ElementsAre("Right", "Right", "Left", "Left", "Right", "Right"));
}

TEST(LearnedSelector, WeightsAreDrawnInProportion) {
    Trial trial(learnedFrom(R"("method": "weights", "actions": ["Left", "Right"],
                               "weights": {"Left": 3, "Right": 1})")
                    .setting("duration", "1000"));
    EXPECT_NEAR(static_cast<double>(std::ranges::count(trial.finish().logs(), "Left")), 750, 45);
}

TEST(LearnedSelector, RefusesAPolicyForOtherStatesOrActions) {
    EXPECT_THAT(learnedFrom(secondsTable, R"({"minute": 1})").problems(),
                ContainsRegex("main.tree.json:3:.*trained for other states: it has 'second', and "
                              "this node has 'minute'\n.*p.policy.json:3"));
    EXPECT_THAT(learnedFrom(R"("method": "evolution", "actions": ["Left"], "sequence": ["Left"])")
                    .problems(),
                HasSubstr("trained for other actions"));
    EXPECT_THAT(learnedFrom(secondsTable, R"({"second": "{ceil(time)}"})").problems(),
                HasSubstr("warning: the policy was trained with 'second' as"));
}

TEST(LearnedSelector, MistakesInItsPolicyAreLocated) {
    const std::string actions = R"("actions": ["Left", "Right"], )";
    for (const auto& [rest, cause] : std::map<std::string, std::string>{
             {R"("method": "genetic")", "no method 'genetic'"},
             {R"("method": "evolution", "sequence": ["Lfet"])", "no action 'Lfet'"},
             {R"("method": "evolution", "sequence": [])", "needs from 1 to 256"},
             {R"("method": "weights", "weights": {"Left": 1})", "'Right' has no weight"},
             {R"("method": "weights", "weights": {"Left": 1, "Right": -1})", "Right"},
             {R"("method": "q_learning", "table": [{}, {}])", "this state twice"},
             {R"("method": "q_learning", "table": [{"best": "Right", "values": {"Left": 1}}])",
              "the best here is 'Left'"}}) {
        EXPECT_THAT(learnedFrom(actions + rest).problems(),
                    ContainsRegex("p.policy.json:2:[0-9]+: error: .*" + cause));
    }
}

} // namespace
} // namespace sandtable
