#include "support/patrol_project.h"

#include <gmock/gmock.h>

namespace sandtable::ide {
namespace {

using testing::HasSubstr;
using Running = PatrolProject;

const SetArgument walkWest{"walk", "target", Json(Json::Array{-40, 20})};

TEST_F(Running, PlaysToTheEndAndThenAgainFromTheStart) {
    session.playback().setSpeed(Playback::fastest);
    session.run().play();
    ASSERT_TRUE(eventually([&] { return !session.playback().isPlaying(); }));
    EXPECT_TRUE(session.frame()->finished);
    EXPECT_NEAR(positionIn(session, "Ann").y, 30, 2);
    const Tick end = session.frame()->tick;

    session.playback().setSpeed(Playback::slowest);
    session.run().play();
    settle(session);
    EXPECT_LT(session.frame()->tick, end);
    EXPECT_TRUE(session.playback().isPlaying());
}

TEST_F(Running, StepsAddUpEvenBeforeTheirFramesArrive) {
    for (const Tick step : {1, 1, 1, -1, 1}) {
        session.run().step(step);
    }
    settle(session);
    EXPECT_EQ(session.frame()->tick, 3);
}

TEST_F(Running, ADragAtTheStartEditsTheScene) {
    session.moveObject("Ann", {5.04, -5});
    settle(session);
    EXPECT_EQ(positionIn(session, "Ann"), Vec2(5, -5));
    EXPECT_TRUE(session.scene()->isModified());

    session.scene()->history().undo();
    settle(session);
    EXPECT_EQ(positionIn(session, "Ann"), Vec2(0, 0));
}

TEST_F(Running, ADragInMidRunIsACommandThatRewinds) {
    seek(40);
    session.moveObject("Bob", {-30, -30});
    seek(50);
    EXPECT_EQ(positionIn(session, "Bob"), Vec2(-30, -30));
    EXPECT_FALSE(session.scene()->isModified());
    EXPECT_THAT(notices, HasSubstr("rewinds"));

    seek(39);
    EXPECT_EQ(positionIn(session, "Bob"), Vec2(-10, 0));
    seek(0);
    seek(50);
    EXPECT_EQ(positionIn(session, "Bob"), Vec2(-30, -30));

    session.run().restart();
    seek(50);
    EXPECT_EQ(positionIn(session, "Bob"), Vec2(-10, 0));
}

TEST_F(Running, ALiveVariableRewindsAndAWrongValueIsRefused) {
    seek(10);
    session.run().give(session.settingOf("count", 7));
    seek(12);
    EXPECT_EQ(variable("count"), Json(7));

    session.run().give(session.settingOf("count", "seven"));
    settle(session);
    EXPECT_THAT(notices, HasSubstr("Could not"));
    seek(9);
    EXPECT_EQ(variable("count"), Json(1));
}

TEST_F(Running, ASceneEditThatIsNotLiveStartsTheRunAgain) {
    seek(40);
    session.placeObject("building", std::vector<Vec2>{{-20, 20}});
    settle(session);
    EXPECT_EQ(session.frame()->tick, 0);
    EXPECT_EQ(positionIn(session, "Building"), Vec2(-20, 20));
    EXPECT_EQ(session.selection().object(), "Building");
    EXPECT_THAT(notices, HasSubstr("starts again"));

    session.scene()->history().undo();
    settle(session);
    EXPECT_EQ(session.selection().object(), "");
}

TEST_F(Running, ATreeEditInMidRunGoesInFromThatTick) {
    seek(40);
    edit(treeFile, SetArgument{"count", "value", Json(2)});
    edit(treeFile, RemoveBranch{"leg"});
    EXPECT_EQ(session.frame()->tick, 40);
    seek(1000);
    EXPECT_LT(positionIn(session, "Ann").y, 10);

    seek(20);
    EXPECT_EQ(variable("count"), Json(1));
    seek(0);
    seek(1);
    EXPECT_EQ(variable("count"), Json(2));
}

TEST_F(Running, KeepsTheLastGoodTreeWhileTheEditedOneHasErrors) {
    seek(40);
    edit(subtreeFile, SetNodeType{"walk", "Teleport"});
    EXPECT_TRUE(session.run().isHeldBack());
    const double before = positionIn(session, "Ann").y;
    seek(80);
    EXPECT_GT(positionIn(session, "Ann").y, before);

    session.workspace().histories().undo();
    settle(session);
    EXPECT_FALSE(session.run().isHeldBack());
}

TEST_F(Running, MovingANodeOnTheGraphLeavesTheRunAlone) {
    seek(40);
    seek(0);
    edit(treeFile, SetLayout{{{"rest", Vec2(10, 10)}}});
    EXPECT_EQ(session.frame()->furthest, 40);
    edit(subtreeFile, walkWest);
    EXPECT_EQ(session.frame()->furthest, 0);
}

TEST_F(Running, ASceneWithErrorsIsShownButDoesNotPlay) {
    int blocked = 0;
    QObject::connect(&session.run(), &RunControl::blocked, [&] { ++blocked; });
    ASSERT_TRUE(session.editShown(Edit(SetNodeType{"rest", "Nap"})));
    session.run().play();
    settle(session);
    session.run().step(1);

    EXPECT_EQ(blocked, 2);
    EXPECT_FALSE(session.playback().isPlaying());
    EXPECT_EQ(session.frame()->tick, 0);
    EXPECT_EQ(positionIn(session, "Hut"), Vec2(20, 0));
}

TEST_F(Running, SettingsChooseTheSeedTheVariantAndHtns) {
    session.run().setSettings({.seed = 9, .variant = "far"});
    seek(100);
    EXPECT_EQ(session.frame()->seed, 9U);
    const Vec2 asTree = positionIn(session, "Ann");
    EXPECT_LT(asTree.y, 0);

    session.run().setSettings({.seed = 9, .variant = "far", .asHtn = true});
    seek(100);
    EXPECT_EQ(positionIn(session, "Ann"), asTree);
    EXPECT_NE(std::get_if<Tree>(session.shownContent()), nullptr);
    EXPECT_NE(session.call(), nullptr);
}

} // namespace
} // namespace sandtable::ide
