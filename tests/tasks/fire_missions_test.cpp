#include "support/nodes.h"
#include "support/sketch.h"
#include "terrain/footprint.h"
#include "world/notices.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

std::string callMortar(std::string_view more = R"("size": 20)") {
    return leaf("CallForFire",
                fmt::format(R"({{"target": [0, 50], "firer": "Mortar", {}}})", more));
}

/// FO runs the tree, 140 m from [0, 50], as is the mortar.
Sketch mortarRange(const std::string& root) {
    Sketch sketch;
    sketch.object(R"({"name": "Mortar", "prefab": "mortar_team", "position": [0, -90]})");
    return sketch.tree("call", root).soldier("FO", {5, -90}, "call");
}

std::vector<Seconds> timesOfBursts(const Trial& trial) {
    std::vector<Seconds> times;
    std::ranges::transform(
        trial.eventsOf(EventKind::Detonation), std::back_inserter(times),
        [&](const Event& burst) { return trial.setup().scenario->timeAt(burst.tick - 1); });
    return times;
}

std::vector<std::string> stagesOfMissions(const Trial& trial) {
    std::vector<std::string> stages;
    std::ranges::transform(trial.eventsOf(EventKind::FireMission), std::back_inserter(stages),
                           [](const Event& event) { return event.details["stage"].string(); });
    return stages;
}

TEST(CallForFire, LandsItsRoundsAfterTheDelayAndKeepsTheRunGoingUntilThen) {
    Sketch sketch = mortarRange(callMortar(R"("size": 0, "rounds": 3, "interval": 5)"));
    Trial trial(sketch.soldier("Near", {40, 50}));
    EXPECT_THAT(timesOfBursts(trial.finish()), ElementsAre(20, 25, 30));
    EXPECT_LT(trial.time(), 31);
    EXPECT_THAT(stagesOfMissions(trial), ElementsAre("called", "firing", "complete"));
    EXPECT_TRUE(lastNotice(trial.world(), trial.id("Near"), Happening::Shelled));
    EXPECT_FALSE(lastNotice(trial.world(), trial.id("FO"), Happening::Shelled));
    EXPECT_TRUE(lastNotice(trial.world(), trial.id("FO"), Happening::FireMissionEnded));
}

TEST(CallForFire, SpreadsItsRoundsEvenlyOverTheBox) {
    Sketch sketch =
        mortarRange(callMortar(R"("width": 80, "length": 20, "heading": 30, "rounds": 900)"));
    sketch.object(R"({"name": "mortar_60mm", "prefab": "mortar_60mm", "rate": 6000, "delay": 0,
        "flight_time": 0, "rounds": 800, "magazine": 800})");
    const std::vector<Event> bursts = Trial(sketch).finish().eventsOf(EventKind::Detonation);
    ASSERT_THAT(bursts, SizeIs(800)); // All that the firer had.

    const Footprint box({{0, 50}, {80, 20}, 30});
    std::array<std::array<int, 4>, 4> cells{};
    for (const Event& burst : bursts) {
        const Json::Array& spot = burst.details["position"].items();
        const Vec2 cell = box.toLocal({spot[0].number(), spot[1].number()}) / Vec2(20, 5) + 2.0;
        ASSERT_TRUE(cell.x >= 0 && cell.x < 4 && cell.y >= 0 && cell.y < 4);
        ++cells.at(static_cast<std::size_t>(cell.x)).at(static_cast<std::size_t>(cell.y));
    }
    double chiSquared = 0;
    for (const auto& column : cells) {
        for (const int count : column) {
            chiSquared += (count - 50) * (count - 50) / 50.0;
        }
    }
    EXPECT_LT(chiSquared, 37.7); // Chance exceeds this once in a thousand times.
}

TEST(CallForFire, IsRefusedWithAReason) {
    const auto refusalOf = [](const std::string& root,
                              const std::vector<SetProperty>& changes = {}) {
        Sketch sketch = mortarRange(root);
        sketch.object(R"({"name": "Hut", "prefab": "building", "position": [5, -70]})");
        Trial trial(sketch.soldier("Scout", {50, 0}));
        for (const SetProperty& change : changes) {
            trial.command(change);
        }
        const Event last = trial.runTo(1).eventsOf(EventKind::FireMission).back();
        return last.details["stage"].string() + ": " + last.details["reason"].string();
    };
    const std::string throughScout = callMortar(R"("observer": "Scout", "needs_sight": true)");
    EXPECT_EQ(refusalOf(throughScout), "called: ");
    EXPECT_EQ(refusalOf(throughScout, {{"Scout", "health", 0}}), "refused: Scout is out of action");
    EXPECT_EQ(refusalOf(callMortar(R"("needs_sight": true)")), "refused: FO cannot see the target");
    EXPECT_EQ(refusalOf(callMortar(), {{"Mortar", "health", 0}}),
              "refused: Mortar is out of action");
    EXPECT_EQ(refusalOf(inSequence({callMortar(), callMortar()})),
              "refused: Mortar is busy with mission 1");
    EXPECT_EQ(refusalOf(leaf("CallForFire", R"({"target": [0, -50], "firer": "Mortar"})")),
              "refused: the target is 40 m from Mortar, and mortar_60mm needs at least 70 m");
    EXPECT_EQ(refusalOf(leaf("CallForFire", R"({"target": [0, 50], "firer": "Scout"})")),
              "refused: Scout has no weapon for indirect fire");
}

TEST(CallForFire, OutlivesItsRequesterButNotItsFirer) {
    Trial orphaned(mortarRange(callMortar()));
    orphaned.runTo(1).command(SetProperty{"FO", "health", 0}).finish();
    EXPECT_THAT(timesOfBursts(orphaned), SizeIs(6));

    Trial silenced(mortarRange(callMortar()));
    silenced.runTo(16).command(SetProperty{"Mortar", "health", 0}).finish();
    EXPECT_THAT(timesOfBursts(silenced), ElementsAre(20, 23));
    EXPECT_THAT(silenced.story(), Contains(HasSubstr("ceased, Mortar is out of action")));
}

TEST(CallForFire, LaysSmokeWithSmokeRounds) {
    Trial trial(mortarRange(callMortar(R"("weapon": "mortar_smoke", "rounds": 2)"))
                    .soldier("Near", {0, 50}));
    EXPECT_THAT(trial.finish().world().combat.smokes, SizeIs(2));
    EXPECT_THAT(trial.eventsOf(EventKind::Damaged), IsEmpty());
}

TEST(CallForFire, BurstsOnARoofAndSparesThoseBelow) {
    Sketch sketch = mortarRange(callMortar(R"("size": 2, "rounds": 1)"));
    sketch.object(R"({"name": "House", "prefab": "house", "position": [0, 50]})");
    Trial trial(sketch.soldier("Inside", {2, 51}));
    EXPECT_GT(trial.finish().world().combat.blasts.at(0).position.z, 2);
    EXPECT_EQ(trial.body("Inside").health, 100);
}

TEST(CeaseFire, StopsItsOwnSidesRoundsButNotThoseInTheAir) {
    const auto ceasedBy = [](const std::string& prefab) {
        Sketch sketch = mortarRange(callMortar());
        sketch.tree("cease", inSequence({waitFor(16), leaf("CeaseFire"), say("{rounds_in_air()}"),
                                         leaf("WaitForRoundsComplete"),
                                         say("{fire_mission_active('Mortar')} at {round(time)}")}));
        return sketch.object(fmt::format(R"({{"name": "Other", "prefab": "{}",
            "position": [90, -90], "behaviors": [{{"file": "cease.tree.json"}}]}})",
                                         prefab));
    };
    Trial own(ceasedBy("soldier"));
    EXPECT_THAT(timesOfBursts(own.finish()), ElementsAre(20, 23));
    EXPECT_THAT(own.logs(), ElementsAre("2", "False at 23"));
    EXPECT_THAT(stagesOfMissions(own), ElementsAre("called", "firing", "ceased", "complete"));
    EXPECT_THAT(timesOfBursts(Trial(ceasedBy("red_soldier")).finish()), SizeIs(6));
}

} // namespace
} // namespace sandtable
