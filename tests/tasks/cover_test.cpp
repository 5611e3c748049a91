#include "support/nodes.h"
#include "support/sketch.h"
#include "world/cover.h"

namespace sandtable {
namespace {

using testing::Contains;
using testing::ElementsAre;

/// A low wall to the west and a hut to the east, with the threat far to the north.
Sketch wallAndHut(std::string_view args, std::string_view wall = "[6, 0.4, 1]") {
    using namespace nodes;
    Sketch sketch;
    sketch.object(fmt::format(
        R"({{"name": "Wall", "kind": "wall", "position": [-10, 5], "size": {}}})", wall));
    sketch.object(R"({"name": "Hut", "prefab": "building", "position": [12, 8]})");
    const std::string covered = leaf("IsInCover", R"({"threat": [0, 90]})");
    sketch.tree("duck",
                inSequence({over("Inverter", {covered}),
                            leaf("TakeCover", fmt::format(R"({{"threat": [0, 90]{}}})", args)),
                            covered, say("safe")}));
    return sketch;
}

TEST(TakeCover, PrefersASpotWithAFieldOfFireToANearerOne) {
    Trial trial(wallAndHut("").soldier("A", {4, 0}, "duck"));
    EXPECT_THAT(trial.finish().logs("A"), ElementsAre("safe"));
    EXPECT_NEAR(trial.positionOf("A").x, -10, 3);
    EXPECT_NEAR(trial.positionOf("A").y, 4, 0.3);
    EXPECT_EQ(trial.body("A").stance, Stance::Crouching);
}

TEST(TakeCover, ToHideTakesTheNearestAndKeepsTheHeadDown) {
    Trial trial(wallAndHut(R"(, "use": "hide")")
                    .soldier("East", {4, 0}, "duck")
                    .soldier("West", {-4, 0}, "duck"));
    trial.finish();
    EXPECT_GT(trial.positionOf("East").x, 7);
    EXPECT_LT(trial.positionOf("West").x, -7);
    EXPECT_EQ(trial.body("West").stance, Stance::Prone);
}

TEST(TakeCover, GivesNoSpotTwiceAndSaysWhenNoneIsLeft) {
    Sketch sketch = wallAndHut(R"(, "use": "fight")");
    for (const char* name : {"A", "B", "C", "D"}) {
        sketch.soldier(name, {-(*name - 'A'), -5}, "duck");
    }
    Trial trial(sketch);
    trial.finish();
    EXPECT_EQ(trial.logs().size(), 3U);
    EXPECT_THAT(trial.story("D"),
                Contains("TakeCover failed: no free cover to fire from within 30 m"));
    std::vector<double> places{trial.positionOf("A").x, trial.positionOf("B").x,
                               trial.positionOf("C").x};
    std::ranges::sort(places);
    EXPECT_GT(places[1] - places[0], 1.5);
    EXPECT_GT(places[2] - places[1], 1.5);
}

TEST(TakeCover, GivesUpItsClaimWhenCalledOffAndRewinds) {
    using namespace nodes;
    Sketch sketch = wallAndHut("");
    sketch.tree("duck",
                inSequence({over("ForceSuccess",
                                 {over("Timeout", {leaf("TakeCover", R"({"threat": [0, 90]})")},
                                       R"({"seconds": 1})")}),
                            waitFor(9)}));
    Trial trial(sketch.soldier("A", {4, -9}, "duck"));
    const std::uint64_t onTheWay = trial.runTo(0.5).hash();
    EXPECT_TRUE(trial.body("A").cover);
    EXPECT_FALSE(trial.runTo(2).body("A").cover);
    EXPECT_EQ(trial.runTo(0.5).hash(), onTheWay);
}

TEST(Cover, IsAWindowForADrillThatBeginsIndoors) {
    for (const char* drill : {"react_to_contact", "fight_from_cover"}) {
        Sketch sketch;
        sketch.object(R"({"name": "Farm", "prefab": "two_story_house"})")
            .object(R"({"name": "R", "prefab": "red_soldier", "position": [3, 60], "health": 900,
                        "behaviors": [{"file": "suppress_place.tree.json",
                                       "args": {"place": [3, 2], "spread": 1}}]})");
        Trial trial(sketch.soldier("A", {3, 2}, drill, R"("floor": 1, "health": 900)"));
        trial.runTo(10);
        EXPECT_EQ(trial.body("A").floor, 1) << drill;
        EXPECT_THAT(trial.story("A", EventKind::Shot), Contains(testing::HasSubstr(" at R")))
            << drill;
    }
}

TEST(HoldPosition, SuspendsAMoveOfLowerPriorityForItsTime) {
    Sketch sketch;
    sketch.tree("go", nodes::goTo(0, 50))
        .tree("stay", nodes::leaf("HoldPosition", R"({"seconds": 5})"));
    Trial trial(sketch.soldier(
        "A", {0, 0}, "",
        R"("behaviors": [{"file": "go.tree.json"}, {"file": "stay.tree.json", "priority": 1}])"));
    EXPECT_EQ(trial.runTo(4.9).positionOf("A"), Vec2(0, 0));
    EXPECT_GT(trial.runTo(8).positionOf("A").y, 3);
}

TEST(Cover, ACornerPocketHasFewerExitsThanAnOpenWall) {
    Sketch sketch = wallAndHut("");
    sketch.object(
        R"({"name": "Wing", "kind": "wall", "position": [-13.3, 1], "size": [0.4, 8, 1]})");
    const Trial trial(sketch.soldier("A", {-10, 0}));
    const std::vector<CoverSpot> spots = rankCover(*trial.setup().scenario, trial.world(),
                                                   {trial.id("A"), {-10, 90, 1.6}, {-10, 4}, 2.5});
    ASSERT_GE(spots.size(), 3U);
    EXPECT_LT(spots.back().claim.position.x, -11.9);
    EXPECT_LT(spots.back().exits, spots.front().exits);
}

TEST(Cover, IsFoundInDeadGroundBehindAHill) {
    Sketch sketch;
    sketch.setting("terrain", R"({"size": [400, 400], "relief": 12, "hill_spacing": 100})");
    const Trial trial(sketch.soldier("A", {0, 0}));
    const Scenario& scenario = *trial.setup().scenario;
    const Vec3 threat = muzzleAt(scenario, {0, 10});
    const std::vector<CoverSpot> spots =
        rankCover(scenario, trial.world(), {trial.id("A"), threat, {0, 0}, 150, CoverUse::Hide});
    ASSERT_FALSE(spots.empty());
    EXPECT_LT(spots.size(), 25U);
    EXPECT_TRUE(scenario.ground->hides(
        scenario.ground->surfaceAt(spots.front().claim.position) + Vec3(0, 0, 0.25), threat));
}

} // namespace
} // namespace sandtable
