#include "ide/graph/node_palette.h"
#include "ide/shell/window_driver.h"
#include "model/htn_query.h"
#include "model/htn_test_text.h"

#include <gmock/gmock.h>

#include <QAction>
#include <QCheckBox>
#include <QInputDialog>

namespace sandtable::ide {
namespace {

using testing::HasSubstr;

/// The whole window, on a copy of the guard's scene and HTN.
class HtnEditing : public testing::Test {
protected:
    void SetUp() override {
        for (const std::string file :
             {"scenes/guard_shift.scene.json", "trees/guard_shift.htn.json"}) {
            Diagnostics diagnostics;
            project.write(file, readTextFile(bundledFolder() / file, diagnostics).value_or(""));
        }
        ASSERT_TRUE(session.open(project / "scenes/guard_shift.scene.json"));
        settle(session);
        ASSERT_TRUE(user.graph().isVisible());
    }

    [[nodiscard]] const Htn& htn() const { return *session.shown()->htn(); }
    [[nodiscard]] const HtnNode& selected() {
        return *findNode(htn(), session.selection().nodes().at(0));
    }

    void select(const std::string& name) {
        const std::vector<const HtnNode*> nodes = everyNodeOf(htn());
        const auto found = std::ranges::find(nodes, name, &HtnNode::name);
        ASSERT_NE(found, nodes.end()) << name;
        session.selection().selectNodes({(*found)->id});
        WindowDriver::activate(user.window());
        user.graph().setFocus();
        QTest::qWait(10);
    }

    void add(const char* search) {
        WindowDriver::activate(user.window());
        user.graph().setFocus();
        user.press(Qt::Key_Tab);
        auto* field = user.child<NodePalette>().findChild<QLineEdit*>();
        QTest::keyClicks(field, search);
        QTest::keyClick(field, Qt::Key_Return);
        WindowDriver::activate(user.window());
        settle(session);
    }

    void enter(const char* label, const char* text, const char* dock = "inspectorDock") {
        QTest::qWait(10);
        QLineEdit& field = user.field(dock, label);
        field.setText(text);
        field.setModified(true);
        QTest::keyClick(&field, Qt::Key_Return);
        settle(session);
    }

    void tick(const char* row) {
        ASSERT_TRUE(
            eventually([&] { return user.window().findChild<QCheckBox*>(row) != nullptr; }));
        user.child<QCheckBox>(row).click();
        settle(session);
    }

    void runNaming(const char* command, const char* name) {
        QTimer::singleShot(0, [name] {
            auto* dialog = qobject_cast<QInputDialog*>(QApplication::activeModalWidget());
            ASSERT_NE(dialog, nullptr);
            dialog->setTextValue(name);
            dialog->accept();
        });
        user.child<QAction>(command).trigger();
    }

    std::string problems() {
        settle(session);
        std::string all;
        for (const Diagnostic& problem : session.workspace().problems()) {
            all += problem.where.subject + ": " + problem.message + "; " + problem.hint.text + '\n';
        }
        return all;
    }

    ScratchFolder project;
    Session session;
    WindowDriver user{session};
};

TEST_F(HtnEditing, EnterGoesToTheArgumentThatANewConstraintLacks) {
    runNaming("newHtn", "rest");
    add("HasMessage");
    user.graph().setFocus();
    user.press(Qt::Key_Return);
    user.type("recall");
    user.press(Qt::Key_Return);
    EXPECT_EQ(textOf(selected().test), R"(HasMessage(message="recall"))");
}

TEST_F(HtnEditing, VerifyingSaysThatThereIsNoTree) {
    user.press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_TRUE(eventually([&] { return user.label("verdict").starts_with("There is no tree"); }));
}

TEST_F(HtnEditing, BuildsAnHtnFromNothingAndIsToldWhichTriggerItLacks) {
    runNaming("newHtn", "rest");
    add("HasMessage");
    EXPECT_THAT(problems(), HasSubstr("message"));
    enter("Message", "recall");
    add("Goal");
    session.selection().selectNodes({});
    add("Wait");
    enter("Seconds", "10");
    enter("Name", "Rest");
    EXPECT_THAT(problems(), HasSubstr(selected().id + ": while this goal is held"));
    EXPECT_THAT(problems(), HasSubstr("replan on inbox_changed"));
    tick("replan_on.inbox_changed");
    EXPECT_EQ(problems(), "");

    session.selection().selectNodes({htn().root.children.at(0).id});
    enter("Test", "succeeded(Rest) or (");
    EXPECT_THAT(user.label("test:problem"), HasSubstr("column 20"));
    enter("Test", "succeeded(Rest) or time > 5");
    EXPECT_THAT(problems(), HasSubstr("replan on poll"));
    enter("Test", "succeeded(Rest) or (idle and time > 5)");
    EXPECT_EQ(problems(), "");
    session.selection().selectNodes({});
    enter("Poll every", "0.5");

    user.child<QAction>("save").trigger();
    const std::string saved = project.read("trees/rest.htn.json");
    for (const char* part : {R"({"succeeded": "Rest"})", R"("replan_on": ["inbox_changed"])",
                             R"("poll_interval": 0.5)", R"("type": "goal")"}) {
        EXPECT_THAT(saved, HasSubstr(part));
    }
}

TEST_F(HtnEditing, CopiesNestsAndRenamesAndUndoesItAll) {
    const std::string original = formatDocument(htn());
    EXPECT_EQ(problems(), "");
    select("Must fight");
    user.press(Qt::Key_C, Qt::ControlModifier);
    select("Guard shift");
    user.press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_THAT(textOf(selected().test), testing::StartsWith("running(Fire2) or"));
    user.press(Qt::Key_N);
    ASSERT_EQ(htn().nested.size(), 1);
    EXPECT_EQ(htn().root.children.back().action, HtnAction::Wait);
    EXPECT_FALSE(
        std::ranges::count(session.workspace().problems(), Severity::Error, &Diagnostic::severity))
        << problems();

    select("Walk");
    user.press(Qt::Key_F2);
    user.type("Go");
    user.press(Qt::Key_Return);
    EXPECT_EQ(textOf(htn().root.children.front().test), "succeeded(Go)");
    user.press(Qt::Key_Delete);
    EXPECT_THAT(problems(), HasSubstr("no node 'Go'"));

    for (int step = 0; step < 4; ++step) {
        user.press(Qt::Key_Z, Qt::ControlModifier);
    }
    EXPECT_EQ(formatDocument(htn()), original);
}

TEST_F(HtnEditing, DragsNodesAboutAndOntoNewParents) {
    const NodeId watch = htn().root.children.back().id;
    const auto middleOf = [&](const NodeId& id) {
        return user.graph().boxOf(id).center().toPoint();
    };
    select("Watch");
    user.drag(user.graph(), middleOf(watch), middleOf(watch) + QPoint(40, 0));
    EXPECT_TRUE(htn().layout.contains(watch));
    user.press(Qt::Key_Up, Qt::AltModifier);
    EXPECT_THAT(problems(), HasSubstr("no walk gets here"));
    user.drag(user.graph(), middleOf(watch), middleOf(htn().root.children.at(3).id));
    EXPECT_EQ(htn().root.children.at(3).children.back().id, watch);
    user.press(Qt::Key_D);
    EXPECT_EQ(htn().loose.size(), 1);
    EXPECT_EQ(problems(), "");
}

TEST_F(HtnEditing, TurnsAnInterruptGoalIntoAStackedPrimitiveAndBack) {
    select("Walk");
    const std::vector<std::string> triggers = selected().triggers;
    ASSERT_FALSE(triggers.empty());
    for (const HtnNodeType type : {HtnNodeType::Primitive, HtnNodeType::InterruptGoal}) {
        tick("stacked");
        QTest::qWait(10);
        EXPECT_EQ(selected().type, type);
        EXPECT_EQ(selected().stacked, type == HtnNodeType::Primitive);
        EXPECT_EQ(selected().triggers, triggers);
    }
    EXPECT_EQ(problems(), "");
}

TEST_F(HtnEditing, RenamesAVariableWhereverItIsUsed) {
    for (const QString name : {"posted", "range"}) {
        std::ignore = user.field("variablesDock", name);
        user.child<QAbstractButton>("value." + name + ":button").click();
        enter("Name", qPrintable("my_" + name), "variablesDock");
    }
    EXPECT_EQ(problems(), "");
    EXPECT_THAT(formatDocument(htn()), HasSubstr(R"({"my_posted": true})"));
    tick("memory");
    EXPECT_EQ(htn().memory.at(0).name, "my_range");
}

TEST_F(HtnEditing, AnEditGoesIntoTheRunningScene) {
    session.run().seek(100);
    settle(session);
    const Vec2 before = positionIn(session, "Guard");
    select("Walk");
    enter("Target", "40, -30");
    EXPECT_EQ(session.frame()->tick, 100);
    session.run().seek(300);
    settle(session);
    EXPECT_GT(positionIn(session, "Guard").x, before.x + 5);
}

TEST_F(HtnEditing, SavesATreeWithItsSubtreesAsHtnsOfOnesOwn) {
    project.write("trees/leg.tree.json", R"({"format": "sandtable-tree", "version": 1,
        "root": {"type": "MoveTo", "args": {"target": [0, 30]}}})");
    const Path tree = project.write("trees/trip.tree.json", R"({"format": "sandtable-tree",
        "version": 1, "root": {"type": "Subtree", "args": {"file": "leg.tree.json"}}})");
    ASSERT_TRUE(session.open(tree));
    runNaming("saveAsHtn", "mine");
    ASSERT_TRUE(eventually([&] { return session.shown()->htn() != nullptr; }));
    EXPECT_THAT(project.read("trees/mine.htn.json"), HasSubstr(R"("mine_leg.htn.json")"));
    EXPECT_THAT(project.read("trees/mine_leg.htn.json"),
                testing::AllOf(HasSubstr("MoveTo"), testing::Not(HasSubstr(R"("source")"))));
    EXPECT_EQ(problems(), "");
    EXPECT_TRUE(session.workspace().modifiedDocuments().empty());
}

} // namespace
} // namespace sandtable::ide
