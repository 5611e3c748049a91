#include "ide/decisions/membership_plot.h"
#include "ide/shell/files/file_commands.h"
#include "ide/shell/window_driver.h"
#include "model/state_edit.h"
#include "support/maze_project.h"

#include <gmock/gmock.h>

#include <QDockWidget>
#include <QMessageBox>
#include <QSlider>
#include <QTableWidget>

namespace sandtable::ide {
namespace {

using testing::HasSubstr;

class DecisionsInTheWindow : public testing::Test {
protected:
    void open(const Path& file) {
        ASSERT_TRUE(session.open(file));
        settle(session);
    }

    MazeProject maze;
    Session session;
    WindowDriver user{session};
};

TEST_F(DecisionsInTheWindow, ADragBetweenStatesIsATransitionThatGoesWithItsTarget) {
    open(maze.write("n.states.json", R"({"format": "sandtable-states", "version": 1, "states": [
        {"id": "a", "name": "Rest", "run": {"type": "Wait", "args": {"seconds": 1}}},
        {"id": "b", "name": "Work"}]})"));
    TreeEditor& graph = user.graph();
    const QPointF port = graph.diagram().outPort(graph.diagram().find("a"));
    user.drag(graph, graph.camera().transform().map(port).toPoint(),
              graph.boxOf("b").center().toPoint());
    EXPECT_EQ(transitionsTo(*session.shown()->tree(), "b").size(), 1);
    EXPECT_TRUE(session.workspace().problems().empty());

    user.click(graph, graph.boxOf("b").center().toPoint());
    user.press(Qt::Key_Delete);
    EXPECT_TRUE(transitionsOf(*session.shown()->tree()->root).empty());
    user.press(Qt::Key_Z, Qt::ControlModifier);
    user.press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_THAT(maze.read("n.states.json"), HasSubstr(R"("to": "Work")"));
}

TEST_F(DecisionsInTheWindow, ADraggedPointOfATermIsAnEditOfItsFile) {
    open(maze.write("r.rules.json", R"-({"format": "sandtable-rules", "version": 1, // Mine.
        "terms": {"near": {"points": [[0, 1], [100, 0]]}}, "courses": {"Go": {"rule": "near(x)"}}})-"));
    auto& plot = user.child<MembershipPlot>();
    user.drag(plot, plot.placeOf({100, 0}).toPoint(), plot.placeOf({60, 0.5}).toPoint());
    user.press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_THAT(maze.read("r.rules.json"),
                testing::AllOf(HasSubstr("[60, 0.5]"), HasSubstr("// Mine.")));
    EXPECT_EQ(QString::fromStdString(maze.read("r.rules.json")).count("// Mine."), 1);
    user.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(plot.term().points.back(), Vec2(100, 0));
}

TEST_F(DecisionsInTheWindow, TrainingShowsItsTableAndKeepsAPolicyThatRuns) {
    open(maze.plan(R"("method": "q_learning")"));
    user.click(user.child<QPushButton>("train"));
    auto& keep = user.child<QPushButton>("keepPolicy");
    ASSERT_TRUE(eventually([&] { return keep.isEnabled(); })) << user.label("trainingStanding");
    EXPECT_EQ(keep.parent()->findChild<QTableWidget*>()->rowCount(), 3);
    user.click(keep);
    open(maze / "maze.scene.json");
    EXPECT_TRUE(session.playback().canPlay());
    EXPECT_THAT(maze.read("maze.policy.json"), HasSubstr("in 200 runs"));
}

TEST_F(DecisionsInTheWindow, AKeptPolicyHasTheCommentsOfTheOneBefore) {
    open(maze.plan(R"("method": "q_learning")"));
    maze.write("maze.policy.json", R"(// Approved.
        {"format": "sandtable-policy", "version": 1, "method": "q_learning",
         "x-draft": 1, // Gone.
         "actions": ["Right", "Left"]})");
    user.click(user.child<QPushButton>("train"));
    auto& keep = user.child<QPushButton>("keepPolicy");
    ASSERT_TRUE(eventually([&] { return keep.isEnabled(); })) << user.label("trainingStanding");
    user.click(keep);
    EXPECT_THAT(maze.read("maze.policy.json"),
                testing::AllOf(HasSubstr("in 200 runs"), HasSubstr("// Approved.")));
    EXPECT_THAT(user.label("notice"), HasSubstr("// Gone."));
}

TEST_F(DecisionsInTheWindow, QuittingAsksAboutAPolicyThatIsNotKept) {
    open(maze.plan(R"("method": "q_learning")"));
    user.click(user.child<QPushButton>("train"));
    ASSERT_TRUE(eventually([&] { return user.child<QPushButton>("keepPolicy").isEnabled(); }));
    user.answering("Cancel", [&] { EXPECT_FALSE(user.window().close()); });
    user.answering("Keep Policy", [&] { EXPECT_TRUE(user.window().close()); });
    EXPECT_THAT(maze.read("maze.policy.json"), HasSubstr("in 200 runs"));
}

TEST_F(DecisionsInTheWindow, ClosingATrainingAsksAboutAPolicyThatIsNotKept) {
    const Path plan = maze.plan(R"("method": "q_learning")");
    open(plan);
    user.click(user.child<QPushButton>("train"));
    ASSERT_TRUE(eventually([&] { return user.child<QPushButton>("keepPolicy").isEnabled(); }));
    const auto close = [&] { user.child<FileCommands>().close(*session.workspace().find(plan)); };
    user.answering("Cancel", close);
    ASSERT_NE(session.workspace().find(plan), nullptr);
    user.answering("Keep Policy", close);
    EXPECT_EQ(session.workspace().find(plan), nullptr);
    EXPECT_THAT(maze.read("maze.policy.json"), HasSubstr("in 200 runs"));
}

TEST_F(DecisionsInTheWindow, ADialChangesTheRunAndIsSavedToACopyOfABundledProfile) {
    open(maze.write("yard.scene.json", R"({"format": "sandtable-scene", "version": 1,
        "terrain": {"size": [40, 40]}, "end": "time > 9", "objects": [
        {"name": "A", "prefab": "soldier", "position": [0, 0], "profile": "veteran.human.json"}]})"));
    session.selection().selectObjects({"A"});
    user.child<QDockWidget>("dialsDock").raise();
    session.playback().seek(1);
    settle(session);
    ASSERT_TRUE(eventually([&] { return user.label("dialsSummary").starts_with("A, Veteran"); }));
    for (QSlider* dial : user.child<QWidget>("dialsDock").findChildren<QSlider*>()) {
        if (dial->accessibleName() == "Fright") {
            dial->setValue(dial->maximum());
        }
    }
    settle(session);
    EXPECT_TRUE(eventually([&] {
        return user.label("dialsSummary").find("Stress 0.8") != std::string::npos;
    })) << user.label("dialsSummary");
    user.click(user.child<QAbstractButton>("saveDials"));
    EXPECT_THAT(maze.read("profiles/veteran.human.json"), HasSubstr(R"("fright": 1)"));
}

} // namespace
} // namespace sandtable::ide
