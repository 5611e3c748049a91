#include "support/parade_ground.h"

namespace sandtable {
namespace {

TEST(Driving, AcceleratesTurnsGraduallyAndBrakes) {
    Layout layout;
    layout.building("Hall", {20, 30}, {30, 20});
    layout.truck("Truck", {0, 0}, 180);
    ParadeGround ground(layout);
    ground.send("Truck", Vec2{30, 80});
    MetersPerSecond fastest = 0;
    do {
        const Body before = ground.body("Truck");
        ground.step();
        const Body& after = ground.body("Truck");
        const Meters driven = glm::distance(before.position, after.position);
        ASSERT_LE(std::abs(turnBetween(before.heading, after.heading)), driven * 57.3 / 7.5 + 0.01);
        ASSERT_LE(std::abs(glm::length(after.velocity) - glm::length(before.velocity)), 0.36);
        fastest = std::max(fastest, glm::length(after.velocity));
    } while (ground.journey("Truck").inProgress() && ground.time() < 40);
    EXPECT_TRUE(ground.arrived("Truck"));
    EXPECT_THAT(ground.at("Truck"), isWithin(1, 30, 80));
    EXPECT_NEAR(fastest, 8, 1e-9);
}

TEST(Driving, BacksAwayFromAWallAndOutOfItsTurningCircle) {
    Layout layout;
    layout.building("Hall", {0, 10}, {40, 10});
    layout.truck("Truck", {0, 0});
    ParadeGround ground(layout);
    ground.send("Truck", Vec2{0, -40});
    ground.finish(40);
    EXPECT_THAT(ground.at("Truck"), isWithin(1, 0, -40));

    const Vec2 beside = ground.at("Truck") + directionOf(ground.body("Truck").heading + 90) * 6.0;
    ground.send("Truck", beside);
    ground.finish(70);
    EXPECT_THAT(ground.at("Truck"), isWithin(3, beside.x, beside.y));
}

TEST(Driving, RefusesAGapThatOnlyPeopleFitThrough) {
    Layout layout;
    layout.wallWithGap(3);
    layout.truck("Truck", {0, -30});
    ParadeGround ground(layout);
    ground.send("Truck", Vec2{0, 30});
    ground.step();
    EXPECT_EQ(ground.failure("Truck"), "no path to [0, 30] is wide enough for the vehicle");
}

TEST(Driving, PassesOncomingCrossingAndParkedVehiclesAndPeople) {
    Layout layout;
    layout.truck("North", {0, -60});
    layout.truck("South", {0, 60}, 180);
    layout.truck("East", {-60, 0}, 90);
    layout.truck("Parked", {30, 0});
    layout.person("Sentry", {0, -35});
    ParadeGround ground(layout);
    ground.send("North", Vec2{0, 80});
    ground.send("South", Vec2{0, -80});
    ground.send("East", Vec2{60, 0});
    ground.finish(45);
    EXPECT_THAT(ground.at("North"), isWithin(1, 0, 80));
    EXPECT_THAT(ground.at("South"), isWithin(1, 0, -80));
    EXPECT_THAT(ground.at("East"), isWithin(1, 60, 0));
    EXPECT_EQ(ground.at("Parked"), Vec2(30, 0));
}

TEST(Driving, PassengersAndWhatTheyCarryGoAlongUntilDraggedOut) {
    Layout layout;
    layout.truck("Truck", {0, 0});
    layout.person("A", {9, 9}).carrier = ObjectId(2);
    layout.add("Keys", ObjectKind::Item, {5, 5}).carrier = ObjectId(0);
    ParadeGround ground(layout);
    ground.send("Truck", Vec2{0, 40});
    ground.runFor(4);
    EXPECT_GT(ground.at("Truck").y, 10);
    EXPECT_EQ(ground.at("Keys"), ground.at("Truck"));

    relocate(*ground.scenario, ground.world, ground.id("A"), {20, 0});
    ground.step();
    EXPECT_FALSE(ground.body("A").carrier);
    EXPECT_EQ(ground.at("Keys"), Vec2(20, 0));
}

} // namespace
} // namespace sandtable
