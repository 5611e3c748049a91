#include "ide/graph/annotations/text_field.h"
#include "ide/graph/edited_tree.h"
#include "ide/graph/fold_paint.h"
#include "ide/graph/node_look.h"

#include <random>

namespace sandtable::ide {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class MarkingUp : public EditedTree {
protected:
    [[nodiscard]] bool isHidden(const NodeId& node) const {
        return editor.diagram()[editor.diagram().find(node)].hidden;
    }

    [[nodiscard]] QRectF annotationBox(std::size_t index = 0) const {
        return editor.camera().toPane(editor.diagram().annotations()[index].box);
    }

    [[nodiscard]] QPoint titleOfFrame() const {
        return (annotationBox().topLeft() + QPointF(30, 12)).toPoint();
    }

    void write(const QString& text, Qt::Key last = Qt::Key_Return) {
        auto* field = editor.findChild<AnnotationField*>();
        ASSERT_TRUE(field->isVisible());
        QTest::keyClicks(field, text);
        QTest::keyClick(field, last);
    }

    [[nodiscard]] const std::vector<Annotation>& annotations() const {
        return tree().markup.annotations;
    }
};

TEST_F(MarkingUp, ACollapsedBranchTellsWhatIsInsideAndOpensForASelection) {
    click("left");
    press(Qt::Key_C);
    EXPECT_THAT(tree().markup.collapsed, ElementsAre("left"));
    EXPECT_TRUE(isHidden("b"));

    const CallView call{.nodes = {{"left", Status::Running}, {"b", Status::Running}}};
    editor.setLive(&call);
    Diagnostics problems;
    problems.error({"edited.tree.json", {}, "c"}, "wrong");
    editor.setDiagnostics(problems.all());
    const FoldSummary fold = summaryOfFold(editor.diagram(), editor.diagram().find("left"));
    EXPECT_EQ(fold.count, 3);
    EXPECT_EQ(fold.running, editor.diagram().find("b"));
    EXPECT_EQ(fold.worstProblem, Severity::Error);

    press(Qt::Key_A, Qt::ControlModifier);
    EXPECT_TRUE(isHidden("b"));
    editor.setSelection({"b"});
    EXPECT_FALSE(isHidden("b"));
    click("left");
    press(Qt::Key_C);
    EXPECT_TRUE(isHidden("b"));
    EXPECT_EQ(history.size(), 1) << "looking inside is no edit";

    QTest::mouseDClick(&editor, Qt::LeftButton, {}, middleOf("left"));
    EXPECT_THAT(tree().markup.collapsed, IsEmpty());
}

TEST_F(MarkingUp, AFrameIsTitledInPlaceMovesItsNodesAndSurvivesTidy) {
    click("a");
    click("b", Qt::ShiftModifier);
    press(Qt::Key_G);
    write("Get <b>ready");
    trigger("colorGreen");
    ASSERT_EQ(annotations().size(), 1);
    EXPECT_EQ(annotations()[0].text, "Get <b>ready");
    EXPECT_EQ(annotations()[0].color, "green");
    EXPECT_FALSE(annotationBox().intersects(editor.boxOf("c")));

    const QRectF tidy = annotationBox();
    const QPoint wasAt = middleOf("b");
    drag(titleOfFrame(), titleOfFrame() + QPoint(120, -20));
    EXPECT_EQ(middleOf("b"), wasAt + QPoint(120, -20));
    EXPECT_EQ(shape(), original);
    press(Qt::Key_T);
    EXPECT_EQ(annotationBox().size(), tidy.size());
    EXPECT_TRUE(annotationBox().contains(editor.boxOf("a") | editor.boxOf("b")));

    Diagnostics diagnostics;
    EXPECT_TRUE(parseDocument(formatDocument(document), "saved", diagnostics) == document);
}

TEST_F(MarkingUp, AnEditorThatIsDestroyedWhileACommentIsTypedAsksForNoEdit) {
    Tree commented = tree();
    commented.markup.annotations.push_back({.text = "Old", .nodes = {"c"}});
    auto doomed = std::make_unique<TreeEditor>(standardCatalog());
    doomed->resize(800, 500);
    doomed->setTree(commented, "commented.tree.json");
    doomed->show();
    doomed->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(doomed.get()));
    int edits = 0;
    QObject::connect(doomed.get(), &TreeEditor::editRequested, [&edits] { ++edits; });

    const QRectF comment = doomed->camera().toPane(doomed->diagram().annotations()[0].box);
    QTest::mouseDClick(doomed.get(), Qt::LeftButton, {}, comment.center().toPoint());
    auto* field = doomed->findChild<AnnotationField*>();
    ASSERT_TRUE(field->isVisible());
    QTest::keyClicks(field, "New");
    doomed.reset();
    EXPECT_EQ(edits, 0);
}

TEST_F(MarkingUp, AResizedFrameTakesTheBranchesThatItCovers) {
    click("a");
    press(Qt::Key_G);
    write("Never mind", Qt::Key_Escape);
    EXPECT_EQ(annotations()[0].text, "");
    const QPoint corner = annotationBox().bottomRight().toPoint();
    drag(corner, editor.boxOf("b").bottomRight().toPoint() + QPoint(60, 4));
    EXPECT_THAT(annotations()[0].nodes, ElementsAre("a", "b"));
    EXPECT_GT(annotations()[0].margins[2], 0);
    press(Qt::Key_T);
    EXPECT_EQ(annotations()[0].margins[2], 0);
}

TEST_F(MarkingUp, DeletingABranchTakesItsFrameButNotItsCommentAndUndoesExactly) {
    click("left");
    press(Qt::Key_G);
    write("Day");
    click("left");
    press(Qt::Key_M);
    write("Ask the S3");
    const std::string before = formatDocument(document);
    click("left");
    press(Qt::Key_Delete);
    ASSERT_EQ(annotations().size(), 1);
    EXPECT_EQ(annotations()[0].text, "Ask the S3");
    EXPECT_THAT(annotations()[0].nodes, IsEmpty());
    undo();
    EXPECT_EQ(formatDocument(document), before);
}

TEST_F(MarkingUp, ACommentMovesWithItsNodeAndIsDraggedResizedAndDeleted) {
    click("c");
    press(Qt::Key_M);
    write("Why here?");
    const QRectF first = annotationBox();
    drag(middleOf("c"), middleOf("c") + QPoint(30, 90));
    EXPECT_EQ(annotationBox(), first.translated(30, 90));

    const QPoint middle = annotationBox().center().toPoint();
    drag(middle, middle + QPoint(0, 40));
    const QPoint corner = annotationBox().bottomRight().toPoint();
    drag(corner, corner + QPoint(20, 30));
    EXPECT_EQ(annotationBox(), first.translated(30, 130).adjusted(0, 0, 20, 30));

    press(Qt::Key_Delete);
    EXPECT_THAT(annotations(), IsEmpty());
    EXPECT_EQ(shape(), original);
}

/// With words of all lengths, and some branches framed, collapsed or commented on.
Node markedBranch(Markup& markup, std::mt19937& random, int depth, int& numbered) {
    const auto words = [&] { return std::string(random() % 30, 'x') + " and more"; };
    Node node{.id = "n" + std::to_string(++numbered), .type = "Sequence", .name = words()};
    for (auto count = depth < 4 ? random() % 4 : 0; count > 0; --count) {
        node.children.push_back(markedBranch(markup, random, depth + 1, numbered));
    }
    const auto draw = random() % 12;
    if (draw == 0) {
        markup.collapsed.push_back(node.id);
    } else if (draw == 1) {
        markup.annotations.push_back({.text = words(), .nodes = {node.id}});
    } else if (draw == 2) {
        markup.annotations.push_back({.kind = Annotation::Kind::Frame, .nodes = {node.id}});
    } else if (draw == 3 && !node.children.empty()) {
        markup.annotations.push_back(
            {.kind = Annotation::Kind::Frame,
             .nodes = {node.children.front().id, node.children.back().id}});
    }
    return node;
}

/// What overlaps that should not, or is outside its frame.
std::string firstClash(const Diagram& diagram) {
    for (std::size_t index = 0; index < diagram.nodes().size(); ++index) {
        const DiagramNode& node = diagram[index];
        for (const DiagramNode& other : diagram.nodes().first(node.hidden ? 0 : index)) {
            if (!other.hidden && other.box.intersects(node.box)) {
                return node.id + " overlaps " + other.id;
            }
        }
        for (const DiagramAnnotation& each : diagram.annotations()) {
            const auto holdsIt = [&](std::size_t top) { return diagram.isWithin(index, top); };
            const bool belongs = each.isFrame() && std::ranges::any_of(each.nodes, holdsIt);
            if (!node.hidden && !each.hidden &&
                (belongs ? !each.box.contains(node.box) : each.box.intersects(node.box))) {
                return node.id + " and the annotation of " + each.source.nodes.front();
            }
        }
    }
    return {};
}

TEST(Tidying, NoNodeOverlapsAnotherOrACommentOrAFrameThatIsNotItsOwn) {
    applyTheme(ThemeKind::Dark);
    const auto catalog = standardCatalog();
    std::size_t annotations = 0;
    for (unsigned seed = 1; seed <= 100; ++seed) {
        std::mt19937 random(seed);
        Tree tree;
        int numbered = 0;
        tree.root = markedBranch(tree.markup, random, 0, numbered);
        tree.loose.push_back(markedBranch(tree.markup, random, 2, numbered));
        annotations += tree.markup.annotations.size();
        std::vector<DiagramNode> nodes = diagramOf(tree, *catalog);
        for (DiagramNode& node : nodes) {
            node.folded = node.collapsed;
        }
        Diagram diagram;
        diagram.assign(std::move(nodes), Arrangement::Outline, annotationsOf(tree.markup));
        for (const Arrangement arrangement :
             {Arrangement::LeftToRight, Arrangement::TopDown, Arrangement::Outline}) {
            diagram.arrange(arrangement);
            EXPECT_EQ(firstClash(diagram), "")
                << "seed " << seed << ", arrangement " << static_cast<int>(arrangement);
        }
    }
    EXPECT_GT(annotations, 200);
}

} // namespace
} // namespace sandtable::ide
