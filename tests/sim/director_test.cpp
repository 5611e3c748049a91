#include "model/object_mentions.h"
#include "support/nodes.h"
#include "support/replaying.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A stands idle. The Reserve of R1, R2 and a truck with R2 in it is switched off.
Sketch directed(const std::string& cues) {
    Sketch sketch;
    sketch.soldier("A", {0, 0}).setting("variables", R"({"alarm": 0})");
    sketch.object(R"({"name": "Reserve", "prefab": "team", "active": false})");
    sketch.soldier("R1", {50, 50}, "", R"("parent": "Reserve")");
    sketch.soldier("R2", {0, 0}, "", R"("parent": "Reserve", "carrier": "Truck")");
    sketch.object(
        R"({"name": "Truck", "prefab": "truck", "parent": "Reserve", "position": [60, 50]})");
    sketch.tree("job", inSequence({say("{self} has {word}"), waitFor(5), say("{self} is done")}),
                R"({"word": {"type": "text", "input": true}})");
    return sketch.setting("director", "[" + cues + "]");
}

std::vector<Seconds> cueTimes(const Sketch& sketch, const SceneChanges& changes = {}) {
    Trial trial(sketch.compile(changes));
    std::vector<Seconds> times;
    for (const Event& cue : trial.finish().eventsOf(EventKind::Cue)) {
        times.push_back(trial.setup().scenario->timeAt(cue.tick));
    }
    return times;
}

TEST(Director, CuesComeOnTimeAndKeepTheRunAlive) {
    EXPECT_THAT(cueTimes(directed(R"({"name": "a", "at": 7, "after": 1})")), ElementsAre(8));
    EXPECT_THAT(cueTimes(directed(R"({"name": "a", "at": 0, "every": 2, "times": 3})")),
                ElementsAre(0.05, 2, 4));
    EXPECT_THAT(cueTimes(directed(R"({"name": "a", "at": 5, "every": 25})")),
                ElementsAre(5, 30, 55));
    EXPECT_THAT(cueTimes(directed(R"({"name": "a", "at": 7, "active": false})")), IsEmpty());
    EXPECT_EQ(Trial(directed(R"({"name": "a", "at": 7})")).finish().time(), 7);
    EXPECT_LT(Trial(directed(R"({"name": "a", "when": "scene.alarm > 0"})")).finish().time(), 1);
}

TEST(Director, AConditionTriggersOnceOrEachTimeItBecomesTrue) {
    const std::string last = R"(, {"name": "last", "at": 9})";
    EXPECT_THAT(cueTimes(directed(R"({"name": "a", "when": "time % 4 >= 2"})" + last)),
                ElementsAre(2, 9));
    EXPECT_THAT(cueTimes(directed(R"({"name": "a", "when": "time % 4 >= 2", "times": 5})" + last)),
                ElementsAre(2, 6, 9));
    EXPECT_THAT(
        cueTimes(directed(R"({"name": "a", "when": "time < 3", "at": 1, "every": 1})" + last)),
        ElementsAre(1, 2, 9));
    EXPECT_THAT(
        cueTimes(directed(R"({"name": "a", "when": "cued('last') > 0", "after": 2})" + last)),
        ElementsAre(9, 11.05));
}

TEST(Director, SpawnsAReserveInItsShapeAndRemovesIt) {
    Trial trial(directed(R"({"name": "in", "at": 1, "do": [{"spawn": "Reserve", "at": [-20, 0]}]},
                            {"name": "out", "at": 3, "do": [{"remove": "Truck"}]})"));
    EXPECT_FALSE(trial.runTo(0.9).body("R1").active);
    EXPECT_TRUE(trial.runTo(2).body("R2").active);
    EXPECT_EQ(trial.positionOf("R1"), Vec2(-20, 0));
    EXPECT_EQ(trial.positionOf("R2"), Vec2(-10, 0));
    EXPECT_EQ(trial.body("R2").carrier, trial.id("Truck"));
    EXPECT_FALSE(trial.finish().body("R2").active);
    EXPECT_TRUE(trial.body("R1").active);
    EXPECT_THAT(trial.eventsOf(EventKind::TookCommand), IsEmpty());
}

TEST(Director, GivesAndStopsBehaviors) {
    const Sketch sketch = directed(R"(
        {"name": "go", "at": 1, "do": [{"spawn": "Reserve"},
          {"order": "Reserve", "in_unit": "everyone", "file": "job.tree.json",
           "args": {"word": "{self.name + '!'}"}}]},
        {"name": "halt", "at": 3, "do": [{"stop": "R2", "behavior": "job"}]})");
    Trial trial(sketch);
    EXPECT_THAT(trial.finish().logs(), ElementsAre("R1 has R1!", "R2 has R2!", "R1 is done"));
    EXPECT_THAT(trial.story("R2"), Contains("stopped job: told to by the director"));
    expectFaithfulReplays(sketch, 2);
}

TEST(Director, AReserveKeepsItsOrdersUntilItComesOn) {
    Trial trial(directed(R"(
        {"name": "a", "at": 1, "do": [{"order": "Reserve", "file": "job.tree.json", "args": {"word": "x"}}]},
        {"name": "b", "at": 3, "do": [{"spawn": "Reserve"}]})"));
    EXPECT_THAT(timedStory(trial.finish(), EventKind::Log),
                ElementsAre("3 R1: R1 has x", "8 R1: R1 is done"));
}

TEST(Director, SetsSendsAndRaises) {
    Sketch sketch = directed(R"(
        {"name": "a", "at": 1, "do": [{"set": {"scene.alarm": "{scene.alarm + 2}", "A.health": 70}}]},
        {"name": "b", "at": 2, "do": [{"send": "go", "to": "B", "data": {"n": "{time}"}}]},
        {"name": "c", "at": 3, "do": [{"raise": "flare", "to": "B", "about": "A"}]})");
    sketch.tree(
        "listen",
        inSequence({over("ReactiveSelector", {when("scene.alarm == 2"), waitFor(50)}),
                    say("alarm at {time}"), leaf("WaitForMessage", R"({"message": "go"})"),
                    say("{event.n} from {event.sender}"),
                    leaf("WaitForEvent", R"({"event": "flare", "about": "A"})"), say("flare")}));
    Trial trial(sketch.soldier("B", {5, 0}, "listen"));
    EXPECT_THAT(trial.finish().logs(), ElementsAre("alarm at 1", "2 from None", "flare"));
    EXPECT_EQ(trial.body("A").health, 70);
    EXPECT_THAT(trial.eventsOf(EventKind::Command), IsEmpty());
    expectFaithfulReplays(sketch, 1.5);
}

TEST(Director, AStepThatCannotBeDoneSaysWhyAndTheRestGoOn) {
    Trial trial(directed(R"({"name": "a", "at": 1, "do": [{"kill": "{leader_of('Reserve')}"},
        {"kill": "A"}, {"order": "A", "file": "job.tree.json", "args": {"word": "x"}}]})"));
    EXPECT_THAT(
        timedStory(trial.finish(), EventKind::Cue),
        ElementsAre("1: cue 'a': skipped a step (failed: 'leader_of('Reserve')' is nobody); "
                    "killed A; gave job to A (failed: A is out of action)"));
    EXPECT_THAT(timedStory(trial, EventKind::Death), ElementsAre("1 A: was killed"));
}

TEST(Director, VariantsAddCuesAndSettingsReachThem) {
    Sketch sketch = directed(R"({"name": "first", "at": 1})");
    sketch.setting("variants", R"({"more": {"director": [{"name": "second", "at": 2}]}})");
    EXPECT_THAT(cueTimes(sketch, {"more"}), ElementsAre(1, 2));
    EXPECT_THAT(cueTimes(sketch, {"more", {"scene.director.second.at=4", "scene.director.0.at=3"}}),
                ElementsAre(3, 4));
    EXPECT_THAT(cueTimes(sketch, {"", {R"(scene.director.third={"at": 5})"}}), ElementsAre(1, 5));
    Diagnostics diagnostics;
    EXPECT_EQ(sketch.compile(diagnostics, {"", {"scene.director.frist.at=2"}}), nullptr);
    EXPECT_THAT(toString(diagnostics), HasSubstr("did you mean 'first'?"));
}

TEST(Director, RefusesBadCuesWithTheirPlaceAndCause) {
    const auto step = [](const std::string& json) {
        return R"({"name": "a", "at": 1, "do": [)" + json + "]}";
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {"3", "a cue must be an object"},
        {R"({"at": 1})", "a cue needs 'name'"},
        {R"({"name": "a"})", "needs 'at', 'when' or both"},
        {R"({"name": "a", "at": -1})", "'at' must be from 0"},
        {R"({"name": "a", "at": 1, "every": 0})", "'every' must be from 0.001"},
        {R"({"name": "a", "at": 1, "times": 2})", "needs 'every' or 'when'"},
        {R"({"name": "a", "at": 1, "afer": 2})", "did you mean 'after'?"},
        {R"({"name": "a", "when": "self.alive"})", "only in a behavior"},
        {R"({"name": "a", "at": 1}, {"name": "a", "at": 2})", "two cues are named 'a'"},
        {R"j({"name": "first", "when": "cued('frist') > 0"})j", "did you mean 'first'?"},
        {step(R"({"spwan": "A"})"), "did you mean 'spawn'?"},
        {step(R"({"spawn": "Reserv"})"), "has no object 'Reserv'"},
        {step(R"({"send": "go"})"), "in 'to'"},
        {step(R"({"order": "A", "file": "job.tree.json"})"), "needs the input 'word'"},
        {step(R"({"order": "A", "file": "none.tree.json"})"), "none.tree.json"},
        {step(R"({"set": {"A.side": "red"}})"), "cannot change during a run"},
        {step(R"({"set": {"A.health": -1}})"), "'health' must be from 0"},
        {step(R"({"set": {"scene.alarn": 1}})"), "has no variable 'alarn'"}};
    for (const auto& [cue, cause] : cases) {
        const std::string problems = directed(cue).problems();
        EXPECT_THAT(problems, HasSubstr(cause)) << cue;
        EXPECT_THAT(problems, HasSubstr("sketch.scene.json:1:")) << cue;
    }
}

TEST(Director, FollowsARenamedObject) {
    const auto settingsNaming = [](std::string_view name) {
        const std::string cues = fmt::format(
            R"([{{"name": "A", "when": "alive('{0}') ", "do": [{{"spawn": ["{0}"], "at": "{0}"}},
                {{"set": {{"{0}.health": 1, "scene.target": "{0}"}}}},
                {{"send": "A", "to": "{0}", "data": {{"who": "{{'{0}'}}"}}}}]}}])",
            name);
        Diagnostics diagnostics;
        return parseJson(fmt::format(R"({{"director": {0}, "variants": {{"v": {{"director": {0},
                                         "set": {{"scene.director.A.do.0.at": "{1}"}}}}}}}})",
                                     cues, name),
                         "", diagnostics)
            .value();
    };
    EXPECT_EQ(formatJsonLine(renamedInSettings(settingsNaming("A"), {"A", "Z"})),
              formatJsonLine(settingsNaming("Z")));
}

TEST(Director, ACueSaysWhetherItsStepsWorked) {
    const auto resultOf = [](const std::string& step) {
        Trial trial(directed(R"({"name": "a", "at": 1, "do": [)" + step + "]}"));
        return trial.finish().eventsOf(EventKind::Cue).at(0).details["result"].string();
    };
    EXPECT_EQ(resultOf(R"({"spawn": "Reserve", "at": [0, 50]})"), "success");
    EXPECT_EQ(resultOf(R"({"spawn": "Reserve", "at": [0, 500]})"), "failure");
    EXPECT_EQ(resultOf(R"({"raise": "go", "to": "A"})"), "success");
    EXPECT_EQ(resultOf(R"({"raise": "go", "to": "Reserve"})"), "failure");
    EXPECT_EQ(resultOf(R"({"send": "go", "to": "Reserve"})"), "failure");
}

TEST(Director, AUnitIsMovedWithItsVehiclesAndNobodyIsUnseated) {
    Trial trial(directed(R"({"name": "a", "at": 1, "do": [
        {"spawn": "Reserve"}, {"set": {"Reserve.position": [-50, -50]}}]})"));
    EXPECT_EQ(trial.finish().body("Truck").position, Vec2(-40, -50));
    EXPECT_EQ(trial.body("R2").carrier, trial.id("Truck"));
}

TEST(Director, OpeningInputsAreCheckedInTheWorldThatTheRunBeginsWith) {
    const auto given = [](const std::string& word) {
        Sketch sketch = directed(R"({"name": "a", "at": 1})");
        sketch.object(
            R"({"name": "Hill", "prefab": "objective", "points": [[-9, -9], [9, -9], [0, 9]]})");
        return sketch.object(R"({"name": "Empty", "prefab": "detachment", "behaviors": [
            {"file": "job.tree.json", "args": {"word": "is )" +
                             word + R"("}}]})");
    };
    EXPECT_EQ(Trial(given("{cued('a')} {since('wounded')}")).finish().time(), 1);
    EXPECT_THAT(given("{1 / (0 if holder('Hill') == 'blue' else 1)}").problems(),
                HasSubstr("'word' has no value"));
}

TEST(Director, APassengerSpawnedWithoutHisVehicleGoesToThePlace) {
    Trial trial(directed(R"({"name": "a", "at": 1, "do": [{"spawn": "R2", "at": [20, 0]}]})"));
    EXPECT_EQ(trial.finish().body("R2").position, Vec2(20, 0));
}

} // namespace
} // namespace sandtable
