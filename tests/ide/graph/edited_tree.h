#pragma once

#include "ide/graph/node_palette.h"
#include "ide/graph/tree_editor.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <QAction>
#include <QApplication>
#include <QLineEdit>
#include <QTest>

namespace sandtable::ide {

/// A TreeEditor on screen, with the document and history that the main window would give it.
class EditedTree : public testing::Test {
protected:
    EditedTree() {
        applyTheme(ThemeKind::Dark);
        QObject::connect(&editor, &TreeEditor::editRequested, [this](const Edit& edit) {
            EditResult result = applyEdit(edit, document);
            ASSERT_TRUE(result.inverse.has_value()) << result.refusal;
            history.push_back(std::move(result.inverse).value_or(Edit()));
            editor.setTree(tree(), "edited.tree.json");
        });
        editor.resize(800, 500);
        editor.show();
        editor.activateWindow();
        editor.setFocus();
        EXPECT_TRUE(QTest::qWaitForWindowActive(&editor));
        open(R"("root": {"id": "top", "type": "Selector", "children": [
            {"id": "left", "type": "Sequence", "children": [
                {"id": "a", "type": "Wait", "args": {"seconds": 1}},
                {"id": "b", "type": "Log", "args": {"message": "here"}},
                {"id": "c", "type": "Goal"}]},
            {"id": "right", "type": "Forever", "children": [
                {"id": "d", "type": "Subtree", "args": {"file": "patrol.tree.json"}}]}]})");
    }

    /// `members` are those of a tree file, less its format and version.
    void open(const std::string& members) {
        Diagnostics diagnostics;
        const auto parsed = parseDocument(
            R"({"format": "sandtable-tree", "version": 1, )" + members + "}", "test", diagnostics);
        ASSERT_EQ(toString(diagnostics), "");
        document = parsed.value_or(Tree());
        editor.setTree({}, "other.tree.json");
        editor.setTree(tree(), "edited.tree.json");
    }

    [[nodiscard]] const Tree& tree() const { return std::get<Tree>(document); }

    void undo() {
        ASSERT_TRUE(applyEdit(history.back(), document));
        history.pop_back();
        editor.setTree(tree(), "edited.tree.json");
    }

    /// "top(a b) | loose". A node that the editor made shows by its type.
    [[nodiscard]] std::string shape() const {
        std::string text = tree().root ? shapeOf(*tree().root) : "";
        for (const Node& branch : tree().loose) {
            text += " | " + shapeOf(branch);
        }
        return text;
    }

    static std::string shapeOf(const Node& node) {
        std::string text = std::isdigit(node.id.back()) != 0 ? node.type : node.id;
        for (const Node& child : node.children) {
            text += (&child == node.children.data() ? "(" : " ") + shapeOf(child);
        }
        return node.children.empty() ? text : text + ")";
    }

    [[nodiscard]] QPoint middleOf(const NodeId& node) const {
        return editor.boxOf(node).center().toPoint();
    }

    [[nodiscard]] QPoint inPortOf(const NodeId& node) const {
        const Diagram& diagram = editor.diagram();
        return editor.camera().transform().map(diagram.inPort(diagram.find(node))).toPoint();
    }

    [[nodiscard]] QPoint outPortOf(const NodeId& node) const {
        const Diagram& diagram = editor.diagram();
        return editor.camera().transform().map(diagram.outPort(diagram.find(node))).toPoint();
    }

    void click(const NodeId& node, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mouseClick(&editor, Qt::LeftButton, modifiers, middleOf(node));
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(&editor, key, modifiers);
    }

    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {},
              Qt::MouseButton button = Qt::LeftButton) {
        QTest::mousePress(&editor, button, modifiers, from);
        QTest::mouseMove(&editor, (from + to) / 2);
        QTest::mouseMove(&editor, to);
        QTest::mouseRelease(&editor, button, modifiers, to);
    }

    void trigger(const char* command) { editor.findChild<QAction*>(command)->trigger(); }

    /// Types into the open palette and takes its best match.
    void pick(const QString& query) {
        auto* palette = editor.findChild<NodePalette*>();
        ASSERT_TRUE(palette->isVisible());
        QTest::keyClicks(palette->findChild<QLineEdit*>(), query);
        QTest::keyClick(palette->findChild<QLineEdit*>(), Qt::Key_Return);
    }

    static constexpr const char* original = "top(left(a b c) right(d))";
    static constexpr QPoint background{760, 460};

    TreeEditor editor{standardCatalog()};
    Document document;
    std::vector<Edit> history;
};

} // namespace sandtable::ide
