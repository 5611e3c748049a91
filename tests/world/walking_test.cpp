#include "support/parade_ground.h"
#include "world/digest.h"

namespace sandtable {
namespace {

using testing::HasSubstr;

/// How often a trail changes between bending left and bending right.
int wobblesIn(const std::vector<Vec2>& trail) {
    int wobbles = 0;
    Degrees last = 0;
    for (std::size_t i = 2; i < trail.size(); ++i) {
        const Vec2 before = trail[i - 1] - trail[i - 2];
        const Vec2 after = trail[i] - trail[i - 1];
        const Degrees turn = turnBetween(headingOf(before), headingOf(after));
        if (glm::length(before) > 0.02 && glm::length(after) > 0.02 && std::abs(turn) > 2) {
            wobbles += turn * last < 0 ? 1 : 0;
            last = turn;
        }
    }
    return wobbles;
}

TEST(Walking, GoesRoundABuildingAtItsPaceAndStopsOnTheSpot) {
    for (const Seconds tick : {0.01, 0.05, 1.0}) {
        Layout layout;
        layout.tickLength = tick;
        layout.building("Hut", {0, 20}, {10, 8});
        layout.person("A", {0, 0});
        ParadeGround ground(layout);
        ground.send("A", Vec2{0, 40});
        ground.finish(31);
        EXPECT_TRUE(ground.arrived("A"));
        EXPECT_THAT(ground.at("A"), isWithin(0.03, 0, 40));
        EXPECT_GT(ground.time(), 42 / 1.5);
        EXPECT_EQ(ground.body("A").velocity, Vec2{});
    }
}

TEST(Walking, TwoWhoMeetHeadOnPassWithoutDithering) {
    Layout layout;
    layout.person("A", {0, -10});
    layout.person("B", {0, 10});
    ParadeGround ground(layout);
    ground.send("A", Vec2{0, 10});
    ground.send("B", Vec2{0, -10});
    ground.finish(15);
    EXPECT_THAT(ground.at("A"), isWithin(0.03, 0, 10));
    EXPECT_THAT(ground.at("B"), isWithin(0.03, 0, -10));
    EXPECT_LE(wobblesIn(ground.trail("A")), 3);
}

TEST(Walking, GoesRoundARowOfStandingPeopleAndAParkedTruck) {
    Layout layout;
    for (int i = -6; i <= 6; ++i) {
        layout.person(fmt::format("Row {}", i), {0.7 * i, 0});
    }
    layout.truck("Truck", {0, 12}, 90);
    layout.person("A", {0, -10});
    ParadeGround ground(layout);
    ground.send("A", Vec2{0, 20});
    ground.finish(40);
    EXPECT_THAT(ground.at("A"), isWithin(0.03, 0, 20));
    EXPECT_EQ(ground.at("Row 0"), Vec2(0, 0));
}

TEST(Walking, ManySentToOnePointAgainstAWallEachGetASpot) {
    Layout layout;
    layout.building("Wall", {0, 2}, {30, 2});
    const auto names = layout.people(16, {-3, -15});
    ParadeGround ground(layout);
    for (const std::string& name : names) {
        ground.send(name, Vec2{0, 0});
    }
    ground.finish(30);
    for (const std::string& name : names) {
        EXPECT_TRUE(ground.arrived(name)) << name;
        EXPECT_THAT(ground.at(name), isWithin(5.5, 0, 0));
        EXPECT_LT(ground.at(name).y, 1);
    }
}

TEST(Walking, TwoGroupsPassThroughOneGap) {
    Layout layout;
    layout.wallWithGap(2.5);
    const auto south = layout.people(6, {-3, -8}, 3, "S");
    const auto north = layout.people(6, {-3, 10}, 3, "N");
    ParadeGround ground(layout);
    for (std::size_t i = 0; i < south.size(); ++i) {
        ground.send(south[i], Vec2{5, 15});
        ground.send(north[i], Vec2{5, -15});
    }
    ground.finish(50);
    for (std::size_t i = 0; i < south.size(); ++i) {
        EXPECT_TRUE(ground.arrived(south[i]) && ground.arrived(north[i])) << i;
    }
}

TEST(Walking, ARingOfPeopleWhoAllCrossItsMiddleDoesNotJam) {
    constexpr int count = 16;
    const auto placeOf = [](int index) { return directionOf(360.0 * index / count) * 8.0; };
    Layout layout;
    for (int i = 0; i < count; ++i) {
        layout.person(std::to_string(i), placeOf(i));
    }
    ParadeGround ground(layout);
    for (int i = 0; i < count; ++i) {
        ground.send(std::to_string(i), -placeOf(i));
    }
    ground.finish(35);
    for (int i = 0; i < count; ++i) {
        EXPECT_THAT(ground.at(std::to_string(i)), isWithin(1.5, -placeOf(i).x, -placeOf(i).y));
    }
}

TEST(Walking, APartialPathIsAFailureWithAReason) {
    Layout layout;
    layout.wallWithGap(0);
    layout.building("Hut", {30, -30}, {10, 10});
    layout.person("A", {0, -10});
    ParadeGround ground(layout);
    const auto reasonFor = [&](Vec2 place) {
        ground.send("A", place);
        ground.step();
        return ground.failure("A");
    };
    EXPECT_EQ(reasonFor({0, 10}), "no path to [0, 10]");
    EXPECT_EQ(reasonFor({30, -30}), "[30, -30] is inside Hut");
    EXPECT_THAT(reasonFor({1e300, -5}), HasSubstr("beyond the edge of the terrain"));
    EXPECT_EQ(ground.at("A"), Vec2(0, -10));

    ground.send("A", Vec2{30, -30}, 8);
    ground.finish(40);
    EXPECT_TRUE(ground.arrived("A")) << "near enough is not a partial path";
}

TEST(Walking, ABlockedGapLeadsToANewPathOrAFailureThatNamesTheBlocker) {
    Layout layout;
    layout.wallWithGap(4);
    layout.truck("Truck", {0, 0}, 0).size.x = 3.6;
    layout.person("A", {0, -10});
    ParadeGround shut(layout);
    shut.send("A", Vec2{0, 10});
    shut.finish(60);
    EXPECT_EQ(shut.failure("A"), "Truck blocks the way to [0, 10]");

    Layout shorter;
    shorter.building("West", {-12, 0}, {20, 1});
    shorter.building("East", {12, 0}, {20, 1});
    shorter.truck("Truck", {0, 0}, 0).size.x = 3.6;
    shorter.person("A", {0, -10});
    ParadeGround open(shorter);
    open.send("A", Vec2{0, 10});
    open.finish(70);
    EXPECT_TRUE(open.arrived("A"));
}

TEST(Walking, ABuildingAsATargetMeansItsNearestReachableSide) {
    Layout layout;
    layout.building("Store", {0, 20}, {10, 10});
    layout.person("A", {2, 0});
    ParadeGround open(layout);
    open.send("A", open.ref("Store"));
    open.finish(20);
    EXPECT_THAT(open.at("A"), isWithin(0.1, 2, 14.1));

    layout.building("Annex", {0, 12}, {12, 6});
    ParadeGround annexed(layout);
    annexed.send("A", annexed.ref("Store"));
    annexed.finish(30);
    EXPECT_TRUE(annexed.arrived("A"));
    EXPECT_NEAR(annexed.at("A").x, 5.9, 0.1);
}

TEST(Walking, FollowsSomeoneWhoMovesAndStopsBesideThem) {
    Layout layout;
    layout.building("Hut", {10, 5}, {6, 6});
    layout.person("A", {0, 0});
    layout.person("B", {0, 12}).walkSpeed = 0.8;
    ParadeGround ground(layout);
    ground.send("A", ground.ref("B"));
    ground.send("B", Vec2{60, 12});
    while (!ground.arrived("A") && ground.time() < 40) {
        ground.step();
    }
    EXPECT_GT(ground.at("A").x, 5);
    EXPECT_NEAR(glm::distance(ground.at("A"), ground.at("B")), 1.5, 0.5);
}

TEST(Walking, SwitchingABuildingInMidRunChangesThePath) {
    Layout layout;
    layout.building("Hall", {0, 25}, {30, 10});
    layout.person("A", {0, 0});
    ParadeGround ground(layout);
    ground.send("A", Vec2{0, 50});
    ground.runFor(1);
    EXPECT_GT(pathAhead(ground.world, ground.id("A")).size(), 2U);
    ground.body("Hall").active = false;
    ground.step();
    EXPECT_EQ(pathAhead(ground.world, ground.id("A")).size(), 2U);

    ground.runFor(14);
    ASSERT_TRUE(boxOf(*ground.scenario, ground.world, ground.id("Hall")).contains(ground.at("A")));
    ground.body("Hall").active = true;
    ground.finish(70);
    EXPECT_THAT(ground.at("A"), isWithin(0.03, 0, 50));
}

TEST(Walking, PeoplePutOnOneSpotPart) {
    Layout layout;
    for (const char* name : {"A", "B", "C", "D"}) {
        layout.person(name, {0, 0});
    }
    ParadeGround ground(layout);
    ground.overlapAllowed = true;
    ground.runFor(3);
    for (const char* name : {"B", "C", "D"}) {
        EXPECT_GE(glm::distance(ground.at("A"), ground.at(name)), 0.599) << name;
        EXPECT_EQ(ground.body(name).velocity, Vec2{});
    }
}

TEST(Walking, KeepsOffSteepSlopes) {
    Layout layout;
    layout.ground = {.size = {300, 300}, .relief = 42, .hillSpacing = 150};
    const std::vector<Box> steep = Ground(layout.ground).steepPatches();
    const Box widest = std::ranges::max(
        steep, {}, [](const Box& box) { return glm::length(box.center) < 100 ? box.size.x : 0; });
    layout.person("A", widest.center - Vec2{0, 35});
    ParadeGround ground(layout);
    ground.send("A", widest.center);
    ground.step();
    EXPECT_THAT(ground.failure("A"), HasSubstr("too steep"));

    ground.send("A", widest.center + Vec2{0, 35}, 10);
    ground.finish(200);
    EXPECT_TRUE(ground.arrived("A"));
    for (const Vec2 point : ground.trail("A")) {
        ASSERT_TRUE(std::ranges::none_of(steep, [point](const Box& box) {
            return glm::distance(box.center, point) < box.size.x && box.contains(point);
        }));
    }
}

TEST(Movement, ACopiedWorldContinuesIdenticallyWithOtherCaches) {
    Layout layout;
    layout.wallWithGap(8);
    layout.building("Hut", {3, 20}, {8, 8}, 30);
    layout.truck("Truck", {-30, -30}, 45);
    layout.person("A", {0, 30});
    const auto squad = layout.people(5, {10, -15});
    ParadeGround ground(layout);
    ground.march(squad, {Vec2{0, 40}}, Formation::Wedge);
    ground.send("Truck", Vec2{-20, 40});
    ground.send("A", ground.ref("P03"));

    World copy;
    for (int round = 0; round < 6; ++round) {
        ground.body("Hut").active = round % 2 == 0;
        const World before = ground.world;
        ground.runFor(4);
        ASSERT_NE(hashOf(ground.world), hashOf(before));

        Movement fresh(ground.scenario, nullptr);
        for (copy = before; copy.tick < ground.world.tick;) {
            ++copy.tick;
            fresh.step(copy, ground.events);
        }
        ASSERT_EQ(firstDifference(copy, ground.world), "");
    }
}

} // namespace
} // namespace sandtable
