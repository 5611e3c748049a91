// TreeEditor's commands: their names and keys, when they apply, and what they ask for.

#include "ide/graph/proposals/clipboard.h"
#include "ide/graph/tree_editor.h"
#include "ide/look/text.h"
#include "model/htn_tree_form.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QToolTip>
#include <algorithm>

namespace sandtable::ide {
namespace {

bool isUntidy(const Tree& tree) {
    return !tree.layout.empty() ||
           std::ranges::any_of(tree.markup.annotations, [](const Annotation& each) {
               return each.margins != Annotation().margins;
           });
}

} // namespace

QAction* TreeEditor::addEdit(const Command& command, std::function<bool()> applies,
                             const std::function<void()>& perform) {
    guards_.emplace_back(addCommand(command, perform), std::move(applies));
    guards_.back().first->setEnabled(isEnabled() && guards_.back().second());
    editActions_.append(guards_.back().first);
    return editActions_.back();
}

std::function<bool()> TreeEditor::ifCurrent(std::function<bool(const DiagramNode&)> holds) const {
    return [this, holds = std::move(holds)] {
        return current() != noNode && holds(diagram()[current()]);
    };
}

QMenu* TreeEditor::foldIntoMenu(qsizetype first, const QString& title) {
    auto* menu = new QMenu(title, this);
    menu->addActions(editActions_.mid(first));
    editActions_.resize(first);
    editActions_.append(menu->menuAction());
    return menu;
}

void TreeEditor::createNodeActions() {
    const auto selected = [this] { return current() != noNode; };
    addEdit({"wrapNode", tr("&Wrap In…"), "repeat", {Qt::Key_W}}, selected,
            [this] { askForWrapper(); });
    addEdit({"changeNodeType", tr("C&hange Type…"), "restart", {Qt::Key_R}}, selected,
            [this] { askForType(); });
    annotationActions_ << addEdit(
        {"renameNode", tr("Rena&me"), "rename", {Qt::Key_F2}},
        [this] { return current() != noNode || picked_ != noNode; },
        [this] { picked_ != noNode ? beginWriting() : beginRename(); });
    disable_ = addEdit({"disableBranch", tr("Disa&bled"), "", {Qt::Key_X}}, selected, [this] {
        request(proposeDisabling(tree_, selectedBranchIds()));
        refresh();
    });
    disable_->setCheckable(true);
    addEdit({"openSubtree", tr("&Open Subtree"), "tree"},
            ifCurrent([](const DiagramNode& node) { return !node.opens.empty(); }),
            [this] { GraphCanvas::activate(current(), {}); });
}

void TreeEditor::createMoveActions() {
    const qsizetype first = editActions_.size();
    addEdit({"moveNodeEarlier",
             tr("Run &Earlier"),
             "arrow-up",
             {Qt::ALT | Qt::Key_Up, Qt::ALT | Qt::Key_Left}},
            ifCurrent([](const DiagramNode& node) { return node.rank > 0; }),
            [this] { shiftAmongSiblings(-1); });
    addEdit({"moveNodeLater",
             tr("Run &Later"),
             "arrow-down",
             {Qt::ALT | Qt::Key_Down, Qt::ALT | Qt::Key_Right}},
            ifCurrent([this](const DiagramNode& node) {
                return node.parent != noNode &&
                       node.rank + 1 < diagram()[node.parent].children.size();
            }),
            [this] { shiftAmongSiblings(1); });
    addEdit({"disconnectNodes", tr("D&isconnect"), "unlink", {Qt::Key_D}},
            ifCurrent([](const DiagramNode& node) { return node.parent != noNode || !node.loose; }),
            [this] { request(proposeDisconnecting(tree_, selectedBranchIds())); });
    addEdit({"makeRoot", tr("&Make Root")},
            ifCurrent([](const DiagramNode& node) { return node.parent != noNode || node.loose; }),
            [this] { request(proposeRooting(tree_, currentId())); });
    nest_ = addEdit(
        {"nestBranch", tr("Make &Nested HTN"), "htn", {Qt::Key_N}},
        ifCurrent([](const DiagramNode& node) { return node.parent != noNode || node.loose; }),
        [this] { request(proposeNesting(tree_, currentId())); });
    nest_->setVisible(false);
    foldIntoMenu(first, tr("Order a&nd Connection"));
}

void TreeEditor::createEditActions() {
    const auto always = [] { return true; };
    const auto selected = [this] { return current() != noNode; };

    QAction* addNode = addEdit({"addNode", tr("&Add Node…"), "add", {Qt::Key_Tab}}, always, [this] {
        askForNode(currentId(), current() != noNode
                                    ? diagram()[current()].box.bottomLeft()
                                    : camera().toDiagram(QPointF(width(), height()) / 5));
    });
    createNodeActions();
    createMoveActions();
    const qsizetype firstOfMarkup = editActions_.size();
    createFoldingActions();
    createAnnotationActions();
    markupMenu_ = foldIntoMenu(firstOfMarkup, tr("Co&llapse and Annotate"));

    editActions_.append(makeSeparator());
    addEdit({"cutNodes", tr("Cu&t"), "cut", {Qt::CTRL | Qt::Key_X}}, selected, [this] {
        copySelection();
        request(proposeDeleting(tree_, selectedBranchIds()));
    });
    addEdit({"copyNodes", tr("&Copy"), "copy", {Qt::CTRL | Qt::Key_C}}, selected,
            [this] { copySelection(); });
    QAction* pasteNodes = addEdit({"pasteNodes", tr("&Paste"), "paste", {Qt::CTRL | Qt::Key_V}},
                                  always, [this] { paste(); });
    addEdit({"duplicateNodes", tr("Dupl&icate"), "duplicate", {Qt::CTRL | Qt::Key_D}}, selected,
            [this] { request(proposeDuplicating(tree_, *catalog_, selectedBranchIds())); });
    annotationActions_
        << makeSeparator()
        << addEdit(
               {"deleteNodes", tr("&Delete"), "delete", {Qt::Key_Delete, Qt::Key_Backspace}},
               [this] { return current() != noNode || picked_ != noNode; },
               [this] { deleteSelection(); });
    addEdit({"unwrapNode", tr("Delete but &Keep Children"), "", {Qt::SHIFT | Qt::Key_Delete}},
            ifCurrent(
                [](const DiagramNode& node) { return !node.children.empty() && !node.callsTree; }),
            [this] { request(proposeUnwrapping(tree_, *catalog_, currentId())); });

    editActions_.append(makeSeparator());
    QAction* selectAll = addEdit({"selectAllNodes", tr("&Select All"), "", {Qt::CTRL | Qt::Key_A}},
                                 always, [this] { selectEverything(); });
    QAction* tidy = addEdit(
        {"tidyGraph", tr("Tid&y"), "tidy", {Qt::Key_T}}, [this] { return isUntidy(tree_); },
        [this] {
            request(proposeTidying(tree_));
            showOpeningView();
        });

    QAction* addHere = addCommand({"addNodeHere", tr("Add Node &Here…"), "add"},
                                  [this] { askForLooseNode(menuPoint_); });
    QAction* commentHere = addCommand({"addCommentHere", tr("Add Co&mment Here"), "message"},
                                      [this] { addComment(menuPoint_); });
    insertHere_ = addCommand({"insertNodeHere", tr("&Insert Node on This Edge…"), "add"}, [this] {
        if (const auto edge = edgePlaceAt(diagram(), menuPoint_)) {
            askForNodeOnEdge(*edge, menuPoint_);
        }
    });
    backgroundActions_ = {addHere,        commentHere, pasteNodes,
                          selectAll,      tidy,        backgroundOnly_.front(),
                          makeSeparator()};
    backgroundOnly_ << selectAll << tidy;
    addTool(tidy);
    addTool(addNode);
}

void TreeEditor::copySelection() {
    QGuiApplication::clipboard()->setText(
        toQString(formatBranches(tree_, *catalog_, selectedBranchIds())));
}

void TreeEditor::paste() {
    const std::optional<Proposal> pasting = proposePasting(
        tree_, *catalog_, currentId(), toStdString(QGuiApplication::clipboard()->text()));
    if (!pasting) {
        QToolTip::showText(mapToGlobal(rect().center()),
                           isTreeFormOfHtn(tree_) ? tr("The clipboard holds no nodes of an HTN.")
                                                  : tr("The clipboard holds no nodes of a tree."),
                           this);
    }
    request(pasting);
}

void TreeEditor::deleteSelection() {
    if (picked_ != noNode) {
        deletePicked();
    } else {
        request(proposeDeleting(tree_, selectedBranchIds()));
    }
}

void TreeEditor::shiftAmongSiblings(int steps) {
    const auto rank = static_cast<std::ptrdiff_t>(diagram()[current()].rank) + steps;
    request(proposeReordering(tree_, currentId(), static_cast<std::size_t>(rank)));
}

void TreeEditor::selectEverything() {
    std::vector<NodeId> all;
    for (const DiagramNode& node : diagram().nodes()) {
        if (node.isSelectable()) {
            all.push_back(node.id);
        }
    }
    chooseInPlace(all);
}

} // namespace sandtable::ide
