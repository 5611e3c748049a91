#include "cli/commands.h"
#include "core/json_text.h"
#include "model/project_file.h"
#include "support/scratch_folder.h"

#include <gmock/gmock.h>
#include <pugixml.hpp>

namespace sandtable::cli {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* awkwardMarking = R"(=EXERCISE <b>"A" & B</b> -- coding: rot13 \)";

class SharedProject : public testing::Test {
protected:
    std::string printed(std::vector<std::string> words, Exit expected = Exit::Success) {
        std::string out;
        err.clear();
        Console console({.out = [&](std::string_view text) { out += text; },
                         .err = [&](std::string_view text) { err += text; }});
        EXPECT_EQ(runCommandLine(std::move(words), console), expected) << err;
        return out;
    }

    static Json jsonIn(const std::string& text) {
        Diagnostics ignored;
        return parseJson(text, "", ignored).value_or(Json());
    }

    void mark(const std::string& marking) {
        Diagnostics diagnostics;
        ASSERT_TRUE(writeProjectFile(folder / "p", {.marking = marking}, diagnostics));
    }

    ScratchFolder folder;
    std::string err;
    std::string tree =
        folder.write("p/deep/rest.tree.json", R"({"format": "sandtable-tree", "version": 1,
      "doctrine": "Drill card 1", "assumptions": "It is day.",
      "root": {"type": "Sequence", "doctrine": "Drill card 2", "children": [
        {"type": "Condition", "doctrine": "Drill card 3", "args": {"test": "time < 9"}},
        {"type": "Wait", "comment": "Breathe.", "doctrine": "Drill card 4", "args": {"seconds": 0.2}}]}})");
    std::string scene =
        folder.write("p/deep/yard.scene.json", R"-({"format": "sandtable-scene", "version": 1,
      "terrain": {"size": [40, 40]}, "expect": [{"always": "alive('A')", "doctrine": "Drill card 5"}],
      "objects": [{"name": "A", "prefab": "soldier", "position": [0, 0], "behaviors": [{"file": "rest.tree.json"}]}]})-");
    std::string out = folder / "out";
};

TEST_F(SharedProject, ItsFileMarksTheRootAndIsChecked) {
    EXPECT_EQ(projectRootOf(scene), folder / "p/deep");
    mark("");
    EXPECT_EQ(projectRootOf(scene), folder / "p");
    folder.write("p/sandtable-project.json",
                 R"({"format": "sandtable-project", "version": 1, "marking": "a\nb"})");
    for (const char* command : {"check", "test", "verify", "run"}) {
        EXPECT_EQ(printed({command, scene}, Exit::BadInput).find("ok"), std::string::npos);
        EXPECT_THAT(err,
                    HasSubstr("sandtable-project.json:1:58: error: 'marking' must be one line"));
    }
    printed({"export", scene, "--to", out}, Exit::BadInput);
    EXPECT_FALSE(std::filesystem::exists(out));
}

TEST_F(SharedProject, AMarkingAddsOneLineOrOneKeyToEveryReport) {
    for (const std::vector<std::string>& words :
         {std::vector<std::string>{"test", scene},
          {"verify", scene},
          {"run", scene},
          {"diff", tree, tree},
          {"explain", scene, "--entity", "A", "--at", "0.1"}}) {
        std::vector<std::string> asJson = words;
        asJson.emplace_back("--json");
        mark("");
        const std::string text = printed(words);
        Json json = jsonIn(printed(asJson));
        mark(awkwardMarking);
        EXPECT_EQ(printed(words), std::string("Marking: ") + awkwardMarking + '\n' + text);
        json.set("marking", awkwardMarking);
        EXPECT_EQ(jsonIn(printed(asJson)), json);
    }
    printed({"test", scene, "--junit", folder / "junit.xml"});
    pugi::xml_document junit;
    ASSERT_TRUE(junit.load_string(folder.read("junit.xml").c_str()));
    EXPECT_STREQ(junit.select_node("//property[@name='marking']/@value").attribute().value(),
                 awkwardMarking);
    EXPECT_THAT(folder.read("junit.xml"), HasSubstr("Drill card 5"));
}

TEST_F(SharedProject, EveryExportedFileIsMarkedAndANewMarkingMakesItStale) {
    mark(awkwardMarking);
    printed({"export", scene, "--to", out});
    printed({"run", scene, "--logs", out, "--events", out + "/events.jsonl", "--record",
             out + "/run.sandrun"});
    for (const auto& file : std::filesystem::directory_iterator(out)) {
        const std::string name = file.path().filename();
        if (name.ends_with(".csv")) {
            EXPECT_THAT(folder.read(file), HasSubstr(",marking\r\n")) << name;
        } else if (!name.ends_with(".sandrun")) {
            EXPECT_THAT(folder.read(file), HasSubstr("=EXERCISE")) << name;
        }
    }
    EXPECT_THAT(folder.read("out/entity_state.csv"), HasSubstr(",\"'=EXERCISE"));
    EXPECT_THAT(folder.read("out/adapter.py"), Not(HasSubstr("coding: rot13")));
    pugi::xml_document xml;
    ASSERT_TRUE(xml.load_string(folder.read("out/rest.xml").c_str()));
    EXPECT_STREQ(xml.document_element().attribute("marking").value(), awkwardMarking);
    EXPECT_THAT(printed({"show", out + "/run.sandrun"}), StartsWith("Marking: =EXERCISE"));
    printed({"verify", scene, "--against", out});
    printed({"export", scene, "--to", out, "--check"});

    mark("Übung");
    EXPECT_THAT(printed({"export", scene, "--to", out, "--check"}, Exit::Failed),
                HasSubstr("sandtable-project.json"));
    printed({"export", scene, "--to", out});
    EXPECT_THAT(folder.read("out/adapter.py"),
                testing::AllOf(HasSubstr("# Marking: u\"\\"), Not(HasSubstr("EXERCISE"))));
}

TEST_F(SharedProject, NotesAndDoctrineReachBothFormsOfTheExportAndTheirReports) {
    for (const bool plain : {false, true}) {
        std::vector<std::string> words{"export", tree, "--to", out};
        words.resize(plain ? 5 : 4, "--plain");
        printed(words);
        for (const char* said : {"It is day.", "Breathe.", "Drill card 1", "Drill card 2",
                                 "Drill card 3", "Drill card 4"}) {
            EXPECT_THAT(folder.read("out/rest.xml"), HasSubstr(said)) << plain;
            EXPECT_THAT(folder.read("out/rest.report.md"), HasSubstr(said)) << plain;
        }
    }
}

TEST_F(SharedProject, TheReportNamesADisabledNode) {
    const std::string paused = folder.write("p/deep/paused.tree.json", R"({
        "format": "sandtable-tree", "version": 1, "root": {"type": "Sequence", "children": [
        {"id": "a", "type": "Wait", "name": "Nap", "disabled": true}, {"type": "Goal"}]}})");
    printed({"export", paused, "--to", out});
    EXPECT_THAT(folder.read("out/paused.report.md"), HasSubstr("| Nap | a | This branch is"));
}

TEST_F(SharedProject, DiffTakesWhatGitHandsItAndRefusesWhatIsNoTree) {
    const std::string copy = folder.write("aB3xYz_blob", folder.read(tree));
    EXPECT_EQ(printed({"diff", copy, tree, "--check"}), "No changes.\n");
    EXPECT_THAT(printed({"diff", "/dev/null", tree}),
                HasSubstr("Added “Sequence” at the root, with 2 nodes below it.\n"));
    EXPECT_EQ(
        jsonIn(printed({"diff", tree, "/dev/null", "--json", "--check"}, Exit::Failed))["changes"]
            .items()
            .back()["kind"],
        "removed");
    printed({"diff", tree, scene}, Exit::BadInput);
    EXPECT_THAT(err, HasSubstr("yard.scene.json:1:1: error: this is not a behavior tree"));
}

TEST_F(SharedProject, NoOutputTakesTheNameOfUsersWork) {
    for (const char* name : {"p/s.study.json", "p/dis-types.json", "p/old.tree.json"}) {
        const Path file = folder.write(name, "precious");
        printed({"run", scene, "--record", file}, Exit::BadInput);
        printed({"run", scene, "--events", file}, Exit::BadInput);
        printed({"test", scene, "--junit", file}, Exit::BadInput);
        EXPECT_EQ(folder.read(name), "precious");
    }
}

TEST_F(SharedProject, APackHasTheSceneThatATrainingWouldRun) {
    folder.write("q/pick.scene.json", R"({"format": "sandtable-scene", "name": "Nearer"})");
    folder.write("q/scenes/pick.scene.json", R"({"format": "sandtable-scene", "name": "Farther"})");
    const Path first = folder.write("q/studies/a.training.json", R"({"scene": "pick.scene.json"})");
    EXPECT_THAT(printed({"pack", first, "--to", out}), testing::Not(HasSubstr("scenes/pick")));
    EXPECT_THAT(
        printed({"pack",
                 folder.write("q/studies/b.training.json", R"({"scene": "duel.scene.json"})"),
                 "--to", folder / "other"}),
        HasSubstr("scenes/duel.scene.json"));
}

TEST_F(SharedProject, APackHasATrainingsSceneAChosenProfileAndTheDisTypes) {
    mark("");
    folder.write("common/x.human.json", R"({"format": "sandtable-human", "version": 1})");
    folder.write("p/dis-types.json", "{}");
    folder.write("p/scenes/pick.scene.json", R"({"format": "sandtable-scene", "objects": [
        {"name": "A", "prefab": "soldier", "profile": {"choice": ["../../common/x.human.json"]}}]})");
    const Path training =
        folder.write("p/studies/t.training.json", R"({"scene": "pick.scene.json"})");
    EXPECT_THAT(printed({"pack", training, "--to", out}), HasSubstr("dis-types.json"));
    std::filesystem::remove_all(folder / "common");
    printed({"check", out + "/scenes/pick.scene.json"});
}

TEST_F(SharedProject, APackOfItsFolderRunsAlike) {
    mark("");
    const Path study = folder.write(
        "p/s.study.json", R"({"format": "sandtable-study", "scene": "deep/yard.scene.json"})");
    printed({"pack", study, "--to", out}, Exit::BadInput);
    EXPECT_THAT(printed({"pack", folder / "p", "--to", out}),
                HasSubstr("prefabs/rifle.prefab.json\n"));
    EXPECT_EQ(printed({"run", out + "/deep/yard.scene.json"}), printed({"run", scene}));
    printed({"pack", scene, "--to", out}, Exit::BadInput);
}

} // namespace
} // namespace sandtable::cli
