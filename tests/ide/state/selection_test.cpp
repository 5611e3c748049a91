#include "support/patrol_project.h"

namespace sandtable::ide {
namespace {

using Selecting = PatrolProject;

TEST_F(Selecting, OpeningASceneShowsItsCommandersTree) {
    EXPECT_EQ(session.selection().object(), "Ann");
    EXPECT_EQ(session.selection().document(), treeFile);
    EXPECT_EQ(session.selection().behavior(), "Patrol");
}

TEST_F(Selecting, SoDoesOpeningAProjectWhileAnothersTreeIsOpen) {
    ASSERT_TRUE(session.open(treeFile));
    ScratchFolder other;
    other.write("scenes/yard.scene.json", folder.read(sceneFile));
    other.write("trees/leg.tree.json", folder.read(subtreeFile));
    const Path tree = other.write("trees/patrol.tree.json", folder.read(treeFile));
    ASSERT_TRUE(session.open(other.path()));
    settle(session);
    EXPECT_EQ(session.selection().document(), tree);
}

TEST_F(Selecting, ABuildingLeavesTheTreeLiveButAnotherSoldierDoesNot) {
    session.selection().selectObject("Hut");
    settle(session);
    EXPECT_NE(session.call(), nullptr);

    session.selection().selectObject("Bob");
    EXPECT_EQ(session.call(), nullptr);
    settle(session);
    EXPECT_EQ(session.call(), nullptr);

    session.selection().selectObject("Team");
    settle(session);
    EXPECT_NE(session.call(), nullptr);
}

TEST_F(Selecting, ASoldierShowsTheBehaviorThatHasHisLegsOrElseOneThatActs) {
    const auto tree = [&](const std::string& name, const std::string& root) {
        folder.write("trees/" + name + ".tree.json",
                     R"({"format": "sandtable-tree", "version": 1, "name": ")" + name +
                         R"(", "root": )" + root + "}");
    };
    tree("idle", R"({"type": "Forever", "children": [{"type": "CanSeeEnemy"}]})");
    tree("rest", R"({"type": "Wait", "args": {"seconds": 50}})");
    ASSERT_TRUE(session.open(folder.write("scenes/busy.scene.json", R"({
        "format": "sandtable-scene", "version": 1, "name": "Busy", "duration": 60,
        "terrain": {"size": [100, 100]},
        "objects": [
          {"name": "Al", "prefab": "soldier", "position": [-9, 0],
           "behaviors": [{"file": "idle.tree.json"}]},
          {"name": "Bo", "prefab": "soldier", "position": [9, 0], "behaviors": [
            {"file": "idle.tree.json", "priority": 9}, {"file": "rest.tree.json"}]},
          {"name": "Cy", "prefab": "soldier", "position": [0, 0], "behaviors": [
            {"file": "rest.tree.json", "priority": 9}, {"file": "leg.tree.json"}]}]})")));
    settle(session);
    seek(10);
    const auto shownFor = [&](const std::string& name) {
        session.selection().selectObject(name);
        settle(session);
        return session.selection().behavior();
    };
    EXPECT_EQ(shownFor("Al"), "idle");
    EXPECT_EQ(shownFor("Bo"), "rest");
    EXPECT_EQ(shownFor("Cy"), "Leg");

    session.showCall("rest", {});
    seek(11);
    EXPECT_EQ(session.selection().behavior(), "rest");
}

TEST_F(Selecting, EnteringASubtreeShowsThatCall) {
    seek(10);
    session.enter("leg", "leg.tree.json");
    seek(11);
    EXPECT_EQ(session.selection().document(), subtreeFile);
    EXPECT_EQ(session.selection().prefix(), "leg/");
    ASSERT_NE(session.call(), nullptr);
    EXPECT_TRUE(session.call()->running);
}

TEST_F(Selecting, ATreeThatTheUserOpensStaysThroughTheRun) {
    const Path other = folder.write("trees/other.tree.json", folder.read(subtreeFile));
    ASSERT_TRUE(session.open(other));
    seek(10);
    EXPECT_EQ(session.selection().document(), other);

    session.selection().selectObject("Ann");
    EXPECT_EQ(session.selection().document(), treeFile);
}

TEST_F(Selecting, ATreeBeingEditedStaysWhileErrorsStopTheRunAndIsLiveAgainAfter) {
    session.enter("leg", "leg.tree.json");
    edit(subtreeFile, SetNodeType{"walk", "Teleport"});
    EXPECT_EQ(session.call(), nullptr);
    edit(subtreeFile, SetNodeType{"walk", "MoveTo"});
    EXPECT_EQ(session.selection().document(), subtreeFile);
    EXPECT_NE(session.call(), nullptr);
}

TEST_F(Selecting, AnEventJumpsToItsTickEntityAndNode) {
    seek(1000);
    session.selection().selectObject("Bob");
    const EventLog events = session.frame()->events;
    std::size_t index = 0;
    while (index < events.size() && events[index].kind != EventKind::ActionFinished) {
        ++index;
    }
    ASSERT_LT(index, events.size());
    session.jumpTo(events[index]);
    settle(session);

    EXPECT_EQ(session.frame()->tick, events[index].tick);
    EXPECT_EQ(session.selection().entity(), "Ann");
    EXPECT_EQ(session.selection().document(), subtreeFile);
    EXPECT_EQ(session.selection().nodes(), std::vector<NodeId>{"walk"});
}

TEST_F(Selecting, AProblemJumpsToItsNodeAndDeletingThatDeselectsIt) {
    edit(subtreeFile, SetNodeType{"walk", "Teleport"});
    ASSERT_FALSE(session.workspace().problems().empty());
    session.jumpTo(session.workspace().problems().front());
    EXPECT_EQ(session.selection().document(), subtreeFile);
    EXPECT_EQ(session.selection().nodes(), std::vector<NodeId>{"walk"});

    edit(subtreeFile, RemoveBranch{"walk"});
    EXPECT_TRUE(session.selection().nodes().empty());
}

} // namespace
} // namespace sandtable::ide
