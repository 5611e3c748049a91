#include "sim/frame.h"
#include "support/sketch.h"

#include <gtest/gtest.h>

namespace sandtable {
namespace {

bool coversWithSight(const Frame& frame, Vec2 point) {
    const Vec2 offset = point - Vec2{frame.objects[frame.inspected.index()].position};
    return std::ranges::any_of(frame.sight.seen, [&](const SeenStretch& stretch) {
        return stretch.arc.contains(headingOf(offset)) && stretch.from <= glm::length(offset) &&
               glm::length(offset) <= stretch.to;
    });
}

TEST(Frames, TheActiveWaypointMovesOnAlongARouteAloneOrInFormation) {
    for (const std::string type : {"FollowRoute", "FollowRouteInFormation"}) {
        Sketch sketch;
        sketch.tree("go", R"({"type": ")" + type + R"(", "args": {"route": "Way"}})");
        sketch.object(R"({"name": "Way", "prefab": "route", "points": [[0, 10], [12, 10]]})");
        sketch.object(R"({"name": "Team", "prefab": "team"})");
        sketch.soldier("A", {0, 0}, "go", R"("parent": "Team")");
        Trial trial(sketch);
        const auto waypointAt = [&](Seconds time) {
            return trial.runTo(time).frame()->objects[trial.id("A").index()].nextWaypoint;
        };
        EXPECT_EQ(waypointAt(1), Vec2(0, 10)) << type;
        EXPECT_EQ(waypointAt(12), Vec2(12, 10)) << type;
        EXPECT_EQ(waypointAt(40), std::nullopt) << type;
    }
}

TEST(Frames, AConvoyMakesForThePointsOfItsRouteInTurn) {
    Sketch sketch;
    sketch.tree(
        "go",
        R"({"type": "MoveInConvoy", "args": {"route": "Way", "vehicles": ["Lead", "Trail"]}})");
    sketch.object(R"({"name": "Way", "prefab": "route", "points": [[0, -40], [0, 40], [80, 40]]})");
    sketch.object(R"({"name": "Lead", "prefab": "gun_truck", "position": [0, -65]})");
    sketch.object(R"({"name": "Trail", "prefab": "gun_truck", "position": [0, -90]})");
    sketch.soldier("A", {30, 0}, "go");
    Trial trial(sketch);
    std::vector<Vec2> waypoints;
    for (int second = 1; second < 45; ++second) {
        const auto next =
            trial.runTo(second).frame()->objects[trial.id("Trail").index()].nextWaypoint;
        if (next && (waypoints.empty() || waypoints.back() != *next)) {
            waypoints.push_back(*next);
        }
    }
    ASSERT_GE(waypoints.size(), 2U);
    EXPECT_LE(waypoints.size(), 3U);
    EXPECT_EQ(waypoints[waypoints.size() - 2], Vec2(0, 40));
    EXPECT_EQ(waypoints.back(), Vec2(80, 40));
}

TEST(Frames, SightEndsAtABuildingAndAtTheEdgeOfTheFieldOfView) {
    Sketch sketch;
    sketch.object(
        R"({"name": "Hut", "prefab": "building", "position": [0, 30], "size": [10, 8, 4]})");
    sketch.soldier("A", {0, 0});
    Trial trial(sketch);
    const auto frame = trial.frame(trial.id("A"));
    EXPECT_TRUE(coversWithSight(*frame, {0.2, 24}));
    EXPECT_FALSE(coversWithSight(*frame, {0.2, 50}));
    EXPECT_TRUE(coversWithSight(*frame, {30, 50}));
    EXPECT_FALSE(coversWithSight(*frame, {3, -20}));
}

TEST(Frames, SightOverHillsAgreesWithTheLand) {
    constexpr int points = 1600;
    int hidden = 0;
    int disagreements = 0;
    for (const Vec2 post : {Vec2{-150, -150}, Vec2{-50, -120}, Vec2{50, -180}, Vec2{150, -150}}) {
        Sketch sketch;
        sketch.setting("terrain", R"({"size": [400, 400], "relief": 6, "hill_spacing": 120})");
        sketch.soldier("A", post);
        Trial trial(sketch);
        const auto frame = trial.frame(trial.id("A"));
        const Ground& ground = *frame->scenario->ground;
        const Vec3 up{0, 0, 1.7};
        for (int x = -95; x < 100; x += 10) {
            for (int y = -100; y < 100; y += 10) {
                const bool hides =
                    ground.hides(ground.surfaceAt(post) + up, ground.surfaceAt({x, y}) + up);
                hidden += hides ? 1 : 0;
                disagreements += hides == coversWithSight(*frame, {x, y}) ? 1 : 0;
            }
        }
    }
    // They may differ along the edges of dead ground.
    EXPECT_LT(disagreements, std::min(hidden, points - hidden) / 3);
}

TEST(Frames, CoverIsOfferedOnTheFarSideFromAKnownEnemy) {
    Sketch sketch;
    sketch.tree("wait", R"({"type": "Wait", "args": {"seconds": 9}})");
    sketch.object(R"({"name": "Bags", "prefab": "sandbags", "position": [10, 5]})");
    sketch.object(R"({"name": "Red", "prefab": "red_soldier", "position": [0, 80]})");
    sketch.soldier("A", {0, 0}, "wait");
    Trial trial(sketch);
    const auto frame = trial.runTo(2).frame(trial.id("A"));
    ASSERT_FALSE(frame->coverNearby.empty());
    EXPECT_LT(frame->coverNearby.front().position.y, 5);
    EXPECT_TRUE(trial.frame()->coverNearby.empty());
}

} // namespace
} // namespace sandtable
