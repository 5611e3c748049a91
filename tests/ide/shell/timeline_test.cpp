#include "ide/debugger/bookmarks.h"
#include "ide/debugger/lane_chart.h"
#include "ide/debugger/watch_chart.h"
#include "ide/panels/variables_panel.h"
#include "ide/state/debug_settings.h"
#include "study/expectations.h"
#include "support/patrol_project.h"
#include "window_driver.h"

#include <gmock/gmock.h>

#include <QClipboard>
#include <QInputDialog>
#include <QToolButton>

namespace sandtable::ide {
namespace {

using testing::ElementsAre;

class TimelineWindow : public PatrolProject {
protected:
    void SetUp() override {
        PatrolProject::SetUp();
        seek(300);
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = Qt::ControlModifier) {
        user.press(key, modifiers);
        settle(session);
    }

    WatchChart& addWatch(std::string_view expression) {
        press(Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
        QApplication::clipboard()->setText(QString::fromUtf8(expression));
        press(Qt::Key_V);
        press(Qt::Key_Return, {});
        return user.child<WatchChart>();
    }

    WindowDriver user{session};
};

TEST_F(TimelineWindow, AClickOnABarGoesToItsTickEntityAndNode) {
    press(Qt::Key_L);
    session.selection().selectObject("Bob");
    auto& chart = user.child<LaneChart>();
    ASSERT_TRUE(eventually([&] { return chart.axis().span > 300; }));
    user.click(*chart.viewport(), chart.placeOf("Ann", 100).value());
    settle(session);
    EXPECT_NEAR(session.frame()->tick, 100, 1);
    EXPECT_EQ(session.selection().entity(), "Ann");
    EXPECT_THAT(session.selection().nodes(), ElementsAre("walk"));

    const double whole = chart.axis().span;
    press(Qt::Key_Plus, {});
    EXPECT_LT(chart.axis().span, whole);
    user.drag(*chart.viewport(), chart.placeOf("Bob", 120).value(),
              chart.placeOf("Bob", 200).value());
    settle(session);
    EXPECT_NEAR(session.frame()->tick, 200, 1);

    user.click(*chart.viewport(), {6, chart.placeOf("Team", 0).value().y()});
    EXPECT_EQ(chart.placeOf("Ann", 0), std::nullopt);
}

TEST_F(TimelineWindow, BookmarksAreAddedVisitedRenamedAndRemovedByKeys) {
    press(Qt::Key_B);
    seek(100);
    press(Qt::Key_B);
    press(Qt::Key_BracketRight);
    EXPECT_EQ(session.frame()->tick, 300);
    press(Qt::Key_B, Qt::ControlModifier | Qt::AltModifier | Qt::ShiftModifier);
    press(Qt::Key_BracketLeft);
    press(Qt::Key_B, Qt::ControlModifier | Qt::AltModifier);
    user.child<QInputDialog>().setTextValue("<b>halt");
    user.child<QInputDialog>().accept();
    settle(session);
    EXPECT_THAT(shownBookmarks(session), ElementsAre(Bookmark{100, "<b>halt", 0}));
}

TEST_F(TimelineWindow, AWatchFollowsThePlayheadAndTheBranch) {
    WatchChart& chart = addWatch("count + 1");
    EXPECT_THAT(session.debugSettings().watches(),
                ElementsAre(Watch{"count + 1", "Ann", treeFile}));
    EXPECT_TRUE(eventually([&] { return chart.valueOf(0) == "2"; }));
    seek(100);
    session.run().give(session.settingOf("count", 4));
    seek(150);
    EXPECT_TRUE(eventually([&] { return chart.valueOf(0) == "5"; }));
    user.click(*chart.viewport(), {qRound(chart.axis().xOf(50)), 30});
    EXPECT_TRUE(eventually([&] { return chart.valueOf(0) == "2"; }));
    press(Qt::Key_Delete, {});
    EXPECT_TRUE(session.debugSettings().watches().empty());
}

TEST_F(TimelineWindow, AWatchThatCameBehindATabIsReadOnceItShows) {
    const WatchChart& chart = addWatch("count + 1");
    ASSERT_TRUE(eventually([&] { return chart.valueOf(0) == "2"; }));
    press(Qt::Key_L);
    session.debugSettings().setWatches({{"count + 2", "Ann", treeFile}});
    QTest::qWait(20);
    EXPECT_EQ(chart.valueOf(0), "…");
    press(Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_TRUE(eventually([&] { return chart.valueOf(0) == "3"; }));
}

TEST_F(TimelineWindow, AVariableLeadsToItsLastWriter) {
    const auto button = [this](const QString& name) {
        auto& panel = user.child<VariablesPanel>();
        const auto find = [&] { return panel.findChild<QToolButton*>(name); };
        EXPECT_TRUE(eventually([&] { return find() && find()->isVisible(); }));
        return find();
    };
    button("value.count:aside")->click();
    button("last write:button")->click();
    settle(session);
    EXPECT_EQ(session.frame()->tick, 1);
    EXPECT_THAT(session.selection().nodes(), ElementsAre("count"));
}

TEST_F(TimelineWindow, OneKeyMakesAnExpectationThatUndoesAndKeepsThePlace) {
    const auto expected = [this] { return session.scene()->scene()->settings["expect"].items(); };
    const auto holds = [this] {
        Diagnostics diagnostics;
        const auto setup = compileScene(session.workspace().projectOf(sceneFile), sceneFile,
                                        session.workspace().catalog(), diagnostics);
        return checkExpectations(setup, 1, {.tiles = session.run().tiles()}).at(0).passed;
    };
    press(Qt::Key_X, Qt::ControlModifier | Qt::ShiftModifier);
    ASSERT_TRUE(eventually([&] { return expected().size() == 1; })) << notices;
    settle(session);
    EXPECT_EQ(session.frame()->tick, 300);
    EXPECT_EQ(session.frame()->branches.size(), 1);
    EXPECT_TRUE(holds());

    press(Qt::Key_Z);
    EXPECT_TRUE(expected().empty());
    EXPECT_EQ(session.frame()->tick, 300);
}

} // namespace
} // namespace sandtable::ide
