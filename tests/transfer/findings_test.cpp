#include "support/exporting.h"
#include "support/library_files.h"
#include "transfer/export/markdown.h"

namespace sandtable {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;
using testing::Pair;
using Topic = Finding::Topic;

class Findings : public testing::Test {
public:
    Sketch sketch;

    /// What is found on that topic in an export of the file, by node.
    [[nodiscard]] std::map<NodeId, std::string> on(Topic topic,
                                                   const TranslationOptions& options = {},
                                                   const std::string& file = "t.tree.json") const {
        Diagnostics diagnostics;
        const auto prepared = prepareExport(sketch.project(diagnostics), Sketch::pathOf(file),
                                            *testCatalog(), {}, diagnostics, options);
        EXPECT_EQ(prepared.has_value(), topic != Topic::Refused) << toString(diagnostics);
        std::map<NodeId, std::string> found;
        for (const Finding& finding :
             prepared ? prepared->findings : refusalsOf(Sketch::pathOf(file), diagnostics)) {
            if (finding.topic == topic) {
                found[finding.node] += finding.text;
            }
        }
        return found;
    }

    void waitBehind(std::string_view composite, std::string_view first) {
        sketch.tree("t", fmt::format(R"({{"type": "{}", "children": [{},
            {{"id": "rest", "name": "Rest", "type": "Wait", "args": {{"seconds": 9}}}}]}})",
                                     composite, first));
    }
};

void listIdsUnder(const Node& node, std::set<NodeId>& ids) {
    ids.insert(node.id);
    for (const Node& child : node.children) {
        listIdsUnder(child, ids);
    }
}

void expectEveryNodeAccountedFor(const Project& project, const Export& prepared) {
    const auto report = std::ranges::find_if(
        prepared.files, [](const Export::File& file) { return file.name.ends_with(".md"); });
    for (const Translation::File& file : prepared.translation.files) {
        std::set<NodeId> ids;
        if (const Tree* tree = project.find<Tree>(file.source)) {
            listIdsUnder(*tree->root, ids);
        }
        std::set<NodeId> mapped;
        std::size_t caveats = 0;
        for (const Finding& finding : prepared.findings) {
            if (finding.file == file.source && finding.topic == Topic::Mapping) {
                mapped.insert(finding.node);
            }
            caveats += finding.file == file.source && finding.topic == Topic::Caveat ? 1 : 0;
        }
        EXPECT_EQ(mapped, ids) << file.stem;
        EXPECT_EQ(caveats == 0, file.caveats.empty()) << file.stem;
        for (const NodeId& id : ids) {
            EXPECT_NE(report->content.find("| " + markdownText(id) + " |"), std::string::npos)
                << id;
        }
    }
}

TEST_F(Findings, EveryNodeOfEveryLibraryTreeIsAccountedForInBothForms) {
    std::size_t exports = 0;
    for (const Path& entry : libraryBehaviors()) {
        Diagnostics diagnostics;
        Project project = Project::around(entry);
        const Path tree = *project.load(entry, diagnostics);
        for (const HtnForm form : {HtnForm::Exact, HtnForm::Plain}) {
            const auto prepared =
                prepareExport(project, tree, *testCatalog(), {}, diagnostics, {form});
            ASSERT_TRUE(prepared) << toString(diagnostics);
            expectEveryNodeAccountedFor(project, *prepared);
            ++exports;
        }
    }
    EXPECT_GT(exports, 60);
}

TEST_F(Findings, WhatIsNotExportedIsNamed) {
    sketch.file("t.tree.json", R"({"format": "sandtable-tree", "version": 1,
        "root": {"id": "all", "type": "Sequence", "children": [{"id": "end", "type": "Goal"},
            {"id": "never", "type": "Wait", "args": {"seconds": 1}}]},
        "loose": [{"id": "spare", "type": "Inverter", "children": [{"id": "part", "type": "Goal"}]}]})");
    EXPECT_THAT(on(Topic::LeftOut), ElementsAre(Pair("never", HasSubstr("No walk")),
                                                Pair("spare", HasSubstr("not connected"))));
    EXPECT_THAT(on(Topic::Mapping), ElementsAre(Key("all"), Pair("end", "A goal."), Key("never"),
                                                Pair("part", "Nothing."), Key("spare")));
}

TEST_F(Findings, ARefusalNamesItsNode) {
    sketch.tree("t", R"({"id": "both", "type": "WhileDoElse", "children": [
        {"type": "Wait", "args": {"seconds": 1}}, {"type": "Goal"}, {"type": "Goal"}]})");
    EXPECT_THAT(on(Topic::Refused), ElementsAre(Pair("both", HasSubstr("two interrupt goals"))));
}

TEST_F(Findings, OnlyAWatchedConditionWithNoEventIsPolled) {
    const std::string far =
        R"({"id": "far", "type": "Condition", "args": {"test": "distance(self, [0, 0]) > 5"}})";
    waitBehind("ReactiveSequence", far);
    EXPECT_THAT(on(Topic::Polling),
                ElementsAre(Pair("far", AllOf(HasSubstr("distance()"), HasSubstr("'Rest' runs"),
                                              HasSubstr("1200 walks a minute")))));
    EXPECT_THAT(on(Topic::Polling, {.pollInterval = 2})["far"], HasSubstr("every 2 s: 30 walks"));
    waitBehind("Sequence", far);
    EXPECT_THAT(on(Topic::Polling), IsEmpty());
    waitBehind("ReactiveSequence", R"({"type": "HasMessage", "args": {"message": "go"}})");
    EXPECT_THAT(on(Topic::Polling), IsEmpty());
}

TEST_F(Findings, AnEffectThatRepeatsEveryTickIsNamed) {
    const std::string log = R"({"id": "say", "type": "Log", "args": {"message": "here"}})";
    waitBehind("ReactiveSequence", log);
    EXPECT_THAT(on(Topic::Polling), ElementsAre(Pair("say", HasSubstr("again on every tick"))));
    waitBehind("Sequence", log);
    EXPECT_THAT(on(Topic::Polling), IsEmpty());
}

TEST_F(Findings, EachAssumptionIsListedOnlyWhereItIsMade) {
    const std::string heard = R"({"type": "HasMessage", "args": {"message": "go"}})";
    waitBehind("Sequence", heard);
    EXPECT_THAT(on(Topic::Reliance), IsEmpty());
    waitBehind("ReactiveSequence", heard);
    EXPECT_THAT(on(Topic::Reliance)["rest"], HasSubstr("Pre-emption"));
    waitBehind("Parallel", R"({"type": "Wait", "args": {"seconds": 1}})");
    EXPECT_THAT(on(Topic::Reliance)["rest"], HasSubstr("Immediate addGoal"));
    sketch.tree("t", R"({"id": "loop", "type": "Repeat", "args": {"times": 3}, "children": [
        {"type": "Wait", "args": {"seconds": 1}}]})");
    EXPECT_THAT(on(Topic::Reliance)["loop"], HasSubstr("Same-tick replanning"));
}

TEST_F(Findings, AUnitVariableIsTracedFromItsWriterToItsReader) {
    const char* variables = R"({"go": {"type": "bool", "default": false, "shared": true},
                                "own": {"type": "bool", "default": false}})";
    sketch.tree("member", R"({"id": "hear", "type": "WaitUntil", "args": {"test": "unit.go"}})",
                variables);
    sketch.tree("t", R"({"type": "Sequence", "children": [
        {"type": "GiveBehavior", "args": {"to": "{unit}", "file": "member.tree.json"}},
        {"type": "Set", "args": {"variable": "own", "value": true}},
        {"id": "tell", "name": "Nod", "type": "SetUnitVariable",
         "args": {"variable": "go", "value": "{own}"}}]})",
                variables);
    EXPECT_THAT(on(Topic::SharedKnowledge),
                ElementsAre(Pair("hear", HasSubstr("reads unit.go, which 'Nod' writes")),
                            Pair("tell", HasSubstr("writes unit.go"))));
}

TEST_F(Findings, PursuitIsFollowedThroughVariablesAndSubtrees) {
    sketch.tree("go", R"({"id": "walk", "type": "MoveTo", "args": {"target": "{spot}"}})",
                R"({"spot": {"type": "position", "input": true}})");
    const auto closeOn = [&](std::string_view place, std::string_view composite) {
        sketch.tree("t",
                    fmt::format(R"({{"type": "Sequence", "children": [
            {{"type": "CanSeeEnemy", "out": {{"enemy": "a"}}}},
            {{"type": "Set", "args": {{"variable": "b", "value": "{{a}}"}}}},
            {{"type": "Face", "args": {{"target": "{{a}}"}}}},
            {{"id": "both", "type": "{}", "children": [{{"type": "Engage"}},
              {{"type": "Subtree", "args": {{"file": "go.tree.json", "inputs": {{"spot": "{}"}}}}}}
            ]}}]}})",
                                composite, place),
                    R"({"a": {"type": "entity"}, "b": {"type": "entity"}})");
        return on(Topic::UnlikeTarget);
    };
    EXPECT_THAT(closeOn("{b.position}", "Parallel"),
                ElementsAre(Pair("both", HasSubstr("while it engages")), Key("walk")));
    EXPECT_THAT(closeOn("{b.position}", "Sequence"), ElementsAre(Key("walk")));
    EXPECT_THAT(closeOn("{self.position}", "Parallel"), IsEmpty());
}

TEST_F(Findings, AnHtnThatWasWrittenAsOneHasThemOnItsOwnNodes) {
    sketch.file("h.htn.json", R"({"format": "sandtable-htn", "version": 1, "root":
        {"id": "stay", "type": "interrupt_goal", "task": "Wait", "args": {"seconds": 9},
         "replan_on": ["poll"]}})");
    EXPECT_THAT(on(Topic::Polling, {}, "h.htn.json"), ElementsAre(Key("stay")));
    EXPECT_THAT(on(Topic::Unwritten, {}, "h.htn.json")["stay"], HasSubstr("Wait is still a stub"));
}

} // namespace
} // namespace sandtable
