#include "ide/graph/node_palette.h"
#include "ide/scripts/lua_editor.h"
#include "ide/scripts/placeholder_form.h"
#include "ide/shell/window_driver.h"
#include "tasks/catalog.h"

#include <gmock/gmock.h>

#include <QAction>
#include <QDialog>

namespace sandtable::ide {
namespace {

using testing::HasSubstr;

constexpr std::string_view tallyScript = R"(return { -- // is no comment here
  kind = "instant_action",
  run = function(args)
    print("one")
    return true
  end,
}
)";

class OwnTasksInTheWindow : public testing::Test {
protected:
    OwnTasksInTheWindow() {
        folder.write("tasks/Tally.task.lua", tallyScript);
        folder.write("trees/t.tree.json", R"({"format": "sandtable-tree", "version": 1, "name": "T",
          "root": {"type": "Forever", "children": [{"type": "Sequence", "id": "steps", "children": [
            {"type": "ForceSuccess", "children": [{"type": "Tally", "id": "tally"}]},
            {"type": "Wait", "args": {"seconds": 1}}]}]}})");
        session.open(folder.write("scenes/s.scene.json", R"({"format": "sandtable-scene",
          "version": 1, "name": "Yard", "terrain": {"size": [60, 60]}, "objects": [
            {"name": "A", "prefab": "soldier", "position": [0, 0],
             "behaviors": [{"file": "t.tree.json"}]}]})"));
        settle(session);
    }

    void doubleClick(const NodeId& node) {
        QTest::mouseDClick(&user.graph(), Qt::LeftButton, {},
                           user.graph().boxOf(node).center().toPoint());
        settle(session);
    }

    /// Does something that brings up a dialog, gives the name if there is one, and confirms.
    void creating(const QString& name, const std::function<void()>& act) {
        QTimer timer;
        QObject::connect(&timer, &QTimer::timeout, [&] {
            if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
                auto* field = dialog->findChild<QLineEdit*>("taskName");
                QTest::keyClicks(field, name);
                QTest::keyClick(field, Qt::Key_Return);
                EXPECT_FALSE(dialog->isVisible())
                    << dialog->findChild<QLabel*>("taskVerdict")->text().toStdString();
                if (dialog->isVisible()) {
                    dialog->reject();
                }
            }
        });
        timer.start(10);
        act();
        WindowDriver::activate(user.window());
        settle(session);
    }

    /// Of those up to the tick.
    Event lastEvent(EventKind kind, Tick tick) {
        session.run().seek(tick);
        settle(session);
        const auto& events = session.frame()->events;
        for (std::size_t index = events.countThrough(tick); index-- > 0;) {
            if (events[index].kind == kind) {
                return events[index];
            }
        }
        return {};
    }

    ScratchFolder folder;
    Session session;
    WindowDriver user{session};
};

TEST_F(OwnTasksInTheWindow, AnOpenScriptThatNoTreeUsesFollowsTheDiskAndOwnsToItsErrors) {
    folder.write("other/trees/none.txt", "");
    const Path file = folder.write("other/tasks/Dash.task.lua", R"(return {channel = "lges"})");
    ASSERT_TRUE(session.open(file));
    const auto saysItHasErrors = [this] {
        return std::ranges::any_of(user.window().findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text().startsWith("It has errors");
        });
    };
    EXPECT_TRUE(eventually(saysItHasErrors));
    folder.write("other/tasks/Dash.task.lua", tallyScript);
    EXPECT_TRUE(eventually([&] { return session.workspace().find(file)->text() == tallyScript; }));
    EXPECT_TRUE(eventually([&] { return !saysItHasErrors(); }));
}

TEST_F(OwnTasksInTheWindow, ASearchThatFindsNothingBecomesAPlaceholderAndThenAScript) {
    session.selection().selectNodes({"steps"});
    user.graph().setFocus();
    user.press(Qt::Key_Tab);
    auto* search = user.child<NodePalette>().findChild<QLineEdit*>();
    QTest::keyClicks(search, "breach doorway");
    creating({}, [&] { QTest::keyClick(search, Qt::Key_Return); });

    const Node added = session.shown()->tree()->root->children[0].children.back();
    ASSERT_EQ(added.type, "BreachDoorway");
    EXPECT_THAT(folder.read("tasks/BreachDoorway.task.json"), HasSubstr(R"("duration": 5)"));
    EXPECT_TRUE(session.workspace().problems().empty());

    doubleClick(added.id);
    for (QLineEdit* field : user.window().findChildren<QLineEdit*>()) {
        if (field->isVisible() && field->accessibleName() == "Duration (s)") {
            user.fillIn(*field, "9");
            break;
        }
    }
    EXPECT_EQ(session.catalog().find(added.type)->origin->declaration["duration"].number(), 9);

    user.child<QAction>("turnIntoLua").trigger();
    EXPECT_EQ(session.shownTask(), folder / "tasks/BreachDoorway.task.lua");
    EXPECT_THAT(session.catalog().find(added.type)->origin->source, HasSubstr("elapsed() < 9"));
}

TEST_F(OwnTasksInTheWindow, ThePaletteFindsBehaviorsAndTasksWithErrors) {
    folder.write("trees/stand_to.tree.json", R"({"format": "sandtable-tree", "version": 1,
      "description": "All <b>up</b> at dawn.", "root": {"type": "Goal"}})");
    folder.write("trees/night/stand_to.tree.json", R"({"format": "sandtable-tree", "version": 1,
      "root": {"type": "Subtree", "args": {"file": "t.tree.json"}}})");
    session.open(folder.write("tasks/Dash.task.lua", "return {"));
    session.open(folder / "trees/t.tree.json");
    settle(session);
    const auto adding = [this](const QString& typed, const QString& help) {
        session.selection().selectNodes({"steps"});
        user.graph().setFocus();
        user.press(Qt::Key_Tab);
        auto& palette = user.child<NodePalette>();
        QTest::keyClicks(palette.findChild<QLineEdit*>(), typed);
        EXPECT_THAT(palette.findChildren<QLabel*>().back()->text().toStdString(),
                    HasSubstr(help.toStdString()));
        QTest::keyClick(palette.findChild<QLineEdit*>(), Qt::Key_Return);
        settle(session);
        const Node& added = session.shown()->tree()->root->children[0].children.back();
        return added.type + ' ' + added.args["file"].string();
    };
    EXPECT_EQ(adding("stand to", "All <b>up</b> at dawn."), "Subtree stand_to.tree.json");
    EXPECT_EQ(adding("return_fire", "Runs return_fire"), "Subtree return_fire.tree.json");
    EXPECT_EQ(adding("ObserveMoveCommunicate", "Runs bocme"), "Subtree bocme.tree.json");
    EXPECT_EQ(adding("dash", "has errors"), "Dash ");
    EXPECT_EQ(adding("stand to (night", "That calls this tree"),
              "Subtree night/stand_to.tree.json");
}

TEST_F(OwnTasksInTheWindow, ANodeOfUnknownTypeGetsAPlaceholderWithItsArguments) {
    session.editShown(Edit(ReplaceNode{
        {.id = "tally", .type = "Signal", .args = Json::Object{{"color", "red"}, {"times", 2}}}}));
    session.selection().selectNodes({"tally"});
    settle(session);
    ASSERT_FALSE(session.workspace().problems().empty());
    creating({}, [&] { user.child<QAction>("placeholderForNode").trigger(); });
    EXPECT_TRUE(session.workspace().problems().empty());
    EXPECT_TRUE(session.playback().canPlay());
}

TEST_F(OwnTasksInTheWindow, AScriptIsCheckedAsItIsTypedAndJoinsTheRunWhenSaved) {
    EXPECT_EQ(lastEvent(EventKind::Log, 50).details["message"].string(), "one");
    doubleClick("tally");
    auto& editor = user.child<LuaEditor>();
    ASSERT_TRUE(editor.hasFocus());

    editor.goTo({4, 17});
    user.type(" +");
    ASSERT_TRUE(eventually([&] { return !editor.problemAt(4).isEmpty(); }));
    EXPECT_TRUE(user.window().isWindowModified());
    user.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(editor.source(), tallyScript);

    editor.goTo({4, 15});
    user.type(" more");
    editor.handOver();
    EXPECT_EQ(lastEvent(EventKind::Log, 100).details["message"].string(), "one");
    user.type("!");
    user.press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(folder.read("tasks/Tally.task.lua"), editor.source());
    EXPECT_EQ(session.playback().tick(), 100);
    EXPECT_EQ(lastEvent(EventKind::Log, 150).details["message"].string(), "one more!");
    EXPECT_EQ(lastEvent(EventKind::Log, 50).details["message"].string(), "one");

    user.type("?");
    EXPECT_THAT(user.answering("Discard", [&] { user.press(Qt::Key_W, Qt::ControlModifier); }),
                HasSubstr("Tally.task.lua"));
    EXPECT_TRUE(user.graph().isVisible());
}

TEST_F(OwnTasksInTheWindow, AFailureLeadsToItsLine) {
    std::string broken(tallyScript);
    folder.write("tasks/Tally.task.lua", broken.replace(broken.find("print"), 5, "error"));
    session.workspace().refresh();
    settle(session);
    session.jumpTo(lastEvent(EventKind::NodeFault, 10));
    settle(session);
    ASSERT_EQ(session.shownTask(), folder / "tasks/Tally.task.lua");
    auto& editor = user.child<LuaEditor>();
    EXPECT_EQ(editor.textCursor().blockNumber(), 3);
    EXPECT_EQ(editor.problemAt(4), "one");
}

TEST_F(OwnTasksInTheWindow, ANewLuaTaskIsInThePaletteAtOnce) {
    creating("dash", [&] { user.child<QAction>("newLuaTask").trigger(); });
    EXPECT_NE(session.catalog().find("Dash"), nullptr);
    EXPECT_EQ(user.child<LuaEditor>().source(), folder.read("tasks/Dash.task.lua"));
}

} // namespace
} // namespace sandtable::ide
