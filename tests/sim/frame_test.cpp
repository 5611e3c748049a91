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
    Sketch sketch;
    sketch.setting("terrain", R"({"size": [400, 400], "relief": 14, "hill_spacing": 90})");
    sketch.soldier("A", {0, -150});
    Trial trial(sketch);
    const auto frame = trial.frame(trial.id("A"));
    const Ground& ground = *frame->scenario->ground;
    const Vec3 up{0, 0, 1.7};
    int hidden = 0;
    int disagreements = 0;
    for (int x = -95; x < 100; x += 10) {
        for (int y = -100; y < 100; y += 10) {
            const bool hides =
                ground.hides(ground.surfaceAt({0, -150}) + up, ground.surfaceAt({x, y}) + up);
            hidden += hides ? 1 : 0;
            disagreements += hides == coversWithSight(*frame, {x, y}) ? 1 : 0;
        }
    }
    EXPECT_GT(hidden, 80);
    EXPECT_LT(hidden, 360);
    EXPECT_LT(disagreements, 36) << "of 400, along the edges of dead ground";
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
