#include "support/parade_ground.h"
#include "world/movement/formation.h"

namespace sandtable {
namespace {

constexpr std::array everyFormation{Formation::Wedge, Formation::Column, Formation::Line,
                                    Formation::File, Formation::Box};

/// Each slot of the shape has someone on it, facing the same way.
void expectFormedUp(ParadeGround& ground, const std::vector<std::string>& names,
                    Formation formation, Vec2 head, Degrees heading) {
    const Vec2 forward = directionOf(heading);
    for (const Slot& slot : slotsOf(formation, names.size(), 4)) {
        const Vec2 place = head + rightOf(forward) * slot.right - forward * slot.behind;
        const std::string nearest = std::ranges::min(names, {}, [&](const std::string& name) {
            return glm::distance(ground.at(name), place);
        });
        EXPECT_THAT(ground.at(nearest), isWithin(0.3, place.x, place.y));
        EXPECT_NEAR(turnBetween(ground.body(nearest).heading, heading), 0, 1);
    }
}

Meters widthOf(ParadeGround& ground, const std::vector<std::string>& names) {
    const auto [west, east] =
        std::ranges::minmax(names, {}, [&](const std::string& name) { return ground.at(name).x; });
    return ground.at(east).x - ground.at(west).x;
}

TEST(Formation, NoTwoSlotsAreNearerThanTheSpacing) {
    for (const Formation formation : everyFormation) {
        const std::vector<Slot> slots = slotsOf(formation, 11, 5);
        EXPECT_EQ(slots.front(), Slot{});
        Meters least = endless;
        for (std::size_t a = 0; a < slots.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                least = std::min(least, glm::distance(Vec2(slots[a].right, slots[a].behind),
                                                      Vec2(slots[b].right, slots[b].behind)));
            }
        }
        EXPECT_NEAR(least, 5, 1e-9);
    }
}

TEST(Formation, PeopleTakeTheSlotsOnTheirOwnSide) {
    const std::vector<Vec2> people{{9, 0}, {5, 0}, {-5, 0}, {-2, 0}, {2, 0}};
    const std::vector<Vec2> places{{0, 9}, {-4, 9}, {4, 9}, {-8, 9}, {8, 9}};
    EXPECT_THAT(matchToPlaces(people, places), testing::ElementsAre(0, 3, 4, 2, 1));
}

TEST(Marching, EveryFormationWheelsAtATurnAndFormsUpAtTheEnd) {
    for (const Formation formation : everyFormation) {
        SCOPED_TRACE(static_cast<int>(formation));
        Layout layout;
        layout.route("Route", {{0, 0}, {0, 25}, {30, 25}});
        const auto names = layout.people(5, {0, 0});
        ParadeGround ground(layout);
        ground.march(names, {.place = ground.ref("Route"), .nextPoint = 0}, formation);
        ground.finish(55);
        expectFormedUp(ground, names, formation, {30, 25}, 90);
    }
}

TEST(Marching, TheOuterWingOfALineStaysOutside) {
    Layout layout;
    layout.route("Route", {{0, 0}, {0, 30}, {30, 30}});
    layout.person("Head", {0, 0});
    layout.person("Left", {-4, 0});
    layout.person("Right", {4, 0});
    ParadeGround ground(layout);
    ground.march({"Head", "Right", "Left"}, {.place = ground.ref("Route"), .nextPoint = 0},
                 Formation::Line);
    ground.finish(50);
    for (std::size_t tick = 0; tick < ground.trail("Head").size(); ++tick) {
        ASSERT_NEAR(glm::distance(ground.trail("Left")[tick], ground.trail("Right")[tick]), 8, 1);
    }
    EXPECT_GT(lengthOf(ground.trail("Left")), lengthOf(ground.trail("Right")) + 8);
}

TEST(Marching, SqueezesThroughAGapAndOpensOutAgain) {
    for (const Formation formation : {Formation::Wedge, Formation::Line}) {
        Layout layout;
        layout.wallWithGap(2.5);
        const auto names = layout.people(7, {0, -40});
        ParadeGround ground(layout);
        ground.march(names, {Vec2{0, 45}}, formation);
        while (ground.at("P00").y < 0 && ground.time() < 45) {
            ground.step();
        }
        EXPECT_LT(widthOf(ground, names), 2.5);
        ground.finish(85);
        expectFormedUp(ground, names, formation, {0, 45}, 0);
    }
}

TEST(Marching, KeepsItsShapeRoundALoneBuilding) {
    Layout layout;
    layout.building("Hut", {-1, 0}, {10, 10});
    const auto names = layout.people(5, {0, -40});
    ParadeGround ground(layout);
    ground.march(names, {Vec2{0, 40}}, Formation::Line);
    while (ground.at("P00").y < 0 && ground.time() < 45) {
        ground.step();
    }
    EXPECT_NEAR(widthOf(ground, names), 16, 1);
}

TEST(Marching, WaitsForAStraggler) {
    Layout layout;
    layout.person("Head", {0, 0});
    layout.person("Late", {0, -60});
    ParadeGround ground(layout);
    ground.march({"Head", "Late"}, {Vec2{0, 30}}, Formation::File);
    ground.runFor(10);
    EXPECT_LT(ground.at("Head").y, 1);
    ground.finish(50);
    EXPECT_THAT(ground.at("Late"), isWithin(0.1, 0, 26));
}

TEST(Marching, DoesNotWaitForOneWhoCannotCome) {
    Layout layout;
    layout.wallWithGap(0);
    layout.person("Head", {0, 10});
    layout.person("Cut off", {0, -10});
    ParadeGround ground(layout);
    ground.march({"Head", "Cut off"}, {Vec2{0, 40}}, Formation::File);
    ground.finish(25);
    EXPECT_THAT(ground.at("Head"), isWithin(0.1, 0, 40));
    EXPECT_EQ(ground.failure("Cut off"), "no path to [0, 36]");
}

TEST(Marching, FailsIfNobodyCanMove) {
    Layout layout;
    layout.person("Head", {0, 0}).walkSpeed = 0;
    ParadeGround ground(layout);
    ground.march({"Head"}, {Vec2{0, 40}}, Formation::File);
    ground.step();
    EXPECT_EQ(ground.world.marches.at(0).stage, TravelStage::Failed);
}

TEST(Marching, GoesRoundABuildingThatAppearsOnItsTrack) {
    Layout layout;
    layout.building("Hall", {0, 18}, {24, 10}).active = false;
    const auto names = layout.people(5, {0, 0});
    ParadeGround ground(layout);
    ground.march(names, {Vec2{0, 60}}, Formation::Column);
    ground.runFor(6);
    ground.body("Hall").active = true;
    ground.finish(75);
    for (const std::string& name : names) {
        EXPECT_TRUE(ground.arrived(name)) << name;
        EXPECT_THAT(ground.at(name), isWithin(9, 0, 60));
    }
}

} // namespace
} // namespace sandtable
