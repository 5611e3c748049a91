#include "support/nodes.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::ElementsAre;

Sketch steering(std::string_view args) {
    return Sketch().tree("steer", leaf("Steer", args)).soldier("A", {0, 0}, "steer");
}

Sketch& withCivilians(Sketch& sketch, int count, Vec2 position, std::string_view tree = "") {
    return sketch.object(R"({"name": "Folk", "prefab": "unit", "side": "civilian"})")
        .object(fmt::format(R"({{"name": "C", "prefab": "civilian", "parent": "Folk", "count": {},
                                "position": [{}, {}], "behaviors": [{}]}})",
                            count, position.x, position.y, tree));
}

TEST(Steer, SeeksRoundABuildingAndSucceedsThere) {
    Trial trial(
        steering(R"({"seek": [0, 40], "within": 2})")
            .object(
                R"({"name": "Barn", "prefab": "building", "position": [0, 15], "size": [30, 8, 4]})"));
    EXPECT_EQ(trial.finish().story().back(), "steer succeeded");
    EXPECT_NEAR(glm::distance(trial.positionOf("A"), Vec2(0, 40)), 2, 0.2);
}

TEST(Steer, FleesUntilItIsFarEnough) {
    Trial trial(steering(R"({"flee": [0, -1], "flee_range": 30})"));
    EXPECT_NEAR(trial.finish().positionOf("A").y, 28, 2);
}

TEST(Steer, BlendsByWeight) {
    const auto headingWith = [](double weight) {
        return headingOf(
            Trial(
                steering(fmt::format(
                    R"({{"seek": [0, 99], "flee": [-99, 0], "flee_range": 999, "flee_weight": {}}})",
                    weight)))
                .runTo(6)
                .positionOf("A"));
    };
    EXPECT_NEAR(headingWith(1), 45, 4);
    EXPECT_NEAR(headingWith(0.3), 17, 4);
}

TEST(Steer, FollowsAtItsBearingAndFailsWithoutALeader) {
    Trial trial(steering(R"({"follow": "B", "bearing": 90, "distance": 5})")
                    .tree("go", goTo(0, 50))
                    .soldier("B", {0, 20}, "go"));
    EXPECT_LT(glm::distance(trial.runTo(30).positionOf("A"), Vec2(5, 50)), 1);
    EXPECT_THAT(trial.command(SetProperty{"B", "health", 0}).finish().story("A"),
                testing::Contains("steer failed"));
}

TEST(Steer, WandersInItsAreaBySeedAndRewinds) {
    const auto setup =
        steering(R"({"wander": 1, "area": "Pen"})")
            .object(
                R"({"name": "Pen", "prefab": "area", "points": [[-9, -9], [9, -9], [9, 9], [-9, 9]]})")
            .compile();
    Trial trial(setup);
    Meters farthest = 0;
    while (trial.step()) {
        farthest = std::max(
            {farthest, std::abs(trial.positionOf("A").x), std::abs(trial.positionOf("A").y)});
    }
    EXPECT_NEAR(farthest, 9.5, 1.5);
    const std::uint64_t end = trial.hash();
    EXPECT_EQ(trial.runTo(7).finish().hash(), end);
    EXPECT_NE(Trial(setup, 2).finish().positionOf("A"), trial.positionOf("A"));
}

TEST(Steer, AFlockStaysTogetherWhereWanderersPart) {
    const auto spanWith = [](int weight) {
        Sketch sketch;
        sketch.tree(
            "roam",
            leaf("Steer",
                 fmt::format(R"({{"wander": 0.4, "flock": "Folk", "flock_weight": {}}})", weight)));
        Trial trial(withCivilians(sketch, 6, {0, 0}, R"({"file": "roam.tree.json"})"));
        trial.finish();
        Meters span = 0;
        for (const char* name : {"C#2", "C#3", "C#4", "C#5", "C#6"}) {
            span = std::max(span, glm::distance(trial.positionOf(name), trial.positionOf("C#1")));
        }
        return span;
    };
    EXPECT_LT(spanWith(1), 15);
    EXPECT_GT(spanWith(0), 40);
}

TEST(Crowd, ScattersAtAnyonesGunfire) {
    Sketch sketch;
    sketch
        .tree("fire",
              inSequence({waitFor(5), leaf("Suppress", R"({"target": [0, -50], "seconds": 2})")}))
        .soldier("A", {0, 0}, "fire");
    Trial trial(withCivilians(sketch, 3, {0, 20}, R"({"file": "scatter_at_gunfire.tree.json"})"));
    EXPECT_LT(trial.runTo(5).positionOf("C#1").y, 23);
    EXPECT_GT(trial.runTo(20).positionOf("C#1").y, 50);
}

TEST(Crowd, OfThreeHidesSomeoneUntilHeFires) {
    const auto isSeenAmong = [](int civilians, Seconds time) {
        Sketch sketch;
        sketch.soldier("A", {0, 0})
            .tree("fire",
                  inSequence({waitFor(5), leaf("Suppress", R"({"target": [50, 40], "seconds": 3})"),
                              waitFor(99)}))
            .object(
                R"({"name": "B", "prefab": "red_soldier", "position": [0, 40], "behaviors": [{"file": "fire.tree.json"}]})");
        Trial trial(withCivilians(sketch, civilians, {0, 42}));
        const Contact* contact =
            trial.runTo(time).world().awareness(trial.id("A")).findContact(trial.id("B"));
        return contact != nullptr && contact->inSight;
    };
    EXPECT_TRUE(isSeenAmong(2, 4));
    EXPECT_FALSE(isSeenAmong(3, 4));
    EXPECT_TRUE(isSeenAmong(3, 8));
    EXPECT_FALSE(isSeenAmong(3, 15));
}

TEST(Shout, ReachesThoseWhoAreNearOfAnySide) {
    Sketch sketch;
    sketch.tree("call", leaf("Shout", R"({"words": "halt", "within": 20})"))
        .tree("hear",
              inSequence({leaf("WaitForEvent", R"({"event": "halt"})"), say("{self.name}")}))
        .soldier("A", {0, 0}, "call")
        .soldier("Far", {0, 21}, "hear");
    EXPECT_THAT(
        Trial(withCivilians(sketch, 1, {0, 18}, R"({"file": "hear.tree.json"})")).finish().logs(),
        ElementsAre("C#1"));
}

TEST(FindWeakestEnemy, PrefersTheWoundedToTheNear) {
    Trial trial(
        Sketch()
            .tree("pick",
                  over("Forever",
                       {inSequence({waitFor(2),
                                    leaf("FindWeakestEnemy", "{}", R"("out": {"enemy": "e"})"),
                                    say("{e}")})}),
                  R"({"e": {"type": "entity"}})")
            .soldier("A", {0, 0}, "pick")
            .object(R"({"name": "Near", "prefab": "red_soldier", "position": [0, 30]})")
            .object(R"({"name": "Hurt", "prefab": "red_soldier", "position": [5, 60]})"));
    EXPECT_THAT(trial.runTo(3).command(SetProperty{"Hurt", "health", 60}).runTo(5).logs(),
                ElementsAre("Near", "Hurt"));
}

TEST(NewerTasks, LeaveTheirNamesToAProjectsOwn) {
    Trial trial(
        Sketch()
            .file(
                "Shout.task.lua",
                R"(return {kind = "instant_action", run = function() print("mine") return true end})")
            .tree("main", leaf("Shout"))
            .soldier("A", {0, 0}, "main"));
    EXPECT_THAT(trial.finish().logs(), ElementsAre("mine"));
}

} // namespace
} // namespace sandtable
