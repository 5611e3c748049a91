#include "study/expectations.h"
#include "study/probe.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

using testing::HasSubstr;

/// A, of Team in Squad, waits 1 s, logs, and fails to drive. B, of no unit, does the same.
Sketch drillWith(const std::string& test) {
    Sketch sketch;
    sketch
        .tree("drill", R"({"type": "Sequence", "children": [
            {"type": "Wait", "name": "Settle", "args": {"seconds": 1}},
            {"type": "Log", "args": {"message": "ready"}},
            {"type": "Sequence", "name": "Leave", "children": [
                {"type": "Wait", "name": "Linger", "args": {"seconds": 1}},
                {"type": "Drive", "args": {"target": [0, 9]}}]}]})")
        .object(R"({"name": "Squad", "prefab": "unit", "commander": "A"})")
        .object(R"({"name": "Team", "prefab": "unit", "parent": "Squad", "commander": "A"})")
        .soldier("A", {0, 0}, "drill", R"("parent": "Team")")
        .soldier("B", {5, 0}, "drill")
        .soldier("C", {9, 0})
        .setting("expect", formatJsonLine(Json::Array{Json::Object{{"eventually", test}}}));
    return sketch;
}

/// The tick on which it first holds, or -1.
Tick firstTickOf(const std::string& test) {
    const Verdict verdict = checkExpectations(drillWith(test).compile(), 1, sharedTiles()).at(0);
    return verdict.passed ? verdict.tick : -1;
}

TEST(EventFunctions, CountEventsByWhoAndDetail) {
    EXPECT_EQ(firstTickOf("happened('log')"), 21);
    EXPECT_EQ(firstTickOf("count('log') == 2 and count('log', 'Squad') == 1"), 21);
    EXPECT_EQ(firstTickOf("count('log', ['B', 'C'], 'message', 'ready') == 1"), 21);
    EXPECT_EQ(firstTickOf("happened('log', 'Squad'.commander, 'side', 'blue')"), 21);
    EXPECT_EQ(firstTickOf("happened('log', 'C')"), -1);
    EXPECT_EQ(firstTickOf("happened('log', 'message', 'ready', 'side', 'red')"), -1);
}

TEST(EventFunctions, TellHowLongAgo) {
    EXPECT_EQ(firstTickOf("just('log')"), 21);
    EXPECT_EQ(firstTickOf("happened('log') and not just('log')"), 22);
    EXPECT_EQ(firstTickOf("happened('log') and ago('log') >= 0.5"), 31);
    EXPECT_EQ(firstTickOf("ago('death') >= 0.5"), 10);
}

TEST(EventFunctions, FollowActionsBranchesAndBehaviors) {
    EXPECT_EQ(firstTickOf("started('Squad', 'drill')"), 0);
    EXPECT_EQ(firstTickOf("started('Squad', 'Wait')"), 1);
    EXPECT_EQ(firstTickOf("succeeded('A', 'Settle')"), 20);
    EXPECT_EQ(firstTickOf("started('A', 'Leave')"), 21);
    EXPECT_EQ(firstTickOf("failed('A', 'Drive')"), 41);
    EXPECT_EQ(firstTickOf("failed('A', 'drill')"), 42);
    EXPECT_EQ(firstTickOf("succeeded('A', 'Drive') or failed('A', 'Settle')"), -1);
}

TEST(EventFunctions, AUnitStandsForItsMembersEvenWhenTheyAreDead) {
    const auto setup =
        drillWith(
            "count('death', 'Squad') == 1 and count('shot', 'target', 'Squad', 'hit', True) == 1")
            .compile();
    const ObjectId a = setup->scenario->find("A");
    const ObjectId b = setup->scenario->find("B");
    World world = initialWorld(*setup->scenario, 1);
    world.body(a).health = 0;
    const WorldHost host(*setup->catalog, {*setup->scenario, world});
    Probe probe(setup->expectations[0].test, *setup);
    const auto shot = [b](const char* target, bool hit) {
        return Event{0, EventKind::Shot, b, {}, Json::Object{{"target", target}, {"hit", hit}}};
    };
    probe.note(std::vector{shot("A", false), shot("C", true), Event{0, EventKind::Death, a}}, host);
    EXPECT_FALSE(probe.holds(host));
    probe.note(std::vector{shot("A", true)}, host);
    EXPECT_TRUE(probe.holds(host));
    EXPECT_THAT(probe.values(host).front(),
                HasSubstr("count('death', 'Squad') was 1 (last at 0 s, A: was killed"));
}

TEST(EventFunctions, AMistypedNameIsReported) {
    for (const auto& [test, problem] : std::map<std::string, std::string>{
             {"happened('shto')", "did you mean 'shot'?"},
             {"happened('shot', 'Sqad')", "did you mean 'Squad'?"},
             {"happened('shot', 'target', 'Sqad')", "did you mean 'Squad'?"},
             {"happened('shot', 'trget', 'A')", "did you mean 'target'?"},
             {"happened('fire_mission', 'stage', 'cease')", "did you mean 'ceased'?"},
             {"happened('A'.name)", "expected a name in quotes"},
             {"happened('raised', 'name', 'retreat')", "has no raised event 'retreat'"},
             {"started('A', 'Setle')", "did you mean 'Settle'?"},
             {"doing('A', 'Lingr')", "did you mean 'Linger'?"},
             {"completed('A', 'dril')", "did you mean 'drill'?"},
             {"succeeded('A', 'Leave')", "'Leave' is not a lasting action"}}) {
        EXPECT_THAT(drillWith(test).problems(), HasSubstr(problem)) << test;
    }
    EXPECT_EQ(
        drillWith("started('A', 'Leave') and doing('A', 'MoveTo') and just('shot')").problems(),
        "");
}

TEST(EventFunctions, CannotAffectARun) {
    EXPECT_THAT(drillWith("True").setting("end", R"j("happened('log')")j").problems(),
                HasSubstr("no function 'happened'"));
}

TEST(EventFunctions, AQuestionThatNoEventCouldAnswerIsReported) {
    const auto problemsOf = [](const std::string& test) {
        return drillWith(test)
            .tree("tell", R"({"type": "Sequence", "children": [
                {"type": "RaiseEvent", "args": {"event": "fall back"}},
                {"type": "SetUnitVariable", "args": {"variable": "alarm", "value": true}},
                {"type": "SendMessage", "args": {"to": "A", "message": "report"}}]})",
                  R"({"alarm": {"type": "bool", "shared": true}})")
            .soldier("D", {12, 0}, "tell")
            .setting("director",
                     R"([{"name": "Dawn", "at": 1, "do": [{"raise": "go", "to": "A"}]}])")
            .problems();
    };
    EXPECT_EQ(problemsOf("happened('raised', 'name', 'fall back') or "
                         "happened('raised', 'name', 'go') or happened('cue', 'name', 'Dawn') or "
                         "happened('message_lost', 'message', 'report') or "
                         "happened('unit_variable_set', 'variable', 'alarm', 'value', True)"),
              "");
    for (const auto& [test, complaint] : std::map<std::string, std::string>{
             {"happened('raised', 'name', 'fal back')", "did you mean 'fall back'?"},
             {"happened('cue', 'name', 'Dwan')", "has no cue 'Dwan'"},
             {"happened('message_sent', 'message', 'reprot')", "did you mean 'report'?"},
             {"happened('unit_variable_set', 'variable', 'alarum')", "did you mean 'alarm'?"},
             {"happened('shot', 'hit', 'True')", "'hit' is never 'True'"},
             {"happened('action_finished', 'result', False)", "'result' is never False"}}) {
        EXPECT_THAT(problemsOf(test), HasSubstr(complaint));
    }
}

} // namespace
} // namespace sandtable
