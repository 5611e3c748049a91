#include "counting_sketch.h"
#include "debug/timeline/watch_reader.h"

namespace sandtable {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> valuesOf(Trial& trial, const Watch& watch) {
    Replay replay(trial.history());
    const WatchSweep::Stretch stretch = WatchSweep({watch}).advance(replay);
    std::vector<std::string> values;
    std::ranges::transform(stretch.changes[0], std::back_inserter(values), textOfReading);
    return values;
}

TEST(Watches, ReadABehaviorsVariablesAndTheScenesEventsInTreesAndHtns) {
    for (const bool asHtns : {false, true}) {
        Trial trial(countingSetup(asHtns));
        trial.runTo(12);
        EXPECT_THAT(valuesOf(trial, watchOfA("n * 2")), ElementsAre("0", "14"));
        EXPECT_THAT(valuesOf(trial, watchOfA("unit.phase")), ElementsAre("wait", "go"));
        EXPECT_THAT(valuesOf(trial, {"self.name", "Team"}), ElementsAre("A"));
        EXPECT_THAT(valuesOf(trial, {"count('action_started')"}), ElementsAre("0", "1", "2"));
    }
}

TEST(Watches, CountTheBehaviorsThatTheSceneGivesAsExpectationsDo) {
    Trial trial(countingSketch());
    trial.runTo(1);
    EXPECT_THAT(valuesOf(trial, {"count('behavior_started')"}), ElementsAre("1"));
}

TEST(Watches, CutALongValueBetweenCharacters) {
    Trial trial(countingSketch());
    trial.runTo(1);
    std::string kept = "a";
    for (int count = 1; count < 200; ++count) {
        kept += "é";
    }
    EXPECT_THAT(valuesOf(trial, watchOfA("'" + kept + "é'")), ElementsAre(kept + "…"));
}

TEST(Watches, SayInWordsWhyTheyHaveNoValue) {
    Trial trial(countingSketch());
    trial.runTo(12);
    EXPECT_THAT(valuesOf(trial, watchOfA("7 / n")), ElementsAre(HasSubstr("by zero"), "1"));
    const std::vector<std::pair<Watch, std::string>> cases{
        {watchOfA("m"), "'m'"},
        {watchOfA("n +"), "end"},
        {{"self.health"}, "only in a behavior"},
        {{"count('shots')"}, "shot"},
        {{"alive('Nobody')"}, "Nobody"},
        {{"1", "Nobody"}, "the scene has no 'Nobody'"},
        {{"1", "A", "other.tree.json"}, "A is not running other"}};
    for (const auto& [watch, words] : cases) {
        EXPECT_THAT(valuesOf(trial, watch), ElementsAre(HasSubstr(words))) << watch.expression;
    }
}

TEST(Watches, ReadTheSameInStretchesAndLeaveTheHashAlone) {
    const std::vector<Watch> watches{watchOfA("self.position.y + n"), {"ago('log')"}};
    Trial watched(countingSketch());
    Trial plain(countingSketch());
    WatchSweep sweep(watches);
    std::size_t readings = 0;
    for (Tick tick = 0; tick <= 400; tick += 25) {
        watched.seek(tick);
        plain.seek(tick);
        Replay replay(watched.history());
        for (Tick through = -1; through < tick;) {
            const auto stretch = sweep.advance(replay, {}, [] { return true; });
            through = stretch.through;
            readings += stretch.changes[0].size() + stretch.changes[1].size();
        }
        ASSERT_EQ(watched.hash(), plain.hash());
        ASSERT_EQ(hashOf(replay.world()), plain.hash()); // The very world that they read.
    }
    EXPECT_EQ(readings, valuesOf(plain, watches[0]).size() + valuesOf(plain, watches[1]).size());
    EXPECT_GT(readings, 500);
}

TEST(Watches, TheExtentOfAnyStretchIsThatOfItsNumbers) {
    const auto numberAt = [](Tick tick) { return static_cast<double>(tick / 2 * 7919 % 1009); };
    WatchSeries series;
    for (Tick tick = 0; tick < 1000; tick += 2) {
        series.append({tick, WatchReading::Kind::Number, numberAt(tick)});
    }
    for (Tick from = 0; from < 1000; from += 37) {
        WatchSeries::Extent wanted;
        for (Tick to = from; to < 1000; ++to) {
            wanted.include({numberAt(to), numberAt(to)});
            const WatchSeries::Extent found = series.extentBetween(from, to);
            ASSERT_EQ(std::pair(found.least, found.most), std::pair(wanted.least, wanted.most));
        }
    }
}

} // namespace
} // namespace sandtable
