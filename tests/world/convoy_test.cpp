#include "support/parade_ground.h"
#include "world/convoy.h"

namespace sandtable {
namespace {

const std::vector<std::string> threeTrucks{"A", "B", "C"};

/// Northbound on x = 0 and 15 m apart, with B in front and A at the back.
Layout parkedColumn(Meters front = -80) {
    Layout layout;
    layout.truck("B", {0, front});
    layout.truck("C", {0, front - 15});
    layout.truck("A", {0, front - 30});
    return layout;
}

void addRoad(Layout& layout, std::string name, std::vector<Vec2> points) {
    Object& road = layout.add(std::move(name), ObjectKind::Road, points.front());
    road.points = std::move(points);
    road.width = 6;
}

void sendConvoy(ParadeGround& ground, Destination destination) {
    Convoy convoy{.leader = ground.id("A"), .destination = std::move(destination), .spacing = 25};
    for (const std::string& name : threeTrucks) {
        convoy.members.push_back(ground.id(name));
    }
    beginConvoy(ground.world, convoy);
    for (const ObjectId member : convoy.members) {
        fallIn(ground.world, convoy, member);
    }
}

Destination nearestPartOfRoute(const ParadeGround& ground, std::string_view route) {
    return {.place = ground.ref(route), .nextPoint = 0, .joinsLeg = true};
}

Meters widestStray(std::span<const Vec2> trail, const std::vector<Vec2>& line) {
    Meters widest = 0;
    for (const Vec2 point : trail) {
        widest = std::max(widest, glm::distance(point, projectOnto(line, point).nearest));
    }
    return widest;
}

TEST(Convoying, FallsInByWhoIsAheadKeepsItsSpacingAndStopsInLine) {
    Layout layout = parkedColumn();
    layout.route("Route", {{0, -120}, {0, 20}, {120, 20}});
    ParadeGround ground(layout);
    ground.body("C").walkSpeed = 6;
    sendConvoy(ground, nearestPartOfRoute(ground, "Route"));
    ground.runFor(10);
    while (ground.journey("A").inProgress() && ground.time() < 60) {
        ground.step();
        ASSERT_NEAR(glm::distance(ground.at("B"), ground.at("C")), 24, 7) << ground.time();
        ASSERT_NEAR(glm::distance(ground.at("C"), ground.at("A")), 24, 7) << ground.time();
        ASSERT_LE(glm::length(ground.body("B").velocity), 6.01);
    }
    ground.finish(60);
    EXPECT_THAT(ground.at("B"), isWithin(1.5, 120, 20));
    EXPECT_THAT(ground.at("C"), isWithin(1.5, 95, 20));
    EXPECT_THAT(ground.at("A"), isWithin(1.5, 70, 20));
}

TEST(Convoying, GoesRoundItsOwnWreckAndBackOnToTheRoute) {
    for (const Meters pointsApart : {240.0, 10.0}) {
        Layout layout = parkedColumn();
        std::vector<Vec2> points;
        for (int i = 0; i * pointsApart <= 240; ++i) {
            points.emplace_back(0, -120 + i * pointsApart);
        }
        layout.route("Route", points);
        ParadeGround ground(layout);
        sendConvoy(ground, nearestPartOfRoute(ground, "Route"));
        ground.runFor(10);
        ground.body("B").health = 0;
        ground.body("B").velocity = {};
        ground.journey("B") = {};
        const Vec2 wreck = ground.at("B");
        while (ground.at("A").y < wreck.y + 35 && ground.time() < 40) {
            ground.step();
            ASSERT_GE(ground.body("C").velocity.y, 0) << "backs up at " << ground.time();
        }
        EXPECT_LT(std::abs(ground.at("A").x), 0.5);
        ground.finish(45);
        EXPECT_EQ(ground.at("B"), wreck);
        EXPECT_THAT(ground.at("C"), isWithin(1.5, 0, 120));
        EXPECT_THAT(ground.at("A"), isWithin(1.5, 0, 95));
    }
}

TEST(Convoying, TurnsRoundForARouteThatBeginsBehindIt) {
    Layout layout = parkedColumn();
    layout.route("Main", {{0, -120}, {0, 120}});
    layout.route("Other", {{0, -100}, {120, -100}});
    ParadeGround ground(layout);
    sendConvoy(ground, nearestPartOfRoute(ground, "Main"));
    ground.runFor(15);
    sendConvoy(ground, nearestPartOfRoute(ground, "Other"));
    ground.finish(70);
    EXPECT_THAT(ground.at("A"), isWithin(1.5, 120, -100));
    EXPECT_THAT(ground.at("C"), isWithin(2, 95, -100));
    EXPECT_THAT(ground.at("B"), isWithin(2, 70, -100));
}

TEST(Convoying, FilesOutOfARowThatIsParkedAbreastFacingAnyWay) {
    for (const Degrees heading : {0, 90, 180, 270}) {
        Layout layout;
        for (std::size_t i = 0; i < threeTrucks.size(); ++i) {
            layout.truck(threeTrucks[i], directionOf(heading + 90) * (5.0 * static_cast<double>(i)),
                         heading);
        }
        ParadeGround ground(layout);
        sendConvoy(ground, {Vec2{0, 130}});
        ground.finish(60);
        std::vector<Meters> stops;
        for (const std::string& name : threeTrucks) {
            EXPECT_TRUE(ground.arrived(name)) << heading << ": " << ground.failure(name);
            stops.push_back(ground.at(name).y);
        }
        std::ranges::sort(stops);
        EXPECT_THAT(stops, testing::Pointwise(testing::DoubleNear(2), {80.0, 105.0, 130.0}));
    }
}

TEST(Driving, PullsOutOfARowBeforeItTurnsRound) {
    Layout layout;
    for (const int place : {-1, 0, 1}) {
        Object& truck = layout.truck(threeTrucks.at(place + 1), {5 * place, 0}, 180);
        truck.size = {2.3, 5, 2.4};
        truck.turningRadius = 6;
    }
    ParadeGround ground(layout);
    ground.journey("A") = ground.journey("C") = {.stage = TravelStage::UnderWay,
                                                 .destination = {Vec2{0, -90}},
                                                 .convoySpeed = 0.0,
                                                 .corners = {{{0, -90}}},
                                                 .plannedFor = {0, -90}};
    ground.send("B", Vec2{5, 60});
    ground.runFor(25);
    EXPECT_TRUE(ground.arrived("B")) << ground.failure("B");
}

TEST(Roads, AreTakenThroughCrossingsAndTouchingEnds) {
    Layout layout;
    addRoad(layout, "North", {{-100, -120}, {-100, 120}});
    addRoad(layout, "East", {{-140, 0}, {40, 0}});
    addRoad(layout, "Spur", {{20, 4}, {20, 120}});
    layout.truck("Truck", {-100, -100});
    ParadeGround ground(layout);
    ground.send("Truck", Vec2{20, 100});
    ground.finish(60);
    EXPECT_THAT(ground.at("Truck"), isWithin(1, 20, 100));
    EXPECT_LT(widestStray(ground.trail("Truck"), {{-100, -100}, {-100, 0}, {20, 0}, {20, 100}}), 4);
}

TEST(Roads, AreLeftAloneIfALongDetourSwitchedOffOrNotWanted) {
    const auto strayOf = [](Vec2 bend, bool active, bool crossCountry) {
        Layout layout;
        addRoad(layout, "Road", {{0, -50}, bend, {0, 50}});
        layout.truck("Truck", {0, -50});
        ParadeGround ground(layout);
        ground.step();
        ground.body("Road").active = active;
        setOut(ground.world, ground.id("Truck"),
               {.place = Vec2{0, 50}, .crossCountry = crossCountry}, Pace::Walk);
        ground.finish(40);
        return widestStray(ground.trail("Truck"), {{0, -50}, {0, 50}});
    };
    EXPECT_GT(strayOf({50, 0}, true, false), 40);
    EXPECT_LT(strayOf({140, 0}, true, false), 1);
    EXPECT_LT(strayOf({50, 0}, false, false), 1);
    EXPECT_LT(strayOf({50, 0}, true, true), 1);
}

TEST(Roads, LetOncomingVehiclesPassWhateverTheirPoints) {
    Layout layout;
    std::vector<Vec2> points;
    for (int y = -100; y <= 100; y += 10) {
        points.emplace_back(0, y);
    }
    addRoad(layout, "Road", points);
    layout.truck("North", {0, -60});
    layout.truck("South", {0, 60}, 180);
    ParadeGround ground(layout);
    ground.send("North", Vec2{0, 90});
    ground.send("South", Vec2{0, -90});
    ground.finish(26);
    EXPECT_TRUE(ground.arrived("North") && ground.arrived("South"));
}

TEST(Roads, AreFasterByTheVehiclesShare) {
    Layout layout;
    addRoad(layout, "Road", {{0, -100}, {0, 0}});
    layout.truck("Truck", {0, -100}).offRoadSpeed = 0.5;
    ParadeGround ground(layout);
    ground.send("Truck", Vec2{0, 100});
    ground.runFor(8);
    EXPECT_NEAR(ground.body("Truck").velocity.y, 8, 0.01);
    ground.runFor(12);
    EXPECT_NEAR(ground.body("Truck").velocity.y, 4, 0.01);
}

TEST(Driving, TurnsAsWideAsItsRadius) {
    for (const Meters radius : {4.0, 20.0}) {
        Layout layout;
        layout.truck("Truck", {0, 0}).turningRadius = radius;
        ParadeGround ground(layout);
        ground.send("Truck", Vec2{1, -120});
        ground.finish(40);
        EXPECT_NEAR(std::ranges::max(ground.trail("Truck"), {}, [](Vec2 at) { return at.y; }).y,
                    radius, 0.5);
    }
}

TEST(Marching, DoesNotWaitForAFewWhoAreFarAway) {
    Layout layout;
    std::vector<std::string> names = layout.people(3, {0, 0});
    layout.person(names.emplace_back("Straggler"), {0, -140});
    ParadeGround ground(layout);
    ground.march(names, {Vec2{0, 100}}, Formation::Wedge);
    ground.runFor(15);
    EXPECT_GT(ground.at("P00").y, 15);
}

TEST(Marching, FortyGoOnPastAWreckWhileSomeFall) {
    Layout layout;
    const std::vector<std::string> names = layout.people(40, {-7, -40}, 8);
    layout.truck("Wreck", {0, -15}, 70).health = 0;
    layout.tickLength = 0.1;
    ParadeGround ground(layout);
    ground.march(names, {Vec2{0, 15}}, Formation::Box, 3);
    ground.runFor(8);
    for (const char* name : {"P00", "P07", "P21"}) {
        ground.body(name).health = 0;
        ground.body(name).active = false; // The check for overlaps does not know the dead.
        ground.journey(name) = {};
    }
    ground.finish(70);
    EXPECT_EQ(std::ranges::count_if(names, [&](const auto& name) { return ground.arrived(name); }),
              37);
}

} // namespace
} // namespace sandtable
