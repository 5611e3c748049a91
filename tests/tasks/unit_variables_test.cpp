#include "support/nodes.h"
#include "transfer/htn_twin.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

std::string share(std::string_view value, std::string_view more = "") {
    return leaf("SetUnitVariable",
                fmt::format(R"({{"variable": "plan", "value": "{}"{}}})", value, more));
}

std::string planSharedBy(std::string_view level) {
    return fmt::format(R"({{"plan": {{"type": "text", "default": "wait", "shared": {}}}}})", level);
}

/// Zed commands a squad, whose teams are A and B, and C. Loner is in no unit. All run `tree`.
Sketch sharingSquad(const std::string& tree, const std::string& variables) {
    Sketch sketch;
    sketch.setting("tick", "1").setting("duration", "10").tree("main", tree, variables);
    sketch.object(R"({"name": "Squad", "prefab": "squad", "side": "blue", "commander": "Zed"})");
    for (const auto& [team, leader] : {std::pair("One", "A"), std::pair("Two", "C")}) {
        sketch.object(fmt::format(
            R"({{"name": "{}", "prefab": "team", "side": "blue", "parent": "Squad", "commander": "{}"}})",
            team, leader));
    }
    sketch.soldier("Zed", {0, 0}, "main", R"("parent": "Squad")");
    sketch.soldier("A", {3, 0}, "main", R"("parent": "One")");
    sketch.soldier("B", {6, 0}, "main", R"("parent": "One")");
    sketch.soldier("C", {9, 0}, "main", R"("parent": "Two")");
    return sketch.soldier("Loner", {12, 0}, "main");
}

std::vector<std::string> plansIn(const Sketch& sketch) {
    const auto setup = sketch.compile();
    EXPECT_EQ(differenceIn(compareRuns(setup, htnTwinOf(*setup), 1, sharedTiles())), "");
    return Trial(setup).finish().logs();
}

std::string everyoneProposes() {
    return inSequence(
        {share("{self}"), when("unit.plan == 'wait'"), waitFor(1), say("{self}:{unit.plan}")});
}

TEST(UnitVariables, TheSeniorsWriteReachesTheWholeUnitOnTheNextTick) {
    EXPECT_THAT(plansIn(sharingSquad(everyoneProposes(), planSharedBy("true"))),
                UnorderedElementsAre("Zed:Zed", "A:A", "B:A", "C:C", "Loner:Loner"));
}

TEST(UnitVariables, AnEchelonSharesThemFurtherUp) {
    for (const char* level : {R"("squad")", R"("company")"}) {
        EXPECT_THAT(plansIn(sharingSquad(everyoneProposes(), planSharedBy(level))),
                    UnorderedElementsAre("Zed:Zed", "A:Zed", "B:Zed", "C:Zed", "Loner:Loner"));
    }
}

TEST(UnitVariables, ALeaderWritesAndReadsAnotherUnits) {
    const std::string leading =
        inSequence({when("self == 'Zed'"), waitFor(2), share("go", R"(, "unit": "Two")"),
                    waitFor(1), say("{unit.subunits[0].plan} {'Two'.plan}")});
    const std::string following = inSequence(
        {leaf("WaitUntil", R"({"test": "unit.plan == 'go'"})"), say("{self} at {time}")});
    EXPECT_THAT(plansIn(sharingSquad(over("Selector", {leading, following}), planSharedBy("true"))),
                ElementsAre("wait go", "C at 4"));
}

TEST(UnitVariables, ADeclaredNameWinsOverABuiltInProperty) {
    const Sketch sketch = sharingSquad(
        inSequence({when("self == 'A'"), say("{unit.strength} {unit.size} {unit.post}")}),
        R"({"strength": {"type": "text", "default": "great", "shared": true},
                         "post": {"type": "position", "default": [1, 2], "shared": true}})");
    EXPECT_THAT(plansIn(sketch), ElementsAre("great 2 [1, 2]"));
}

TEST(UnitVariables, OutliveTheirWriterRewindAndCanBeChangedInMidRun) {
    Trial trial(sharingSquad(inSequence({waitFor(1), share("{self}"), waitFor(9)}),
                             planSharedBy(R"("squad")")));
    trial.runTo(3).command(SetProperty{"Zed", "active", false});
    EXPECT_EQ(trial.runTo(5).variable("B", "plan"), R"("Zed")");
    EXPECT_THAT(trial.story("Zed"), Contains("set Squad's plan to \"Zed\""));
    trial.command(SetVariable{"B", "main", "", "plan", "mine"});
    EXPECT_EQ(trial.runTo(6).variable("C", "plan"), R"("mine")");
    EXPECT_EQ(trial.runTo(1).variable("C", "plan"), R"("wait")");
}

TEST(UnitVariables, ASceneCanAskForThem) {
    Sketch sketch =
        sharingSquad(inSequence({waitFor(3), share("go"), waitFor(9)}), planSharedBy("true"));
    EXPECT_EQ(
        Trial(sketch.setting("end", R"("unit_variable('Two', 'plan') == 'go'")")).finish().time(),
        4);
    EXPECT_THAT(sketch.setting("end", R"("unit_variable('Two', 'plam') == 'go'")").problems(),
                HasSubstr("'plan'"));
}

TEST(UnitVariables, MistakesAreExplained) {
    const auto problem = [](const std::string& tree,
                            const std::string& variables = planSharedBy("true")) {
        return sharingSquad(tree, variables).problems();
    };
    EXPECT_THAT(problem(when("plan == 'go'")), HasSubstr("write unit.plan"));
    EXPECT_THAT(problem(when("unit.plan > 1")), HasSubstr("error"));
    EXPECT_THAT(problem(assign("plan", "'go'")), HasSubstr("only SetUnitVariable"));
    EXPECT_THAT(problem(share("go"), planSharedBy("false")), HasSubstr("is not shared"));
    EXPECT_THAT(problem(waitFor(1), planSharedBy(R"("crowd")")), HasSubstr("no echelon"));
    EXPECT_THAT(problem(waitFor(1), planSharedBy("3")), HasSubstr("'shared' cannot be"));
    EXPECT_THAT(problem(waitFor(1), planSharedBy(R"(true, "input": true)")), HasSubstr("no input"));
    EXPECT_THAT(
        problem(waitFor(1), R"({"t": {"type": "number", "default": "{time}", "shared": true}})"),
        HasSubstr("plain value"));

    Sketch two =
        sharingSquad(leaf("Subtree", R"({"file": "other.tree.json"})"), planSharedBy("true"));
    two.tree("other", waitFor(1), R"({"plan": {"type": "number", "shared": true}})");
    EXPECT_THAT(two.problems(), HasSubstr("shares 'plan' with another type"));
}

} // namespace
} // namespace sandtable
