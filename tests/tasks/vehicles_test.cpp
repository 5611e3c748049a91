#include "study/verification.h"
#include "support/parade_ground.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

/// A platoon under PL that runs `root`, with the teams A and B of four, and two trucks.
Sketch motorPool(std::string_view root, const std::string& moreOfT1 = {}, int seats = 6) {
    Sketch sketch;
    sketch.tree("lead", root)
        .object(R"({"name": "Platoon", "prefab": "platoon", "commander": "PL", "second": "A0",
                    "behaviors": [{"file": "lead.tree.json"}]})")
        .object(R"({"name": "Lane", "prefab": "route", "points": [[0, -80], [0, 0], [80, 0]]})")
        .soldier("PL", {8, -50}, {}, R"("parent": "Platoon")");
    for (const std::string team : {"A", "B"}) {
        sketch.object(fmt::format(
            R"({{"name": "{0}", "prefab": "team", "parent": "Platoon", "commander": "{0}0"}})",
            team));
        for (int i = 0; i < 4; ++i) {
            sketch.soldier(team + std::to_string(i), {team == "A" ? 6 : 9, -53 - 2 * i}, {},
                           fmt::format(R"("parent": "{}")", team));
        }
    }
    const auto truck = [&](const char* name, int y, const std::string& more) {
        sketch.object(fmt::format(
            R"({{"name": "{}", "prefab": "truck", "position": [0, {}], "seats": {}{}{}}})", name, y,
            seats, more.find("parent") == std::string::npos ? R"(, "parent": "Platoon")" : "",
            more));
    };
    truck("T1", -50, moreOfT1);
    truck("T2", -62, {});
    return sketch;
}

constexpr const char* embarkOnly = R"({"type": "Embark"})";
constexpr const char* wholeTrip = R"({"type": "Sequence", "children": [{"type": "Embark"},
    {"type": "MoveInConvoy", "args": {"route": "Lane"}}, {"type": "Disembark"}]})";

std::vector<std::string> endingsIn(const Trial& trial) {
    return trial.story({}, EventKind::ActionFinished);
}

TEST(Embark, KeepsTeamsTogetherAndLogsEachRider) {
    Trial trial(motorPool(embarkOnly));
    EXPECT_THAT(endingsIn(trial.finish()), ElementsAre("Embark succeeded"));
    EXPECT_LT(trial.time(), 12);
    for (const std::string team : {"A", "B"}) {
        for (const char* member : {"1", "2", "3"}) {
            EXPECT_EQ(trial.body(team + member).carrier, trial.body(team + "0").carrier);
        }
    }
    EXPECT_NE(trial.body("A0").carrier, trial.body("B0").carrier);
    EXPECT_EQ(trial.eventsOf(EventKind::Mounted).size(), 9U);
}

TEST(Embark, GivesASubunitItsOwnVehicle) {
    for (const std::string team : {"A", "B"}) {
        Trial trial(motorPool(embarkOnly, fmt::format(R"(, "parent": "{}")", team)));
        EXPECT_EQ(trial.finish().body(team + "2").carrier, trial.id("T1"));
    }
}

TEST(Embark, FillsTheSeatsThatThereAreAndThenFails) {
    Trial trial(motorPool(embarkOnly, {}, 4));
    EXPECT_THAT(endingsIn(trial.finish()),
                ElementsAre(HasSubstr("left behind: there are too few seats")));
    EXPECT_EQ(trial.eventsOf(EventKind::Mounted).size(), 8U);
    EXPECT_TRUE(trial.body("PL").carrier);
}

TEST(Embark, SharesOutAgainWhenAVehicleIsLostAndWaitsForNoDead) {
    Trial trial(motorPool(embarkOnly, {}, 8));
    trial.runTo(1).command(SetProperty{"T1", "health", 0}).command(SetProperty{"B3", "health", 0});
    EXPECT_THAT(endingsIn(trial.finish()), ElementsAre("Embark succeeded"));
    EXPECT_EQ(trial.eventsOf(EventKind::Mounted).size(), 8U);
}

TEST(Disembark, EmptiesAFullTruckWithNobodyOnTopOfAnother) {
    Sketch sketch;
    sketch.tree("out", R"({"type": "Disembark", "args": {"who": "Truck"}})")
        .object(
            R"({"name": "Truck", "prefab": "truck", "behaviors": [{"file": "out.tree.json"}]})");
    std::vector<std::string> names;
    for (int i = 0; i < 16; ++i) {
        sketch.soldier(names.emplace_back(fmt::format("P{}", i)), {0, 0}, {},
                       R"("carrier": "Truck")");
    }
    Trial trial(sketch);
    EXPECT_THAT(endingsIn(trial.finish()), ElementsAre("Disembark succeeded"));
    EXPECT_EQ(trial.eventsOf(EventKind::Dismounted).size(), names.size());
    const Footprint truck(boxOf(*trial.setup().scenario, trial.world(), trial.id("Truck")));
    for (const std::string& one : names) {
        EXPECT_GT(truck.gapTo(trial.positionOf(one)), 1);
        for (const std::string& other : names) {
            EXPECT_TRUE(one == other ||
                        glm::distance(trial.positionOf(one), trial.positionOf(other)) > 1);
        }
    }
}

TEST(MoveInConvoy, GoesOnWhenItsLeaderDiesAndRewinds) {
    Trial trial(motorPool(wholeTrip));
    const std::uint64_t before = trial.runTo(19).hash();
    trial.runTo(20).command(SetProperty{"PL", "health", 0});
    EXPECT_GT(glm::length(trial.runTo(22).body("T1").velocity), 6);
    const std::uint64_t end = trial.finish().hash();
    EXPECT_THAT(trial.story("A0"), Contains("Disembark succeeded"));
    EXPECT_THAT(trial.positionOf("T1"), isWithin(1.5, 80, 0));
    EXPECT_THAT(trial.positionOf("T2"), isWithin(1.5, 55, 0));
    EXPECT_TRUE(trial.world().convoys.empty());
    EXPECT_TRUE(trial.body("T1").routeMarks.empty());
    EXPECT_EQ(trial.runTo(19).hash(), before);
    EXPECT_EQ(trial.finish().hash(), end);
}

TEST(MoveInConvoy, IsTheSameAsAnHtn) {
    const auto trees = motorPool(wholeTrip).compile();
    Diagnostics diagnostics;
    const auto htns = withHtns(*trees, diagnostics);
    ASSERT_TRUE(htns) << toString(diagnostics);
    const Comparison comparison = compareRuns(trees, htns, 1, sharedTiles());
    EXPECT_FALSE(comparison.divergence);
    EXPECT_GT(comparison.ticks, 400);
}

TEST(MoveInConvoy, SaysWhatItLacks) {
    EXPECT_THAT(motorPool(R"({"type": "MoveInConvoy"})").problems(),
                HasSubstr("needs the argument 'route' or 'target'"));
    const char* go = R"({"type": "MoveInConvoy", "args": {"target": [0, 20]}})";
    Trial unmanned(motorPool(go, R"(, "needs_driver": true)"));
    EXPECT_THAT(endingsIn(unmanned.finish()),
                ElementsAre(HasSubstr("T1 has nobody aboard to drive it")));
    EXPECT_THAT(unmanned.positionOf("T2"), isWithin(1.5, 0, 20));

    Trial lost(motorPool(go));
    lost.runTo(1).command(SetProperty{"T1", "health", 0}).command(SetProperty{"T2", "health", 0});
    EXPECT_THAT(endingsIn(lost.finish()), ElementsAre(HasSubstr("no vehicle is left")));
}

TEST(Drive, FollowsARoute) {
    Trial trial(
        motorPool(R"({"type": "Sequence", "children": [{"type": "Mount", "args": {"vehicle": "T1"}},
        {"type": "Drive", "args": {"route": "Lane", "join": "nearest"}}]})"));
    EXPECT_THAT(trial.runTo(9).positionOf("T1"), isWithin(15, 0, -25));
    EXPECT_THAT(trial.finish().positionOf("T1"), isWithin(1.5, 80, 0));
}

TEST(FollowRoute, JoinsAtTheNearestPartIfAskedTo) {
    Sketch sketch;
    sketch.object(R"({"name": "Lane", "prefab": "route", "points": [[0, -80], [0, 0], [40, 0]]})")
        .tree("go", R"({"type": "FollowRoute", "args": {"route": "Lane", "join": "nearest"}})");
    Trial trial(sketch.soldier("A", {20, 9}, "go"));
    EXPECT_THAT(trial.runTo(6).positionOf("A"), isWithin(1, 20, 0));
    EXPECT_THAT(trial.runTo(22).positionOf("A"), isWithin(0.1, 40, 0));
}

TEST(Stances, OnlyAShortWalkIsCrawled) {
    const auto underWay = [](std::string_view arguments) {
        Sketch sketch;
        sketch.tree("go", fmt::format(R"({{"type": "MoveTo", "args": {{{}}}}})", arguments));
        return Trial(sketch.soldier("A", {0, 0}, "go", R"("stance": "hidden")"))
            .runTo(1.5)
            .body("A");
    };
    const Body crawling = underWay(R"("target": [0, 8])");
    EXPECT_EQ(crawling.stance, Stance::Prone);
    EXPECT_NEAR(crawling.velocity.y, 0.45, 0.02);
    EXPECT_EQ(underWay(R"("target": [0, 8], "pace": "run")").stance, Stance::Standing);
    EXPECT_EQ(underWay(R"("target": [0, 12])").stance, Stance::Standing);
}

TEST(Stances, CoverIsKeptOnTheWayToItAndGivenUpOnLeaving) {
    Layout layout;
    layout.person("A", {0, 0});
    ParadeGround ground(layout);
    ground.body("A").cover = CoverClaim{.position = {0, 6}};
    ground.send("A", Vec2{0, 6});
    ground.finish(10);
    ground.send("A", Vec2{0, 12});
    ground.runFor(0.5);
    EXPECT_TRUE(ground.body("A").cover);
    ground.runFor(2);
    EXPECT_FALSE(ground.body("A").cover);
}

TEST(VehicleBuiltins, FollowWhoRidesAndWhatIsLost) {
    const char* report = R"({"type": "Log", "args": {"message":
        "{aboard(unit)} {afoot(unit)} {len('T2'.passengers) + 'T2'.free_seats} {len(unit.vehicles)} {destroyed('T1')}"}})";
    Trial trial(
        motorPool(fmt::format(R"({{"type": "Sequence", "children": [{0}, {{"type": "Embark"}}, {0},
        {{"type": "Wait", "args": {{"seconds": 15}}}}, {0}]}})",
                              report)));
    trial.runTo(14).command(SetProperty{"T1", "health", 0}).finish();
    EXPECT_THAT(trial.logs(), ElementsAre("False True 6 2 False", "True False 6 2 False",
                                          "False False 6 1 True"));
}

} // namespace
} // namespace sandtable
