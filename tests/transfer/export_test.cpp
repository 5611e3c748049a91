#include "support/exporting.h"

#include <pugixml.hpp>

namespace sandtable {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Exporting : public testing::Test {
public:
    ScratchFolder folder;
    Sketch sketch = guardSketch();

    [[nodiscard]] std::string run(const std::string& tree = "guard") const {
        return exportTree(sketch, tree, folder.path());
    }

    [[nodiscard]] std::map<std::string, std::string> contents() const { return contentsOf(folder); }

    [[nodiscard]] std::string ask(const std::string& query) const {
        pugi::xml_document document;
        EXPECT_TRUE(document.load_file((folder / "guard.xml").c_str()));
        return pugi::xpath_query(query.c_str()).evaluate_string(document);
    }
};

TEST_F(Exporting, WritesEveryFileOnce) {
    ASSERT_EQ(run(), "");
    using testing::Key;
    EXPECT_THAT(contents(), testing::ElementsAre(
                                Key("adapter.py"), Key("goal_tracker.py"), Key("guard.htn.json"),
                                Key("guard.report.md"), Key("guard.xml"), Key("names.json"),
                                Key("nap.htn.json"), Key("nap.xml"), Key("sandtable.manifest.json"),
                                Key("sandtable_support.py")));
    Diagnostics diagnostics;
    const auto document = parseDocument(folder.read("guard.htn.json"), "", diagnostics);
    EXPECT_TRUE(document && std::holds_alternative<Htn>(*document)) << toString(diagnostics);
}

TEST_F(Exporting, GivesTheSameBytesEachTimeAndInAnyFolder) {
    ASSERT_EQ(run(), "");
    const auto first = contents();
    ASSERT_EQ(run(), "");
    EXPECT_EQ(contents(), first);
    const ScratchFolder other;
    ASSERT_EQ(exportTree(sketch, "guard", other / "new folder é"), "");
    for (const auto& [name, content] : first) {
        EXPECT_EQ(other.read(Path("new folder é") / name), content) << name;
    }
}

TEST_F(Exporting, TheXmlHasCodeTriggersDataAndNestedHtns) {
    ASSERT_EQ(run(), "");
    EXPECT_EQ(ask("//InterruptGoalTask[@name='Look round']/Python"),
              "goal.order(lambda: adapter.Wait(goal, seconds=1))");
    EXPECT_EQ(ask("count(//*[@name='Look round']/ReplanTrigger[@event='Poll'])"), "1");
    EXPECT_EQ(ask("//DataMap/Variable[@name='watches']/Python"), "0");
    EXPECT_EQ(ask("//DataMap/Variable[@name='post'][@input='true']/Comment"), "Where to stand.");
    EXPECT_EQ(ask("count(/Behavior/NestedHTN)"), "1");
    EXPECT_THAT(folder.read("guard.xml"),
                AllOf(HasSubstr(R"(file="nap.xml", inputs=lambda: {"length": )"),
                      HasSubstr(R"(data["watches"] = data["watches"] + 1)"),
                      HasSubstr("Stay near the post."), HasSubstr("Strayed: Fifty is far.")));
}

TEST_F(Exporting, TheReportSaysWhatTransfersAndWhatIsLeftToDo) {
    ASSERT_EQ(run(), "");
    EXPECT_THAT(folder.read("guard.report.md"),
                AllOf(HasSubstr("| guard | guard.xml | 14 |"), HasSubstr("| Pre-emption |"),
                      HasSubstr("| Immediate addGoal |"), HasSubstr("a change in distance"),
                      HasSubstr("| Look round | Wait |"),
                      HasSubstr("not been loaded into COMBATXXI"),
                      HasSubstr("| Log | instant action | to write |")));
    ASSERT_EQ(run("nap"), "");
    EXPECT_THAT(folder.read("nap.report.md"),
                AllOf(HasSubstr("Nothing is polled."), Not(HasSubstr("Pre-emption"))));
}

TEST_F(Exporting, NamesStayTextInTheReport) {
    sketch.tree("odd", R"({"type": "Goal", "name": "a|b\n<i> _go_to_"})");
    ASSERT_EQ(run("odd"), "");
    EXPECT_THAT(folder.read("odd.report.md"), HasSubstr(R"(| a\|b \<i\> \_go_to_ | Goal |)"));
}

TEST_F(Exporting, CodeTooLongForJavaGetsAWarning) {
    sketch.tree("long", fmt::format(R"({{"type": "Log", "args": {{"message": "{}"}}}})",
                                    std::string(13'000, 'a')));
    EXPECT_THAT(run("long"), AllOf(HasSubstr("long.tree.json: warning"), HasSubstr("12000 bytes")));
}

TEST_F(Exporting, AProfileRenamesElementsAttributesAndEvents) {
    folder.write("target.profile.json", R"({"elements": {"interrupt_goal": "Stop"},
        "attributes": {"name": "label"}, "events": {"action_finished": "Goal <done>"}})");
    ASSERT_EQ(run(), "");
    EXPECT_EQ(ask("//Stop[@label='Look round']/ReplanTrigger/@event"), "Goal <done>");
}

TEST_F(Exporting, NoNameInTheXmlEscapesTheProfile) {
    Diagnostics diagnostics;
    const auto bundled =
        readTextFile(bundledFolder() / "assets/profiles/combatxxi.profile.json", diagnostics);
    Json profile = *parseJson(*bundled, "", diagnostics);
    for (const char* section : {"elements", "attributes", "events"}) {
        for (Json::Member& name : profile.find(section)->editMembers()) {
            name.value = "site_" + name.key;
        }
    }
    folder.write("target.profile.json", formatJson(profile));
    ASSERT_EQ(run(), "");
    EXPECT_EQ(ask("count(//*) > 50 and count(//@site_event) > 5"), "true");
    EXPECT_EQ(ask("name((//* | //@*)[not(starts-with(name(), 'site_'))])"), "");
    EXPECT_EQ(ask("//@site_event[not(starts-with(., 'site_'))]"), "");
    EXPECT_THAT(folder.read("guard.report.md"),
                AllOf(HasSubstr("site_poll"), Not(HasSubstr("ActionFinished"))));
}

TEST_F(Exporting, ABadProfileIsRefusedWithItsLine) {
    const std::vector<std::pair<std::string, std::string>> profiles{
        {R"("elements": {"goal": "a b"})", "'a b' cannot be a name in XML"},
        {R"("elements": {"primitve": "P"})", "did you mean 'primitive'?"},
        {R"("attributes": {"id": "name"})", "two attributes are named 'name'"},
        {R"("events": {"poll": 5})", "must be text"},
        {R"("version": 2)", "not 2"},
        {R"("events": [)", "error"}};
    for (const auto& [members, cause] : profiles) {
        folder.write("target.profile.json", "{\n" + members + "}");
        EXPECT_THAT(run(), AllOf(HasSubstr("target.profile.json:2:"), HasSubstr(cause)));
        EXPECT_EQ(contents().size(), 1);
    }
}

TEST_F(Exporting, TwoElementsOfOneNameGetAWarning) {
    folder.write("target.profile.json", R"({"elements": {"primitive": "Constraint"}})");
    EXPECT_THAT(run(), HasSubstr("warning: two elements are named 'Constraint'"));
}

TEST_F(Exporting, AFailedExportLeavesThePreviousOneWhole) {
    ASSERT_EQ(run(), "");
    std::filesystem::remove(folder / "guard.report.md");
    std::filesystem::create_directory(folder / "guard.report.md");
    const auto before = contents();
    sketch.tree("guard", R"({"type": "Chance", "args": {"probability": 0.5}})");
    EXPECT_THAT(run(), HasSubstr("guard.report.md: error: cannot write"));
    EXPECT_EQ(contents(), before);

    sketch.tree("guard", R"({"type": "Teleport"})");
    EXPECT_THAT(run(), HasSubstr("unknown node type"));
    EXPECT_EQ(contents(), before);
}

TEST_F(Exporting, AnHtnThatSomeoneWroteIsNotReplaced) {
    const std::string own =
        R"({"format": "sandtable-htn", "version": 1, "root": {"type": "goal"}})";
    folder.write("nap.htn.json", own);
    EXPECT_THAT(run(), HasSubstr("did not come from a tree"));
    EXPECT_EQ(folder.read("nap.htn.json"), own);
}

TEST_F(Exporting, ReplacingTheHtnOfAnotherSourceGetsAWarning) {
    ASSERT_EQ(run(), "");
    std::string htn = folder.read("nap.htn.json");
    const std::string source = "nap.tree.json";
    folder.write("nap.htn.json", htn.replace(htn.find(source), source.size(), "nap.states.json"));
    EXPECT_THAT(run(), HasSubstr("it came from nap.states.json, and now comes from nap.tree.json"));
    EXPECT_EQ(run(), "");
}

TEST_F(Exporting, TheAdapterDocumentsEachTaskFromItsDeclaration) {
    ASSERT_EQ(run(), "");
    EXPECT_THAT(folder.read("adapter.py"),
                AllOf(HasSubstr("def Wait(goal, seconds):\n    \"\"\"Lets simulated time pass"),
                      HasSubstr("def point_along(goal, route, meters, right=None):"),
                      HasSubstr("from_=None"), HasSubstr("def get_time(goal):"),
                      Not(HasSubstr("def Chance(")), Not(HasSubstr("def Set("))));
}

TEST_F(Exporting, ASecondExportOnlyAppendsToTheAdapter) {
    const std::string own = "from ours import (find as object_kind,\n    Log)\n"
                            "Wait = make('x')\n"
                            "'''\ndef get_time(goal):\n'''\n"
                            "# def distance(goal, a, b):\n"
                            "class Own:\n    def get_self(self):\n        pass\n"
                            "def get_unit(goal):\n    return None # mine";
    folder.write("adapter.py", own);
    ASSERT_EQ(run(), "");
    const std::string adapter = folder.read("adapter.py");
    ASSERT_THAT(adapter, StartsWith(own + "\n"));
    const std::string added = adapter.substr(own.size());
    for (const std::string name : {"get_time", "distance", "get_self", "SendMessage"}) {
        EXPECT_THAT(added, HasSubstr("\ndef " + name + "("));
    }
    for (const std::string name : {"object_kind", "Log", "Wait", "get_unit"}) {
        EXPECT_THAT(added, Not(HasSubstr("def " + name + "(")));
    }
    EXPECT_THAT(folder.read("guard.report.md"), HasSubstr("| Log | instant action | written |"));
    ASSERT_EQ(run(), "");
    EXPECT_EQ(folder.read("adapter.py"), adapter);
}

TEST_F(Exporting, TheAdapterKeepsItsEncodingAndLineEnds) {
    const std::string own = "# coding: latin-1\r\n# \xE9\r\nfrom ours import *\r\n";
    const std::vector<AdapterFunction> functions{{"Log", "", "def Log(goal):\n    pass\n"}};
    const std::string completed = completeAdapter(own, functions);
    EXPECT_THAT(completed, AllOf(StartsWith(own),
                                 testing::EndsWith("if \"Log\" not in globals():\r\n"
                                                   "    def Log(goal):\r\n        pass\r\n")));
    EXPECT_EQ(completeAdapter(completed, functions), completed);
}

TEST_F(Exporting, WhatIsWrittenAfterThePreviewIsKeptToo) {
    Diagnostics diagnostics;
    const auto preview = prepareExport(sketch.project(diagnostics), Sketch::pathOf("nap.tree.json"),
                                       *testCatalog(), {}, diagnostics);
    folder.write("mine.py", "def Wait(goal, seconds): pass\n");
    std::filesystem::create_symlink("mine.py", folder / "adapter.py");
    ASSERT_TRUE(preview && writeExport(*preview, folder.path(), diagnostics));
    EXPECT_TRUE(std::filesystem::is_symlink(folder / "adapter.py"));
    EXPECT_THAT(folder.read("mine.py"),
                AllOf(StartsWith("def Wait(goal, seconds): pass\n"), HasSubstr("def get_time(")));
}

} // namespace
} // namespace sandtable
