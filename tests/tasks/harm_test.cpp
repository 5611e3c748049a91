#include "support/firing_range.h"
#include "world/notices.h"
#include "world/places.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

/// A truck with sixteen aboard, all of one squad, and a witness on foot.
Sketch loadedTruck(const std::string& more = {}) {
    Sketch sketch;
    sketch.tree("idle", waitFor(50)).soldier("Witness", {50, 0}, "idle", R"("parent": "Squad")");
    sketch.object(R"({"name": "Squad", "prefab": "squad"})");
    sketch.object(R"({"name": "Truck", "prefab": "truck", "parent": "Squad")" + more + "}");
    for (int i = 0; i < 16; ++i) {
        sketch.soldier(fmt::format("P{}", i), {0, 0}, "",
                       R"("carrier": "Truck", "parent": "Squad")");
    }
    return sketch;
}

TEST(Harm, TheDeadFallDropWhatTheyHoldAndStop) {
    FiringRange range;
    range.tree("walk", goTo(50, 10)).object(R"({"name": "Map", "prefab": "item", "carrier": "R"})");
    range.rifle(R"("hit_chance": [[0, 1]], "moving_target_factor": 1)");
    Trial trial(range.red("R", {0, 10}, R"("behaviors": [{"file": "walk.tree.json"}])"));
    trial.finish();
    EXPECT_THAT(
        trial.story("R", EventKind::Damaged),
        ElementsAre("was hurt by A with rifle: health 45", "was hurt by A with rifle: health 0"));
    EXPECT_THAT(trial.story("R", EventKind::Death), ElementsAre("was killed by A with rifle"));
    EXPECT_THAT(trial.story("R"), Contains("stopped walk: out of action"));
    EXPECT_EQ(trial.body("R").stance, Stance::Prone);
    EXPECT_EQ(trial.body("R").velocity, Vec2(0, 0));
    EXPECT_FALSE(trial.body("Map").carrier);
    EXPECT_EQ(trial.positionOf("Map"), trial.positionOf("R"));
    EXPECT_GT(trial.positionOf("R").x, 2);
}

TEST(Harm, TwoWhoFireOnOneTickKillEachOther) {
    FiringRange range(leaf("Engage"), R"("sensing_period": 0.05)");
    range.rifle(R"("hit_chance": [[0, 1]], "damage": 100, "suppression": 1)");
    range.red(
        "R", {0, 10},
        R"("heading": 180, "sensing_period": 0.05, "behaviors": [{"file": "drill.tree.json"}])");
    EXPECT_EQ(Trial(range).finish().eventsOf(EventKind::Death).size(), 2);
}

TEST(Harm, AWoundSlowsUntilItIsHealed) {
    Trial trial(FiringRange(goTo(0, 90)));
    trial.runTo(1).command(SetProperty{"A", "health", 49}).runTo(3);
    EXPECT_NEAR(glm::length(trial.body("A").velocity), 1.5 * 0.6, 0.01);
    trial.command(SetProperty{"A", "health", 50}).runTo(5);
    EXPECT_NEAR(glm::length(trial.body("A").velocity), 1.5, 0.01);
}

TEST(Harm, NoHealthFromTheSceneOrACommandIsADeathThatComradesNotice) {
    Trial trial(loadedTruck().compile({"", {"P1.health=0"}}));
    trial.runTo(1).command(SetProperty{"P2", "health", 0}).runTo(2);
    for (const char* name : {"P1", "P2"}) {
        EXPECT_THAT(trial.story(name, EventKind::Death), ElementsAre("was killed"));
        EXPECT_FALSE(trial.body(name).carrier);
        EXPECT_NE(lastNotice(trial.world(), trial.id("Witness"), "casualty", trial.id(name)),
                  nullptr);
    }
}

TEST(Harm, AUnitsBehaviorGoesOnUnderTheSuccessorOfALeaderWhoIsShot) {
    FiringRange range(leaf("Engage", R"({"target": "Leader"})"));
    range.tree("lead", inSequence({waitFor(8), say("{self} carries on")}));
    range.object(R"({"name": "Team", "prefab": "team", "commander": "Leader",
                     "behaviors": [{"file": "lead.tree.json"}]})");
    range.rapidRifle(1).red("Leader", {0, 20}, R"("parent": "Team")");
    Trial trial(range.red("Next", {9, 20}, R"("parent": "Team")"));
    EXPECT_THAT(trial.finish().logs(), ElementsAre("Next carries on"));
    EXPECT_NEAR(trial.time(), 8, 0.2);
}

TEST(Harm, AWreckKillsSomeAndThrowsEveryoneClearOnThisSideOfAWall) {
    Sketch sketch = loadedTruck();
    sketch.object(R"({"name": "Wall", "prefab": "wall", "position": [2, 0], "heading": 90,
                      "size": [30, 0.4, 3]})");
    Trial trial(sketch);
    trial.runTo(1).command(SetProperty{"Truck", "health", 0}).runTo(1.05);
    const Box wreck = boxOf(*trial.setup().scenario, trial.world(), trial.id("Truck"));
    int dead = 0;
    for (int i = 0; i < 16; ++i) {
        const Body& body = trial.body(fmt::format("P{}", i));
        dead += body.health == 0 ? 1 : 0;
        EXPECT_FALSE(body.carrier);
        EXPECT_FALSE(wreck.contains(body.position));
        EXPECT_LT(body.position.x, 1.8);
        EXPECT_LT(glm::length(body.position), 8);
        for (int j = 0; j < i; ++j) {
            EXPECT_GT(glm::distance(body.position, trial.positionOf(fmt::format("P{}", j))), 0.6);
        }
    }
    EXPECT_GT(dead, 1);
    EXPECT_LT(dead, 11);
    EXPECT_EQ(trial.eventsOf(EventKind::Death).size(), dead + 1);
    EXPECT_NE(lastNotice(trial.world(), trial.id("Witness"), "vehicle_lost", trial.id("Truck")),
              nullptr);
}

TEST(Harm, AVehicleSaysWhatItsLossDoesToItsPassengers) {
    Trial trial(loadedTruck(R"(, "passenger_damage": 0)"));
    trial.command(SetProperty{"Truck", "health", 0}).runTo(1);
    EXPECT_TRUE(trial.eventsOf(EventKind::Damaged).empty());
    EXPECT_THAT(trial.story("P3"), Contains(HasSubstr("dismounted from Truck")));
}

} // namespace
} // namespace sandtable
