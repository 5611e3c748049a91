#include "support/nodes.h"
#include "support/replaying.h"
#include "world/control_measures.h"
#include "world/notices.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A runs `walk`, and B of his Team stays behind. To the north lie a bent Line and then the Hill.
Sketch measuredGround(const std::string& walk) {
    Sketch sketch;
    sketch.object(R"({"name": "Team", "prefab": "team"})");
    sketch.object(
        R"({"name": "Line", "prefab": "phase_line", "points": [[-5, 2], [0, 3], [5, 2]]})");
    sketch.object(
        R"({"name": "Hill", "prefab": "objective", "points": [[-5, 6], [5, 6], [5, 9], [-5, 9]]})");
    sketch.soldier("A", {0, 0}, "walk", R"("parent": "Team")").tree("walk", walk);
    return sketch.soldier("B", {20, 0}, "", R"("parent": "Team")");
}

TEST(ControlMeasures, TellOfEachCrossingEntryAndExitOnce) {
    const Sketch sketch = measuredGround(inSequence({goTo(0, 12), goTo(0, 0)}));
    Trial trial(sketch);
    std::vector<std::string> story;
    for (const Event& event : trial.finish().eventsOf(std::nullopt)) {
        if (event.label.behavior.empty()) {
            story.push_back(describe(event));
        }
    }
    EXPECT_THAT(story, ElementsAre("crossed Line", "entered Hill", "took Hill for blue",
                                   "left Hill", "entered Hill", "left Hill", "crossed Line"));
    EXPECT_NE(lastNotice(trial.world(), trial.id("A"), "line_crossed", trial.id("Line")), nullptr);
    EXPECT_EQ(lastNotice(trial.world(), trial.id("B"), "line_crossed"), nullptr);
    EXPECT_NE(lastNotice(trial.world(), trial.id("B"), "objective_taken"), nullptr);
    expectFaithfulReplays(sketch, 5);
}

TEST(ControlMeasures, GoingRoundALineOrAppearingBeyondItIsNoCrossing) {
    Sketch sketch = measuredGround(inSequence({goTo(8, 0), goTo(8, 5), goTo(0, 5)}));
    sketch.soldier("C", {2, 0}, "", R"("active": false)");
    sketch.setting("director", R"([{"name": "a", "at": 1, "do": [{"spawn": "C", "at": [2, 7]}]}])");
    Trial trial(sketch);
    EXPECT_THAT(trial.finish().eventsOf(EventKind::LineCrossed), IsEmpty());
    EXPECT_THAT(timedStory(trial, EventKind::AreaEntered), ElementsAre("1 C: entered Hill"));
}

TEST(ControlMeasures, AnObjectiveFallsWhenItsLastDefenderDoes) {
    Sketch sketch = measuredGround(goTo(0, 8));
    sketch.object(R"({"name": "Foe", "prefab": "red_soldier", "position": [4, 8]})");
    sketch.setting("director", R"([{"name": "a", "at": 9, "do": [{"kill": "Foe"}]}])");
    Trial trial(sketch);
    EXPECT_EQ(holderOf(trial.runTo(8.9).world(), trial.id("Hill")), Side::Red);
    EXPECT_THAT(timedStory(trial.finish(), EventKind::ObjectiveTaken),
                ElementsAre("9 A: took Hill for blue"));
    EXPECT_THAT(trial.eventsOf(EventKind::AreaLeft), IsEmpty());
}

TEST(ControlMeasures, ExpressionsReadThem) {
    const std::string tell = say("{crossed(unit, 'Line')} {all_crossed(unit, 'Line')} "
                                 "{count_in(unit, 'Hill')} {holder('Hill')}");
    const std::string onwards =
        over("ReactiveSelector", {when("holder('Hill') == 'blue'"), goTo(0, 20)});
    const Sketch sketch = measuredGround(inSequence({tell, onwards, tell}));
    EXPECT_THAT(Trial(sketch).finish().logs(),
                ElementsAre("False False 0 neutral", "True False 1 blue"));
    expectFaithfulReplays(sketch, 3);

    Sketch mistaken = measuredGround(when("crossed(unit, 'Path') "));
    mistaken.object(R"({"name": "Path", "prefab": "route", "points": [[1, 1]]})");
    EXPECT_THAT(Trial(mistaken).finish().story(), Contains(HasSubstr("Path is not a phase line")));
}

} // namespace
} // namespace sandtable
