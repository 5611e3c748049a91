#include "ide/look/theme.h"
#include "ide/shell/command_list.h"
#include "ide/shell/exporting/export_dialog.h"
#include "ide/shell/tick_slider.h"
#include "ide/shell/window_driver.h"
#include "ide/state/scene_commands.h"
#include "support/patrol_project.h"

#include <gmock/gmock.h>

#include <QComboBox>
#include <QDockWidget>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QScreen>
#include <QTextBrowser>
#include <QToolButton>

namespace sandtable::ide {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class Window : public PatrolProject {
protected:
    void editTheTree() { edit(treeFile, SetArgument{"rest", "seconds", Json(5)}); }

    WindowDriver user{session};
};

TEST_F(Window, ADragInMidRunRewinds) {
    auto& slider = user.child<TickSlider>();
    user.click(slider, slider.positionOf(200));
    const Tick dragged = session.frame()->tick;
    ASSERT_GT(dragged, 0);
    const Vec2 before = positionIn(session, "Bob");
    user.scene().setFocus();
    user.press(Qt::Key_A); // The view has followed Ann. This frames everyone.
    const QPoint bob = user.scene().screenPositionOf("Bob").value_or(QPoint());

    user.drag(*user.scene().canvas(), bob, bob + QPoint(0, 60));
    user.press(Qt::Key_Period);
    EXPECT_GT(glm::distance(positionIn(session, "Bob"), before), 1);
    EXPECT_THAT(user.label("notice"), HasSubstr("rewinds"));
    EXPECT_FALSE(user.window().isWindowModified());

    user.type(",,");
    EXPECT_EQ(session.frame()->tick, dragged - 1);
    EXPECT_EQ(positionIn(session, "Bob"), before);
}

TEST_F(Window, ANewSceneCanStartFromATemplate) {
    QTimer::singleShot(0, [] {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        ASSERT_NE(dialog, nullptr);
        dialog->findChild<QLineEdit*>()->setText("my_town");
        dialog->findChild<QComboBox*>()->setCurrentText("Small village");
        dialog->accept();
    });
    user.child<QAction>("newScene").trigger();
    settle(session);
    const Scene& made = *session.scene()->scene();
    EXPECT_EQ(made.name, "My Town");
    EXPECT_NE(findObject(made, "Building 6"), nullptr);
    EXPECT_TRUE(made.settings["expect"].isNull());
}

TEST_F(Window, UndoAfterACommandAsksBeforeItEndsTheRun) {
    session.moveObject("Hut", {30, 0});
    settle(session);
    seek(20);
    session.moveObject("Bob", {-20, 0});
    settle(session);
    const auto undo = [&] { user.press(Qt::Key_Z, Qt::ControlModifier); };
    EXPECT_THAT(user.answering("Cancel", undo), HasSubstr("yard.scene.json"));
    EXPECT_EQ(session.frame()->tick, 20);
    EXPECT_TRUE(session.scene()->isModified());

    user.answering("Undo the Edit", undo);
    EXPECT_FALSE(session.scene()->isModified());
    EXPECT_THAT(notices, ContainsRegex("Undid .* The run starts again"));
    user.press(Qt::Key_Y, Qt::ControlModifier);
    EXPECT_EQ(positionIn(session, "Hut"), Vec2(30, 0));
}

TEST_F(Window, PlacingOrDeletingAsksBeforeItDropsCommands) {
    seek(20);
    session.moveObject("Bob", {-20, 0});
    settle(session);
    const auto place = [&] {
        user.scene().startPlacing("waypoint");
        user.click(*user.scene().canvas());
    };
    const auto remove = [&] { removeObjects(session, ObjectNames{"Hut"}); };
    EXPECT_THAT(user.answering("Cancel", place), HasSubstr("commands"));
    EXPECT_THAT(user.answering("Cancel", remove), HasSubstr("commands"));
    EXPECT_EQ(session.frame()->tick, 20);
    EXPECT_FALSE(session.scene()->isModified());

    user.answering("Edit the Scene", place);
    EXPECT_NE(findObject(*session.scene()->scene(), "Waypoint"), nullptr);
}

TEST_F(Window, TheEditMenuDeletesWhatTheInspectorShows) {
    user.click(user.graph(), user.graph().boxOf("rest").center().toPoint());
    session.selection().selectObject("Hut");
    user.child<QAction>("deleteSelected").trigger();
    settle(session);
    EXPECT_FALSE(session.frame()->scenario->find("Hut"));
    EXPECT_NE(findNode(*session.shown()->tree(), "rest"), nullptr);

    user.child<QAction>("deleteSelected").trigger();
    EXPECT_EQ(findNode(*session.shown()->tree(), "rest"), nullptr);
    user.click(user.graph(), user.graph().boxOf("count").center().toPoint());
    user.press(Qt::Key_Delete);
    EXPECT_EQ(findNode(*session.shown()->tree(), "count"), nullptr);

    user.press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(user.label("notice"), "Saved yard.scene.json, patrol.tree.json.");
}

TEST_F(Window, ClickingASoldierShowsHisTreeAndDeleteRemovesHimUndoably) {
    session.showDocument({});
    user.click(*user.scene().canvas(), user.scene().screenPositionOf("Ann").value_or(QPoint()));
    EXPECT_TRUE(user.graph().isVisible());
    EXPECT_EQ(session.selection().document(), treeFile);

    user.click(*user.scene().canvas(), user.scene().screenPositionOf("Bob").value_or(QPoint()));
    EXPECT_THAT(user.label("callState"), HasSubstr("no behavior"));
    user.press(Qt::Key_Delete);
    EXPECT_FALSE(session.frame()->scenario->find("Bob"));
    user.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(session.frame()->scenario->find("Bob"));
}

TEST_F(Window, TransportKeysAreOnlyTextInAField) {
    user.click(user.field("hierarchyDock", "Filter objects"));
    user.type("a. ,.");
    EXPECT_EQ(user.field("hierarchyDock", "Filter objects").text(), "a. ,.");
    EXPECT_TRUE(session.run().isAtStart());
}

TEST_F(Window, ClickingAControlEntersWhatWasTyped) {
    user.click(user.graph(), user.graph().boxOf("rest").center().toPoint());
    user.click(user.field("inspectorDock", "Seconds"));
    user.type("5");
    user.click(user.child<QToolButton>("stepForwardButton"));
    EXPECT_EQ(findNode(*session.shown()->tree(), "rest")->args["seconds"], Json(15));
    user.press(Qt::Key_Period);
    EXPECT_EQ(session.frame()->tick, 2);
}

TEST_F(Window, TheSceneIsStillOnTheScreenAfterAnotherOpens) {
    ASSERT_TRUE(session.open(folder.write("scenes/other.scene.json", folder.read(sceneFile))));
    settle(session);
    const QPoint middle = user.scene().mapTo(&user.window(), user.scene().rect().center());
    EXPECT_TRUE(eventually([&] {
        const QImage shown = user.window().screen()->grabWindow(user.window().winId()).toImage();
        return shown.pixelColor(middle * shown.devicePixelRatio()).lightness() > 50;
    }));
}

TEST_F(Window, EachKindOfBadFileIsLocatedAndLeavesTheOpenWork) {
    editTheTree();
    seek(20);
    const auto treeWith = [](const std::string& root) {
        return R"({"format": "sandtable-tree", "version": 1, "name": "Bad",)"
               "\n\"root\": " +
               root + "}";
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {treeWith("{,}"), "error"},
        {"{\"format\": \"sandtable-tree\",\n\"version\": 99}", "version"},
        {treeWith(R"({"type": "Teleport"})"), "Teleport"},
        {treeWith(R"({"type": "Wait", "args": {"seconds": "long"}})"), "number"},
        {treeWith(R"({"type": "Subtree", "args": {"file": "gone.tree.json"}})"), "gone.tree.json"},
        {treeWith(R"({"type": "Subtree", "args": {"file": "bad.tree.json"}})"), "itself|cycle"},
    };
    for (const auto& [text, cause] : cases) {
        ScratchFolder elsewhere;
        const Path file = elsewhere.write("bad.tree.json", text);
        std::string said = user.answering("OK", [&] { session.open(file); });
        settle(session);
        for (const Diagnostic& problem : session.workspace().problems()) {
            said += toString(problem);
        }
        EXPECT_THAT(said, HasSubstr(file.string() + ":2:")) << text;
        EXPECT_THAT(said, ContainsRegex(cause));
        EXPECT_EQ(session.frame()->tick, 20);
        ASSERT_NE(session.workspace().find(treeFile), nullptr);
        EXPECT_TRUE(session.workspace().find(treeFile)->history().canUndo());
        if (OpenDocument* opened = session.workspace().find(file)) {
            session.close(*opened);
        }
    }
    EXPECT_THAT(user.answering("OK", [&] { session.open(folder / "<b>gone.scene.json"); }),
                HasSubstr("<b>gone.scene.json: error: cannot read"));
    EXPECT_EQ(session.run().scene(), sceneFile);
}

TEST_F(Window, AsksBeforeLosingChanges) {
    const std::string original = folder.read(treeFile);
    editTheTree();
    const auto quit = [&] { user.window().close(); };
    EXPECT_THAT(user.answering("Cancel", quit), HasSubstr("patrol.tree.json"));
    EXPECT_TRUE(user.window().isVisible());

    const auto closeTree = [&] { user.press(Qt::Key_W, Qt::ControlModifier); };
    EXPECT_NE(user.answering("Discard", closeTree), "");
    EXPECT_EQ(folder.read(treeFile), original);
    EXPECT_FALSE(user.window().isWindowModified());

    editTheTree();
    user.answering("Save", quit);
    EXPECT_FALSE(user.window().isVisible());
    EXPECT_THAT(folder.read(treeFile), HasSubstr(R"("seconds": 5)"));
}

TEST_F(Window, AsksBeforeLosingTheLastCopyOfADeletedFile) {
    const std::string original = folder.read(treeFile);
    std::filesystem::remove(treeFile);
    EXPECT_THAT(user.answering("Save", [&] { user.window().close(); }),
                HasSubstr("patrol.tree.json"));
    EXPECT_EQ(folder.read(treeFile), original);
}

TEST_F(Window, AReadOnlyFileOutsideTheProjectIsOfferedOnlySaveAs) {
    ScratchFolder elsewhere;
    const Path file = elsewhere.write("far.tree.json", folder.read(subtreeFile));
    std::filesystem::permissions(file, std::filesystem::perms::owner_read);
    edit(file, SetDescription{"Mine."});
    if (!session.workspace().find(file)->isReadOnly()) {
        GTEST_SKIP() << "this user may write to any file";
    }
    EXPECT_THAT(user.answering("Cancel", [&] { user.child<QAction>("saveAll").trigger(); }),
                HasSubstr("would not include it"));
    EXPECT_TRUE(session.workspace().find(file)->isModified());
}

TEST_F(Window, SaveAsAndACopyEnterWhatWasTyped) {
    user.click(user.graph(), user.graph().boxOf("rest").center().toPoint());
    QTimer canceler;
    QObject::connect(&canceler, &QTimer::timeout, [] {
        if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
            dialog->reject();
        }
    });
    canceler.start(10);
    for (const auto& [command, seconds] :
         {std::pair("saveAs", 7), std::pair("saveProjectCopy", 8)}) {
        WindowDriver::activate(user.window());
        user.click(user.field("inspectorDock", "Seconds"));
        user.press(Qt::Key_A, Qt::ControlModifier);
        user.type(std::to_string(seconds));
        user.child<QAction>(command).trigger();
        EXPECT_EQ(findNode(*session.shown()->tree(), "rest")->args["seconds"], Json(seconds));
    }
}

TEST_F(Window, NothingInterruptsAnExport) {
    user.press(Qt::Key_E, Qt::ControlModifier);
    auto& dialog = user.child<ExportDialog>();
    auto& place = user.child<QLineEdit>("exportFolder");
    user.child<QPushButton>("exportButton").click();
    QTest::keyClicks(&place, "x");
    dialog.close();
    ASSERT_TRUE(dialog.isVisible());
    ASSERT_TRUE(eventually([&] { return user.label("exportResult").starts_with("Wrote"); }));
    EXPECT_THAT(folder.read("export/adapter.py"), HasSubstr("def "));
    EXPECT_TRUE(place.isEnabled());
    EXPECT_TRUE(dialog.close());
}

TEST_F(Window, ASaveKeepsCommentsAndSaysSoBeforeItDropsOne) {
    std::string commented = "// Keep me.\n" + folder.read(treeFile);
    commented.insert(commented.find(R"("seconds")"), "\n/* A short rest. */\n");
    folder.write(treeFile, commented);
    session.workspace().refresh();
    editTheTree();
    const auto save = [&] { user.press(Qt::Key_S, Qt::ControlModifier); };
    EXPECT_EQ(user.answering("Cancel", save), "");
    const std::string saved = folder.read(treeFile);
    EXPECT_THAT(saved, ContainsRegex(R"(Keep me.*A short rest.*"seconds": 5)"));

    edit(treeFile, RemoveBranch{"rest"});
    EXPECT_THAT(user.answering("Cancel", save), HasSubstr("A short rest."));
    EXPECT_EQ(folder.read(treeFile), saved);
    user.answering("Save Without Them", save);
    EXPECT_THAT(folder.read(treeFile), testing::Not(HasSubstr("A short rest.")));
    EXPECT_THAT(folder.read(treeFile), HasSubstr("Keep me."));
}

TEST_F(Window, APanelsSwitchBringsItFromBehindAnothersTabAndThenClosesIt) {
    auto& dock = user.child<QDockWidget>("branchesDock");
    ASSERT_TRUE(dock.visibleRegion().isEmpty());
    dock.toggleViewAction()->trigger();
    EXPECT_TRUE(eventually([&] { return !dock.visibleRegion().isEmpty(); }));
    dock.toggleViewAction()->trigger();
    EXPECT_TRUE(dock.isHidden());
}

TEST_F(Window, PlayPointsToTheProblemsOfASceneThatCannotRun) {
    edit(treeFile, SetNodeType{"rest", "Nap"});
    user.child<QDockWidget>("problemsDock").close();
    user.press(Qt::Key_Space);
    EXPECT_TRUE(user.child<QDockWidget>("problemsDock").isVisible());
    EXPECT_THAT(user.label("notice"), HasSubstr("Problems"));
}

TEST_F(Window, VerifiesTheHtnsAgainstTheTrees) {
    user.press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
    ASSERT_TRUE(eventually([&] { return !user.label("verdict").starts_with("Running"); }));
    EXPECT_THAT(user.label("verdict"), HasSubstr("exactly what the trees did"));
}

TEST_F(Window, ATreeWithErrorsIsNotExportedAndSaysWhy) {
    edit(subtreeFile, SetNodeType{"walk", "Teleport"});
    user.press(Qt::Key_E, Qt::ControlModifier);
    ASSERT_TRUE(eventually([&] { return !user.label("exportResult").empty(); }));
    EXPECT_THAT(user.label("exportResult"), HasSubstr("leg.tree.json:3:"));
    EXPECT_FALSE(user.child<QPushButton>("exportButton").isEnabled());
}

TEST_F(Window, TheCommandListRunsWhatIsTyped) {
    user.press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
    auto* search = user.child<CommandList>().findChild<QLineEdit*>();
    QTest::keyClicks(search, "step forw");
    QTest::keyClick(search, Qt::Key_Return);
    EXPECT_TRUE(eventually([&] { return session.frame()->tick == 1; }));
}

TEST_F(Window, TheInspectorShowsADescriptionThatWasThereAlready) {
    edit(treeFile, SetDescription{"Walks north."});
    session.selection().selectObject({});
    EXPECT_TRUE(eventually([&] {
        return std::ranges::any_of(
            user.window().findChildren<QPlainTextEdit*>(),
            [](const QPlainTextEdit* field) { return field->toPlainText() == "Walks north."; });
    }));
}

TEST_F(Window, HelpShowsTheTutorial) {
    user.child<QAction>("tutorial").trigger();
    EXPECT_THAT(user.child<QTextBrowser>("manual").toPlainText().toStdString(),
                HasSubstr("Export"));
}

TEST_F(Window, RemembersTheLayoutAndThemeAndCanResetTheLayout) {
    user.child<QDockWidget>("projectDock").close();
    user.child<QAction>("lightTheme").trigger();
    user.window().close();
    applyTheme(ThemeKind::Dark);

    user.start();
    EXPECT_EQ(theme().kind, ThemeKind::Light);
    EXPECT_FALSE(user.child<QDockWidget>("projectDock").isVisible());
    user.child<QAction>("resetLayout").trigger();
    EXPECT_TRUE(user.child<QDockWidget>("projectDock").isVisible());
}

TEST_F(Window, TheGraphAndTheSceneGetTheRoomOnASmallScreen) {
    const QSize whole = user.window().size();
    EXPECT_EQ(whole, QSize(1366, 768));
    EXPECT_GT(user.graph().width() + user.scene().width(), whole.width() * 6 / 10);
    EXPECT_GT(user.scene().height(), whole.height() * 55 / 100);
}

TEST_F(Window, NoTwoCommandsShareAShortcut) {
    std::set<QKeySequence> shortcuts;
    for (const MenuCommand& command : commandsIn(*user.window().menuBar())) {
        if (command.action->shortcutContext() == Qt::WindowShortcut && !command.keys.isEmpty()) {
            EXPECT_TRUE(shortcuts.insert(command.action->shortcut()).second)
                << command.keys.toStdString();
        }
    }
}

TEST_F(Window, EveryMenuFitsASmallScreenAndUsesEachLetterOnce) {
    constexpr int roomUnderTheMenuBar = 690;
    std::vector<QWidget*> menus{user.window().menuBar()};
    for (std::size_t next = 0; next < menus.size(); ++next) {
        std::set<QKeySequence> letters;
        for (const QAction* entry : menus[next]->actions()) {
            const QKeySequence letter = QKeySequence::mnemonic(entry->text());
            EXPECT_TRUE(letter.isEmpty() || letters.insert(letter).second)
                << entry->text().toStdString();
            if (QMenu* menu = entry->menu()) {
                EXPECT_LT(menu->sizeHint().height(), roomUnderTheMenuBar)
                    << entry->text().toStdString();
                menus.push_back(menu);
            }
        }
    }
    EXPECT_GT(menus.size(), 20U);
}

TEST(TickSlider, ClockRoundsAndCarries) {
    EXPECT_EQ(formatClock(42.35), "00:42.35");
    EXPECT_EQ(formatClock(59.999), "01:00.00");
    EXPECT_EQ(formatClock(3725), "1:02:05.00");
}

} // namespace
} // namespace sandtable::ide
