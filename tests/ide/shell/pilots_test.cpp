#include "ide/shell/window_driver.h"

#include <gmock/gmock.h>

#include <QDockWidget>
#include <QProcess>

namespace sandtable::ide {
namespace {

class PilotsInTheWindow : public testing::Test {
protected:
    PilotsInTheWindow() {
        session.open(scene);
        settle(session);
    }

    void push(const QString& name) {
        for (QPushButton* button : user.child<QWidget>("playerDock").findChildren<QPushButton*>()) {
            if (button->text() == name) {
                button->click();
            }
        }
        settle(session);
    }

    Vec2 positionAt(Tick tick, const char* name) {
        session.run().seek(tick);
        settle(session);
        return session.frame()->objects[session.frame()->scenario->find(name).index()].position;
    }

    /// Starts the example agent as the Ranger, once the window listens.
    void connectAgent(QProcess& agent) {
        user.child<QDockWidget>("agentsDock").raise();
        user.child<QPushButton>("listen").click();
        ASSERT_TRUE(eventually([&] { return session.playback().agents().has_value(); }));
        agent.start("python3", {"-B", toQString(bundledFolder() / "assets/agents/fire_team.py"),
                                user.child<QLineEdit>("accessFile").text(), "Ranger"});
        ASSERT_TRUE(eventually(
            [&] { return user.label("agentsClients").starts_with("fire team has claimed 1"); }));
    }

    ScratchFolder folder;
    Path scene = folder.write("s.scene.json", R"({"format": "sandtable-scene", "version": 1,
        "terrain": {"size": [80, 80]}, "objects": [
        {"name": "Team", "prefab": "team", "side": "blue", "commander": "Leader"},
        {"name": "Leader", "prefab": "soldier", "parent": "Team", "position": [0, 0]},
        {"name": "Ranger", "prefab": "soldier", "parent": "Team", "position": [0, -20],
         "behaviors": [{"file": "follow_leader.tree.json", "args": {"place": 3}}]}]})");
    Session session;
    WindowDriver user{session};
};

TEST_F(PilotsInTheWindow, APlayerLeadsHisTeamAndSavesTheRunAsATest) {
    session.selection().selectObjects({"Leader"});
    settle(session);
    user.child<QAction>("takeOverOrHandBack").trigger();
    settle(session);
    EXPECT_EQ(user.label("playerStanding"), "You are Leader.");
    session.picker().answer(Picked{{}, {0, 10}});
    push("Line");
    EXPECT_LT(glm::distance(positionAt(400, "Ranger"), Vec2(4, 10)), 1);
    push("Hold 2");
    ASSERT_TRUE(session.picker().request());
    session.picker().answer(Picked{{}, {0, 25}});
    EXPECT_LT(positionAt(700, "Ranger").y, 12);
    const Vec2 reached = positionAt(700, "Leader");
    EXPECT_NEAR(reached.y, 25, 0.5);

    push("Save as Test");
    session.run().setSettings({.variant = "Played"});
    settle(session);
    EXPECT_EQ(positionAt(700, "Leader"), reached);
    EXPECT_TRUE(session.frame()->commands.empty());
    EXPECT_TRUE(session.workspace().problems().empty());
}

TEST_F(PilotsInTheWindow, AnAgentsRunRewindsWhenItHasGone) {
    EXPECT_FALSE(session.playback().agents());
    QProcess agent;
    connectAgent(agent);
    const Vec2 driven = positionAt(400, "Ranger");
    EXPECT_LT(driven.x, -3); // Its own tree would have put him on the right.
    agent.kill();
    agent.waitForFinished();
    EXPECT_GT(positionAt(800, "Ranger").x, 3);
    EXPECT_EQ(positionAt(400, "Ranger"), driven);
}

TEST_F(PilotsInTheWindow, ANewRunHasANewTokenAndAnotherSceneNone) {
    QProcess agent;
    connectAgent(agent);
    const auto token = [this] {
        return session.playback().agents().value_or(AgentServerStatus()).token;
    };
    const std::string first = token();
    session.run().restart();
    settle(session);
    EXPECT_TRUE(eventually([&] { return agent.state() == QProcess::NotRunning; }));
    EXPECT_EQ(agent.exitCode(), 0);
    EXPECT_EQ(token().size(), first.size());
    EXPECT_NE(token(), first);
    session.open(folder.write("other.scene.json", folder.read("s.scene.json")));
    settle(session);
    EXPECT_FALSE(session.playback().agents());
}

} // namespace
} // namespace sandtable::ide
