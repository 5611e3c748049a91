#include "support/nodes.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// A platoon whose leader PL runs `orders`, over a squad of SL, ASL and R. Their `job` takes as
/// long as its input says, and fails if that is 13.
Sketch platoon(const std::string& orders) {
    Sketch sketch;
    sketch.object(R"({"name": "Platoon", "prefab": "platoon", "commander": "PL"})");
    sketch.object(
        R"({"name": "Squad", "prefab": "squad", "parent": "Platoon", "commander": "SL", "second": "ASL"})");
    sketch.tree("orders", orders).soldier("PL", {0, 9}, "orders", R"("parent": "Platoon")");
    sketch.soldier("SL", {0, 0}, "", R"("parent": "Squad")")
        .soldier("ASL", {3, 0}, "", R"("parent": "Squad")");
    sketch.soldier("R", {6, 0}, "", R"("parent": "Squad")");
    return sketch.tree("job",
                       inSequence({when("takes != 13"), leaf("Wait", R"({"seconds": "{takes}"})"),
                                   say("{self} took {takes}")}),
                       R"({"takes": {"type": "number", "input": true, "default": 1}})");
}

std::string giving(std::string_view type, std::string_view to, std::string_view more = "") {
    return leaf(type, fmt::format(R"({{"to": "{}", "file": "job.tree.json"{}}})", to, more));
}

TEST(CommandTasks, IsCommanderPicksOutTheLeaderAtEachEchelon) {
    const auto commanders = [](std::string_view args) {
        Sketch sketch =
            platoon(leaf("GiveBehavior", R"({"to": "Platoon", "file": "ask.tree.json"})"));
        sketch.tree("ask", inSequence({leaf("IsCommander", args), say("{self}")}));
        return Trial(sketch).finish().logs();
    };
    EXPECT_THAT(commanders("{}"), ElementsAre("PL", "SL"));
    EXPECT_THAT(commanders(R"({"echelon": "squad"})"), ElementsAre("SL"));
    EXPECT_THAT(commanders(R"({"echelon": "platoon"})"), ElementsAre("PL"));
    EXPECT_THAT(commanders(R"({"echelon": "company"})"), IsEmpty());
}

TEST(CommandTasks, ALeaderGivesEachHisOwnArgumentsAndWaitsForAll) {
    Trial trial(platoon(
        inSequence({giving("GiveBehaviorAndWait", "Squad", R"(, "each": {"takes": [3, 1, 2]})"),
                    say("all done")})));
    EXPECT_THAT(trial.finish().logs(),
                ElementsAre("ASL took 1", "R took 2", "SL took 3", "all done"));
}

TEST(CommandTasks, OneFailureFailsTheWaitAndStopsTheRest) {
    Trial trial(
        platoon(giving("GiveBehaviorAndWait", "Squad", R"(, "each": {"takes": [3, 13, 2]})")));
    EXPECT_THAT(trial.finish().story("PL"),
                Contains("GiveBehaviorAndWait failed: ASL did not complete job"));
    EXPECT_THAT(trial.story("R"), Contains("cancelled Wait"));
    EXPECT_THAT(trial.logs(), IsEmpty());
}

TEST(CommandTasks, TooFewValuesGiveNobodyAnything) {
    Trial trial(platoon(giving("GiveBehaviorAndWait", "Squad", R"(, "each": {"takes": [3]})")));
    EXPECT_THAT(trial.finish().story("PL"),
                Contains(HasSubstr("'takes' has values for only 1 of 3 recipients")));
    EXPECT_THAT(trial.story("SL"), IsEmpty());
}

TEST(CommandTasks, ACasualtyDoesNotShiftTheOthersArguments) {
    for (const std::string_view type : {"GiveBehavior", "GiveBehaviorAndWait"}) {
        Trial trial(platoon(leaf(
            type,
            R"({"to": ["SL", "ASL", "R"], "file": "job.tree.json", "each": {"takes": [3, 1, 2]}})")));
        trial.command(SetProperty{"SL", "health", 0}).finish();
        EXPECT_THAT(trial.logs(), ElementsAre("ASL took 1", "R took 2"));
        EXPECT_THAT(trial.story("PL"), Contains("orders succeeded"));
    }
}

TEST(CommandTasks, GivingToNobodyFailsWithAReason) {
    Trial trial(platoon(inSequence({giving("GiveBehavior", "R"), say("given")})));
    trial.command(SetProperty{"R", "active", false}).finish();
    EXPECT_THAT(trial.story("PL"),
                Contains("GiveBehavior failed: nobody that it names is in action"));
    EXPECT_THAT(trial.logs(), IsEmpty());
}

TEST(CommandTasks, AUnitThatStartsSwitchedOffKeepsItsBehavior) {
    Sketch sketch;
    sketch.object(
        R"({"name": "Reserve", "prefab": "team", "behaviors": [{"file": "up.tree.json"}]})");
    sketch.soldier("A", {0, 0}, "", R"("parent": "Reserve", "active": false)");
    sketch.soldier("B", {3, 0}, "", R"("parent": "Reserve", "active": false)");
    Trial trial(sketch.tree("up", say("{self} is up; A is alive: {alive('A')}")));
    EXPECT_THAT(trial.command(SetProperty{"B", "active", true}).finish().logs(),
                ElementsAre("B is up; A is alive: True"));
}

TEST(CommandTasks, AGivenBehaviorOutlivesItsNodeUnlessTheNodeWaits) {
    const auto logsAfterHalt = [](const std::string& node) {
        return Trial(platoon(over("Timeout", {node}, R"({"seconds": 0.5})"))).finish().logs();
    };
    EXPECT_THAT(
        logsAfterHalt(inSequence({giving("GiveBehavior", "R"),
                                  leaf("WaitForBehavior", R"({"who": "R", "behavior": "job"})")})),
        ElementsAre("R took 1"));
    EXPECT_THAT(logsAfterHalt(giving("GiveBehaviorAndWait", "R")), IsEmpty());
}

TEST(CommandTasks, ABehaviorCanBeAwaitedLaterOrStopped) {
    const std::string_view whose = R"({"who": "Squad", "behavior": "job"})";
    Trial awaited(platoon(
        inSequence({giving("GiveBehavior", "R"), leaf("WaitForBehavior", whose), say("after")})));
    EXPECT_THAT(awaited.finish().logs(), ElementsAre("R took 1", "after"));

    Trial stopped(platoon(
        inSequence({giving("GiveBehavior", "Squad"), waitFor(0.5), leaf("StopBehavior", whose)})));
    EXPECT_THAT(stopped.finish().logs(), IsEmpty());
    EXPECT_THAT(stopped.story("SL"), Contains("stopped job: told to by PL"));

    EXPECT_THAT(Trial(platoon(leaf("WaitForBehavior", whose))).finish().story(),
                Contains(HasSubstr("none of them was given job")));
}

TEST(CommandTasks, ABehaviorReplacesOneOfTheSameName) {
    Trial trial(
        platoon(inSequence({giving("GiveBehavior", "R", R"(, "inputs": {"takes": 5})"), waitFor(1),
                            giving("GiveBehavior", "R", R"(, "inputs": {"takes": 2})")})));
    EXPECT_THAT(trial.finish().logs(), ElementsAre("R took 2"));
}

TEST(CommandTasks, TheSeniorsOrderWinsWhateverTheirNames) {
    Sketch sketch = platoon(giving("GiveBehavior", "R", R"(, "inputs": {"takes": 2})"));
    sketch.tree("meddle", giving("GiveBehavior", "R", R"(, "inputs": {"takes": 3})"));
    sketch.soldier("A private", {9, 9}, "meddle").soldier("Z private", {9, 5}, "meddle");
    EXPECT_THAT(Trial(sketch).finish().logs(), ElementsAre("R took 2"));
}

TEST(CommandTasks, AUnitsBehaviorPassesToTheSuccessorWithItsProgress) {
    Trial trial(platoon(inSequence({giving("GiveBehaviorAndWait", "Squad",
                                           R"(, "in_unit": "commander", "inputs": {"takes": 4})"),
                                    say("done by {time}")})));
    trial.runTo(2).command(SetProperty{"SL", "active", false}).finish();
    EXPECT_THAT(trial.logs(), ElementsAre("ASL took 4", "done by 4.15"));
    EXPECT_THAT(trial.story(), Not(Contains("cancelled Wait")));
}

TEST(CommandTasks, TheSuccessorTakesOverAMove) {
    Sketch sketch = platoon(
        leaf("GiveBehavior", R"({"to": "Squad", "in_unit": "commander", "file": "go.tree.json"})"));
    sketch.tree("go", inSequence({say("off"), goTo(0, -20), say("{self} is there")}));
    Trial trial(sketch);
    trial.runTo(2).command(SetProperty{"SL", "health", 0}).finish();
    EXPECT_THAT(trial.logs(), ElementsAre("off", "ASL is there"));
    EXPECT_LT(glm::distance(trial.positionOf("ASL"), {0, -20}), 1);
}

} // namespace
} // namespace sandtable
