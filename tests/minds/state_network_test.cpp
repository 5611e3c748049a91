#include "support/nodes.h"
#include "transfer/htn_twin.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::ElementsAre;
using testing::HasSubstr;

/// `run` may be empty.
std::string stateOf(std::string_view name, const std::string& run, std::string_view ways = "") {
    return fmt::format(R"({{"name": "{}", {} "transitions": [{}]}})", name,
                       run.empty() ? "" : fmt::format(R"("run": {},)", run), ways);
}

std::string networkOf(const std::vector<std::string>& states, std::string_view fromAny = "") {
    return fmt::format(R"({{"format": "sandtable-states", "version": 1, "states": [)"
                       "\n{}],\n\"transitions\": [{}]}}",
                       fmt::join(states, ",\n"), fromAny);
}

Sketch runningNetwork(const std::vector<std::string>& states, std::string_view fromAny = "") {
    return Sketch()
        .setting("duration", "12")
        .file("main.states.json", networkOf(states, fromAny))
        .soldier("A", {0, 0}, "", R"("behaviors": [{"file": "main.states.json"}])");
}

/// What it logs, which its HTN must log too.
std::vector<std::string> logsOfNetwork(const Sketch& sketch) {
    const auto setup = sketch.compile();
    EXPECT_EQ(differenceIn(compareRuns(setup, htnTwinOf(*setup), 1, sharedTiles())), "");
    return Trial(setup).finish().logs();
}

std::string sayThenWait(std::string_view message, double seconds) {
    return inSequence({say(message), waitFor(seconds)});
}

TEST(StateNetwork, FollowsTransitionsByHowItsStatesEnd) {
    EXPECT_THAT(
        logsOfNetwork(runningNetwork(
            {stateOf("Try", inSequence({waitFor(1), when("time > 2")}),
                     R"({"to": "Done", "after": "success"},
                                {"to": "Rest", "after": "failure"})"),
             stateOf("Rest", sayThenWait("rest {time}", 1), R"({"to": "Try", "after": "ending"})"),
             stateOf("Done", say("done {time}"))})),
        ElementsAre("rest 1.05", "done 3.05"));
}

TEST(StateNetwork, EndsAsAStateWithNoWayOutDoesOrAsATransitionSays) {
    const auto ending = [](const std::string& run, std::string_view ways) {
        return Trial(runningNetwork({stateOf("Only", run, ways)})).finish().story().back();
    };
    EXPECT_EQ(ending(waitFor(1), ""), "main succeeded");
    EXPECT_EQ(ending(when("False"), ""), "main failed");
    EXPECT_EQ(ending(waitFor(9), R"({"ends": "failure", "when": "time > 1"})"), "main failed");
    EXPECT_EQ(ending(waitFor(1), R"({"ends": "failure", "when": "False"})"), "Wait succeeded");
}

TEST(StateNetwork, TriesHigherPrioritiesFirstAndThenThoseFromAnyState) {
    const auto taken = [](int priority) {
        return logsOfNetwork(runningNetwork(
            {stateOf(
                 "Idle", "",
                 fmt::format(R"({{"to": "Own", "when": "time == 1", "priority": {}}})", priority)),
             stateOf("Own", say("own")), stateOf("Any", say("any"))},
            R"({"to": "Any", "when": "time == 1"})"));
    };
    EXPECT_THAT(taken(0), ElementsAre("any"));
    EXPECT_THAT(taken(1), ElementsAre("own"));
}

TEST(StateNetwork, TakesOneTransitionATickSoThatALoopCannotSpin) {
    const std::vector<std::string> logs = logsOfNetwork(
        runningNetwork({stateOf("Ping", say("{time}"), R"({"to": "Pong", "after": "ending"})"),
                        stateOf("Pong", "", R"({"to": "Ping"})")}));
    ASSERT_GT(logs.size(), 3);
    EXPECT_THAT(std::span(logs).first(3), ElementsAre("0.05", "0.1", "0.2"));
}

Sketch nestedNetworks(std::string_view outerWay) {
    return runningNetwork(
               {stateOf("Patrol", leaf("Subtree", R"({"file": "legs.states.json"})"), outerWay),
                stateOf("Alarm", sayThenWait("alarm {time}", 2)),
                stateOf("Back", "", R"({"to": "Patrol"})")},
               R"({"to": "Back", "when": "time == 4"})")
        .file(
            "legs.states.json",
            networkOf({stateOf("Out", sayThenWait("out {time}", 1),
                               R"({"to": "Home", "after": "success"})"),
                       stateOf("Home", inSequence({sayThenWait("home {time}", 1), say("at home")}),
                               R"({"to": "Inner", "when": "time == 1.5"})"),
                       stateOf("Inner", say("inner"))}));
}

TEST(StateNetwork, AnOuterTransitionComesFirstAndDropsTheNetworksAboveIt) {
    const std::vector<std::string> logs =
        logsOfNetwork(nestedNetworks(R"({"to": "Alarm", "when": "time == 1.5"})"));
    EXPECT_THAT(logs, ElementsAre("out 0.05", "home 1.05", "alarm 1.5"));
}

TEST(StateNetwork, AnInterruptedStateGoesOnWhereItLeftOff) {
    const Sketch sketch =
        nestedNetworks(R"({"to": "Alarm", "when": "time == 1.5", "interrupts": true},
                                            {"ends": "success", "when": "time == 3.9"})");
    EXPECT_THAT(logsOfNetwork(sketch), ElementsAre("out 0.05", "home 1.05", "alarm 1.5"));
    EXPECT_THAT(Trial(sketch).runTo(3.5).story("A", EventKind::ActionStarted),
                ElementsAre("started Wait (seconds 1)", "started Wait (seconds 1)",
                            "started Wait (seconds 2)", "started Wait (seconds 1)"));
}

Sketch interruptedWalk() {
    return runningNetwork({stateOf("Walk", inSequence({say("off"), goTo(0, 8), say("there")})),
                           stateOf("Duck", waitFor(2))},
                          R"({"to": "Duck", "when": "time == 2", "interrupts": true})");
}

TEST(StateNetwork, AWalkStopsForAnInterruptionAndThenGoesOn) {
    EXPECT_THAT(logsOfNetwork(interruptedWalk()), ElementsAre("off", "there"));
    Trial trial(interruptedWalk());
    const Vec2 stopped = trial.runTo(3).positionOf("A");
    EXPECT_EQ(trial.runTo(3.9).positionOf("A"), stopped);
    EXPECT_NEAR(trial.finish().positionOf("A").y, 8, 0.6);
}

TEST(StateNetwork, RewindsIntoAnInterruption) {
    Trial trial(interruptedWalk().compile(), 1, {.keyframeInterval = 16});
    const std::uint64_t during = trial.runTo(3).hash();
    const std::uint64_t after = trial.finish().hash();
    EXPECT_EQ(trial.runTo(3).hash(), during);
    EXPECT_EQ(trial.finish().hash(), after);
}

TEST(StateNetwork, MistakesAreNamedWithTheirLines) {
    const auto problemsWith = [](const std::string& second, std::string_view way = "") {
        return runningNetwork({stateOf("First", waitFor(1), way), second}).problems();
    };
    const std::string plain = stateOf("Second", "");
    EXPECT_THAT(problemsWith(plain, R"({"to": "Secnod"})"),
                testing::ContainsRegex("main.states.json:2:.* no state 'Secnod'.*\n.*'Second'"));
    EXPECT_THAT(problemsWith(stateOf("First", "")),
                testing::ContainsRegex("json:3:.* two states are named 'First'"));
    EXPECT_THAT(problemsWith(plain), HasSubstr("warning: 'Second' can never run"));
    EXPECT_THAT(problemsWith(plain, R"({"to": "First", "interrupts": true})"),
                HasSubstr("must lead to another state"));
    EXPECT_THAT(problemsWith(plain, R"({"to": "Second", "if": )" + waitFor(1) + "}"),
                HasSubstr("must answer at once, and Wait may not"));
    EXPECT_THAT(problemsWith(R"({"name": "Second", "run": "patrol.tree.json"})"),
                HasSubstr("'run' must be a node"));
    EXPECT_THAT(Sketch().tree("t", over("State", {})).soldier("A", {0, 0}, "t").problems(),
                HasSubstr("a State belongs directly under States"));
}

} // namespace
} // namespace sandtable
