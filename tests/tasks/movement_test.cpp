#include "support/parade_ground.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> outcomesOf(const Trial& trial, std::string_view entity) {
    return trial.story(entity, EventKind::ActionFinished);
}

constexpr const char* cornerRoute =
    R"({"name": "Lane", "prefab": "route", "points": [[0, 0], [0, 10], [10, 10], [10, 20]]})";

/// A squad of A, B and C under A, who runs the tree "lead". B may run a tree at a higher priority.
Sketch squadLedBy(std::string_view root, const std::string& treeOfB = {}) {
    Sketch sketch;
    sketch.tree("lead", root)
        .object(R"({"name": "Squad", "prefab": "squad", "commander": "A"})")
        .soldier("A", {0, 0}, "lead", R"("parent": "Squad")")
        .soldier("C", {3, -2}, {}, R"("parent": "Squad")")
        .soldier("B", {-3, -2}, {},
                 treeOfB.empty() ? R"("parent": "Squad")"
                                 : R"("parent": "Squad", "behaviors": [{"priority": 5, "file": ")" +
                                       treeOfB + R"(.tree.json"}])");
    return sketch;
}

TEST(MoveTo, RunsToAPlaceAndStopsWhenNearEnough) {
    Sketch sketch;
    sketch.tree("go",
                R"({"type": "MoveTo", "args": {"target": [0, 40], "pace": "run", "within": 20}})");
    Trial trial(sketch.soldier("A", {0, 0}, "go"));
    trial.finish();
    EXPECT_THAT(outcomesOf(trial, "A"), ElementsAre("MoveTo succeeded"));
    EXPECT_THAT(trial.positionOf("A"), isWithin(0.3, 0, 20));
    EXPECT_NEAR(trial.time(), 5.5, 0.5);
}

TEST(MoveTo, FailsWhenABuildingIsDroppedOnItsTargetAndRewinds) {
    Sketch sketch;
    sketch.tree("go", R"({"type": "MoveTo", "args": {"target": [0, 20]}})")
        .object(R"({"name": "Hut", "prefab": "building", "position": [0, 20], "active": false})");
    Trial trial(sketch.soldier("A", {0, 0}, "go"));
    const std::uint64_t before = trial.runTo(1).hash();
    trial.runTo(2).command(SetProperty{"Hut", "active", true}).finish();
    EXPECT_THAT(outcomesOf(trial, "A"), ElementsAre("MoveTo failed: [0, 20] is inside Hut"));
    EXPECT_EQ(trial.runTo(1).hash(), before);
}

TEST(FollowRoute, ResumesAfterAnInterruptionUnlessToldNotTo) {
    for (const bool resume : {true, false}) {
        Sketch sketch;
        sketch.object(cornerRoute).soldier("A", {0, 0}, "go");
        sketch.tree("go", fmt::format(R"({{"type": "Selector", "children": [
            {{"type": "Timeout", "args": {{"seconds": 15}}, "children": [
                {{"type": "FollowRoute", "args": {{"route": "Lane"}}}}]}},
            {{"type": "FollowRoute", "args": {{"route": "Lane", "resume": {}}}}}]}})",
                                      resume));
        Trial trial(sketch);
        EXPECT_EQ(trial.runTo(14.5).body("A").routeMarks.at(0).nextPoint, 3U);
        trial.finish();
        EXPECT_THAT(trial.positionOf("A"), isWithin(0.1, 10, 20));
        EXPECT_EQ(trial.time() < 22, resume);
        EXPECT_TRUE(trial.body("A").routeMarks.empty());
    }
}

TEST(FollowRoute, FollowsAWaypointThatIsDragged) {
    Sketch sketch;
    sketch.object(R"({"name": "End", "prefab": "waypoint", "position": [0, 20]})")
        .object(R"({"name": "Lane", "prefab": "route", "points": [[0, 0], [0, 10], "End"]})")
        .tree("go", R"({"type": "FollowRoute", "args": {"route": "Lane"}})");
    Trial trial(sketch.soldier("A", {0, 0}, "go"));
    trial.runTo(2).command(SetProperty{"End", "position", Json::Array{8, 10}}).finish();
    EXPECT_THAT(trial.positionOf("A"), isWithin(0.1, 8, 10));
}

TEST(MoveInFormation, MovesTheLeadersUnit) {
    Trial trial(squadLedBy(
        R"({"type": "MoveInFormation", "args": {"target": [0, 20], "formation": "line", "spacing": 4}})"));
    trial.finish();
    EXPECT_THAT(outcomesOf(trial, "A"), ElementsAre("MoveInFormation succeeded"));
    EXPECT_THAT(trial.positionOf("B"), isWithin(0.1, -4, 20));
    EXPECT_THAT(trial.positionOf("C"), isWithin(0.1, 4, 20));
    EXPECT_TRUE(trial.world().marches.empty());
}

TEST(MoveInFormation, MovesOthersWhileTheLeaderStays) {
    Trial trial(squadLedBy(R"({"type": "MoveInFormation",
        "args": {"target": [3, 20], "who": ["C", "B"], "formation": "file"}})"));
    trial.finish();
    EXPECT_EQ(trial.positionOf("A"), Vec2(0, 0));
    EXPECT_THAT(trial.positionOf("C"), isWithin(0.1, 3, 20));
    EXPECT_THAT(trial.positionOf("B"), isWithin(0.1, 3, 15));
}

TEST(MoveInFormation, AFollowerWhoIsCalledAwayBlocksNobodyAndRejoins) {
    Sketch sketch = squadLedBy(
        R"({"type": "MoveInFormation", "args": {"target": [0, 40], "formation": "line"}})",
        "errand");
    sketch.tree("errand", R"({"type": "Sequence", "children": [
        {"type": "Wait", "args": {"seconds": 3}}, {"type": "MoveTo", "args": {"target": [-20, 0]}}]})");
    Trial trial(sketch);
    trial.runTo(12);
    EXPECT_LT(trial.positionOf("B").x, -15);
    EXPECT_GT(trial.positionOf("A").y, 14);
    trial.finish();
    EXPECT_THAT(outcomesOf(trial, "A"), ElementsAre("MoveInFormation succeeded"));
    EXPECT_THAT(trial.positionOf("B"), isWithin(0.1, -5, 40));
}

TEST(MoveInFormation, GoesOnWithoutAMemberWhoIsSwitchedOff) {
    Trial trial(squadLedBy(R"({"type": "MoveInFormation", "args": {"target": [0, 15]}})"));
    trial.runTo(3).command(SetProperty{"B", "active", false}).finish();
    EXPECT_THAT(outcomesOf(trial, "A"), ElementsAre("MoveInFormation succeeded"));
}

TEST(FollowRouteInFormation, HaltsWhenCancelledAndResumes) {
    Sketch sketch = squadLedBy(R"({"type": "Sequence", "children": [
        {"type": "Inverter", "children": [{"type": "Timeout", "args": {"seconds": 12}, "children": [
            {"type": "FollowRouteInFormation", "args": {"route": "Lane", "formation": "file"}}]}]},
        {"type": "Wait", "args": {"seconds": 2}},
        {"type": "FollowRouteInFormation", "args": {"route": "Lane", "formation": "file"}}]})");
    Trial trial(sketch.object(cornerRoute));
    const Vec2 halted = trial.runTo(12.5).positionOf("C");
    EXPECT_EQ(trial.runTo(13.5).positionOf("C"), halted);
    EXPECT_EQ(trial.body("C").routeMarks.at(0).nextPoint, 2U);
    trial.finish();
    EXPECT_THAT(trial.positionOf("A"), isWithin(0.1, 10, 20));
    EXPECT_LT(trial.time(), 30);
    EXPECT_TRUE(trial.body("C").routeMarks.empty());
}

TEST(Face, TakesAMomentToTurn) {
    Sketch sketch;
    sketch.tree("turn", R"({"type": "Face", "args": {"target": [-10, 0]}})");
    Trial trial(sketch.soldier("A", {0, 0}, "turn"));
    EXPECT_GT(trial.runTo(0.1).body("A").heading, 300);
    EXPECT_NEAR(trial.finish().body("A").heading, 270, 1e-6);
}

TEST(IsNear, MeasuresToWallsInsidesAndLines) {
    const auto isNear = [](std::string_view target, Meters within) {
        Sketch sketch;
        sketch
            .object(
                R"({"name": "Hut", "prefab": "building", "position": [0, 8], "size": [8, 8, 3]})")
            .object(R"({"name": "Yard", "prefab": "area", "points": [[-9, -9], [9, -9], [0, 30]]})")
            .object(R"({"name": "Road", "prefab": "road", "points": [[-50, -6], [50, -6]]})")
            .tree("ask",
                  fmt::format(R"({{"type": "IsNear", "args": {{"target": "{}", "within": {}}}}})",
                              target, within));
        Trial trial(sketch.soldier("A", {0, 0}, "ask"));
        return trial.finish().story("A").back() == "ask succeeded";
    };
    EXPECT_TRUE(isNear("Hut", 4.1));
    EXPECT_FALSE(isNear("Hut", 3.9));
    EXPECT_TRUE(isNear("Yard", 0));
    EXPECT_TRUE(isNear("Road", 6.1));
    EXPECT_FALSE(isNear("Road", 5.9));
}

Sketch carPark(std::string_view moreOfCar = {}) {
    Sketch sketch;
    sketch.object(
        fmt::format(R"({{"name": "Car", "prefab": "car", "position": [5, 0]{}}})", moreOfCar));
    sketch.tree("trip", R"({"type": "Sequence", "children": [
        {"type": "Mount", "args": {"vehicle": "Car"}},
        {"type": "Drive", "args": {"target": [5, 50]}}, {"type": "Dismount"}]})");
    return sketch;
}

TEST(Mount, TakesTheLastSeatAndTurnsTheNextAway) {
    Sketch sketch = carPark(R"(, "seats": 1)");
    sketch.tree("board", R"({"type": "Mount", "args": {"vehicle": "Car"}})");
    Trial trial(sketch.soldier("Near", {0, 0}, "board").soldier("Far", {-5, 0}, "board"));
    trial.finish();
    EXPECT_EQ(trial.body("Near").carrier, trial.id("Car"));
    EXPECT_THAT(outcomesOf(trial, "Far"), ElementsAre("Mount failed: Car has no free seat"));
}

TEST(Drive, NeedsASeatAndTheKey) {
    Sketch sketch = carPark(R"(, "key": "Keys")");
    sketch.object(R"({"name": "Keys", "prefab": "keys", "position": [-9, 0]})")
        .tree("walkDrive", R"({"type": "Drive", "args": {"target": [5, 50]}})");
    Trial trial(sketch.soldier("A", {0, 0}, "trip").soldier("B", {0, -9}, "walkDrive"));
    trial.finish();
    EXPECT_THAT(outcomesOf(trial, "A"), Contains("Drive failed: needs Keys to drive Car"));
    EXPECT_THAT(outcomesOf(trial, "B"), ElementsAre(HasSubstr("not in a vehicle")));
}

TEST(Dismount, WaitsForTheVehicleToStopAndGetsOutBesideIt) {
    Sketch sketch = carPark();
    sketch.tree("ride", R"({"type": "Sequence", "children": [
        {"type": "Mount", "args": {"vehicle": "Car"}},
        {"type": "Wait", "args": {"seconds": 4}}, {"type": "Dismount"}]})");
    Trial trial(sketch.soldier("A", {0, 0}, "trip").soldier("B", {7, 0}, "ride"));
    trial.finish();
    EXPECT_THAT(trial.positionOf("Car"), isWithin(1.5, 5, 50));
    for (const char* name : {"A", "B"}) {
        EXPECT_FALSE(trial.body(name).carrier);
        EXPECT_NEAR(glm::distance(trial.positionOf(name), trial.positionOf("Car")), 2.5, 0.6);
    }
    EXPECT_GT(glm::distance(trial.positionOf("A"), trial.positionOf("B")), 1);
}

TEST(IsMounted, ChangesWithTheSeatAndStopsWalking) {
    Sketch sketch = carPark();
    sketch.object(R"({"name": "Other", "prefab": "car", "position": [30, 0]})");
    sketch.tree("ask", R"({"type": "Sequence", "children": [
        {"type": "Inverter", "children": [{"type": "IsMounted"}]},
        {"type": "Mount", "args": {"vehicle": "Car"}},
        {"type": "IsMounted"}, {"type": "IsMounted", "args": {"vehicle": "Car"}},
        {"type": "Inverter", "children": [{"type": "IsMounted", "args": {"vehicle": "Other"}}]},
        {"type": "MoveTo", "args": {"target": [0, 0]}}]})");
    Trial trial(sketch.soldier("A", {0, 0}, "ask"));
    EXPECT_THAT(outcomesOf(trial.finish(), "A"), Contains(HasSubstr("cannot walk while in Car")));
}

} // namespace
} // namespace sandtable
