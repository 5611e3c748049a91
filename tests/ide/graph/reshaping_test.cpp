#include "ide/graph/edited_tree.h"

#include <QListWidget>

namespace sandtable::ide {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class TreeReshaping : public EditedTree {
protected:
    /// Clear of the number that a numbered edge ends in.
    [[nodiscard]] QPoint edgeTo(const NodeId& node) const { return inPortOf(node) - QPoint(10, 0); }

    [[nodiscard]] const DiagramNode& drawn(const NodeId& node) const {
        return editor.diagram()[editor.diagram().find(node)];
    }

    [[nodiscard]] std::vector<std::string> variables() const {
        std::vector<std::string> declared;
        for (const Variable& each : tree().variables) {
            declared.push_back(each.name + ": " + each.type);
        }
        return declared;
    }
};

TEST_F(TreeReshaping, ANodeDroppedOnAnEdgeGoesThereInOneStep) {
    const std::string before = formatDocument(document);
    drag(middleOf("c"), edgeTo("a"));
    EXPECT_EQ(shape(), "top(left(c a b) right(d))");
    drag(middleOf("c"), edgeTo("a") + QPoint(0, 6));
    EXPECT_EQ(shape(), "top(left(a c b) right(d))");
    drag(middleOf("b"), edgeTo("d"));
    EXPECT_EQ(shape(), "top(left(a c) right(Sequence(b d)))");
    for (int step = 0; step < 3; ++step) {
        undo();
    }
    EXPECT_EQ(formatDocument(document), before);
}

TEST_F(TreeReshaping, ADecoratorWithNoChildGoesBetweenTheEndsOfTheEdge) {
    QTest::mouseDClick(&editor, Qt::LeftButton, {}, QPoint(500, 420));
    pick("inverter");
    drag(middleOf(tree().loose[0].id), edgeTo("b"));
    EXPECT_EQ(shape(), "top(left(a Inverter(b) c) right(d))");
    EXPECT_TRUE(tree().layout.empty());
}

TEST_F(TreeReshaping, ADoubleClickOnAnEdgeInsertsANewNode) {
    QTest::mouseDClick(&editor, Qt::LeftButton, {}, edgeTo("c"));
    pick("retry");
    QTest::mouseDClick(&editor, Qt::LeftButton, {}, edgeTo("a"));
    pick("log");
    EXPECT_EQ(shape(), "top(left(Log a b Retry(c)) right(d))");
}

TEST_F(TreeReshaping, ANodeCanBePulledFromThePaletteOntoAnEdge) {
    press(Qt::Key_Tab);
    auto* palette = editor.findChild<NodePalette*>();
    QTest::keyClicks(palette->findChild<QLineEdit*>(), "timeout");
    const auto* list = palette->findChild<QListWidget*>();
    const QPoint row = list->visualItemRect(list->currentItem()).center();
    QTest::mousePress(list->viewport(), Qt::LeftButton, {}, row);
    QTest::mouseMove(list->viewport(), row + QPoint(60, 40));
    ASSERT_FALSE(palette->isVisible());
    QTest::mouseMove(&editor, edgeTo("a"));
    QTest::mouseRelease(&editor, Qt::LeftButton, {}, edgeTo("a"));
    EXPECT_EQ(shape(), "top(left(Timeout(a) b c) right(d))");
    EXPECT_EQ(QWidget::mouseGrabber(), nullptr);
}

TEST_F(TreeReshaping, ChangingATypeKeepsWhatFitsAndLosesNoChild) {
    const std::string before = formatDocument(document);
    const auto change = [this](const NodeId& node, const char* type) {
        click(node);
        press(Qt::Key_R);
        pick(type);
    };
    change("a", "cooldown");
    EXPECT_EQ(findNode(tree(), "a")->type, "Cooldown");
    EXPECT_EQ(findNode(tree(), "a")->args["seconds"].number(), 1);
    change("b", "wait");
    EXPECT_TRUE(findNode(tree(), "b")->args.isNull());
    change("left", "selector");
    EXPECT_EQ(shape(), original);
    change("left", "inverter");
    EXPECT_EQ(shape(), "top(left(a) right(d)) | b | c");
    for (int step = 0; step < 4; ++step) {
        undo();
    }
    EXPECT_EQ(formatDocument(document), before);
}

TEST_F(TreeReshaping, ChangingToATaskWithErrorsKeepsTheArguments) {
    const std::shared_ptr<Catalog> broken = standardCatalog();
    broken->addBroken("Dash", {});
    editor.setCatalog(broken);
    click("a");
    press(Qt::Key_R);
    pick("dash");
    EXPECT_EQ(findNode(tree(), "a")->type, "Dash");
    EXPECT_EQ(findNode(tree(), "a")->args["seconds"].number(), 1);
}

TEST_F(TreeReshaping, PastingBringsTheVariablesInUseAndRenamesOneThatClashes) {
    open(R"("variables": {"laps": {"type": "number", "default": 2}, "post": {"type": "position"},
                          "same": {"type": "number"}, "idle": {"type": "bool"}},
        "root": {"id": "all", "type": "Sequence", "children": [
            {"type": "Set", "args": {"variable": "laps", "value": "{same + 1}"}},
            {"type": "MoveTo", "name": "idle", "args": {"target": "{post}"}}]})");
    click("all");
    press(Qt::Key_C, Qt::ControlModifier);
    open(R"("variables": {"post": {"type": "text"}, "same": {"type": "number"}})");
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_THAT(variables(),
                ElementsAre("post: text", "same: number", "laps: number", "post_2: position"));
    EXPECT_EQ(findVariable(tree(), "laps")->initial.number(), 2);
    EXPECT_EQ(tree().root->children[1].args["target"].string(), "{post_2}");

    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_EQ(variables().size(), 4);
    undo();
    undo();
    EXPECT_THAT(variables(), ElementsAre("post: text", "same: number"));
}

TEST_F(TreeReshaping, ADisabledOnlyChildTakesItsDecoratorOutToo) {
    click("d");
    press(Qt::Key_X);
    EXPECT_THAT(formatDocument(document), HasSubstr(R"("disabled": true)"));
    EXPECT_TRUE(editor.findChild<QAction*>("disableBranch")->isChecked());
    EXPECT_THAT(drawn("right").leftOut.toStdString(), HasSubstr("“Subtree” is disabled"));
    EXPECT_TRUE(drawn("top").leftOut.isEmpty());
    press(Qt::Key_X);
    EXPECT_TRUE(drawn("right").leftOut.isEmpty());
    EXPECT_THAT(formatDocument(document), testing::Not(HasSubstr("disabled")));
}

} // namespace
} // namespace sandtable::ide
