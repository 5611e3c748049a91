#include "ide/panels/event_table.h"
#include "ide/panels/events_panel.h"
#include "ide/panels/hierarchy_panel.h"
#include "ide/panels/inspector_panel.h"
#include "ide/panels/panel_driver.h"
#include "ide/panels/problems_panel.h"
#include "ide/panels/project_panel.h"
#include "ide/panels/variables_panel.h"

#include <QAbstractItemModelTester>
#include <QDropEvent>
#include <QMimeData>
#include <QTableView>

namespace sandtable::ide {
namespace {

template <class Panel>
bool advisesWhenEmpty() {
    Session session;
    Panel panel(session);
    panel.show();
    QTest::qWait(1);
    const auto* hint = panel.template findChild<EmptyHint*>();
    return hint->isVisible() && !hint->accessibleDescription().isEmpty();
}

TEST(Panels, SayWhatToDoWhenEmpty) {
    EXPECT_TRUE(advisesWhenEmpty<HierarchyPanel>());
    EXPECT_TRUE(advisesWhenEmpty<InspectorPanel>());
    EXPECT_TRUE(advisesWhenEmpty<VariablesPanel>());
    EXPECT_TRUE(advisesWhenEmpty<EventsPanel>());
    EXPECT_TRUE(advisesWhenEmpty<ProblemsPanel>());
}

using Hierarchy = PanelDriver<HierarchyPanel>;

TEST_F(Hierarchy, ShowsTheChainOfCommandAndSharesTheSelection) {
    EXPECT_EQ(row("Ann")->parent(), row("Team"));
    EXPECT_EQ(row("Hut")->parent(), row("Buildings"));
    EXPECT_EQ(list().currentItem(), row("Ann"));
    clickRow(row("Bob"));
    EXPECT_EQ(session.selection().entity(), "Bob");
    clickRow(row("Yard"));
    EXPECT_EQ(session.selection().focus(), Selection::Focus::Document);
}

TEST_F(Hierarchy, TellsWhatAVariantLeavesOutFromWhatHasErrors) {
    Diagnostics diagnostics;
    edit(sceneFile, SetSetting{"variants", parseJson(R"({"empty": {"without": ["Team"]}})", "test",
                                                     diagnostics)});
    edit(sceneFile, SetObjectPrefab{"Hut", "no_such_prefab"});
    session.run().setSettings({.variant = "empty"});
    catchUp();
    EXPECT_EQ(row("Bob")->parent(), row("Not in this variant"));
    EXPECT_EQ(row("Hut")->parent(), row("With errors"));
}

TEST_F(Hierarchy, FiltersByNameOrKind) {
    type("Filter objects", "soldier");
    EXPECT_FALSE(row("Bob")->isHidden());
    EXPECT_TRUE(row("Buildings")->isHidden());
    type("Filter objects", "zebra");
    EXPECT_EQ(hint(), "Nothing matches");
}

TEST_F(Hierarchy, SwitchingOffIsAnEditAtTheStartAndACommandLater) {
    row("Hut")->setCheckState(0, Qt::Unchecked);
    catchUp();
    EXPECT_EQ(propertyOf("Hut", "active"), "false");
    row("Hut")->setCheckState(0, Qt::Checked);
    catchUp();
    EXPECT_EQ(propertyOf("Hut", "active"), "null");

    seek(40);
    row("Hut")->setCheckState(0, Qt::Unchecked);
    seek(50);
    EXPECT_EQ(row("Hut")->checkState(0), Qt::Unchecked);
    seek(30);
    EXPECT_EQ(row("Hut")->checkState(0), Qt::Checked);
    EXPECT_EQ(propertyOf("Hut", "active"), "null");
}

TEST_F(Hierarchy, RenamesAndDeletesByKeyboard) {
    list().setFocus();
    press(Qt::Key_F2);
    QTest::keyClicks(QApplication::focusWidget(), "Eve");
    press(Qt::Key_Return);
    catchUp();
    EXPECT_EQ(propertyOf("Team", "commander"), "\"Eve\"");
    ASSERT_NE(row("Eve"), nullptr);
    EXPECT_EQ(list().currentItem(), row("Eve"));
    press(Qt::Key_Delete);
    catchUp();
    EXPECT_EQ(row("Eve"), nullptr);
    EXPECT_EQ(findObject(scene(), "Eve"), nullptr);
}

TEST_F(Hierarchy, ATreeDroppedOnASoldierBecomesItsBehavior) {
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(toQString(subtreeFile))});
    const QPoint at = list().visualItemRect(row("Bob")).center();
    QDragEnterEvent entering(at, Qt::CopyAction, &files, Qt::LeftButton, {});
    QDropEvent dropping(at, Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(list().viewport(), &entering);
    QApplication::sendEvent(list().viewport(), &dropping);
    catchUp();
    EXPECT_EQ(propertyOf("Bob", "behaviors"), R"([{"file":"leg.tree.json"}])");
}

using ProjectFiles = PanelDriver<ProjectPanel>;

TEST_F(ProjectFiles, OpensAFileAndMarksItOnceItIsChanged) {
    clickRow(row("leg"));
    press(Qt::Key_Return);
    catchUp();
    EXPECT_EQ(session.selection().document(), subtreeFile);
    edit(subtreeFile, SetDocumentName{"Other"});
    EXPECT_NE(row("• leg"), nullptr);
}

TEST_F(ProjectFiles, NoticesANewFileAndOffersTheLibrarysPrefabs) {
    folder.write("trees/später.tree.json", "{}");
    EXPECT_TRUE(eventually([&] { return row("später") != nullptr; }));

    std::string requested;
    QObject::connect(&panel, &ProjectPanel::placeRequested,
                     [&](const std::string& prefab) { requested = prefab; });
    clickRow(row("truck"));
    press(Qt::Key_Return);
    catchUp();
    EXPECT_EQ(requested, "truck");
}

using Problems = PanelDriver<ProblemsPanel>;

TEST_F(Problems, AClickGoesToTheNodeOrObject) {
    panel.resize(700, 130);
    EXPECT_EQ(hint(), "No problems");
    edit(subtreeFile, SetArgument{"walk", "target", Json(true)});
    ASSERT_EQ(list().topLevelItemCount(), 1);
    EXPECT_EQ(list().topLevelItem(0)->text(1), "MoveTo");
    clickRow(list().topLevelItem(0));
    EXPECT_EQ(session.selection().document(), subtreeFile);
    EXPECT_THAT(session.selection().nodes(), testing::ElementsAre("walk"));

    session.shown()->history().undo();
    edit(sceneFile, SetObjectPrefab{"Hut", "hovel"});
    clickRow(list().topLevelItem(0));
    EXPECT_EQ(session.selection().object(), "Hut");
}

class Events : public PanelDriver<EventsPanel> {
protected:
    QTableView& view = *panel.findChild<QTableView*>();
    EventTable& table = *panel.findChild<EventTable*>();
    QAbstractItemModelTester tester{&table, QAbstractItemModelTester::FailureReportingMode::Fatal};
};

TEST_F(Events, TheFutureIsDimmedAndAClickGoesThere) {
    seek(1000);
    seek(10);
    type("Filter events", "started Wait");
    ASSERT_EQ(table.rowCount(), 1);
    const QModelIndex cell = table.index(0, EventTable::Entity);
    EXPECT_EQ(cell.data(Qt::ForegroundRole).value<QColor>(), theme().disabledText);

    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(cell).center());
    catchUp();
    EXPECT_GT(session.frame()->tick, 10);
    EXPECT_EQ(session.frame()->tick, table.eventAt(0).tick);
    EXPECT_THAT(session.selection().nodes(), testing::ElementsAre("rest"));
    EXPECT_EQ(cell.data(Qt::ForegroundRole).value<QColor>(), theme().blueSide);
}

TEST_F(Events, CanBeNarrowedToTheSelectionAndGoWithARestart) {
    seek(1000);
    const int all = table.rowCount();
    ASSERT_GT(all, 3);
    click("Selected only");
    session.selection().selectObject("Bob");
    EXPECT_EQ(hint(), "Nothing matches");
    session.selection().selectObject("Team");
    EXPECT_EQ(table.rowCount(), all);

    session.run().restart();
    catchUp();
    EXPECT_LT(table.rowCount(), all);
}

} // namespace
} // namespace sandtable::ide
