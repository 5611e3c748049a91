#include "study/verification.h"
#include "support/nodes.h"
#include "support/sketch.h"
#include "world/perception.h"

namespace sandtable {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::string redAt(std::string_view name, Vec2 position, std::string_view more = "") {
    return fmt::format(R"({{"name": "{}", "prefab": "red_soldier", "position": [{}, {}]{}{}}})",
                       name, position.x, position.y, more.empty() ? "" : ", ", more);
}

/// A, at the origin and facing north, runs `root` on wide flat ground.
Sketch lookout(const std::string& more = "", const std::string& root = nodes::waitFor(60)) {
    Sketch sketch;
    sketch.setting("terrain", R"({"size": [1600, 1600]})").tree("watch", root);
    sketch.soldier("A", {0, 0}, "watch", more);
    return sketch;
}

std::vector<std::string> seenBy(const Trial& trial) {
    std::vector<std::string> names;
    for (const Contact& contact : trial.world().awareness(trial.id("A")).contacts) {
        if (contact.inSight) {
            names.push_back((*trial.setup().scenario)[contact.who].name);
        }
    }
    return names;
}

std::vector<std::string> seenIn(const Sketch& sketch, Seconds time = 1) {
    return seenBy(Trial(sketch).runTo(time));
}

TEST(Sight, ReachesEnemiesInRangeAndInViewOnly) {
    Sketch sketch = lookout();
    sketch.object(redAt("Ahead", {0, 590})).object(redAt("Far", {0, 610}));
    sketch.object(redAt("Behind", {0, -50}));
    sketch.soldier("Friend", {0, 20})
        .object(R"({"name": "C", "prefab": "civilian", "position": [5, 9]})");
    EXPECT_THAT(seenIn(sketch), ElementsAre("Ahead"));
    EXPECT_THAT(seenIn(lookout().object(redAt("Breathing", {0, -3}))), ElementsAre("Breathing"));
}

TEST(Sight, IsBlockedByABuildingUntilThatIsSwitchedOff) {
    Sketch sketch = lookout();
    sketch.object(redAt("R", {0, 100}))
        .object(R"({"name": "Hut", "prefab": "building", "position": [0, 50]})");
    Trial trial(sketch);
    EXPECT_THAT(seenBy(trial.runTo(2)), IsEmpty());
    EXPECT_THAT(seenBy(trial.command(SetProperty{"Hut", "active", false}).runTo(3)),
                ElementsAre("R"));
    EXPECT_THAT(trial.story("A", EventKind::Detected), ElementsAre("detected R at 100 m"));
}

TEST(Sight, ShrinksWithStanceDarknessAndFog) {
    const auto seen = [](const std::string& visibility, const std::string& more = "") {
        Sketch sketch = lookout(more);
        sketch.object(redAt("Up", {0, 400}))
            .object(redAt("Flat", {9, 400}, R"("stance": "prone")"));
        sketch.object(redAt("Hid", {-9, 40}, R"("stance": "hidden")"))
            .object(redAt("Near", {20, 40}));
        return seenIn(sketch.setting("visibility", visibility));
    };
    EXPECT_THAT(seen("{}"), ElementsAre("Near", "Up"));
    EXPECT_THAT(seen(R"({"prone": 0.7, "hidden": 0.1})"), ElementsAre("Flat", "Hid", "Near", "Up"));
    EXPECT_THAT(seen(R"({"light": 0.1})"), ElementsAre("Near"));
    EXPECT_THAT(seen(R"({"light": 0.1})", R"("night_vision": true)"), ElementsAre("Near", "Up"));
    EXPECT_THAT(seen(R"({"fog": 300})", R"("night_vision": true)"), ElementsAre("Near"));
}

TEST(Sight, NamesAMisspelledSetting) {
    EXPECT_THAT(lookout().setting("visibility", R"({"ligth": 0.1})").problems(),
                testing::HasSubstr("the visibility has no setting 'ligth'"));
}

TEST(Sight, TakesTheDetectionDelay) {
    Sketch sketch = lookout(R"("detection_delay": 3)");
    sketch.object(redAt("R", {0, 100}));
    EXPECT_THAT(seenIn(sketch, 2.9), IsEmpty());
    EXPECT_THAT(seenIn(sketch, 3.6), ElementsAre("R"));
}

TEST(Sight, SweepsTheFieldOfRegardAndThenHoldsWhatItFound) {
    const auto story = [](std::string_view regard) {
        Sketch sketch = lookout(fmt::format(
            R"("field_of_view": 40, "detection_delay": 2, "field_of_regard": {})", regard));
        sketch.object(redAt("R", {100, 20}));
        Trial trial(sketch);
        trial.runTo(15);
        EXPECT_THAT(trial.story("A", EventKind::ContactLost), IsEmpty());
        return trial.story("A", EventKind::Detected);
    };
    EXPECT_THAT(story("0"), IsEmpty());
    EXPECT_THAT(story("200"), ElementsAre("detected R at 102 m"));
}

TEST(Sight, SkipsNoBearingInItsSweep) {
    const auto missed = [](std::string_view sensor) {
        std::vector<int> bearings;
        for (const int bearing : {-89, -75, -15, 9, 45, 89}) {
            Sketch sketch = lookout(std::string(sensor));
            sketch.setting("terrain", R"({"size": [100, 100]})");
            if (seenIn(sketch.object(redAt("R", directionOf(bearing) * 40.0)), 15).empty()) {
                bearings.push_back(bearing);
            }
        }
        return bearings;
    };
    EXPECT_THAT(missed(R"("field_of_view": 20, "field_of_regard": 200)"), IsEmpty());
    EXPECT_THAT(missed(R"("field_of_view": 60, "field_of_regard": 180, "sensing_period": 2)"),
                IsEmpty());
}

TEST(Sight, WarnsOfAVehicleThatWouldHideItsPassengers) {
    const auto problems = [](std::string_view side, bool atWar) {
        Sketch sketch = lookout(R"("parent": "Team")");
        sketch.object(R"({"name": "Team", "prefab": "unit", "commander": "A"})")
            .object(fmt::format(
                R"({{"name": "Truck", "prefab": "truck", "position": [9, 0], "parent": "Team"{}}})",
                side));
        return (atWar ? sketch.object(redAt("R", {0, 100})) : sketch).problems();
    };
    EXPECT_THAT(problems("", true), testing::HasSubstr("Truck has no 'side'"));
    EXPECT_EQ(problems("", false), "");
    EXPECT_EQ(problems(R"(, "side": "neutral")", true), "");
}

TEST(Sight, TracksOnlyTheNearestAndIsNotBlindedByThoseBehindAWall) {
    Sketch sketch = lookout(R"("most_candidates": 2)");
    sketch.object(
        R"({"name": "Hut", "prefab": "building", "position": [0, 20], "size": [30, 4, 4]})");
    for (int i = 0; i < 6; ++i) {
        sketch.object(redAt(fmt::format("Hidden{}", i), {i, 30}));
    }
    sketch.object(redAt("Open1", {100, 20}))
        .object(redAt("Open2", {200, 20}))
        .object(redAt("Open3", {400, 20}));
    EXPECT_THAT(seenIn(sketch, 15), ElementsAre("Open1", "Open2"));
}

TEST(Contacts, KeepTheLastKnownPositionUntilTheyAreForgotten) {
    using namespace nodes;
    Sketch sketch = lookout(R"("contact_memory": 10)");
    sketch.tree(
        "watch",
        inSequence({waitFor(6),
                    leaf("KnowsOfEnemy", "{}", R"("out": {"position": "where", "age": "age"})"),
                    say("{where} {round(age)}"), waitFor(7),
                    over("Inverter", {leaf("KnowsOfEnemy")}), say("forgotten")}),
        R"({"where": {"type": "position"}, "age": {"type": "number"}})");
    sketch.object(redAt("R", {0, 100}));
    Trial trial(sketch);
    trial.runTo(2).command(SetProperty{"R", "position", Json::Array{0, 700}}).finish();
    EXPECT_THAT(trial.logs("A"), ElementsAre("[0, 100] 4", "forgotten"));
}

TEST(Contacts, AreFewEvenWhenManyDropOutOfSightAtOnce) {
    Sketch sketch = lookout(R"("most_candidates": 100)");
    sketch.object(R"({"name": "Hut", "prefab": "building", "position": [0, 9], "active": false})");
    for (int i = 0; i < 70; ++i) {
        sketch.object(redAt(fmt::format("R{}", i), {i - 35, 200}, R"("sight_range": 0)"));
    }
    Trial trial(sketch);
    ASSERT_EQ(seenBy(trial.runTo(0.5)).size(), 70U);
    trial.command(SetProperty{"Hut", "active", true}).runTo(1.1);
    EXPECT_EQ(trial.world().awareness(trial.id("A")).contacts.size(), maxRemembered);
}

TEST(Contacts, AreNeededToFollowAnEnemyWithTheEyesOrWithFire) {
    using namespace nodes;
    const auto headingAfter = [](const std::string& task, std::string_view place, bool isBlind) {
        Sketch sketch = lookout(isBlind ? R"("sight_range": 1)" : "",
                                leaf(task, fmt::format(R"({{"{}": "R"}})", place)));
        Trial trial(sketch.object(redAt("R", {0, 100}, R"("health": 1000)")));
        trial.runTo(0.5).command(SetProperty{"R", "position", Json::Array{100, 100}}).runTo(1.5);
        return trial.world().awareness(trial.id("A")).look;
    };
    for (const auto& [task, place] :
         {std::pair("Suppress", "target"), std::pair("LookAt", "target"),
          std::pair("WatchSector", "toward")}) {
        EXPECT_NEAR(headingAfter(task, place, false), 45, 1) << task;
        EXPECT_NEAR(headingAfter(task, place, true), 0, 1) << task;
    }
}

TEST(WatchSector, GivesTheEyesBackWhileItIsSuspended) {
    Trial trial(lookout("", nodes::leaf("WatchSector", R"({"offset": 180})")));
    const auto isWatching = [&trial](Seconds time) {
        return trial.runTo(time).world().awareness(trial.id("A")).watching.has_value();
    };
    EXPECT_TRUE(isWatching(1));
    trial.command(SetProperty{"A", "active", false});
    EXPECT_FALSE(isWatching(2));
    trial.command(SetProperty{"A", "active", true});
    EXPECT_TRUE(isWatching(3));
}

TEST(WatchSector, CoversTheRearWhileTheLegsGoOn) {
    using namespace nodes;
    const auto seen = [](const std::string& eyes) {
        Sketch sketch = lookout("", over("Parallel", {goTo(0, 50), eyes}));
        return seenIn(sketch.object(redAt("R", {0, -100})), 3);
    };
    EXPECT_THAT(seen(waitFor(9)), IsEmpty());
    EXPECT_THAT(seen(leaf("WatchSector", R"({"offset": 180})")), ElementsAre("R"));
    EXPECT_THAT(seen(leaf("LookAt", R"({"target": [0, -9], "seconds": 9})")), ElementsAre("R"));
}

TEST(CanSeeEnemy, AnswersAlikeInATreeAndItsHtnWithoutPolling) {
    using namespace nodes;
    Sketch sketch = lookout(
        "", over("Forever",
                 {over("ReactiveSelector",
                       {inSequence({leaf("CanSeeEnemy", R"({"range": 40, "kind": "soldier"})"),
                                    say("close"), waitFor(30)}),
                        waitFor(30)})}));
    sketch.tree("come", goTo(0, 20))
        .object(redAt("R", {0, 50}, R"("behaviors": [{"file": "come.tree.json"}])"));
    const auto trees = sketch.setting("duration", "15").compile();
    Diagnostics diagnostics;
    const Comparison comparison = compareRuns(trees, withHtns(*trees, diagnostics), 1);
    EXPECT_FALSE(comparison.divergence);
    EXPECT_LT(comparison.replans, comparison.ticks / 4);
    Trial trial(trees);
    ASSERT_THAT(trial.finish().logs("A"), ElementsAre("close"));
    EXPECT_NEAR(trees->scenario->timeAt(trial.eventsOf(EventKind::Log).front().tick), 7.5, 0.8);
}

} // namespace
} // namespace sandtable
