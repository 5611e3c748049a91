#include "ide/graph/edited_tree.h"
#include "ide/graph/minimap.h"

#include <QSignalSpy>
#include <QTextDocumentFragment>
#include <QToolTip>

namespace sandtable::ide {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Canvas : public EditedTree {
protected:
    /// As the user reads it.
    std::string tooltipOf(const NodeId& node) {
        QHelpEvent help(QEvent::ToolTip, middleOf(node), editor.mapToGlobal(middleOf(node)));
        QApplication::sendEvent(&editor, &help);
        return QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText().toStdString();
    }

    void turnWheel(QPoint at, int notches) {
        QWheelEvent wheel(at, editor.mapToGlobal(at), {}, {0, 120 * notches}, {}, {},
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(&editor, &wheel);
    }
};

class PaintRecorder : public QObject {
public:
    QRegion painted;

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Paint) {
            painted += static_cast<QPaintEvent*>(event)->region();
        }
        return false;
    }
};

TEST_F(Canvas, ArrowKeysWalkTheTreeAsItIsDrawn) {
    const auto walk = [this](std::initializer_list<Qt::Key> keys) {
        std::string visited;
        for (const Qt::Key key : keys) {
            press(key);
            visited += editor.selection().back() + " ";
        }
        return visited;
    };
    EXPECT_EQ(walk({Qt::Key_Down, Qt::Key_Right, Qt::Key_Right, Qt::Key_Down, Qt::Key_Down,
                    Qt::Key_Down, Qt::Key_Up, Qt::Key_Left}),
              "top left a b c right left top ");
    editor.setArrangement(Arrangement::TopDown);
    EXPECT_EQ(walk({Qt::Key_Down, Qt::Key_Right, Qt::Key_Down, Qt::Key_Up}), "left right d right ");
}

TEST_F(Canvas, ARubberBandAddsToTheSelectionAndOnlyTheUserIsAnnounced) {
    const QSignalSpy changes(&editor, &GraphCanvas::selectionChanged);
    editor.setSelection({"d"});
    EXPECT_EQ(changes.size(), 0);
    drag(editor.boxOf("a").topRight().toPoint() + QPoint(60, -20), middleOf("b"),
         Qt::ShiftModifier);
    EXPECT_THAT(editor.selection(), ElementsAre("d", "a", "b"));
    QTest::mouseClick(&editor, Qt::LeftButton, {}, background);
    EXPECT_THAT(editor.selection(), ElementsAre());
    EXPECT_EQ(changes.size(), 2);
}

TEST_F(Canvas, DraggingPansAndTheWheelZoomsAboutThePointer) {
    const QPoint start = middleOf("b");
    drag(background, background - QPoint(50, 20));
    drag(middleOf("a"), middleOf("a") + QPoint(0, 60), {}, Qt::MiddleButton);
    ASSERT_EQ(middleOf("b"), start + QPoint(-50, 40));

    const QRectF before = editor.boxOf("b");
    turnWheel(middleOf("b"), 3);
    EXPECT_GT(editor.boxOf("b").width(), 1.5 * before.width());
    EXPECT_LT(QLineF(editor.boxOf("b").center(), before.center()).length(), 1);
}

TEST_F(Canvas, TheMinimapAndFramingBringBackWhatIsOutOfView) {
    auto* minimap = editor.findChild<GraphMinimap*>();
    EXPECT_FALSE(minimap->isVisible());
    turnWheel(background, 10);
    ASSERT_FALSE(editor.rect().contains(middleOf("left")));
    ASSERT_TRUE(minimap->isVisible());
    QTest::mouseClick(minimap, Qt::LeftButton);
    EXPECT_TRUE(editor.rect().contains(middleOf("left")));

    editor.setSelection({"d"});
    press(Qt::Key_F);
    EXPECT_LT((middleOf("d") - editor.rect().center()).manhattanLength(), 30);
    press(Qt::Key_F);
    EXPECT_FALSE(minimap->isVisible());
}

TEST_F(Canvas, TheViewOutlastsAnEditAndAVisitToAnotherFile) {
    click("a");
    turnWheel(background, -2);
    const GraphCamera view = editor.camera();
    ASSERT_TRUE(applyEdit(Edit(SetNodeName{"b", "Report"}), document));
    editor.setTree(tree(), "edited.tree.json");
    EXPECT_TRUE(editor.camera() == view);
    EXPECT_THAT(editor.selection(), ElementsAre("a"));

    editor.setTree(tree(), "copy.tree.json");
    EXPECT_FALSE(editor.camera() == view);
    EXPECT_THAT(editor.selection(), ElementsAre());
    editor.setTree(tree(), "edited.tree.json");
    EXPECT_TRUE(editor.camera() == view);
}

TEST_F(Canvas, WhatIsAddedOrGrowsAtTheEdgeComesIntoView) {
    click("b");
    const QPoint toEdge(editor.width() - 20 - qCeil(editor.boxOf("b").right()), 0);
    drag(middleOf("b"), middleOf("b") + toEdge, {}, Qt::MiddleButton);
    ASSERT_NEAR(editor.boxOf("b").right(), editor.width() - 20, 1);
    ASSERT_TRUE(
        applyEdit(Edit(SetNodeName{"b", "A name that is much longer than it was"}), document));
    editor.setTree(tree(), "edited.tree.json");
    EXPECT_LT(editor.boxOf("b").right(), editor.width());

    press(Qt::Key_W);
    pick("retry");
    EXPECT_THAT(shape(), HasSubstr("Retry(b)"));
    EXPECT_LT(editor.boxOf("b").right(), editor.width());
}

TEST_F(Canvas, TheGraphFitsItselfToThePaneUntilItIsEdited) {
    const QPoint start = middleOf("a");
    editor.resize(700, 400);
    const QPoint refitted = middleOf("a");
    ASSERT_NE(refitted, start);

    click("c");
    press(Qt::Key_Delete);
    const GraphCamera view = editor.camera();
    editor.resize(800, 500);
    EXPECT_TRUE(editor.camera() == view);
}

TEST_F(Canvas, ThePlaybackKeysAreLeftToTheWindow) {
    click("a");
    for (const Qt::Key key : {Qt::Key_Space, Qt::Key_Comma, Qt::Key_Period}) {
        QKeyEvent event(QEvent::KeyPress, key, {});
        QApplication::sendEvent(&editor, &event);
        EXPECT_FALSE(event.isAccepted());
    }
}

TEST_F(Canvas, LiveStatusRepaintsOnlyWhatChanged) {
    CallView call{.nodes = {{"top", Status::Running}, {"d", Status::Running}, {"gone"}}};
    editor.setLive(&call);
    PaintRecorder recorder;
    editor.installEventFilter(&recorder);
    ASSERT_TRUE(QTest::qWaitFor([&] {
        QApplication::processEvents();
        return std::exchange(recorder.painted, {}).isEmpty();
    }));

    editor.setLive(&call);
    QApplication::processEvents();
    EXPECT_TRUE(recorder.painted.isEmpty());

    call.nodes[1] = {"d", Status::Failure, "no path to the store"};
    editor.setLive(&call);
    ASSERT_TRUE(QTest::qWaitFor([&] { return recorder.painted.contains(middleOf("d")); }));
    EXPECT_FALSE(recorder.painted.contains(middleOf("a")));
    EXPECT_THAT(tooltipOf("d"), HasSubstr("Failed: no path to the store"));

    editor.setLive(nullptr);
    EXPECT_EQ(editor.statusOf("d"), Status::Idle);
}

TEST_F(Canvas, TheViewFollowsTheRunningNode) {
    turnWheel(middleOf("top"), 10);
    ASSERT_FALSE(editor.rect().contains(middleOf("a")));
    const CallView call{
        .nodes = {{"top", Status::Running}, {"left", Status::Running}, {"a", Status::Running}}};
    editor.setLive(&call);
    EXPECT_TRUE(QTest::qWaitFor([this] { return editor.rect().contains(middleOf("a")); }));
}

TEST_F(Canvas, AProblemShowsOnItsNodeAndUsersTextStaysText) {
    ASSERT_TRUE(applyEdit(Edit(SetNodeName{"a", "<b>Halt</b> & 待て"}), document));
    editor.setTree(tree(), "edited.tree.json");
    const QImage sound = editor.grab().toImage();
    const std::vector<Diagnostic> problems{
        {Severity::Error, {.subject = "a"}, "no variable '<i>'", "did you mean 'i'?"},
        {Severity::Warning, {.subject = "a"}, "never runs"}};
    editor.setDiagnostics(problems);

    EXPECT_NE(editor.grab().toImage(), sound);
    EXPECT_EQ(editor.diagram()[editor.diagram().find("a")].worstProblem, Severity::Error);
    EXPECT_THAT(tooltipOf("a"), HasSubstr("<b>Halt</b> & 待て"));
    EXPECT_THAT(tooltipOf("a"), HasSubstr("Error: no variable '<i>'; did you mean 'i'?"));
    editor.setDiagnostics({});
    EXPECT_EQ(editor.grab().toImage(), sound);
}

TEST_F(Canvas, AnEndlessNameMakesABoundedNode) {
    ASSERT_TRUE(applyEdit(Edit(SetNodeName{"a", std::string(100'000, 'w')}), document));
    editor.setTree(tree(), "edited.tree.json");
    EXPECT_LT(editor.boxOf("a").width(), 260);
    EXPECT_LT(editor.boxOf("a").height(), 100);
}

} // namespace
} // namespace sandtable::ide
