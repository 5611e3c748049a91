#include "compile/refactor/ports.h"
#include "compile/refactor/rename.h"
#include "compile/setup.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace sandtable {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Files in which `<name>` marks a mention of that symbol. Any other spelling of it is a decoy.
using MarkedFiles = std::map<std::string, std::string>;

const MarkedFiles markedOutpost{
    {"trees/<F:sentry>.tree.json", R"-({"format": "sandtable-tree", "name": "<F:sentry>",
      "variables": {"<V:min>": {"type": "number", "input": true, "output": true, "default": 1},
        "word": {"type": "text", "default": "Hut"}, "home": {"type": "place", "default": "<O:Hut>"},
        "<U:step>": {"type": "number", "shared": "squad", "default": 0}},
      "root": {"type": "Sequence", "name": "min", "comment": "{min} at the Hut", "children": [
        {"type": "Condition", "args": {"test": "min( <V:min>,3 )>0 and 'min' != \"{min\" or scene . <S:alarm>"}},
        {"type": "Condition", "args": {"test": "word == 'Hut' or since('Hut') < distance(self,\"<O:Hut>\")"}},
        {"type": "Set", "args": {"variable": "{<V:min>}", "value": "{<V:min>+1}"}},
        {"type": "Set", "args": {"variable": "word", "value": "Hut"}},
        {"type": "MoveTo", "args": {"target": "<O:Hut>"}},
        {"type": "SetUnitVariable", "args": {"variable": "<U:step>", "value": "{unit.<U:step> + unit.parent.<U:step> + event.step}"}},
        {"type": "Log", "args": {"message": "it's min {{min}} {<V:min>} é{<V:min> } scene.alarm"}}]}})-"},
    {"trees/lead.tree.json", R"-({"format": "sandtable-tree", "name": "Lead",
      "variables": {"min": {"type": "number", "default": 2}},
      "root": {"type": "Sequence", "children": [
        {"type": "Subtree", "args": {"file": "<F:sentry>.tree.json", "inputs": {"<V:min>": "{min}"}, "outputs": {"<V:min>": "min"}}},
        {"type": "GiveBehavior", "args": {"to": ["A"], "file": "../trees/<F:sentry>.tree.json", "each": {"<V:min>": [4]}}},
        {"type": "StopBehavior", "args": {"who": "A", "behavior": "<F:sentry>"}},
        {"type": "SelectWeapon", "args": {"weapon": "<W:musket>"}},
        {"type": "Log", "args": {"message": "sentry.tree.json"}}]}})-"},
    {"trees/hand.htn.json", R"-({"format": "sandtable-htn", "name": "Hand",
      "root": {"type": "constraint", "test": "scene.<S:alarm>", "children": [
        {"type": "interrupt_goal", "task": "MoveTo", "args": {"target": "<O:Hut>"}}]}})-"},
    {"prefabs/<W:musket>.prefab.json", R"-({"format": "sandtable-prefab", "extends": "rifle"})-"},
    {"prefabs/<P:scout>.prefab.json", R"-({"format": "sandtable-prefab", "name": "<P:scout>",
      "extends": "soldier", "properties": {"weapons": ["<W:musket>"],
        "behaviors": [{"file": "<F:sentry>.tree.json", "args": {"<V:min>": 5}}]}})-"},
    {"prefabs/tracker.prefab.json", R"-({"format": "sandtable-prefab", "extends": "<P:scout>"})-"},
    {"scenes/post.scene.json", R"-({"format": "sandtable-scene", "variables": {"<S:alarm>": false},
      "objects": [{"name": "<O:Hut>", "prefab": "building", "tags": ["scout"]},
        {"name": "A", "prefab": "<P:scout>", "position": [30, 0]},
        {"name": "B", "prefab": "tracker", "position": [40, 0], "behaviors": [{"file": "lead.tree.json"},
          {"file": "<F:sentry>.tree.json", "args": {"<V:min>": 3}}, {"file": "hand.htn.json"}]}],
      "director": [{"name": "Go", "when": "not scene.<S:alarm>", "do": [
        {"order": "A", "file": "<F:sentry>.tree.json", "args": {"<V:min>": 6}},
        {"stop": "A", "behavior": "<F:sentry>"}, {"set": {"scene.<S:alarm>": true}}]}],
      "expect": [{"name": "scene.alarm", "eventually": "unit_variable('A', '<U:step>') == 1 and started('A', '<F:sentry>') or completed('A', '<F:sentry>') or running('A', '<F:sentry>')"}],
      "variants": {"v": {"set": {"A.behaviors.0.args.<V:min>": 7, "B.behaviors.1.args": {"<V:min>": 8},
        "scene.director.Go.do.0.args.<V:min>": 9, "<O:Hut>.active": false, "scene.<S:alarm>": true,
        "B.prefab": "<P:scout>", "<W:musket>.range": 100}}}})-"},
    {"scenes/apart.scene.json", R"-({"format": "sandtable-scene", "variables": {"alarm": 1},
      "objects": [{"name": "Hut", "prefab": "building"}]})-"}};

/// With the mentions that are tagged `tag` spelled `name`.
std::string unmarked(std::string text, char tag, const std::string& name) {
    for (std::size_t at = text.find('<'); at != std::string::npos; at = text.find('<', at + 1)) {
        if (text[at + 2] == ':') {
            const std::size_t length = text.find('>', at) + 1 - at;
            text.replace(at, length, text[at + 1] == tag ? name : text.substr(at + 3, length - 4));
        }
    }
    return text;
}

class ProjectRenaming : public testing::Test {
protected:
    static Project projectOf(const MarkedFiles& files, char tag = ' ',
                             const std::string& name = {}) {
        Project made("/outpost", bundledFolder());
        Diagnostics diagnostics;
        for (const auto& [file, text] : files) {
            made.put(made.root() / unmarked(file, tag, name),
                     parseDocument(unmarked(text, tag, name), file, diagnostics).value_or(Tree()));
        }
        for (const auto& [file, text] : files) {
            made.load(made.root() / unmarked(file, tag, name), diagnostics);
        }
        EXPECT_FALSE(diagnostics.hasErrors()) << toString(diagnostics);
        return made;
    }

    static std::string textOf(const Project& whole) {
        std::string text;
        for (const Path& file : ownFilesFirst(whole)) {
            text +=
                isLibraryFile(whole, file) ? "" : file.string() + formatDocument(*whole.find(file));
        }
        return text;
    }

    void add(const std::string& file, const std::string& text) {
        files[file] = text;
        project = projectOf(files);
    }

    [[nodiscard]] ProjectSymbol symbol(const std::string& file,
                                       const std::string& name = {}) const {
        Diagnostics diagnostics;
        return findSymbol(project, project.root() / file, name, diagnostics).value();
    }

    [[nodiscard]] Rename plan(const std::string& file, const std::string& name,
                              const std::string& to,
                              OtherScenes others = OtherScenes::Follow) const {
        return planRename(project, *catalog, symbol(file, name), to, others);
    }

    void expectRenames(char tag, const std::string& file, const std::string& name) const {
        const Rename renaming = plan(file, name, "größe");
        ASSERT_EQ(renaming.refusal, "");
        EXPECT_THAT(renaming.cautions, IsEmpty());
        const Project renamed = editedProject(project, renaming.edit);
        ASSERT_NE(textOf(renamed), textOf(project));
        EXPECT_EQ(textOf(renamed), textOf(projectOf(files, tag, "größe")));
        EXPECT_EQ(findUsages(project, *catalog, symbol(file, name)).size(),
                  renaming.changes.size());
        EXPECT_EQ(errorsIn(renamed), "");
    }

    [[nodiscard]] std::string errorsIn(const Project& whole) const {
        Diagnostics diagnostics;
        checkDocument(whole, whole.root() / scene, catalog, diagnostics);
        return diagnostics.hasErrors() ? toString(diagnostics) : "";
    }

    std::shared_ptr<const Catalog> catalog = standardCatalog();
    std::string sentry = "trees/sentry.tree.json";
    std::string scene = "scenes/post.scene.json";
    MarkedFiles files = markedOutpost;
    Project project = projectOf(files);
};

TEST_F(ProjectRenaming, AVariableChangesInItsTreeAndWhereverItIsGivenOrTaken) {
    expectRenames('V', sentry, "min");
}

TEST_F(ProjectRenaming, ASharedVariableChangesAsAMemberOfUnitsAndInExpectations) {
    expectRenames('U', sentry, "step");
}

TEST_F(ProjectRenaming, ASceneVariableChangesInItsSceneAndTheBehaviorsThatItRuns) {
    expectRenames('S', scene, "scene.alarm");
}

TEST_F(ProjectRenaming, AnObjectChangesWhereAnObjectIsMeantAndNotWhereTextIs) {
    expectRenames('O', scene, "Hut");
}

TEST_F(ProjectRenaming, MembersThatBearTheNameOfTheirUnitFollowIt) {
    add("trees/trail.tree.json", R"-({"format": "sandtable-tree", "root": {"type": "Sequence",
        "children": [{"type": "MoveTo", "args": {"target": "<T:Team>/Gunner"}},
          {"type": "Condition", "args": {"test": "distance('Teamster', '<T:Team>/Gunner') < 9"}},
          {"type": "Log", "args": {"message": "Team/Gunner"}}]}})-");
    add("scenes/team.scene.json", R"-({"format": "sandtable-scene", "objects": [
        {"name": "<T:Team>", "prefab": "team", "commander": "<T:Team>/O'Neil"},
        {"name": "<T:Team>/O'Neil", "prefab": "soldier", "parent": "<T:Team>",
         "behaviors": [{"file": "trail.tree.json"}]},
        {"name": "<T:Team>/Gunner", "prefab": "soldier", "parent": "<T:Team>", "position": [5, 0]},
        {"name": "Teamster", "prefab": "civilian", "position": [9, 0]},
        {"name": "Bravo/Gunner", "prefab": "soldier", "position": [20, 0]}],
      "end": "distance('<T:Team>/O\\'Neil', 'Teamster') < 1",
      "variants": {"v": {"set": {"<T:Team>/Gunner.active": false}}}})-");
    expectRenames('T', "scenes/team.scene.json", "Team");
    EXPECT_EQ(plan("scenes/team.scene.json", "Team", "Bravo").refusal,
              "team.scene.json has an object 'Bravo/Gunner' already");
}

TEST_F(ProjectRenaming, ATreeMovesAndEveryReferenceKeepsItsFolders) {
    expectRenames('F', sentry, "");
}

TEST_F(ProjectRenaming, APrefabChangesAsAPrefabABaseAndAWeapon) {
    expectRenames('P', "prefabs/scout.prefab.json", "");
    expectRenames('W', "prefabs/musket.prefab.json", "");
}

TEST_F(ProjectRenaming, AnotherSceneThatRunsTheTreeFollowsOrElseTheTreeStays) {
    add("scenes/other.scene.json", R"({"format": "sandtable-scene", "objects": [
        {"name": "<O:Hut>", "prefab": "building"}, {"name": "Shed", "prefab": "building"},
        {"name": "C", "prefab": "soldier", "behaviors": [{"file": "hand.htn.json"}]}]})");
    const Rename all = plan(scene, "Hut", "Barn");
    EXPECT_EQ(textOf(editedProject(project, all.edit)), textOf(projectOf(files, 'O', "Barn")));
    EXPECT_THAT(all.remarks, ElementsAre(HasSubstr("other.scene.json runs a tree")));
    EXPECT_EQ(plan(scene, "Hut", "Shed").refusal, "other.scene.json has an object 'Shed' already");

    const Rename one = plan(scene, "Hut", "Shed", OtherScenes::Stay);
    EXPECT_EQ(one.edit.files.size(), 2U);
    EXPECT_THAT(
        one.cautions,
        ElementsAre("hand.htn.json still names 'Hut', since other.scene.json uses it too."));
    EXPECT_EQ(one.left.size(), 1U);
}

TEST_F(ProjectRenaming, TheLibraryIsNamedAndNeverChanged) {
    const Path borrowed = project.library() / "trees/borrowed.tree.json";
    add("scenes/own.scene.json", R"({"format": "sandtable-scene", "objects": [
        {"name": "Hut", "prefab": "soldier", "behaviors": [{"file": "borrowed.tree.json"}]}]})");
    project.put(borrowed, *project.find(project.root() / sentry));
    const Rename renaming = plan("scenes/own.scene.json", "Hut", "Shed");
    EXPECT_EQ(renaming.edit.files.size(), 1U);
    EXPECT_THAT(renaming.cautions, ElementsAre(HasSubstr("borrowed.tree.json still names 'Hut'")));
    EXPECT_THAT(plan(borrowed.string(), "min", "least").refusal, HasSubstr("read-only"));
}

TEST_F(ProjectRenaming, ANameThatWouldChangeTheMeaningIsRefused) {
    const std::map<std::string, std::string> variables{{"word", "a variable 'word' already"},
                                                       {"self", "built-in"},
                                                       {"if", "no keyword"},
                                                       {"", "letters"},
                                                       {std::string(300, 'a'), "at most 200"}};
    for (const auto& [name, reason] : variables) {
        EXPECT_THAT(plan(sentry, "min", name).refusal, HasSubstr(reason));
    }
    EXPECT_THAT(plan(sentry, "step", "strength").refusal, HasSubstr("built-in property"));
    EXPECT_THAT(plan(scene, "alarm", "duration").refusal, HasSubstr("setting"));
    EXPECT_THAT(plan(sentry, "", "lead").refusal, HasSubstr("lead.tree.json already"));
    EXPECT_THAT(plan(sentry, "", "../out").refusal, HasSubstr("cannot hold '/'"));
    EXPECT_THAT(plan("prefabs/tracker.prefab.json", "", "building").refusal,
                HasSubstr("would hide the building.prefab.json"));
}

TEST_F(ProjectRenaming, QuotesInAnObjectsNewNameAreEscaped) {
    const Rename renaming = plan(scene, "Hut", R"(Bob's "hut" v1.0\)");
    ASSERT_EQ(renaming.edit.files.size(), 3U);
    EXPECT_EQ(errorsIn(editedProject(project, renaming.edit)), "");
}

TEST_F(ProjectRenaming, EditingAPortKeepsTheBodyAndCallersFollow) {
    const Path file = project.root() / sentry;
    Variable own = project.find<Tree>(file)->variables.front();
    own.input = own.output = false;
    const Refactoring change = redeclareVariable(project, *catalog, file, "min", own);
    const Project after = editedProject(project, change.edit);
    EXPECT_EQ(after.find<Tree>(file)->root, project.find<Tree>(file)->root);
    EXPECT_EQ(errorsIn(after), "");
    EXPECT_THAT(errorsIn(editedProject(project, {{}, {change.edit.files.front()}})),
                HasSubstr("has no input 'min'"));
}

TEST_F(ProjectRenaming, SearchFindsEveryKindOfTextOnce) {
    const auto search = [this](const std::string& wanted) {
        std::vector<std::string> found;
        for (const Excerpt& each : searchProject(project, *catalog, [&](const std::string& text) {
                 return text.find(wanted) != std::string::npos;
             })) {
            found.push_back(fmt::format("{} [{}] {}", stemOf(each.file), each.subject, each.field));
        }
        return found;
    };
    EXPECT_THAT(search("at the Hut"), ElementsAre("sentry [n1] comment"));
    EXPECT_THAT(search("Set word to"), ElementsAre("sentry [n5] caption"));
    EXPECT_THAT(search("é{"), ElementsAre("sentry [n8] message"));
    EXPECT_THAT(search("started("), ElementsAre("post [] eventually"));
    EXPECT_THAT(search("home"), ElementsAre("sentry [] name"));
    EXPECT_THAT(search("tracker"), ElementsAre("post [B] prefab"));
    EXPECT_THAT(search("musket.range"), ElementsAre("post [] set.musket.range"));
}

} // namespace
} // namespace sandtable
