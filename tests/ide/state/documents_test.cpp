#include "ide/state/recent_files.h"
#include "support/patrol_project.h"

#include <gmock/gmock.h>

namespace sandtable::ide {
namespace {

using testing::HasSubstr;
using Documents = PatrolProject;

const SetArgument longerRest{"rest", "seconds", Json(5)};

TEST_F(Documents, SavingWithNoEditChangesNoByte) {
    const std::string typed = "\xEF\xBB\xBF// Mine.\r\n" + folder.read("trees/leg.tree.json");
    const Path file = folder.write("trees/typed.tree.json", typed);
    ASSERT_TRUE(session.open(file));
    ASSERT_TRUE(session.editShown(Edit(SetNodeName{"walk", "Go"})));
    session.shown()->history().undo();

    Diagnostics diagnostics;
    ASSERT_TRUE(session.workspace().save(*session.shown(), file, diagnostics));
    EXPECT_EQ(std::filesystem::file_size(file), typed.size());
    EXPECT_EQ(folder.read(file), typed.substr(3));

    session.shown()->history().redo();
    EXPECT_TRUE(session.shown()->text().starts_with("// Mine.\r\n{\r\n"));
}

TEST_F(Documents, AnEditIsModifiedUntilSavedOrUndone) {
    OpenDocument& tree = *session.shown();
    edit(treeFile, longerRest);
    EXPECT_TRUE(tree.isModified());
    tree.history().undo();
    EXPECT_FALSE(tree.isModified());
    tree.history().redo();

    Diagnostics diagnostics;
    ASSERT_TRUE(session.workspace().save(tree, treeFile, diagnostics));
    EXPECT_FALSE(tree.isModified());
    EXPECT_THAT(folder.read(treeFile), HasSubstr(R"("seconds": 5)"));
    tree.history().undo();
    EXPECT_TRUE(tree.isModified());
}

TEST_F(Documents, AnEditThatChangesNothingOrIsRefusedLeavesNoStep) {
    EXPECT_TRUE(session.editShown(Edit(SetArgument{"rest", "seconds", Json(1)})));
    EXPECT_FALSE(session.editShown(Edit(RemoveBranch{"nothing"})));
    EXPECT_EQ(session.shown()->history().count(), 0);
    EXPECT_THAT(notices, HasSubstr("Nothing was changed"));
}

TEST_F(Documents, AFailedSaveKeepsTheWork) {
    edit(treeFile, longerRest);
    Diagnostics diagnostics;
    EXPECT_FALSE(
        session.workspace().save(*session.shown(), sceneFile / "under.tree.json", diagnostics));
    EXPECT_THAT(toString(diagnostics), HasSubstr("cannot write"));
    EXPECT_EQ(session.shown()->path(), treeFile);
    EXPECT_TRUE(session.shown()->isModified());
}

TEST_F(Documents, SaveAsLeavesTheOldFileAndTheSceneThatUsesIt) {
    const std::string original = folder.read(treeFile);
    edit(treeFile, longerRest);
    Diagnostics diagnostics;
    ASSERT_TRUE(
        session.workspace().save(*session.shown(), folder / "trees/é.tree.json", diagnostics));
    settle(session);

    EXPECT_EQ(session.selection().document(), folder / "trees/é.tree.json");
    EXPECT_EQ(folder.read(treeFile), original);
    const Tree* running = session.playback().documents()->find<Tree>(treeFile);
    EXPECT_EQ(findNode(*running, "rest")->args["seconds"], Json(1));
}

TEST_F(Documents, ACopyOfTheProjectTakesTheUnsavedWorkAndStillRuns) {
    const std::string original = folder.read(treeFile);
    edit(treeFile, longerRest);
    const ScratchFolder copy;
    Diagnostics diagnostics;
    ASSERT_TRUE(session.workspace().saveProjectCopy(copy.path(), diagnostics));
    settle(session);

    EXPECT_EQ(folder.read(treeFile), original);
    EXPECT_THAT(copy.read("trees/patrol.tree.json"), HasSubstr(R"("seconds": 5)"));
    EXPECT_EQ(copy.read("trees/leg.tree.json"), folder.read(subtreeFile));
    EXPECT_EQ(session.run().scene(), copy / "scenes/yard.scene.json");
    ASSERT_NE(session.call(), nullptr);
    EXPECT_EQ(session.call()->file, copy / "trees/patrol.tree.json");
    EXPECT_FALSE(session.workspace().saveProjectCopy(folder.path(), diagnostics));
}

TEST_F(Documents, ACopyOfTheProjectKeepsItsMarkingAndItsModels) {
    const std::string settings =
        R"({"format": "sandtable-project", "version": 1, "marking": "EXERCISE"})";
    folder.write("sandtable-project.json", settings);
    folder.write("prefabs/cart.prefab.json", R"({"format": "sandtable-prefab", "version": 1,
        "extends": "building", "properties": {"model": "cart.obj"}})");
    folder.write("models/cart.obj", "mtllib cart.mtl\n");
    folder.write("models/cart.mtl", "newmtl wood\n");
    const ScratchFolder copy;
    Diagnostics diagnostics;
    ASSERT_TRUE(session.workspace().saveProjectCopy(copy.path(), diagnostics));

    EXPECT_EQ(copy.read("sandtable-project.json"), settings);
    EXPECT_EQ(copy.read("models/cart.obj"), "mtllib cart.mtl\n");
    EXPECT_EQ(copy.read("models/cart.mtl"), "newmtl wood\n");
}

TEST_F(Documents, ProblemsComeAndGoWithUnsavedEdits) {
    ASSERT_TRUE(session.workspace().problems().empty());
    edit(treeFile, SetArgument{"rest", "seconds", Json("{cuont}")});
    ASSERT_EQ(session.workspace().problems().size(), 1U);
    EXPECT_EQ(session.workspace().problems().front().where.subject, "rest");

    session.shown()->history().undo();
    settle(session);
    EXPECT_TRUE(session.workspace().problems().empty());
}

TEST_F(Documents, ARefreshTakesOutsideChangesButNeverOverUnsavedOnes) {
    edit(treeFile, longerRest);
    std::string scene = folder.read(sceneFile);
    folder.write(sceneFile, scene.replace(scene.find("[20, 0]"), 7, "[25, 0]"));
    folder.write(treeFile, folder.read(subtreeFile));
    session.workspace().refresh();
    settle(session);

    EXPECT_EQ(positionIn(session, "Hut"), Vec2(25, 0));
    EXPECT_NE(findNode(*session.shown()->tree(), "rest"), nullptr);
    EXPECT_TRUE(session.shown()->changedOnDisk());
}

TEST_F(Documents, AReloadIsAnnouncedAndCanBeUndone) {
    OpenDocument& tree = *session.shown();
    const Document original = tree.content();
    edit(treeFile, longerRest);
    Diagnostics diagnostics;
    ASSERT_TRUE(session.workspace().save(tree, treeFile, diagnostics));
    const std::string saved = folder.read(treeFile);
    folder.write(treeFile, folder.read(subtreeFile));
    session.workspace().refresh();
    EXPECT_EQ(tree.tree()->name, "Leg");
    EXPECT_FALSE(tree.isModified());
    EXPECT_THAT(notices, HasSubstr("Reloaded patrol.tree.json"));

    session.workspace().histories().undo();
    session.workspace().refresh();
    EXPECT_EQ(tree.text(), saved);
    EXPECT_TRUE(tree.isModified());
    tree.history().undo();
    EXPECT_TRUE(tree.content() == original);
    tree.history().setIndex(2);
    EXPECT_EQ(tree.tree()->name, "Leg");
    EXPECT_FALSE(tree.isModified());
}

TEST_F(Documents, OneWhoseFileIsDeletedIsModifiedEvenAfterAnUndo) {
    edit(treeFile, longerRest);
    std::filesystem::remove(treeFile);
    std::filesystem::remove(sceneFile);
    session.workspace().refresh();
    session.shown()->history().undo();
    EXPECT_TRUE(session.shown()->isModified());
    EXPECT_TRUE(session.scene()->isModified());
    EXPECT_FALSE(session.scene()->changedOnDisk());
    EXPECT_THAT(notices, HasSubstr("yard.scene.json is no longer on disk"));
}

TEST_F(Documents, AFileThatCannotBeReadHasChanged) {
    std::filesystem::remove(treeFile);
    std::filesystem::create_directory(treeFile);
    EXPECT_TRUE(session.shown()->changedOnDisk());
}

TEST_F(Documents, ACopyTakesTheProjectsAssetsButNotThePrograms) {
    const Path own = folder.write("assets/own.tree.json", folder.read(subtreeFile));
    edit(own, SetDescription{"Mine."});
    const ScratchFolder copy;
    Diagnostics diagnostics;
    ASSERT_TRUE(session.workspace().saveProjectCopy(copy.path(), diagnostics));
    EXPECT_THAT(copy.read("assets/own.tree.json"), HasSubstr("Mine."));
    EXPECT_FALSE(session.workspace().belongsInCopy(own));

    const Path bundled = normalPath(bundledFolder());
    session.workspace().setRoot(bundled);
    EXPECT_FALSE(session.workspace().belongsInCopy(bundled / "assets/a.prefab.json"));
    EXPECT_TRUE(session.workspace().belongsInCopy(bundled / "trees/a.tree.json"));
}

TEST_F(Documents, ARevertInMidRunIsACommand) {
    session.setObjectProperty("Hut", "active", Json(false));
    settle(session);
    seek(20);
    session.setObjectProperty("Hut", "active", std::nullopt);
    settle(session);
    seek(22);
    EXPECT_EQ(session.scene()->history().count(), 1);
    EXPECT_EQ(session.frame()->commands.size(), 1U);
    EXPECT_TRUE(session.frame()->objects[session.frame()->scenario->find("Hut").index()].active);
}

TEST_F(Documents, ARenameSaysWhichTreesFollowed) {
    edit(subtreeFile, SetArgument{"walk", "target", Json("Hut")});
    EXPECT_EQ(session.renameObject("Hut", "Shed"), "");
    EXPECT_THAT(notices, HasSubstr("Renamed “Hut” to “Shed”, also in leg.tree.json."));
}

TEST_F(Documents, ANewTreeCanBeUsedBeforeItIsSaved) {
    const Path file = folder / "trees/idle.tree.json";
    ASSERT_TRUE(
        session.create(file, Tree{.name = "Idle", .root = Node{.id = "a", .type = "Goal"}}));
    edit(treeFile, SetArgument{"leg", "file", Json("idle.tree.json")});

    EXPECT_TRUE(session.playback().canPlay());
    EXPECT_FALSE(std::filesystem::exists(file));
    EXPECT_TRUE(session.workspace().find(file)->isModified());
    EXPECT_FALSE(session.create(subtreeFile, Tree{}));
}

TEST_F(Documents, UndoFollowsTheDocumentLastEdited) {
    edit(treeFile, longerRest);
    session.moveObject("Hut", {30, 0});
    session.workspace().histories().undo();
    EXPECT_FALSE(session.scene()->isModified());
    EXPECT_TRUE(session.shown()->isModified());
}

TEST_F(Documents, AProjectOpensOnTheSceneThatWasLastUsedInIt) {
    constexpr const char* bare = R"({"format": "sandtable-scene", "version": 1})";
    ScratchFolder other;
    const Path first = other.write("scenes/a.scene.json", bare);
    const Path used = other.write("scenes/b.scene.json", bare);
    ASSERT_TRUE(session.open(other.path()));
    EXPECT_EQ(session.scene()->path(), first);

    rememberFile(used);
    rememberFile(sceneFile);
    ASSERT_TRUE(session.open(other.path()));
    EXPECT_EQ(session.scene()->path(), used);
}

TEST_F(Documents, OpeningAnotherProjectKeepsUnsavedWorkOpen) {
    edit(treeFile, longerRest);
    ScratchFolder other;
    other.write("scenes/bare.scene.json", R"({"format": "sandtable-scene", "version": 1})");
    ASSERT_TRUE(session.open(other.path()));
    settle(session);

    EXPECT_EQ(session.workspace().root(), other.path());
    EXPECT_TRUE(session.frame()->objects.empty());
    EXPECT_EQ(session.workspace().find(sceneFile), nullptr);
    ASSERT_NE(session.workspace().find(treeFile), nullptr);
    EXPECT_TRUE(session.workspace().find(treeFile)->isModified());
}

} // namespace
} // namespace sandtable::ide
