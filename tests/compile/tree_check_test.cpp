#include "compile/tree_program.h"
#include "support/nodes.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::AllOf;
using testing::HasSubstr;

constexpr std::string_view someVariables =
    R"({"laps": {"type": "number", "default": 0}, "post": {"type": "position"}})";

/// The root is on line 3 of its file, and starts in column 9.
std::string problemsOf(const std::string& root, std::string_view variables = someVariables) {
    Sketch sketch;
    sketch.tree("main", root, variables).soldier("A", {0, 0}, "main");
    sketch.tree("helper", say("hi"),
                R"({"speed": {"type": "number", "input": true}, "note": {"type": "text"},
                    "found": {"type": "entity", "output": true}})");
    return sketch.problems();
}

std::string callOf(std::string_view tree, std::string_view more = "") {
    return leaf("Subtree", fmt::format(R"({{"file": "{}.tree.json"{}}})", tree, more));
}

TEST(TreeCheck, ASoundTreeHasNoProblems) {
    EXPECT_EQ(problemsOf(inSequence(
                  {assign("laps", "laps + 1"), callOf("helper", R"(, "inputs": {"speed": 1})")})),
              "");
}

TEST(TreeCheck, SaysWhereAndWhy) {
    EXPECT_EQ(problemsOf(R"({"type": "Wiat"})"), "/sketch/main.tree.json:3:9: error: unknown node "
                                                 "type 'Wiat'\n  hint: did you mean 'Wait'?\n");
    EXPECT_THAT(problemsOf(R"({"type": "Wait", "args": {"seconds": true}})"),
                AllOf(HasSubstr("main.tree.json:3:46: error:"), HasSubstr("number")));
    EXPECT_THAT(problemsOf(R"({"type": "Condition", "args": {"test": "1 < lap"}})"),
                AllOf(HasSubstr(":3:53: error: no variable 'lap'"), HasSubstr("'laps'")));
}

TEST(TreeCheck, JudgesAPlaceOnEarth) {
    const auto problemsGoingTo = [](std::string_view place) {
        Sketch sketch;
        sketch.setting("terrain", R"({"size": [200, 200], "center": "36 N 121 W"})");
        sketch.tree("main", leaf("MoveTo", fmt::format(R"({{"target": "{}"}})", place)),
                    R"({"grid": {"type": "place", "default": "10 N 10 E"}})");
        return sketch.soldier("A", {0, 0}, "main").problems();
    };
    EXPECT_EQ(problemsGoingTo("36.0005 N 121 W"), "");
    EXPECT_THAT(problemsGoingTo("36.005 N 121 W"),
                AllOf(HasSubstr("warning: '36.005 N 121 W' is off the terrain"),
                      HasSubstr("555 m from the center")));
    EXPECT_THAT(problemsGoingTo("10S FE 80271 8584"),
                AllOf(HasSubstr("error:"), HasSubstr("hint: if it is a place on earth, write")));
    EXPECT_THAT(
        Sketch().object(R"({"name": "R", "prefab": "route", "points": ["36 N 121 W"]})").problems(),
        HasSubstr("needs a scene whose terrain has a 'center'"));
}

TEST(TreeCheck, NumbersTheVariablesOfChoicesAroundTheAuthors) {
    const std::string choice =
        R"({"type": "Switch", "args": {"value": 1, "cases": [1]}, "children": [)" + say("hi") +
        "]}";
    Sketch sketch;
    sketch.tree("main", inSequence({choice, choice, choice}),
                R"({"switch_choice_2": {"type": "number"}})");
    const auto setup = sketch.soldier("A", {0, 0}, "main").compile();
    EXPECT_THAT(setup->programs->all.front().variables,
                testing::ElementsAre(testing::Field(&DeclaredVariable::name, "switch_choice_2"),
                                     testing::Field(&DeclaredVariable::name, "switch_choice"),
                                     testing::Field(&DeclaredVariable::name, "switch_choice_3"),
                                     testing::Field(&DeclaredVariable::name, "switch_choice_4")));
}

TEST(TreeCheck, JudgesArguments) {
    EXPECT_THAT(problemsOf(leaf("Wait")), HasSubstr("Wait needs the argument 'seconds'"));
    EXPECT_THAT(problemsOf(leaf("Wait", R"({"seconds": 1, "second": 2})")),
                HasSubstr("did you mean 'seconds'"));
    EXPECT_THAT(problemsOf(waitFor(-1)),
                HasSubstr("'seconds' must be from 0 to 1000000 s, not -1"));
    EXPECT_THAT(problemsOf(over("Repeat", {say("x")}, R"({"times": 1.5})")),
                HasSubstr("whole number"));
    EXPECT_THAT(problemsOf(leaf("IsCommander", R"({"echelon": "Squad"})")),
                HasSubstr("did you mean 'squad'"));
    EXPECT_THAT(problemsOf(leaf("Scripted", R"({"returns": "SX"})")),
                HasSubstr("letters S, F and R"));
    EXPECT_THAT(problemsOf(assign("lapz", "1")), HasSubstr("no variable 'lapz'"));
    EXPECT_THAT(problemsOf(assign("laps", "post")), HasSubstr("number"));
}

TEST(TreeCheck, JudgesResults) {
    EXPECT_THAT(problemsOf(leaf("Wait", R"({"seconds": 1})", R"("out": {"x": "laps"})")),
                HasSubstr("Wait has no result 'x'"));
    EXPECT_THAT(
        problemsOf(leaf("TakeMessage", R"({"message": "m"})", R"("out": {"sender": "laps"})")),
        HasSubstr("'sender' has type entity, but the variable 'laps' has type number"));
}

TEST(TreeCheck, CountsChildren) {
    EXPECT_THAT(problemsOf(over("Parallel", {say("a")}, R"({"failures": 0})")),
                HasSubstr("warning: with 'failures' at 0"));
    EXPECT_THAT(problemsOf(leaf("Sequence")), HasSubstr("needs at least one child"));
    EXPECT_THAT(problemsOf(over("Inverter", {say("a"), say("b")})), HasSubstr("exactly one child"));
    EXPECT_THAT(problemsOf(over("Goal", {say("a")})), HasSubstr("takes no children"));
    EXPECT_THAT(problemsOf(over("Parallel", {say("a"), say("b")}, R"({"successes": 3})")),
                HasSubstr("'successes' is 3, but this Parallel has only 2 children"));
    EXPECT_THAT(problemsOf(over("Parallel", {say("a")}, R"({"failures": "{laps}"})")),
                HasSubstr("must be a plain value"));
}

TEST(TreeCheck, JudgesVariables) {
    EXPECT_THAT(problemsOf(say("x"), R"({"a": {"type": "Number"}})"), HasSubstr("mean 'number'"));
    EXPECT_THAT(problemsOf(say("x"), R"({"time": {"type": "number"}})"),
                HasSubstr("'time' is a built-in name"));
    EXPECT_THAT(problemsOf(say("x"), R"({"a b": {"type": "number"}})"),
                HasSubstr("cannot be a variable's name"));
    EXPECT_THAT(problemsOf(say("x"), R"({"a": {"type": "float"}})"),
                HasSubstr("no known type: 'float'"));
    EXPECT_THAT(problemsOf(say("x"), R"({"a": {"type": "number", "default": [1]}})"),
                HasSubstr(":2:"));
    EXPECT_THAT(problemsOf(say("x"), R"({"a": {"type": "number", "input": true}})"),
                AllOf(HasSubstr("sketch.scene.json:2:"), HasSubstr("needs the input 'a'")));
}

TEST(TreeCheck, MatchesASubtreesPorts) {
    EXPECT_THAT(problemsOf(callOf("helper")), HasSubstr("needs the input 'speed'"));
    EXPECT_THAT(problemsOf(callOf("helper", R"(, "inputs": {"speed": 1, "note": "x"})")),
                HasSubstr("not marked as an input"));
    EXPECT_THAT(
        problemsOf(callOf("helper", R"(, "inputs": {"speed": 1}, "outputs": {"found": "laps"})")),
        HasSubstr("'found' has type entity"));
    EXPECT_THAT(problemsOf(callOf("absent")), HasSubstr("cannot find the file 'absent.tree.json'"));
}

TEST(TreeCheck, LooksUpNamesInTheScene) {
    EXPECT_THAT(
        problemsOf(when("distance('a', [0, 0]) < 1")),
        AllOf(HasSubstr("sketch.scene.json has no object 'a'"), HasSubstr("did you mean 'A'")));
    EXPECT_THAT(problemsOf(when("scene.night")), HasSubstr("has no variable 'night'"));
}

TEST(TreeCheck, WarnsOfANearMissInAKindOrABehaviorsName) {
    EXPECT_THAT(problemsOf(leaf("FindInSector", R"({"kind": "biulding"})")),
                AllOf(HasSubstr("warning: sketch.scene.json has no object of the kind 'biulding'"),
                      HasSubstr("did you mean 'building'")));
    EXPECT_THAT(problemsOf(leaf("StopBehavior", R"({"who": "A", "behavior": "Main"})")),
                HasSubstr("did you mean 'main'"));
    EXPECT_EQ(problemsOf(leaf("FindInSector", R"({"kind": "helicopter"})")), "");
}

TEST(TreeCheck, ListsEveryProblem) {
    const std::string problems = problemsOf(inSequence({leaf("Fly"), leaf("Wait"), when("nope")}));
    EXPECT_THAT(problems, AllOf(HasSubstr("'Fly'"), HasSubstr("'seconds'"), HasSubstr("'nope'")));
}

TEST(TreeCheck, NamesASubtreeCycleAtEachOfItsCalls) {
    Sketch sketch;
    sketch.tree("a", callOf("b"))
        .tree("b", inSequence({say("x"), callOf("a")}))
        .soldier("A", {0, 0}, "a");
    EXPECT_THAT(sketch.problems(),
                AllOf(testing::ContainsRegex("a.tree.json:[0-9:]+ error: subtree cycle: "
                                             "a.tree.json -> b.tree.json -> a.tree.json"),
                      testing::ContainsRegex("b.tree.json:3:[0-9]+: error: subtree cycle: "
                                             "b.tree.json -> a.tree.json -> b.tree.json")));
}

TEST(TreeCheck, ACallInSeveralCyclesIsReportedOnce) {
    Sketch sketch;
    sketch.tree("a", callOf("b"))
        .tree("b", inSequence({callOf("a"), callOf("c")}))
        .tree("c", callOf("a"))
        .soldier("A", {0, 0}, "a");
    EXPECT_THAT(sketch.problems(),
                AllOf(HasSubstr("cycle: a.tree.json -> b.tree.json -> a.tree.json"),
                      HasSubstr("cycle: b.tree.json -> c.tree.json -> a.tree.json"),
                      testing::Not(HasSubstr("cycle: a.tree.json -> b.tree.json -> c.tree.json"))));
}

TEST(TreeCheck, RefusesSubtreesThatMultiplyPastTheLimit) {
    Sketch sketch;
    constexpr int levels = 40;
    for (int level = 0; level < levels; ++level) {
        const std::string next = callOf(fmt::format("t{}", level + 1));
        sketch.tree(fmt::format("t{}", level), inSequence({next, next}));
    }
    sketch.tree(fmt::format("t{}", levels), say("x")).soldier("A", {0, 0}, "t0");
    EXPECT_THAT(sketch.problems(), HasSubstr(fmt::format("more than {} nodes", maxProgramNodes)));
}

TEST(SceneCheck, JudgesExpectations) {
    const auto problems = [](const std::string& entry) {
        return Sketch().soldier("A", {0, 0}).setting("expect", '[' + entry + ']').problems();
    };
    EXPECT_EQ(problems(R"-({"always": "alive('A')"})-"), "");
    EXPECT_THAT(problems(R"({"name": "x"})"), HasSubstr("exactly one of"));
    EXPECT_THAT(problems(R"({"eventually": "True", "withn": 3})"),
                HasSubstr("did you mean 'within'"));
    EXPECT_THAT(problems(R"({"eventually": "True", "within": "3"})"), HasSubstr("without quotes"));
    EXPECT_THAT(problems(R"({"always": "self.alive"})"), HasSubstr("only in a behavior"));
    EXPECT_THAT(problems(R"-({"always": "alive('B')"})-"), HasSubstr("has no object 'B'"));
}

TEST(SceneCheck, RefusesNamesThatWouldHideOthers) {
    EXPECT_THAT(Sketch().setting("variables", R"({"duration": 1})").problems(),
                HasSubstr("'duration' is one of the scene's settings"));
    EXPECT_THAT(
        problemsOf(leaf("SendMessage", R"({"to": "A", "message": "m", "data": {"sender": 1}})")),
        HasSubstr("has a 'sender' already"));

    Sketch sketch;
    sketch.object(R"({"name": "Team", "prefab": "team", "behaviors": [{"file": "a.tree.json"}]})");
    sketch.tree("a", say("x")).soldier("A", {0, 0}, "a", R"("parent": "Team")");
    EXPECT_THAT(sketch.problems(), HasSubstr("A has two behaviors named 'a'"));
}

TEST(SceneCheck, RefusesTwoBehaviorsOfOneName) {
    Sketch sketch;
    sketch.tree("a", say("x"));
    sketch.soldier("A", {0, 0}, "",
                   R"("behaviors": [{"file": "a.tree.json"}, {"file": "a.tree.json"}])");
    EXPECT_THAT(sketch.problems(), HasSubstr("A has two behaviors named 'a'"));
}

} // namespace
} // namespace sandtable
