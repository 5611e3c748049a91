#include "cli/commands.h"
#include "compile/event_functions.h"
#include "core/json_text.h"
#include "support/jython.h"
#include "support/recordings.h"
#include "world/notices.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <pugixml.hpp>

#include <ranges>

namespace sandtable::cli {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

constexpr std::string_view sentryTree = R"({
  "format": "sandtable-tree", "version": 1, "name": "Sentry",
  "variables": {"post": {"type": "position", "input": true}, "watches": {"type": "number", "default": 0}},
  "root": {"type": "Forever", "children": [
    {"type": "Sequence", "name": "Stand guard", "children": [
      {"type": "MoveTo", "args": {"target": "{post}"}},
      {"type": "Wait", "args": {"seconds": 10}},
      {"type": "Set", "args": {"variable": "watches", "value": "{watches + 1}"}},
      {"type": "Log", "args": {"message": "All quiet after {watches} watches"}}]}]}
})";

constexpr std::string_view gateScene = R"-({
  "format": "sandtable-scene", "version": 1, "name": "Gate",
  "tick": 0.05, "duration": 50, "terrain": {"size": [120, 120]},
  "objects": [
    {"name": "Hut", "prefab": "building", "position": [0, 20], "size": [10, 8, 4]},
    {"name": "A11", "prefab": "soldier", "side": "blue", "position": [0, 0], "heading": 0,
     "behaviors": [{"file": "sentry.tree.json", "args": {"post": [0, 40]}}]}],
  "expect": [{"name": "reaches <the> post", "eventually": "distance('A11', [0, 40]) < 2", "within": 40}],
  "variants": {"no hut": {"set": {"Hut.active": false}}}
})-";

struct Reply {
    Exit status = Exit::Success;
    std::string out;
    std::string err;

    [[nodiscard]] Json json() const {
        Diagnostics diagnostics;
        const auto value = parseJson(out, "standard output", diagnostics);
        EXPECT_TRUE(value) << toString(diagnostics) << err;
        return value.value_or(Json());
    }
};

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result(text);
    return result.replace(result.find(from), from.size(), to);
}

class Cli : public testing::Test {
protected:
    Reply sandtable(std::vector<std::string> words) {
        Reply reply;
        Console console({.out = [&](std::string_view text) { reply.out += text; },
                         .err = [&](std::string_view text) { reply.err += text; },
                         .interrupted = [this] { return --patience < 0; }});
        reply.status = runCommandLine(std::move(words), console);
        return reply;
    }

    ScratchFolder folder;
    std::string tree = folder.write("ворота/sentry.tree.json", sentryTree);
    std::string scene = folder.write("ворота/gate.scene.json", gateScene);
    long patience = std::numeric_limits<long>::max();
};

TEST_F(Cli, CheckFixesWhatIsSafeAndKeepsComments) {
    std::string text = replaced(sentryTree, "{post}", "{Post}");
    text = replaced(text, R"("watches": {)", R"("spare": {"type": "text"}, "watches": {)");
    folder.write("ворота/sentry.tree.json", replaced(text, R"("root")", "// Mine.\n\"root\""));
    ASSERT_EQ(sandtable({"check", tree}).status, Exit::BadInput);
    const Reply fixing = sandtable({"check", tree, "--fix", "--json"});
    EXPECT_EQ(fixing.status, Exit::Success) << fixing.err;
    EXPECT_EQ(fixing.json()["fixed"].items().size(), 2U);
    EXPECT_EQ(fixing.json()["problems"].items().size(), 0U);
    Diagnostics diagnostics;
    EXPECT_THAT(*readTextFile(tree, diagnostics), HasSubstr("// Mine."));

    const std::string guess = replaced(sentryTree, "{post}", "{psot}");
    folder.write("ворота/sentry.tree.json", guess);
    EXPECT_EQ(sandtable({"check", tree, "--fix"}).status, Exit::BadInput);
    EXPECT_EQ(readTextFile(tree, diagnostics), guess);
}

TEST_F(Cli, AFixCorrectsOnlyTheNameThatItsProblemIsAbout) {
    const Path file = folder.write("cues.scene.json", R"({"format": "sandtable-scene", "version": 1,
      "objects": [{"name": "A", "prefab": "soldier"}],
      "director": [{"name": "Kill him", "at": 1, "do": [{"Kill": "A"}]},
                   {"name": "Tell", "at": 2,
                    "do": [{"send": "Kill confirmed", "to": "A"}]}]})");
    EXPECT_EQ(sandtable({"check", file, "--fix"}).status, Exit::Success);
    const std::string fixed = folder.read("cues.scene.json");
    EXPECT_THAT(fixed, HasSubstr(R"("kill": "A")"));
    EXPECT_THAT(fixed, HasSubstr("Kill him"));
    EXPECT_THAT(fixed, HasSubstr("Kill confirmed"));
}

TEST_F(Cli, CheckFollowsADefaultThroughASubtreeToItsChoice) {
    const std::string drill = R"({"format": "sandtable-tree", "version": 1, "variables": {
        "way": {"type": "route", "input": true},
        "shape": {"type": "text", "input": true, "default": "colum"}},
      "root": {"type": "Subtree", "args": {"file": "march.tree.json",
                                           "inputs": {"route": "{way}", "formation": "{shape}"}}}})";
    EXPECT_THAT(sandtable({"check", folder.write("drill.tree.json", drill)}).err,
                HasSubstr("warning: drill.tree.json knows no formation 'colum'"));
    EXPECT_EQ(
        sandtable({"check", folder.write("drill.tree.json", replaced(drill, "colum", "column"))})
            .err,
        "");
}

TEST_F(Cli, CheckWarnsOfAnInputThatNoNodeWouldTakeAndOfAStrayKeyBesideIt) {
    const std::string sketch = R"({"format": "sandtable-scene", "version": 1, "objects": [
      {"name": "Road", "prefab": "route", "points": [[0, 0], [9, 0]]},
      {"name": "Team", "prefab": "team", "behaviors": [{"file": "march.tree.json", KEYS}]},
      {"name": "A", "prefab": "soldier", "parent": "Team"}]})";
    const auto checkGiving = [&](const std::string& keys) {
        return sandtable(
            {"check", folder.write("march.scene.json", replaced(sketch, "KEYS", keys))});
    };
    const Reply mistyped = checkGiving(R"("args": {"route": "Road", "formation": "colunm"})");
    EXPECT_EQ(mistyped.status, Exit::Success);
    EXPECT_THAT(mistyped.err, HasSubstr("warning: march.tree.json knows no formation 'colunm'\n  "
                                        "hint: did you mean 'column'?"));
    EXPECT_THAT(checkGiving(R"("inputs": {"route": "Road"})").err,
                HasSubstr("a behavior has no key 'inputs'"));
    EXPECT_EQ(checkGiving(R"("args": {"route": "Road", "formation": "column"}, "x-by": "S3")").err,
              "");
}

TEST_F(Cli, AnUnusedVariableIsOnlyAWarningAndARunSaysNothingOfIt) {
    folder.write("ворота/sentry.tree.json", replaced(sentryTree, R"("watches": {)",
                                                     R"("spare": {"type": "text"}, "watches": {)"));
    const Reply checked = sandtable({"check", scene});
    EXPECT_EQ(checked.status, Exit::Success);
    EXPECT_THAT(checked.err, HasSubstr("warning: the variable 'spare' is never used"));
    EXPECT_EQ(sandtable({"run", scene, "--until", "1"}).err, "");
}

TEST_F(Cli, TroubleOnlyAddsToTheSummaryOfARunOrOfItsRecording) {
    EXPECT_THAT(sandtable({"run", scene, "--until", "1", "--trouble"}).out,
                HasSubstr("No warnings.\nNodes that never ran:\n  sentry.tree.json, 3 of 6: "));
    folder.write("ворота/sentry.tree.json", replaced(sentryTree, "{post}", "{post * 9}"));
    const std::string recording = folder / "gate.sandrun";
    const Json plain = sandtable({"run", scene, "--until", "20", "--json"}).json();
    const Json watched =
        sandtable({"run", scene, "--until", "20", "--json", "--trouble", "--record", recording})
            .json();
    Json expected = plain;
    expected.set("trouble", watched["trouble"]);
    EXPECT_EQ(watched, expected);
    ASSERT_EQ(watched["trouble"]["warnings"].items().size(), 1U);
    EXPECT_EQ(watched["trouble"]["warnings"].items()[0]["kind"].string(), "stuck");
    EXPECT_EQ(watched["trouble"]["nodes"].items().size(), 6U);
    EXPECT_EQ(sandtable({"show", recording, "--trouble", "--json"}).json()["trouble"]["warnings"],
              watched["trouble"]["warnings"]);
    EXPECT_THAT(sandtable({"show", recording, "--trouble", "--at", "9"}).out,
                HasSubstr("No warnings."));
}

TEST_F(Cli, ExplainSaysTheSameOfASceneAndOfItsRecording) {
    const std::string recording = folder / "gate.sandrun";
    ASSERT_EQ(sandtable({"run", scene, "--until", "8", "--record", recording}).status,
              Exit::Success);
    const auto explain = [this](const std::string& file, std::vector<std::string> more = {},
                                const char* at = "5") {
        more.insert(more.begin(), {"explain", file, "--entity", "A11", "--at", at});
        return sandtable(more);
    };
    EXPECT_THAT(explain(recording).out,
                HasSubstr("A11 is running “Move to post”, in Sentry › Stand guard."));
    EXPECT_EQ(explain(recording).out, explain(scene).out);
    EXPECT_NE(explain(scene, {"--variant", "no hut"}).out, explain(scene).out);
    EXPECT_THAT(explain(scene, {"--as", "htn"}).out, HasSubstr("walked on the trigger"));
    EXPECT_THAT(explain(recording, {"--not", "n4"}).out,
                HasSubstr("An earlier step has not finished."));
    EXPECT_TRUE(explain(recording, {"--sees", "Hut", "--json"}).json()["ray"]["to"].isArray());

    for (const Reply& refusal :
         {explain(recording, {}, "9"), explain(scene, {}, "1e9"),
          explain(recording, {"--seed", "2"}), explain(recording, {"--branch", "x"}),
          explain(scene, {"--branch", "x"}), explain(scene, {"--sees", "Hat"}), explain(tree)}) {
        EXPECT_EQ(refusal.status, Exit::BadInput);
        EXPECT_THAT(refusal.err, HasSubstr("error: "));
        EXPECT_EQ(refusal.out, "");
    }
}

TEST_F(Cli, RunTellsOfACueThatFailed) {
    EXPECT_THAT(sandtable({"run", scene, "--until", "2", "--set",
                           R"(scene.director.Raid={"at": 1, "do": [{"kill": "Hut"}]})"})
                    .out,
                HasSubstr("First failures:\n     1.00 s  The director: cue 'Raid': "));
}

TEST_F(Cli, VerifyUnderJythonCatchesXmlThatWasEdited) {
    if (!hasJython()) {
        GTEST_SKIP() << jythonIsMissing;
    }
    const std::string out = folder / "ворота/out";
    ASSERT_EQ(sandtable({"export", scene, "--to", out}).status, Exit::Success);
    const Reply sound = sandtable({"verify", scene, "--jython", "--poll", "1", "--json"});
    EXPECT_EQ(sound.status, Exit::Success) << sound.err;
    const Json replays = sound.json()["jython"];
    ASSERT_EQ(replays.items().size(), 4);
    EXPECT_GT(replays.items()[0]["actions"].number(), 3);

    const Path xml = "ворота/out/sentry.xml";
    folder.write(xml, replaced(folder.read(xml), "seconds=10", "seconds=9"));
    const Reply edited = sandtable({"verify", scene, "--jython", "--against", out});
    EXPECT_EQ(edited.status, Exit::Failed) << edited.err;
    EXPECT_THAT(edited.out,
                AllOf(HasSubstr("under Jython: DIFFERENT at tick"), HasSubstr("for A11"),
                      HasSubstr("ordered Wait(seconds=9) [Wait, at sentry.xml:")));
}

TEST_F(Cli, ShowPrintsWhatRunPrinted) {
    const std::string file = folder / "new/ворота.sandrun";
    const std::vector<std::string> run{
        "run",       scene,
        "--variant", "no hut",
        "--as",      "htn",
        "--seed",    "7",
        "--set",     R"(scene.director.Raid={"at": 1, "do": [{"kill": "Hut"}]})"};
    const auto runWith = [&](std::vector<std::string> more) {
        more.insert(more.begin(), run.begin(), run.end());
        return sandtable(more).out;
    };
    const std::string whole = runWith({"--json"});
    const std::string early = runWith({"--until", "12.35"});
    ASSERT_THAT(early, HasSubstr("First failures"));
    EXPECT_EQ(runWith({"--json", "--record", file}), whole);
    std::filesystem::remove_all(folder / "ворота");

    EXPECT_EQ(sandtable({"show", file, "--json"}).out, whole);
    EXPECT_EQ(sandtable({"show", file}).err, "");
    EXPECT_EQ(sandtable({"show", file, "--at", "12.35"}).out, early);
    EXPECT_EQ(sandtable({"show", file, "--at", "00:12.35"}).out, early);
    EXPECT_THAT(sandtable({"show", file, "--at", "1:00"}).err, HasSubstr("ends at 50 s"));
    EXPECT_THAT(sandtable({"show", file, "--at", "99"}).err, HasSubstr("ends at 50 s"));
    EXPECT_THAT(sandtable({"run", file}).err, HasSubstr("this is a recording"));
    EXPECT_THAT(sandtable({"show", file, "--branch", "B"}).err, HasSubstr("it has 'Original'"));
    EXPECT_EQ(sandtable({"show", folder.write("a.sandrun", "{}")}).status, Exit::BadInput);

    doctor(file, {"UPDATE run SET variant = NULL"});
    const Reply differing = sandtable({"show", file, "--json"});
    EXPECT_EQ(differing.status, Exit::Success);
    EXPECT_EQ(differing.out, whole);
    EXPECT_THAT(differing.err, HasSubstr("warning: this release simulates it differently"));
    EXPECT_TRUE(sandtable({"show", file, "--json", "--at", "1.05"}).json()["state_hash"].isNull());
}

TEST_F(Cli, AnInterruptedRunKeepsItsRecording) {
    patience = 30;
    const Reply stopped = sandtable({"run", scene, "--record", folder / "a.sandrun"});
    EXPECT_EQ(stopped.status, Exit::Interrupted);
    patience = std::numeric_limits<long>::max();
    EXPECT_EQ(sandtable({"show", folder / "a.sandrun"}).out, stopped.out);
    EXPECT_EQ(sandtable({"run", scene, "--record", scene + "/a.sandrun"}).status, Exit::BadInput);
}

TEST_F(Cli, RunPrintsASummaryAndWritesEvents) {
    const Json summary =
        sandtable({"run", scene, "--json", "--events", folder / "log/e.jsonl"}).json();
    EXPECT_EQ(summary["scene"], "Gate");
    EXPECT_EQ(summary["ticks"], 1000);
    EXPECT_EQ(summary["time"], 50);
    ASSERT_EQ(summary["entities"].items().size(), 1);
    const Json& soldier = summary["entities"].items()[0];
    EXPECT_EQ(soldier["side"], "blue");
    EXPECT_NEAR(soldier["position"].items().at(1).number(), 40, 0.5);

    const std::string events = folder.read("log/e.jsonl");
    EXPECT_THAT(
        events,
        ContainsRegex(R"(^\{"tick":1,"time":0.05,"event":"action_started","entity":"A11",)"
                      R"("task":"MoveTo","node":"MoveTo","node_id":"[^"]+","behavior":"Sentry")"));
    EXPECT_THAT(events, AllOf(HasSubstr(R"("result":"success")"),
                              HasSubstr(R"("message":"All quiet after 1 watches")")));
}

TEST_F(Cli, FormatLaysOutAFileOnceAndKeepsOneWithComments) {
    const std::string noted = "// Mine\n" + std::string(sentryTree);
    const std::string other = folder.write("noted.tree.json", noted);
    EXPECT_EQ(sandtable({"format", "--check", tree}).status, Exit::Failed);
    EXPECT_EQ(folder.read("ворота/sentry.tree.json"), sentryTree);

    const Reply reply = sandtable({"format", tree, other});
    EXPECT_THAT(reply.out, AllOf(HasSubstr("sentry"), testing::Not(HasSubstr("noted"))));
    EXPECT_THAT(reply.err, HasSubstr("would drop its comments"));
    EXPECT_EQ(folder.read("noted.tree.json"), noted);
    EXPECT_EQ(sandtable({"format", "--check", tree}).status, Exit::Success);
}

TEST_F(Cli, RunObeysItsOptions) {
    const auto at = [this](std::vector<std::string> options) {
        options.insert(options.begin(), {"run", scene, "--json", "--until", "12"});
        return sandtable(options).json();
    };
    const Json plain = at({});
    EXPECT_EQ(plain["ticks"], 240);
    EXPECT_EQ(at({"--threads", "2"}), plain);
    EXPECT_EQ(at({"--as", "htn"})["entities"], plain["entities"]);
    EXPECT_EQ(at({"--seed", "010"})["seed"], 10);
    EXPECT_NE(at({"--variant", "no hut"})["entities"], plain["entities"]);
    EXPECT_EQ(at({"--variant", "no hut", "--set", "Hut.active=true"}), plain);
    EXPECT_EQ(at({"--set", "A11.side=red", "--set", "Hut.size=[1, 2, 3]"})["entities"].items().at(
                  0)["side"],
              "red");
}

TEST_F(Cli, EachKindOfBadFileGivesFileLineAndCause) {
    const std::vector<std::array<std::string, 3>> cases{
        {R"("Sentry",)", R"("Sentry")", R"(sentry.tree.json:3:3: error: .*comma)"},
        {R"("Wait")", R"("Sleep")", R"(sentry.tree.json:7:7: error: unknown node type 'Sleep')"},
        {R"("Wait")", R"("Wiat")", "unknown node type 'Wiat'\n  hint: did you mean 'Wait'"},
        {R"("seconds": 10)", R"("seconds": [10])", R"(sentry.tree.json:7:[0-9]+: error: [^
]*number)"},
        {R"("Wait", "args": {"seconds": 10})", R"("Subtree", "args": {"file": "gone.tree.json"})",
         R"(sentry.tree.json:7:[0-9]+: error: cannot find the file 'gone.tree.json')"},
        {R"("Wait", "args": {"seconds": 10})",
         R"("Subtree", "args": {"file": "sentry.tree.json", "inputs": {"post": [0, 0]}})",
         R"(sentry.tree.json:7:7: error: subtree cycle: sentry.tree.json -> sentry.tree.json)"},
        {R"("version": 1)", R"("version": 2)", R"(sentry.tree.json:2:[0-9]+: error: [^
]*version)"}};
    for (const auto& [from, to, expected] : cases) {
        folder.write(tree, replaced(sentryTree, from, to));
        for (const auto& words :
             std::vector<std::vector<std::string>>{{"check", folder.path()},
                                                   {"run", scene},
                                                   {"test", scene},
                                                   {"verify", scene},
                                                   {"export", tree, "--to", folder / "out"}}) {
            const Reply reply = sandtable(words);
            EXPECT_EQ(reply.status, Exit::BadInput) << words[0] << ' ' << to;
            EXPECT_THAT(reply.err, ContainsRegex(expected)) << words[0];
        }
    }
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));
}

TEST_F(Cli, MisuseIsExplained) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{}, "Usage"},
        {{"chek", scene}, "did you mean 'check'?"},
        {{"run"}, "SCENE"},
        {{"run", tree}, "not a scene"},
        {{"run", folder / "absent.scene.json"}, "No such file"},
        {{"run", scene, "--seed", "-1"}, "not a whole number from 0"},
        {{"run", scene, "--until", "nan"}, "not a number from 0"},
        {{"run", scene, "--variant", "no hat"}, "no hut"},
        {{"run", scene, "--set", "Hat.active=false"}, "Hut"},
        {{"run", scene, "--events", folder.path()}, "cannot write"},
        {{"run", scene, "--logs", scene}, "cannot make a folder"},
        {{"run", scene, "--logs", ""}, "--logs"},
        {{"run", scene, "--log-period", "1"}, "requires --logs"},
        {{"test", scene, "--variant", "no hat"}, "no hut"},
        {{"test", folder.write("empty/notes.txt", "").parent_path()}, "has no .scene.json files"},
        {{"test",
          folder.write("bare/a.scene.json", replaced(replaced(gateScene, "expect", "x-expect"),
                                                     "behaviors", "x-behaviors"))},
         "no expectations to test"},
        {{"export", tree, "--to", folder / "out", "--variant", "x"}, "only a scene has variants"},
        {{"export", scene, "--to", folder / "out", "--variant", "no hat"}, "no hut"},
        {{"export", tree, "--to", folder / "out", "--poll", "-1"}, "is not a number from 0"},
        {{"test", scene, "--seed", "2", "--seeds", "3"}, "excludes"}};
    for (const auto& [words, expected] : cases) {
        const Reply reply = sandtable(words);
        EXPECT_EQ(reply.status, Exit::BadInput) << expected;
        EXPECT_THAT(reply.err, HasSubstr(expected));
        EXPECT_EQ(reply.out, "");
    }
}

TEST_F(Cli, TestSaysWhichExpectationFailedAndWhen) {
    EXPECT_THAT(sandtable({"test", folder.path()}).out, HasSubstr("2 passed, 0 failed"));

    folder.write(scene, replaced(gateScene, R"("within": 40)", R"("within": 5)"));
    const Reply reply = sandtable({"test", scene, "--seeds", "2", "--junit", folder / "junit.xml"});
    EXPECT_EQ(reply.status, Exit::Failed);
    EXPECT_THAT(reply.out, AllOf(HasSubstr("FAIL  reaches <the> post"),
                                 HasSubstr("gate.scene.json:8:14: seed 1, tick 100")));
    pugi::xml_document junit;
    ASSERT_TRUE(junit.load_string(folder.read("junit.xml").c_str()));
    EXPECT_EQ(junit.select_nodes("//testcase[@name='reaches <the> post']/failure").size(), 2);
}

TEST_F(Cli, TestReportsStepsValuesAndWarningsInEveryForm) {
    folder.write(scene, replaced(gateScene, R"("expect": [)", R"j("seeds": 2, "expect": [
        {"name": "story", "within": 1, "in_order": [{"name": "sets out", "test": "started('A11', 'MoveTo')"},
                                                    {"name": "arrives", "test": "'A11'.y > 39"}]},
        {"name": "rests", "after": "happened('death')", "never": "moving('A11')"},)j"));
    const Reply text =
        sandtable({"test", scene, "--variant", "no hut", "--junit", folder / "junit.xml"});
    for (const std::string& report : {text.out, folder.read("junit.xml")}) {
        EXPECT_THAT(report,
                    AllOf(HasSubstr("held on 0 of 2 seeds"),
                          HasSubstr("seed 2, tick 20: step 2 'arrives' never came"),
                          HasSubstr("; 'A11'.y was 1."), HasSubstr("1. sets out: at 0.05 s"),
                          HasSubstr("warning: seed 1: nothing was checked")));
    }
    EXPECT_THAT(text.out, HasSubstr("2 passed, 1 failed, 1 with warnings"));

    const Json json = sandtable({"test", scene, "--seeds", "1", "--json"}).json();
    const Json& story = json["expectations"].items().at(0);
    EXPECT_EQ(story["tick"], 20);
    EXPECT_EQ(story["failures"].items().at(0)["entity"], "A11");
    EXPECT_EQ(formatJsonLine(story["failures"].items().at(0)["step_times"]), "[0.05,null]");
    EXPECT_EQ(json["warned"], 2);
    EXPECT_EQ(sandtable({"test", scene, "--set", "A11.position=[0, 38.5]"}).status, Exit::Success);
}

TEST_F(Cli, TestTriesOneSeed) {
    folder.write(scene, replaced(gateScene, R"("within": 40)", R"("within": 1)"));
    const Json json = sandtable({"test", scene, "--seed", "7", "--json"}).json();
    EXPECT_EQ(json["expectations"].items().at(0)["seeds"], 1);
    EXPECT_EQ(json["expectations"].items().at(0)["seed"], 7);
}

constexpr std::string_view callerTree = R"({
  "format": "sandtable-tree", "version": 1, "name": "Caller",
  "root": {"type": "Forever", "children": [{"type": "Sequence", "children": [
    {"type": "SendMessage", "args": {"to": "FO", "message": "fire_request", "net": "Net"}},
    {"type": "Wait", "args": {"seconds": 1}}]}]}
})";

constexpr std::string_view observerTree = R"({
  "format": "sandtable-tree", "version": 1, "name": "Observer",
  "variables": {"at": {"type": "position", "default": [0, 50]}},
  "root": {"type": "Sequence", "children": [
    {"type": "WaitForMessage", "args": {"message": "fire_request"}},
    {"type": "CallForFire", "args": {"target": "{at}", "firer": "TL"}}]}
})";

constexpr std::string_view requestScene = R"-({
  "format": "sandtable-scene", "version": 1, "duration": 8, "terrain": {"size": [120, 120]},
  "objects": [
    {"name": "Net", "prefab": "radio_net"},
    {"name": "TL", "prefab": "soldier", "nets": ["Net"], "behaviors": [{"file": "caller.tree.json"}]},
    {"name": "FO", "prefab": "soldier", "position": [9, 0], "nets": ["Net"],
     "behaviors": [{"file": "observer.tree.json"}]}],
  "expect": [{"name": "fires", "in_order": ["happened('detonation')"]}]
})-";

class FireRequest : public Cli {
protected:
    FireRequest() { folder.write(scene, requestScene); }

    /// What `check` says of the scene, with one text in it replaced.
    Reply checkWith(std::string_view from, std::string_view to) {
        folder.write(scene, replaced(requestScene, from, to));
        return sandtable({"check", scene});
    }

    std::vector<Json> setbacksWith(const std::string& setting) {
        const Json json = sandtable({"test", scene, "--json", "--set", setting}).json();
        return json["expectations"].items().at(0)["failures"].items().at(0)["setbacks"].items();
    }

    std::string caller = folder.write("ворота/caller.tree.json", callerTree);
    std::string observer = folder.write("ворота/observer.tree.json", observerTree);
};

TEST_F(FireRequest, TestTellsOnceOfAMessageThatIsLostAgainAndAgain) {
    const Reply reply =
        sandtable({"test", scene, "--set", "FO.nets=[]", "--junit", folder / "junit.xml"});
    for (const std::string& report : {reply.out, folder.read("junit.xml")}) {
        EXPECT_THAT(report, ContainsRegex("setback at .* s, FO: missed 'fire_request' from TL: FO "
                                          "is not on Net .and . more like it"));
    }
    EXPECT_EQ(setbacksWith("FO.nets=[]").size(), 1);
}

TEST_F(FireRequest, TestTellsOnceOfARefusalAndWhatItFailed) {
    const std::vector<Json> setbacks = setbacksWith("FO.heading=0");
    ASSERT_EQ(setbacks.size(), 1);
    EXPECT_EQ(setbacks[0]["entity"], "FO");
    EXPECT_EQ(setbacks[0]["times"], 1);
    EXPECT_THAT(setbacks[0]["description"].string(), HasSubstr("refused, "));
}

TEST_F(FireRequest, TestTellsOfAMissingFieldAndAFailedCue) {
    folder.write(observer, replaced(observerTree, R"("fire_request"})",
                                    R"("fire_request"}, "out": {"at": "at"})"));
    const std::vector<Json> setbacks =
        setbacksWith(R"(scene.director.Raid={"at": 7, "do": [{"kill": "Net"}]})");
    ASSERT_EQ(setbacks.size(), 2);
    EXPECT_THAT(setbacks[0]["description"].string(), HasSubstr("from TL has no 'at'"));
    EXPECT_THAT(setbacks[1]["description"].string(), HasSubstr("cue 'Raid'"));
}

TEST_F(FireRequest, CheckWarnsOfAMisspelledMessageUnlessAnyMayBeSent) {
    EXPECT_EQ(sandtable({"check", scene}).err, "");
    folder.write(observer, replaced(observerTree, "fire_request", "fire request"));
    EXPECT_THAT(sandtable({"check", scene}).err,
                AllOf(HasSubstr("observer.tree.json:5:5: warning: nothing in the scene sends"),
                      HasSubstr("did you mean 'fire_request'?")));
    EXPECT_EQ(
        checkWith(
            R"("expect")",
            R"("director": [{"name": "Ask", "at": 1, "do": [{"send": "fire request", "to": "FO"}]}], "expect")")
            .err,
        "");

    folder.write(scene, requestScene);
    folder.write(
        caller,
        replaced(callerTree, R"({"type": "Wait", "args": {"seconds": 1}})",
                 R"({"type": "SendMessage", "args": {"to": "FO", "message": "at {time}"}})"));
    EXPECT_EQ(sandtable({"check", scene}).err, "");
}

TEST_F(FireRequest, CheckWarnsOfAnUnknownSceneKeyThatSavingKeeps) {
    EXPECT_EQ(checkWith(R"("expect")", R"("x-night": true, "expect")").err, "");
    const Reply reply = checkWith(R"("expect")", R"("night": true, "expect")");
    EXPECT_EQ(reply.status, Exit::Success);
    EXPECT_THAT(reply.err,
                AllOf(HasSubstr("warning: a scene has no key 'night'"), HasSubstr("visibility")));
    EXPECT_THAT(sandtable({"format", scene}).out, HasSubstr("gate.scene.json"));
    EXPECT_THAT(folder.read("ворота/gate.scene.json"), HasSubstr(R"("night": true)"));
}

TEST_F(FireRequest, CheckWarnsOfAStanceThatThereIsNot) {
    EXPECT_EQ(checkWith("happened('detonation')", "'TL'.stance == 'prone'").err, "");
    EXPECT_THAT(checkWith("happened('detonation')", "'TL'.stance == 'lying'").err,
                AllOf(HasSubstr("warning: a stance is never 'lying'"), HasSubstr("prone")));
}

TEST_F(FireRequest, CheckTellsWhatTreesNoticeFromWhatIsLogged) {
    EXPECT_THAT(checkWith("detonation", "wounded").err, HasSubstr("which has 'damaged'"));
    for (const HappeningType& noticed : happeningTypes()) {
        if (!findEventKind(noticed.name.view())) {
            EXPECT_THAT(checkWith("detonation", noticed.name.view()).err,
                        HasSubstr("an event that trees notice"));
        }
    }
}

TEST_F(FireRequest, AMissingPrefabDoesNotMakeItsObjectMissing) {
    folder.write(caller, replaced(callerTree, R"("net": "Net")", R"("net": "Nett")"));
    EXPECT_THAT(checkWith(R"("FO", "prefab": "soldier")", R"("FO", "prefab": "spotter")").err,
                AllOf(HasSubstr("no prefab 'spotter'"), HasSubstr("no object 'Nett'"),
                      testing::Not(HasSubstr("no object 'FO'"))));
}

TEST_F(Cli, ATreeAndItsHtnWriteTheSameLogs) {
    for (const std::string as : {"tree", "htn"}) {
        ASSERT_EQ(sandtable({"run", scene, "--as", as, "--logs", folder / as, "--log-period", "25"})
                      .status,
                  Exit::Success);
    }
    EXPECT_EQ(std::ranges::count(folder.read("tree/entity_state.csv"), '\n'), 4);
    EXPECT_THAT(folder.read("tree/behavior.csv"), HasSubstr("All quiet after 1 watches"));
    EXPECT_EQ(folder.read("tree/behavior.csv"), folder.read("htn/behavior.csv"));
}

TEST_F(Cli, AnExportIsCheckedAsItWasMade) {
    const std::string out = folder / "out";
    const std::vector<std::string> check{"export", scene, "--to", out, "--check"};
    EXPECT_EQ(sandtable(check).status, Exit::Failed);
    EXPECT_FALSE(std::filesystem::exists(out));

    const Json made = sandtable({"export", scene, "--to", out, "--variant", "no hut", "--poll", "2",
                                 "--plain", "--json"})
                          .json();
    EXPECT_EQ(made["form"], "plain");
    EXPECT_EQ(formatJsonLine(made["assignments"].items().at(0)["arguments"]), R"({"post":[0,40]})");
    EXPECT_EQ(made["findings"].items().back()["topic"], "mapping");
    EXPECT_THAT(folder.read("out/sentry.htn.json"), HasSubstr(R"("poll_interval": 2)"));
    EXPECT_EQ(sandtable(check).status, Exit::Success);
    EXPECT_EQ(sandtable({"export", scene, "--to", out, "--check", "--poll", "1"}).status,
              Exit::Failed);

    ASSERT_TRUE(std::filesystem::exists(tree));
    folder.write(tree, replaced(sentryTree, R"("seconds": 10)", R"("seconds": 11)"));
    const Reply stale = sandtable(check);
    EXPECT_EQ(stale.status, Exit::Failed);
    EXPECT_THAT(stale.out, ContainsRegex("is stale.*Changed since: [a-z/]*sentry.tree.json"));
}

TEST_F(Cli, AnExportRunsInPlaceOfItsTreeAndDamageToItIsFound) {
    const std::string out = folder / "out";
    ASSERT_EQ(sandtable({"export", tree, "--to", out}).status, Exit::Success);
    EXPECT_THAT(folder.read("out/sentry.xml"), HasSubstr("Sentry"));
    EXPECT_THAT(folder.read("out/adapter.py"), HasSubstr("def "));
    EXPECT_EQ(sandtable({"verify", scene, "--against", out, "--json"}).json()["identical"], true);

    folder.write("out/sentry.htn.json", replaced(folder.read("out/sentry.htn.json"),
                                                 R"("seconds": 10)", R"("seconds": 11)"));
    const Reply reply = sandtable({"verify", scene, "--against", out, "--variant", "no hut"});
    EXPECT_EQ(reply.status, Exit::Failed);
    EXPECT_THAT(reply.out,
                ContainsRegex(
                    "DIFFERENT at tick [0-9]+ .*for A11\n  tree: started Wait .seconds 10. .node.*"
                    "HTN:  started Wait .seconds 11."));
}

TEST_F(Cli, VerifiesSeveralScenesWithPollIntervalsAndInPlainForm) {
    const std::string other = folder.write("ворота/other.scene.json", gateScene);
    const Reply polled =
        sandtable({"verify", "--poll", "0.5", scene, other, "--poll", "2", "--seed", "7",
                   "--variant", "no hut", "--threads", "2", "--json"});
    EXPECT_EQ(polled.status, Exit::Success);
    const Json report = polled.json();
    ASSERT_EQ(report["runs"].items().size(), 2U);
    EXPECT_EQ(report["runs"].items()[1]["seed"], 7);
    EXPECT_EQ(report["polls"].items().at(1)["interval"], 2);
    EXPECT_EQ(sandtable({"verify", scene, "--poll", "-1"}).status, Exit::BadInput);

    folder.write("ворота/sentry.tree.json",
                 replaced(sentryTree, R"("type": "Forever")",
                          R"("id": "twice", "type": "Repeat", "args": {"times": 2})"));
    const Reply plain = sandtable({"verify", scene, "--plain", "--variant", "no hut", "--json"});
    EXPECT_EQ(plain.status, Exit::Failed);
    const Json difference = plain.json()["runs"].items().at(0)["difference"];
    EXPECT_EQ(difference["caveat"]["id"], "twice");
    EXPECT_EQ(difference["tree_node"]["name"], "MoveTo");
    EXPECT_EQ(difference["htn_node"]["name"], "Done");
    EXPECT_LT(sandtable({"run", scene, "--as", "plain", "--json"}).json()["ticks"].number(),
              sandtable({"run", scene, "--as", "htn", "--json"}).json()["ticks"].number());
}

TEST_F(Cli, AnInterruptedRunStopsCleanly) {
    patience = 20;
    const Reply reply = sandtable({"run", scene, "--json"});
    EXPECT_EQ(reply.status, Exit::Interrupted);
    EXPECT_EQ(reply.json()["ticks"], 20);
}

TEST_F(Cli, NodesListsTheCoreTypes) {
    const Json catalog = sandtable({"nodes", "--json"}).json();
    std::vector<std::string> types;
    for (const Json& node : catalog.items()) {
        types.push_back(node["type"].string());
    }
    EXPECT_THAT(types, testing::IsSupersetOf({"Sequence",
                                              "Selector",
                                              "ReactiveSequence",
                                              "ReactiveSelector",
                                              "Parallel",
                                              "SequenceWithMemory",
                                              "Forever",
                                              "Repeat",
                                              "Retry",
                                              "Inverter",
                                              "ForceSuccess",
                                              "ForceFailure",
                                              "Timeout",
                                              "Cooldown",
                                              "Wait",
                                              "Subtree",
                                              "Condition",
                                              "Set",
                                              "Log",
                                              "Goal",
                                              "MoveTo",
                                              "Scripted"}));
}

TEST_F(Cli, TheSamplesAreSoundAndMeetTheirExpectations) {
    const Path bundled = bundledFolder();
    EXPECT_EQ(sandtable({"check", bundled / "scenes", bundled / "trees", bundled / "assets"}).err,
              "");
    const Reply reply = sandtable({"test", bundled / "scenes"});
    EXPECT_EQ(reply.status, Exit::Success) << reply.out << reply.err;
}

} // namespace
} // namespace sandtable::cli
