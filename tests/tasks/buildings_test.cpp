#include "study/verification.h"
#include "support/nodes.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A two-story house at the origin, whose front is to the north, and a tree called "occupy".
Sketch farmWith(const std::string& root, std::string_view more = "") {
    Sketch sketch;
    sketch.object(fmt::format(R"({{"name": "Farm", "prefab": "two_story_house"{}}})", more));
    sketch.setting("terrain", R"({"size": [100, 100]})").tree("occupy", root);
    return sketch;
}

std::string enterFarm(std::string_view args) {
    return nodes::leaf("EnterBuilding",
                       fmt::format(R"({{"building": "Farm", "pace": "run"{}}})", args));
}

std::string takeFarmWindow(std::string_view args) {
    return nodes::leaf("TakeWindow", fmt::format(R"({{"building": "Farm"{}}})", args));
}

TEST(EnterBuilding, GivesEachAPlaceInTheRoomAskedFor) {
    using namespace nodes;
    const std::string upstairs = leaf("IsInside", R"({"building": "Farm", "floor": 1})");
    Sketch sketch = farmWith(inSequence(
        {over("Inverter", {leaf("IsInside")}), enterFarm(R"(, "floor": 1, "room": 2)"), upstairs,
         leaf("Condition", R"({"test": "in_building(self, self.building) and self.floor == 1"})"),
         say("in")}));
    for (int i = 0; i < 5; ++i) {
        sketch.soldier(fmt::format("S{}", i), {2.0 * i, 10}, "occupy");
    }
    Trial trial(sketch);
    EXPECT_EQ(trial.runTo(25).logs().size(), 5U);
    for (int i = 0; i < 5; ++i) {
        const Body& body = trial.body(fmt::format("S{}", i));
        EXPECT_GT(body.position.x, 0);
        EXPECT_DOUBLE_EQ(body.elevation, 3);
    }
}

TEST(EnterBuilding, SaysWhyItCannot) {
    const auto failureOf = [](std::string_view args, std::string_view house) {
        Trial trial(farmWith(enterFarm(args), house).soldier("A", {0, 10}, "occupy"));
        return fmt::format("{}", fmt::join(trial.runTo(1).story("A"), "; "));
    };
    EXPECT_THAT(failureOf("", R"(, "enterable": false)"), HasSubstr("Farm is not enterable"));
    EXPECT_THAT(failureOf("", R"(, "active": false)"), HasSubstr("Farm is switched off"));
    EXPECT_THAT(failureOf(R"(, "floor": 2)", R"(, "roof_access": false)"),
                HasSubstr("Farm has no floor 2 to go to; its highest is 1"));
    EXPECT_THAT(failureOf(R"(, "room": 3)", ""), HasSubstr("Farm has no room 3; its last is 2"));
}

TEST(TakeWindow, NeverGivesTwoTheSameAndFailsWhenNoneIsLeft) {
    using namespace nodes;
    Sketch sketch =
        farmWith(inSequence({takeFarmWindow(R"(, "floor": 1, "threat": [15, 45])"),
                             leaf("IsInCover", R"({"threat": [15, 45]})"), say("posted")}));
    sketch.soldier("A", {0, 8}, "occupy").soldier("B", {2, 8}, "occupy");
    Trial trial(sketch.soldier("C", {4, 8}, "occupy"));
    EXPECT_THAT(trial.runTo(20).logs(), ElementsAre("posted", "posted"));
    EXPECT_THAT(trial.story("C"), Contains(HasSubstr("floor 1 of Farm has no free window")));
    EXPECT_GT(glm::distance(trial.positionOf("A"), trial.positionOf("B")), 5);
    EXPECT_NEAR(trial.positionOf("A").y, 3.65, 0.03);
    EXPECT_EQ(trial.body("A").floor, 1);
}

TEST(TakeWindow, WithNoThreatSpreadsOverAllSides) {
    Sketch sketch = farmWith(nodes::leaf("TakeWindow", R"({"floor": 2})"));
    for (int i = 0; i < 4; ++i) {
        sketch.soldier(fmt::format("S{}", i), {1.0 * i, 2}, "occupy", R"("floor": 2)");
    }
    Trial trial(sketch);
    std::set<long> headings;
    for (int i = 0; i < 4; ++i) {
        headings.insert(std::lround(trial.runTo(10).body(fmt::format("S{}", i)).heading));
    }
    EXPECT_THAT(headings, ElementsAre(0, 90, 180, 270));
}

TEST(Buildings, SomeoneAtAWindowIsSeenUnlessProne) {
    const auto contactsOn = [](std::string_view stance) {
        Sketch sketch = farmWith(nodes::waitFor(5));
        sketch.soldier("A", {2.85, 3.6}, "occupy", fmt::format(R"("stance": "{}")", stance));
        Trial trial(sketch.object(
            R"({"name": "R", "prefab": "red_soldier", "position": [2.85, 40], "heading": 180})"));
        return trial.runTo(2).world().awareness(trial.id("R")).contacts.size();
    };
    EXPECT_EQ(contactsOn("crouching"), 1U);
    EXPECT_EQ(contactsOn("prone"), 0U);
}

TEST(Buildings, TakeTheirPeopleAlongWhenDraggedAndDropThemWhenSwitchedOff) {
    Sketch sketch = farmWith(takeFarmWindow(R"(, "floor": 2, "threat": [0, 49])"));
    sketch.tree("idle", nodes::waitFor(60)).soldier("B", {3, 2}, "idle", R"("floor": 1)");
    Trial trial(sketch.soldier("A", {0, 10}, "occupy"));
    trial.runTo(6).command(SetProperty{"Farm", "position", Json::Array{20, 0}}).runTo(32);
    EXPECT_EQ(trial.positionOf("B"), Vec2(23, 2));
    EXPECT_EQ(trial.body("B").floor, 1);
    EXPECT_THAT(trial.story("A"), Contains("TakeWindow succeeded"));
    EXPECT_NEAR(trial.positionOf("A").x, 20, 6);
    EXPECT_EQ(trial.body("A").elevation, 6);

    trial.command(SetProperty{"Farm", "active", false}).runTo(33);
    EXPECT_EQ(trial.body("A").floor, 0);
    EXPECT_EQ(trial.body("A").elevation, 0);
    const std::uint64_t end = trial.hash();
    EXPECT_GT(trial.runTo(5.5).body("A").elevation + trial.body("B").elevation, 2.9);
    EXPECT_EQ(trial.positionOf("B"), Vec2(3, 2));
    EXPECT_EQ(trial.runTo(33).hash(), end);
}

TEST(Buildings, AreEnteredAlikeByATreeAndItsHtn) {
    using namespace nodes;
    Sketch sketch = farmWith(
        inSequence({over("ReactiveSelector",
                         {leaf("IsInside", R"({"floor": 1})"), enterFarm(R"(, "floor": 2)")}),
                    leaf("TakeWindow", R"({"threat": [40, 0]})"), goTo(10, 0), say("out")}));
    const auto trees =
        sketch.soldier("A", {0, 8}, "occupy").soldier("B", {2, 8}, "occupy").compile();
    Diagnostics diagnostics;
    EXPECT_FALSE(compareRuns(trees, withHtns(*trees, diagnostics), 1).divergence);
    EXPECT_THAT(Trial(trees).finish().logs(), ElementsAre("out", "out"));
}

TEST(Buildings, ThatCannotBeBuiltAreReported) {
    const auto problemsOf = [](std::string_view more) {
        return farmWith(nodes::waitFor(1), more).problems();
    };
    EXPECT_THAT(problemsOf(""), IsEmpty());
    EXPECT_THAT(problemsOf(R"(, "floors": 3)"), HasSubstr("at least [7, 5, 7.2]"));
    EXPECT_THAT(problemsOf(R"(, "size": [200, 9, 6])"), HasSubstr("at most 100 m"));
    EXPECT_THAT(problemsOf(R"(, "doors": ["north"])"), HasSubstr("front, right, back, left"));
    EXPECT_THAT(problemsOf(R"(, "doors": [])"), HasSubstr("nobody can go in or out"));
    EXPECT_THAT(problemsOf(R"(, "rooms": [0, 1])"), HasSubstr("from 1 to 8"));
    EXPECT_THAT(farmWith(nodes::waitFor(1)).soldier("A", {20, 0}, "", R"("floor": 1)").problems(),
                HasSubstr("no building at its position has a floor 1"));
}

} // namespace
} // namespace sandtable
