#include "support/nodes.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::ElementsAre;
using testing::StartsWith;

/// A soldier on a mission to the north, who after two seconds wants to go east.
Trial missionAndDrill(int drillPriority) {
    Sketch sketch;
    sketch.tree("mission", named("North", goTo(0, 20)));
    sketch.tree("drill",
                inSequence({waitFor(2), named("East", goTo(5, 3)), named("Back", goTo(0, 3))}));
    sketch.soldier(
        "A", {0, 0}, "",
        fmt::format(
            R"("behaviors": [{{"file": "mission.tree.json"}}, {{"file": "drill.tree.json", "priority": {}}}])",
            drillPriority));
    return Trial(sketch);
}

std::vector<std::string> movesIn(const Trial& trial) {
    std::vector<std::string> sentences;
    for (const Event& event : trial.eventsOf(std::nullopt)) {
        if (event.label.task == "MoveTo") {
            const std::string sentence = describe(event);
            sentences.push_back(sentence.substr(0, sentence.find(" (")));
        }
    }
    return sentences;
}

TEST(Orders, AHigherPrioritySuspendsAnOrderWhichThenResumes) {
    Trial trial = missionAndDrill(1);
    EXPECT_THAT(movesIn(trial.finish()),
                ElementsAre("started North", "started East", "suspended North for East",
                            "East succeeded", "started Back", "Back succeeded", "resumed North",
                            "North succeeded"));
    EXPECT_LT(glm::distance(trial.positionOf("A"), {0, 20}), 1);
}

TEST(Orders, AnEqualPriorityDisplacesAnOrderWhichFails) {
    Trial trial = missionAndDrill(0);
    EXPECT_THAT(movesIn(trial.finish()),
                ElementsAre("started North", "North failed: displaced by East", "started East",
                            "East succeeded", "started Back", "Back succeeded"));
}

TEST(Orders, ALowerPriorityWaitsItsTurn) {
    Trial trial = missionAndDrill(-1);
    EXPECT_THAT(movesIn(trial.finish()),
                ElementsAre("started North", "started East", "suspended East for North",
                            "North succeeded", "resumed East", "East succeeded", "started Back",
                            "Back succeeded"));
}

TEST(Orders, CancellationsReachTheWorldBeforeNewOrders) {
    Sketch sketch;
    sketch.tree("main",
                over("ReactiveSelector", {inSequence({when("time > 1"), named("New", goTo(9, 0))}),
                                          named("Old", goTo(0, 9))}));
    Trial trial(sketch.soldier("A", {0, 0}, "main"));
    EXPECT_THAT(movesIn(trial.finish()),
                ElementsAre("started Old", "cancelled Old", "started New", "New succeeded"));
}

TEST(Orders, OneThatIsDroppedOnTheTickItWasPlacedNeverStarts) {
    Sketch sketch;
    sketch.tree("main",
                inSequence({over("Parallel", {goTo(0, 9), say("now")}, R"({"successes": 1})"),
                            waitFor(1)}));
    Trial trial(sketch.soldier("A", {0, 0}, "main"));
    EXPECT_THAT(trial.finish().story(),
                ElementsAre("now", StartsWith("started Wait"), "Wait succeeded", "main succeeded"));
    EXPECT_EQ(trial.positionOf("A"), Vec2(0, 0));
}

TEST(Orders, SomeoneSwitchedOffStandsStillAndLaterCarriesOn) {
    Sketch sketch;
    sketch.tree("go", goTo(0, 20))
        .soldier("A", {0, 0}, "go")
        .tree("idle", waitFor(50))
        .soldier("B", {9, 0}, "idle");
    Trial trial(sketch);
    const Vec2 stopped = trial.runTo(2).command(SetProperty{"A", "active", false}).positionOf("A");
    EXPECT_EQ(trial.runTo(9).positionOf("A"), stopped);
    EXPECT_LT(
        glm::distance(trial.command(SetProperty{"A", "active", true}).finish().positionOf("A"),
                      {0, 20}),
        1);
}

TEST(Simulation, EndsAtItsDurationOrItsEndCondition) {
    Sketch sketch;
    sketch.tree("idle", over("Forever", {waitFor(1)}))
        .soldier("A", {0, 0}, "idle")
        .setting("duration", "3");
    EXPECT_EQ(Trial(sketch).runTo(99).tick(), 60);
    EXPECT_EQ(Trial(sketch.setting("end", R"("time >= 2")")).runTo(99).tick(), 40);
}

} // namespace
} // namespace sandtable
