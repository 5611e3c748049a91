#include "support/nodes.h"
#include "support/sketch.h"
#include "world/sight_lines.h"

#include <set>

namespace sandtable {
namespace {

using namespace nodes;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Sketch airspace() {
    Sketch sketch;
    sketch.setting("terrain", R"({"size": [1000, 1000]})").setting("duration", "120");
    return sketch.setting("tick", "0.2");
}

std::string helicopterAt(const std::string& name, Vec2 position, const std::string& tree = {}) {
    return fmt::format(
        R"({{"name": "{}", "prefab": "attack_helicopter", "position": [{}, {}]{}}})", name,
        position.x, position.y,
        tree.empty() ? "" : fmt::format(R"(, "behaviors": [{{"file": "{}.tree.json"}}])", tree));
}

/// FO calls Air onto Bunker, who takes all that it has. Aside stands outside the box.
Sketch airStrike(const std::string& then = say("called"), const std::string& aircraft = "\"Air\"") {
    Sketch sketch = airspace();
    sketch.object(helicopterAt("Air", {0, -450}));
    sketch.object(R"({"name": "Bunker", "prefab": "red_soldier", "position": [0, 300],
        "health": 100000})");
    sketch.object(R"({"name": "Aside", "prefab": "red_soldier", "position": [150, 100]})");
    const std::string call =
        leaf("CallAirSupport",
             fmt::format(R"({{"target": [0, 300], "aircraft": {}, "seconds": 20}})", aircraft));
    return sketch.tree("call", inSequence({call, then})).soldier("FO", {-400, -400}, "call");
}

std::set<std::string> detailsOfShots(const Trial& trial, std::string_view key) {
    std::set<std::string> values;
    for (const Event& shot : trial.eventsOf(EventKind::Shot)) {
        values.insert(shot.details[key].string());
    }
    return values;
}

TEST(AirSupport, FliesOutFiresIntoTheBoxForItsTimeAndGoesHome) {
    Trial trial(airStrike());
    trial.runTo(25);
    EXPECT_LT(glm::distance(trial.positionOf("Air"), {0, -100}), 1);
    trial.finish();
    EXPECT_LT(trial.time(), 70);
    EXPECT_LT(glm::distance(trial.positionOf("Air"), {0, -450}), 1);
    EXPECT_THAT(detailsOfShots(trial, "target"), ElementsAre("Bunker"));
    EXPECT_THAT(detailsOfShots(trial, "weapon"), ElementsAre("aircraft_gun", "rocket"));

    const std::vector<Event> stages = trial.eventsOf(EventKind::FireMission);
    ASSERT_EQ(stages.size(), 3U);
    EXPECT_EQ(stages[2].tick - stages[1].tick, 100);
    EXPECT_GT(trial.eventsOf(EventKind::Shot).front().tick, stages[1].tick);
    EXPECT_LE(trial.eventsOf(EventKind::Shot).back().tick, stages[2].tick);
}

TEST(AirSupport, HoldsItsRocketsWhenAFriendIsCloseToTheTarget) {
    Trial trial(airStrike().soldier("Friend", {20, 300}));
    EXPECT_THAT(detailsOfShots(trial.finish(), "weapon"), ElementsAre("aircraft_gun"));
}

TEST(AirSupport, StopsAtACeaseFire) {
    Trial trial(airStrike(inSequence({waitFor(22), leaf("CeaseFire")})));
    const Event ceased = trial.finish().eventsOf(EventKind::FireMission).at(2);
    EXPECT_EQ(ceased.details["stage"].string(), "ceased");
    ASSERT_FALSE(trial.eventsOf(EventKind::Shot).empty());
    EXPECT_LT(trial.eventsOf(EventKind::Shot).back().tick, ceased.tick);
    EXPECT_LT(glm::distance(trial.positionOf("Air"), {0, -450}), 1);
}

TEST(AirSupport, EndsWhenTheAircraftIsShotDown) {
    Sketch sketch = airStrike();
    sketch.tree("defend", over("Forever", {leaf("Engage", R"({"range": 150})")}));
    sketch.object(R"({"name": "heavy_machine_gun", "prefab": "heavy_machine_gun",
        "vehicle_factor": 1, "hit_chance": [[0, 1], [500, 1]]})");
    sketch.object(R"({"name": "Gunner", "prefab": "red_soldier", "position": [60, -60],
        "weapons": ["heavy_machine_gun"], "behaviors": [{"file": "defend.tree.json"}]})");
    Trial trial(sketch);
    EXPECT_THAT(trial.runTo(35).story(), Contains(HasSubstr("ceased, Air is out of action")));
    EXPECT_EQ(trial.body("Air").elevation, 0);
    EXPECT_EQ(trial.body("Air").velocity, Vec2());
    EXPECT_THAT(trial.world().combat.sorties, IsEmpty());
}

TEST(AirSupport, GivesEachAircraftAStationOfItsOwn) {
    Trial trial(
        airStrike(say("called"), R"(["Air", "Wing"])").object(helicopterAt("Wing", {0, -400})));
    trial.runTo(25);
    EXPECT_GT(glm::distance(trial.positionOf("Air"), trial.positionOf("Wing")), 50);
    EXPECT_FALSE(trial.eventsOf(EventKind::Shot, "Air").empty());
    EXPECT_FALSE(trial.eventsOf(EventKind::Shot, "Wing").empty());
}

TEST(AirSupport, IsRefusedByWhatCannotFly) {
    EXPECT_THAT(Trial(airStrike(say("called"), "\"FO\"")).finish().story("FO"),
                Contains("CallAirSupport failed: FO is not an aircraft"));
}

TEST(Flight, KeepsToItsRatesOverHills) {
    Sketch sketch = airspace();
    sketch.setting("terrain", R"({"size": [1000, 1000], "relief": 50})");
    sketch.object(
        R"({"name": "Way", "prefab": "route", "points": [[0, -300], [300, 0], [0, 300]]})");
    sketch.tree("tour", inSequence({leaf("FollowRoute", R"({"route": "Way"})"), goTo(-200, 0)}));
    Trial trial(sketch.object(helicopterAt("Air", {0, 0}, "tour")));
    const auto height = [&] {
        return footOf(*trial.setup().scenario, trial.world(), trial.id("Air")).z;
    };
    Meters farthestEast = 0;
    while (!trial.finished()) {
        const Body before = trial.body("Air");
        const Meters heightBefore = height();
        trial.step();
        const Body& now = trial.body("Air");
        ASSERT_LE(std::abs(turnBetween(before.heading, now.heading)), 8.001);
        ASSERT_LE(glm::distance(before.velocity, now.velocity), 1.601);
        ASSERT_LE(std::abs(height() - heightBefore), 1.601);
        ASSERT_GT(now.elevation, 30);
        farthestEast = std::max(farthestEast, now.position.x);
    }
    EXPECT_GT(farthestEast, 270);
    EXPECT_THAT(trial.story("Air"), Contains("MoveTo succeeded"));
    EXPECT_LT(glm::distance(trial.positionOf("Air"), {-200, 0}), 1);
}

TEST(Flight, KeepsTwoApartThatMeetHeadOnAndThenWantOneSpot) {
    Sketch sketch = airspace();
    sketch.tree("north", inSequence({goTo(0, 300), goTo(100, 0)}));
    sketch.tree("south", inSequence({goTo(0, -300), goTo(100, 0)}));
    sketch.object(helicopterAt("One", {0, -400}, "north"));
    Trial trial(sketch.object(helicopterAt("Two", {0, 400}, "south")));
    while (!trial.finished()) {
        trial.step();
        const Body& one = trial.body("One");
        const Body& two = trial.body("Two");
        ASSERT_GT(
            glm::distance(Vec3(one.position, one.elevation), Vec3(two.position, two.elevation)),
            14);
    }
    EXPECT_NEAR(glm::distance(trial.positionOf("One"), trial.positionOf("Two")), 60, 2);
}

TEST(Flight, LetsAnAircraftEngageByItsOwnTree) {
    Sketch sketch = airspace();
    sketch.tree("hunt", inSequence({leaf("MoveTo", R"({"target": "Red", "within": 200})"),
                                    leaf("Engage")}));
    sketch.object(R"({"name": "Red", "prefab": "red_soldier", "position": [0, 300]})");
    Trial trial(sketch.object(helicopterAt("Air", {0, -200}, "hunt")));
    EXPECT_EQ(trial.finish().body("Red").health, 0);
    EXPECT_NEAR(trial.positionOf("Air").y, 100, 3);
}

} // namespace
} // namespace sandtable
