#include "support/nodes.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

/// A red IED at the origin, which takes 80 within 4 m and nothing from 20 m.
Sketch minedGround(const std::string& trigger = "[6, 6]") {
    Sketch sketch;
    sketch.object(R"({"name": "ied_charge", "prefab": "ied_charge", "damage": 80,
        "full_damage_radius": 4, "blast_radius": 20, "prone_factor": 0.5, "vehicle_factor": 1})");
    sketch.object(fmt::format(R"({{"name": "IED", "prefab": "ied", "trigger": {}}})", trigger));
    return sketch;
}

/// The same, which a red soldier far away sets off at once.
Sketch wiredGround() {
    Sketch sketch = minedGround("[0, 0]");
    sketch.tree("wire", inSequence({leaf("Detonate", R"({"ied": "IED"})"),
                                    leaf("Detonate", R"({"ied": "IED"})")}));
    sketch.object(R"({"name": "Wire", "prefab": "red_soldier", "position": [90, 90],
        "behaviors": [{"file": "wire.tree.json"}]})");
    return sketch;
}

TEST(Blast, DoesFullDamageNearbyAndLessInAStraightLineToNone) {
    Sketch sketch = wiredGround();
    const std::vector<std::pair<Meters, double>> losses{{1, 80}, {4, 80}, {8, 60}, {12, 40},
                                                        {19, 5}, {20, 0}, {25, 0}};
    for (const auto& [distance, loss] : losses) {
        sketch.soldier(fmt::format("At{}", distance), {distance, 0});
    }
    Trial trial(sketch);
    trial.finish();
    for (const auto& [distance, loss] : losses) {
        EXPECT_NEAR(trial.body(fmt::format("At{}", distance)).health, 100 - loss, 1e-9) << distance;
    }
    EXPECT_GT(trial.world().fighter(trial.id("At25")).suppression, 0);
    EXPECT_EQ(trial.world().fighter(trial.id("Wire")).suppression, 0);
    EXPECT_THAT(trial.story("Wire"), Contains("Detonate failed: IED has already gone off"));
}

TEST(Blast, HurtsAnySideAndTheProneLess) {
    Sketch sketch = wiredGround();
    sketch.object(R"({"name": "Red", "prefab": "red_soldier", "position": [12, 0]})");
    sketch.object(R"({"name": "Local", "prefab": "civilian", "position": [-12, 0]})");
    Trial trial(sketch.soldier("Prone", {0, 12}, "", R"("stance": "prone")"));
    trial.finish();
    EXPECT_NEAR(trial.body("Red").health, 60, 1e-9);
    EXPECT_NEAR(trial.body("Local").health, 60, 1e-9);
    EXPECT_NEAR(trial.body("Prone").health, 80, 1e-9);
}

TEST(Blast, IsStoppedByWallsAndBuildingsButNotByFences) {
    Sketch sketch = wiredGround();
    sketch.object(R"({"name": "Wall", "prefab": "wall", "position": [0, 10]})");
    sketch.object(R"({"name": "Fence", "prefab": "fence", "position": [0, -10]})");
    sketch.object(
        R"({"name": "Hut", "prefab": "building", "position": [8, 0], "size": [4, 4, 3]})");
    sketch.soldier("Walled", {0, 12}).soldier("Fenced", {0, -12}).soldier("Behind", {12, 0});
    Trial trial(sketch);
    trial.finish();
    EXPECT_EQ(trial.body("Walled").health, 100);
    EXPECT_EQ(trial.body("Behind").health, 100);
    EXPECT_NEAR(trial.body("Fenced").health, 60, 1e-9);
}

TEST(Blast, ReachesAVehiclesNearestSideAndNotItsPassengers) {
    Sketch sketch = wiredGround();
    sketch.object(R"({"name": "Van", "prefab": "vehicle", "position": [13, 0], "size": [2, 5, 2],
        "health": 100})");
    sketch.object(R"({"name": "Rider", "prefab": "soldier", "carrier": "Van"})");
    Trial trial(sketch);
    trial.finish();
    EXPECT_NEAR(trial.body("Van").health, 60, 1e-9);
    EXPECT_EQ(trial.body("Rider").health, 100);
}

TEST(Ied, IsSetOffOnceAndByEnemiesOnly) {
    const auto crossedBy = [](const std::string& prefab) {
        Sketch sketch = minedGround();
        sketch.tree("cross", inSequence({goTo(0, 5), goTo(0, -5)}));
        sketch.object(fmt::format(R"({{"name": "Walker", "prefab": "{}", "position": [0, -6],
            "behaviors": [{{"file": "cross.tree.json"}}]}})",
                                  prefab));
        return Trial(sketch).finish().eventsOf(EventKind::Detonation);
    };
    EXPECT_THAT(crossedBy("red_soldier"), IsEmpty());
    EXPECT_THAT(crossedBy("civilian"), IsEmpty());
    EXPECT_THAT(crossedBy("soldier"), SizeIs(1));
}

TEST(Ied, CatchesAVehicleThatCrossesItsBoxWithinOneTick) {
    Sketch sketch = minedGround("[10, 0.2]");
    sketch.setting("tick", "1")
        .tree("dash", leaf("MoveTo", R"({"target": [0, 90], "pace": "run"})"));
    sketch.object(R"({"name": "Car", "prefab": "car", "side": "blue", "position": [0, -90],
        "health": 100, "behaviors": [{"file": "dash.tree.json"}]})");
    Trial trial(sketch);
    while (trial.eventsOf(EventKind::Detonation).empty() && !trial.finished()) {
        trial.step();
    }
    ASSERT_THAT(trial.eventsOf(EventKind::Detonation), SizeIs(1));
    EXPECT_GT(trial.positionOf("Car").y, 1);
    EXPECT_NEAR(trial.body("Car").health, 20, 1e-9);
}

TEST(Ied, AnswersOnlyToItsOwnSide) {
    Sketch sketch = minedGround();
    sketch.tree("wire", leaf("Detonate", R"({"ied": "IED"})")).soldier("A", {50, 0}, "wire");
    EXPECT_THAT(Trial(sketch).finish().story("A"),
                Contains("Detonate failed: IED belongs to another side"));
}

TEST(Throw, BurstsNearItsMarkWhenTheFuseHasBurnedThoughTheTreeHasEnded) {
    Sketch sketch;
    sketch.tree("lob", leaf("Throw", R"({"target": [0, 25]})")).soldier("A", {0, 0}, "lob");
    sketch.object(R"({"name": "Wall", "prefab": "wall", "position": [0, 12]})");
    Trial trial(sketch.soldier("Near", {0, 25}));
    const std::vector<Event> bursts = trial.finish().eventsOf(EventKind::Detonation);
    ASSERT_THAT(bursts, SizeIs(1));
    EXPECT_EQ(bursts[0].tick, 100); // A second to throw, and four of fuse.
    const Vec2 spot(trial.world().combat.blasts.at(0).position);
    EXPECT_LE(glm::distance(spot, {0, 25}), 3);
    EXPECT_NE(spot, Vec2(0, 25));
    EXPECT_EQ(trial.body("Near").health, 0);
    EXPECT_EQ(trial.body("A").health, 100);
}

TEST(Throw, SaysWhyItCannot) {
    const auto storyOf = [](const std::string& args) {
        Sketch sketch;
        sketch.tree("lob", over("Repeat", {leaf("Throw", args)})).soldier("A", {0, 0}, "lob");
        sketch.object(
            R"({"name": "Tower", "prefab": "building", "position": [8, 0], "size": [6, 6, 20]})");
        return Trial(sketch).finish().story("A");
    };
    EXPECT_THAT(storyOf(R"({"target": [0, 25]})"), Contains("Throw failed: no grenade is left"));
    EXPECT_THAT(storyOf(R"({"target": [0, 60]})"),
                Contains("Throw failed: the target is 60 m from A, and grenade reaches 35 m"));
    EXPECT_THAT(storyOf(R"({"target": [30, 0]})"), Contains(HasSubstr("too high is in the way")));
    EXPECT_THAT(storyOf(R"({"target": [0, 9], "weapon": "rifle"})"),
                Contains("Throw failed: rifle is not a weapon to throw"));
}

TEST(Smoke, SpreadsHidesAndThinsAway) {
    Sketch sketch;
    sketch.tree("screen",
                inSequence({leaf("Throw",
                                 R"({"target": "Red", "weapon": "smoke_grenade", "toward": true})"),
                            waitFor(70)}));
    sketch.object(R"({"name": "Red", "prefab": "red_soldier", "position": [0, 80]})");
    Trial trial(sketch.setting("duration", "70").soldier("A", {0, 0}, "screen"));
    const auto radiusAt = [&trial](Seconds time) {
        return trial.runTo(time).world().combat.smokes.at(0).radius;
    };
    const auto seesRed = [&trial] {
        const Contact* red = trial.world().awareness(trial.id("A")).findContact(trial.id("Red"));
        return red != nullptr && red->inSight;
    };
    EXPECT_NEAR(radiusAt(5), 6, 1e-9);
    EXPECT_EQ(radiusAt(30), 12);
    EXPECT_NEAR(trial.world().combat.smokes[0].center.y, 35, 3.1);
    EXPECT_FALSE(seesRed());
    EXPECT_NEAR(radiusAt(58), 6, 1e-9);
    EXPECT_THAT(trial.runTo(65).world().combat.smokes, IsEmpty());
    EXPECT_TRUE(seesRed());
    EXPECT_THAT(trial.eventsOf(EventKind::Damaged), IsEmpty());
}

} // namespace
} // namespace sandtable
