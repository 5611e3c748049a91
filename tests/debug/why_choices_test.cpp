#include "debug/asking.h"
#include "support/choosing.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::AllOf;
using testing::HasSubstr;

TEST(WhyChoices, GivesEveryScoreWithItsEmotions) {
    Trial trial(tornBetween("{}"));
    EXPECT_THAT(why(trial.runTo(2)),
                AllOf(HasSubstr("chose “Fight”: coping is “vigilance”"),
                      HasSubstr("“Freeze” scores 0.10."), HasSubstr("“Hide” scores 0.30."),
                      HasSubstr("+0.30 hope: it serves safety by 0.60, which matters 0.50."),
                      HasSubstr("“Fight” scores 0.60."), HasSubstr("-0.20 fear: it harms safety"),
                      HasSubstr("+0.80 pride: it serves duty")));
}

TEST(WhyChoices, SaysWhatStressLeftNoRoomFor) {
    Trial trial(tornBetween(R"({"nerves": 1})"));
    EXPECT_THAT(whyNot(trial.runTo(2), "Fight"),
                AllOf(HasSubstr("coping is “panic”"), HasSubstr("“Fight” was not weighed")));
}

TEST(WhyChoices, GivesTheDegreesOfFuzzyTerms) {
    Trial trial(fuzzyAt("25"));
    EXPECT_THAT(why(trial.runTo(2)),
                AllOf(HasSubstr("“Fire” scores 0.75."), HasSubstr("near(range) is 0.75."),
                      HasSubstr("stance is “crouching”")));
}

TEST(WhyChoices, NamesTheTransitionThatLedHereAndTheOneThatDoesNotHold) {
    const auto way = [](const char* args) { return over("Transition", {}, args); };
    Trial trial(choosing(over(
        "States",
        {named("Idle", over("State", {way(R"({"to": "Watch", "when": "time >= 1"})")})),
         named("Watch", over("State", {waitFor(9), way(R"({"to": "Sleep", "when": "time > 5"})")})),
         named("Sleep", over("State", {waitFor(9)}))})));
    EXPECT_THAT(why(trial.runTo(3)), AllOf(HasSubstr("Watch"), HasSubstr("time >= 1")));
    EXPECT_THAT(whyNot(trial, "Sleep"),
                AllOf(HasSubstr("time > 5"), HasSubstr("time is 3"), HasSubstr("From “Watch”")));
}

} // namespace
} // namespace sandtable
