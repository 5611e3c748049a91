#include "cli/commands.h"
#include "core/json_text.h"
#include "support/scratch_folder.h"

#include <gmock/gmock.h>

namespace sandtable::cli {
namespace {

using testing::HasSubstr;

class RenameCommand : public testing::Test {
protected:
    Exit sandtable(std::vector<std::string> words) {
        out.clear();
        err.clear();
        Console console({.out = [&](std::string_view text) { out += text; },
                         .err = [&](std::string_view text) { err += text; }});
        return runCommandLine(std::move(words), console);
    }

    [[nodiscard]] Json printed() const {
        Diagnostics diagnostics;
        return parseJson(out, "standard output", diagnostics).value_or(Json());
    }

    ScratchFolder folder;
    std::string tree = folder.write("trees/go.tree.json", R"({"format": "sandtable-tree",
        "variables": {"post": {"type": "position", "input": true}}, // Mind the mines.
        "root": {"type": "MoveTo", "args": {"target": "{ post }"}}})");
    std::string scene = folder.write("scenes/gate.scene.json", R"({"format": "sandtable-scene",
        "objects": [{"name": "A", "prefab": "soldier",
                     "behaviors": [{"file": "go.tree.json", "args": {"post": [0, 9]}}]}]})");
    std::string out;
    std::string err;
};

TEST_F(RenameCommand, UsagesGiveFileLineAndPlace) {
    ASSERT_EQ(sandtable({"usages", tree, "post"}), Exit::Success);
    EXPECT_THAT(out, HasSubstr("gate.scene.json:3:78: A: behaviors.0.args.post: [0,9]\n"));
    EXPECT_THAT(out, HasSubstr("3 usages of the variable 'post'."));
    ASSERT_EQ(sandtable({"usages", tree, "--json"}), Exit::Success);
    ASSERT_EQ(printed()["usages"].items().size(), 1U);
    EXPECT_EQ(printed()["usages"].items()[0]["subject"], Json("A"));
    EXPECT_EQ(sandtable({"usages", tree, "pots"}), Exit::BadInput);
    EXPECT_THAT(err, HasSubstr("did you mean 'post'?"));
}

TEST_F(RenameCommand, ADryRunWritesNothingAndARenameKeepsCommentsAndSpacing) {
    const std::string before = folder.read(tree);
    ASSERT_EQ(sandtable({"rename", tree, "post", "--to", "spot", "--dry-run", "--json"}),
              Exit::Success);
    EXPECT_EQ(printed()["changes"].items().size(), 3U);
    EXPECT_EQ(printed()["written"], Json(false));
    EXPECT_EQ(folder.read(tree), before);

    ASSERT_EQ(sandtable({"rename", tree, "post", "--to", "spot"}), Exit::Success) << err;
    ASSERT_EQ(sandtable({"rename", tree, "--to", "walk"}), Exit::Success) << err;
    EXPECT_FALSE(std::filesystem::exists(tree));
    EXPECT_THAT(folder.read("trees/walk.tree.json"),
                testing::AllOf(HasSubstr("{ spot }"), HasSubstr("// Mind the mines.")));
    EXPECT_EQ(sandtable({"check", scene}), Exit::Success) << err;
}

TEST_F(RenameCommand, OnlyAStudyThatHasTheNameStopsIt) {
    folder.write("studies/s.study.json",
                 R"({"format": "sandtable-study", "scene": "gate.scene.json",
        "name": "The post", "factors": [{"path": "A.walk_speed", "levels": [1, 2]}]})");
    EXPECT_EQ(sandtable({"rename", tree, "post", "--to", "spot"}), Exit::Success) << err;
    EXPECT_EQ(sandtable({"rename", scene, "A", "--to", "B"}), Exit::BadInput);
    EXPECT_THAT(err, HasSubstr("s.study.json names 'A' too"));
}

TEST_F(RenameCommand, WhatIsKeptAsTypedStopsItIfItHasTheName) {
    const auto expectStopped = [&](const Path& file, const std::string& text,
                                   std::vector<std::string> words) {
        const Path written = folder.write(file, text);
        words.insert(words.begin(), "rename");
        words.insert(words.end(), {"--to", "other"});
        EXPECT_EQ(sandtable(words), Exit::BadInput) << file;
        EXPECT_THAT(err, HasSubstr(file.filename().string() + " names"));
        std::filesystem::remove(written);
    };
    expectStopped("studies/a.training.json", R"-({"rewards": [{"when": "alive(\"A#2\")"}]})-",
                  {scene, "A"});
    folder.write("studies/s.study.json", R"({"design": {"csv": "rows.csv"}})");
    expectStopped("studies/rows.csv", "plan\ngo.tree.json\n", {tree});
    expectStopped("dis-types.json", R"({"entities": [{"prefab": "scout"}]})",
                  {folder.write("prefabs/scout.prefab.json",
                                R"({"format": "sandtable-prefab", "extends": "soldier"})")});
}

TEST_F(RenameCommand, ANamesakeInATrainingOrATagIsNoMention) {
    folder.write("studies/a.training.json",
                 R"-({"scene": "go.scene.json", "rewards": [{"when": "go(1)"}]})-");
    EXPECT_EQ(sandtable({"rename", tree, "--to", "walk"}), Exit::Success) << err;

    const Path look = folder.write("trees/look.tree.json", R"({"format": "sandtable-tree",
        "root": {"type": "CanSeeEnemy", "args": {"kind": "Sniper"}}})");
    const Path town = folder.write("scenes/town.scene.json", R"({"format": "sandtable-scene",
        "objects": [{"name": "Sniper", "prefab": "soldier", "count": 2, "behaviors": [{"file": "look.tree.json"}]},
                    {"name": "R", "prefab": "red_soldier"}],
        "variants": {"choice": {"set": {"R.tags": ["Sniper"]}}}})");
    ASSERT_EQ(sandtable({"rename", town, "Sniper", "--to", "Marksman", "--force"}), Exit::Success)
        << err;
    EXPECT_THAT(err, HasSubstr("look.tree.json searches by kind"));
    EXPECT_THAT(folder.read(look), HasSubstr("Sniper"));
}

TEST_F(RenameCommand, APackInsideTheProjectIsLeftAlone) {
    ASSERT_EQ(sandtable({"pack", scene, "--to", folder / "handover"}), Exit::Success) << err;
    ASSERT_EQ(sandtable({"rename", tree, "--to", "walk"}), Exit::Success) << err;
    EXPECT_EQ(sandtable({"check", folder / "handover"}), Exit::Success) << err;
}

TEST_F(RenameCommand, ASearchThatWouldFindOthersStopsIt) {
    const Path scout = folder.write("prefabs/scout.prefab.json",
                                    R"({"format": "sandtable-prefab", "extends": "soldier"})");
    const Path look = folder.write("trees/look.tree.json", R"({"format": "sandtable-tree",
        "root": {"type": "CanSeeEnemy", "args": {"kind": "scout"}}})");
    const auto renameBeside = [&](const std::string& object) {
        folder.write("scenes/town.scene.json",
                     R"({"format": "sandtable-scene", "objects": [)" + object + "]}");
        return sandtable({"rename", scout, "--to", "tracker"});
    };
    for (const char* other : {R"({"name": "B", "prefab": "civilian", "tags": ["scout"]})",
                              R"({"name": "B", "prefab": "civilian", "tags": ["tracker"]})",
                              R"({"name": "scout", "prefab": "civilian", "count": 2})"}) {
        EXPECT_EQ(renameBeside(other), Exit::BadInput) << other;
        EXPECT_THAT(err, HasSubstr("look.tree.json searches by kind"));
    }
    ASSERT_EQ(renameBeside(R"({"name": "scout", "prefab": "civilian"})"), Exit::Success) << err;
    EXPECT_THAT(folder.read(look), HasSubstr("tracker")) << "one object's name is no kind";
}

TEST_F(RenameCommand, KindsMembersAndChoicesFollow) {
    const Path scout = folder.write("prefabs/scout.prefab.json",
                                    R"({"format": "sandtable-prefab", "extends": "soldier"})");
    const Path carbine = folder.write("prefabs/carbine.prefab.json",
                                      R"({"format": "sandtable-prefab", "extends": "rifle"})");
    const Path look = folder.write("trees/look.tree.json", R"-({"format": "sandtable-tree",
        "root": {"type": "Sequence", "children": [
            {"type": "CanSeeEnemy", "args": {"kind": "scout"}},
            {"type": "CanSeeEnemy", "args": {"kind": "Civ"}},
            {"type": "Condition", "args": {"test": "alive('Civ#1')"}},
            {"type": "MoveTo", "args": {"target": "Civ#2"}}]}})-");
    const Path town = folder.write("scenes/town.scene.json", R"({"format": "sandtable-scene",
        "objects": [{"name": "Civ", "prefab": "civilian", "count": 2},
                    {"name": "L", "prefab": "scout", "weapons": {"choice": [["carbine"], []]},
                     "behaviors": [{"file": "look.tree.json"}]}]})");
    ASSERT_EQ(sandtable({"rename", scout, "--to", "tracker"}), Exit::Success) << err;
    ASSERT_EQ(sandtable({"rename", carbine, "--to", "m4"}), Exit::Success) << err;
    ASSERT_EQ(sandtable({"rename", town, "Civ", "--to", "Folk"}), Exit::Success) << err;
    EXPECT_THAT(
        folder.read(look) + folder.read(town),
        testing::Not(testing::AnyOf(HasSubstr("scout"), HasSubstr("carbine"), HasSubstr("Civ"))));
}

TEST_F(RenameCommand, AFileThatCannotBeReadStopsItUnlessForced) {
    folder.write("trees/torn.tree.json", "{");
    EXPECT_EQ(sandtable({"rename", tree, "post", "--to", "spot"}), Exit::BadInput);
    EXPECT_THAT(err, HasSubstr("torn.tree.json cannot be read"));
    EXPECT_THAT(folder.read(scene), HasSubstr("post"));
    EXPECT_EQ(sandtable({"rename", tree, "post", "--to", "spot", "--force"}), Exit::Success);
    EXPECT_THAT(folder.read(scene), HasSubstr("spot"));
}

} // namespace
} // namespace sandtable::cli
