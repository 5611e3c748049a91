#include "ide/shell/graph_pane.h"

#include "ide/graph/counterparts.h"
#include "ide/graph/htn_view.h"
#include "ide/graph/tree_editor.h"
#include "ide/look/empty_hint.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/own_task_rows.h"
#include "ide/shell/actions.h"
#include "ide/shell/banner.h"
#include "ide/shell/call_bar.h"
#include "ide/shell/debugging/walk_bar.h"
#include "ide/shell/editing/subtree_choices.h"
#include "ide/shell/pane_tabs.h"
#include "ide/shell/side_by_side.h"
#include "ide/shell/task_pane.h"

#include <QBoxLayout>
#include <QSettings>
#include <QStackedWidget>
#include <QTabBar>

namespace sandtable::ide {

GraphPane::GraphPane(Session& session, QAction* newTree, QAction* showProblems, QWidget* parent)
    : QFrame(parent),
      session_(session),
      tabs_(new QTabBar),
      callBar_(new CallBar(session)),
      heldBack_(new Banner(showProblems)),
      pages_(new QStackedWidget),
      hint_(new EmptyHint("tree", tr("No tree to show"),
                          tr("Select a soldier who has a behavior, open a tree from the Project "
                             "panel, or start a new one."))),
      editor_(new TreeEditor(session.workspace().catalog())),
      htn_(new HtnView),
      besideAction_(makeAction(
          this, {"htnBeside", tr("&HTN and Code Beside the Tree"), "htn", tr("Ctrl+H")}, [] {})),
      sides_(new SideBySide(session, pages_, *editor_)),
      walk_(new WalkBar),
      graphs_(new QWidget),
      tasks_(new TaskPane(session, this)) {
    setAccessibleName(tr("Behavior graph"));
    setProperty("role", "bar");
    hint_->offer(newTree);
    pages_->addWidget(hint_);
    pages_->setAutoFillBackground(true);
    layOut();

    connectTabs();
    connectTasks();
    connectHtns();
    connectSubtrees();
    connectCanvas(*editor_);
    connectCanvas(*htn_);
    connect(editor_, &TreeEditor::editRequested, &session, &Session::editShown);

    Workspace* workspace = &session.workspace();
    connect(workspace, &Workspace::documentsChanged, this, &GraphPane::showTabs);
    connect(workspace, &Workspace::problemsChanged, this, &GraphPane::showProblems);
    connect(workspace, &Workspace::documentEdited, this, [this](const Path& path) {
        if (path == session_.selection().document()) {
            showDocument();
        }
    });
    connect(&session.selection(), &Selection::documentChanged, this, &GraphPane::showDocument);
    connect(&session.selection(), &Selection::nodesChanged, this, &GraphPane::showSelection);
    connect(&session.selection(), &Selection::callChanged, this, &GraphPane::showLive);
    connect(&session.playback(), &Playback::frameChanged, this, &GraphPane::showLive);
    connect(&session.playback(), &Playback::loaded, this, [this] {
        if (!session_.shown()) {
            showDocument(); // It is a translation, made anew with the run.
        }
    });
    connect(&session, &Session::created, this, [this](const Path& path) {
        if (path == session_.selection().document()) {
            session_.selection().selectNodes({});
            editor_->setFocus();
        }
    });
    connect(&session.run(), &RunControl::heldBackChanged, this, [this] {
        heldBack_->setText(session_.run().isHeldBack()
                               ? tr("The edit has errors, so the run keeps the last good version.")
                               : QString());
    });
    showDocument();
}

void GraphPane::addNodeAction(QAction* action) {
    for (GraphCanvas* each : pages_->findChildren<GraphCanvas*>()) {
        each->addNodeAction(action);
    }
}

void GraphPane::addBar(QWidget* bar) {
    layout()->addWidget(bar);
}

void GraphPane::layOut() {
    besideAction_->setCheckable(true);
    besideAction_->setIconText(tr("HTN"));
    auto* top = new QWidget;
    top->setAutoFillBackground(true);
    auto* row = new QHBoxLayout(top);
    row->setContentsMargins(0, 0, spacing::small, 0);
    row->addWidget(callBar_, 1);
    row->addWidget(buttonFor(besideAction_, Qt::ToolButtonTextBesideIcon));

    auto* whole = new QVBoxLayout(this);
    auto* column = new QVBoxLayout(graphs_);
    for (QVBoxLayout* each : {whole, column}) {
        each->setContentsMargins({});
        each->setSpacing(0);
    }
    whole->addWidget(tabs_);
    whole->addWidget(graphs_, 1);
    whole->addWidget(tasks_, 1);
    column->addWidget(top);
    column->addWidget(heldBack_);
    column->addWidget(sides_, 1);
    column->addWidget(walk_);
}

void GraphPane::connectTasks() {
    connect(&session_, &Session::shownTaskChanged, this, [this] {
        graphs_->setVisible(session_.shownTask().empty());
        showDocument();
    });
    Workspace* workspace = &session_.workspace();
    connect(workspace, &Workspace::catalogChanged, this, [this, workspace] {
        editor_->setCatalog(workspace->catalog());
        for (HtnView* view : findChildren<HtnView*>()) {
            view->setCatalog(workspace->catalog());
        }
    });
    // Once the workspace has finished the change that this is part of.
    connect(workspace, &Workspace::catalogChanged, this, &GraphPane::showDocument,
            Qt::QueuedConnection);
}

void GraphPane::connectHtns() {
    connect(besideAction_, &QAction::toggled, this, &GraphPane::showBeside);
    connect(&session_.run(), &RunControl::settingsChanged, this, [this] {
        const bool asHtns = session_.run().settings().asHtn;
        if (!std::exchange(ranAsHtns_, asHtns) && asHtns) {
            besideAction_->setChecked(true);
        }
    });
    connect(walk_, &WalkBar::walkRequested, &session_.run(), &RunControl::seekEvent);
    connect(walk_, &WalkBar::nodeChosen, this,
            [this](const std::string& prefix, const NodeId& node) {
                session_.showCall(std::string(session_.selection().behavior()), prefix);
                if (std::get_if<Htn>(session_.shownContent())) {
                    session_.selection().selectNodes({node});
                } else {
                    besideAction_->setChecked(true);
                    sides_->selectInHtn(node);
                }
            });
}

void GraphPane::connectSubtrees() {
    editor_->findSubtreesIn([this]() -> const Project& {
        return session_.workspace().projectOf(session_.selection().document());
    });
    editor_->offerSubtrees([this] { return subtreeChoices(session_); });
    editor_->addEdit(
        {"returnToCaller", tr("Back to Caller"), "chevron-left", {Qt::Key_B}},
        [this] { return callBar_->hasCaller(); }, [this] { callBar_->returnToCaller(); });
    const auto markSubtrees = [this] {
        showProblems();
        showLive();
    };
    connect(editor_, &TreeEditor::subtreesChanged, this, markSubtrees);
    // The file on show is left to showDocument, which hears of its edits.
    const auto redrawSubtrees = [this, markSubtrees] {
        if (!editor_->shownSubtrees().empty()) {
            editor_->redraw();
            markSubtrees();
        }
    };
    Workspace* workspace = &session_.workspace();
    connect(workspace, &Workspace::documentsChanged, this, redrawSubtrees, Qt::QueuedConnection);
    connect(workspace, &Workspace::documentEdited, this, [this, redrawSubtrees](const Path& path) {
        if (path != session_.selection().document()) {
            redrawSubtrees();
        }
    });
}

QList<QAction*> GraphPane::walkActions() const {
    return walk_->walkActions();
}

void GraphPane::showBeside() {
    sides_->setOpen(besideAction_->isChecked());
    restoreArrangement(*editor_);
}

/// Half the width calls for another arrangement, so each has its own.
const char* GraphPane::arrangementKey() const {
    return besideAction_->isChecked() ? "graphArrangementBeside" : "graphArrangement";
}

void GraphPane::restoreArrangement(GraphCanvas& canvas) {
    bool known = false;
    const int saved = QSettings().value(arrangementKey()).toInt(&known);
    if (known && saved >= 0 && saved <= static_cast<int>(Arrangement::Outline)) {
        canvas.setArrangement(static_cast<Arrangement>(saved));
    } else {
        canvas.setArrangement(besideAction_->isChecked() ? Arrangement::Outline
                                                         : Arrangement::LeftToRight);
    }
}

void GraphPane::connectTabs() {
    tabs_->setAccessibleName(tr("Open trees"));
    tabs_->setExpanding(false);
    tabs_->setStyleSheet(paneTabStyle);
    tabs_->setTabsClosable(true);
    tabs_->setElideMode(Qt::ElideNone);
    tabs_->setFocusPolicy(Qt::TabFocus);
    connect(tabs_, &QTabBar::currentChanged, this, [this](int index) {
        const Path path = tabPaths_.at(static_cast<std::size_t>(index));
        if (isTextPath(path)) {
            session_.showTask(path);
        } else {
            session_.showDocument(path);
        }
        session_.workspace().activate(session_.workspace().find(path));
    });
    connect(tabs_, &QTabBar::tabCloseRequested, this, [this](int index) {
        const Path& path = tabPaths_.at(static_cast<std::size_t>(index));
        if (OpenDocument* document = session_.workspace().find(path)) {
            emit closeRequested(*document);
        } else {
            session_.showDocument({});
        }
    });
}

void GraphPane::connectCanvas(GraphCanvas& canvas) {
    pages_->addWidget(&canvas);
    restoreArrangement(canvas);
    connect(&canvas, &GraphCanvas::arrangementChanged, this, [this, &canvas] {
        QSettings().setValue(arrangementKey(), static_cast<int>(canvas.arrangement()));
    });
    connect(&canvas, &GraphCanvas::selectionChanged, this,
            [this, &canvas] { session_.selection().selectNodes(canvas.selection()); });
    connect(&canvas, &GraphCanvas::openRequested, callBar_, &CallBar::enter);
}

GraphCanvas* GraphPane::canvas() const {
    return qobject_cast<GraphCanvas*>(pages_->currentWidget());
}

void GraphPane::showTabs() {
    const Path& shown = session_.selection().document();
    tabPaths_.clear();
    for (const OpenDocument* document : session_.workspace().documents()) {
        if (document->isBehavior() || document->isText()) {
            tabPaths_.push_back(document->path());
        }
    }
    if (!session_.shown() && session_.shownContent()) {
        tabPaths_.push_back(shown);
    }

    const QSignalBlocker quiet(tabs_);
    const auto count = static_cast<int>(tabPaths_.size());
    while (tabs_->count() > count) {
        tabs_->removeTab(count);
    }
    for (int index = 0; index < count; ++index) {
        if (index == tabs_->count()) {
            tabs_->addTab({});
        }
        const Path& path = tabPaths_[static_cast<std::size_t>(index)];
        const OpenDocument* document = session_.workspace().find(path);
        const bool modified = document && document->isModified();
        const QString name = withoutMnemonics(toQString(stemOf(path)));
        const bool isHtn = !document || document->htn();
        const QString title = isHtn ? tr("%1 (HTN)").arg(name) : name;
        tabs_->setTabText(index, modified ? title + " •" : title);
        tabs_->setTabIcon(index, icon(isHtn ? "htn"
                                      : document->tree()
                                          ? (document->tree()->isNetwork ? "states" : "tree")
                                          : iconOfTextFile(path)));
        tabs_->setTabToolTip(index, document ? plainTooltip(toQString(displayPath(path)))
                                             : tr("Translated for this run"));
        if (path == (session_.shownTask().empty() ? shown : session_.shownTask())) {
            tabs_->setCurrentIndex(index);
        }
    }
}

void GraphPane::showDocument() {
    const Document* content = session_.shownContent();
    const Path& path = session_.selection().document();
    if (const auto* tree = std::get_if<Tree>(content)) {
        pages_->setCurrentWidget(editor_);
        editor_->setTree(*tree, path);
    } else if (session_.shown() && session_.shown()->htn()) {
        pages_->setCurrentWidget(editor_);
        editor_->setHtn(*session_.shown()->htn(), path);
    } else if (const auto* htn = std::get_if<Htn>(content)) {
        pages_->setCurrentWidget(htn_);
        htn_->setHtn(*htn, path);
    } else {
        pages_->setCurrentWidget(hint_);
    }
    // And with it, its commands in the menus.
    editor_->setEnabled(canvas() == editor_ && session_.shownTask().empty());
    showTabs();
    showProblems();
    showLive();
}

void GraphPane::showProblems() {
    if (canvas()) {
        std::vector<Diagnostic> problems = session_.workspace().problems();
        const std::string file = displayPath(session_.selection().document());
        std::erase_if(problems, [&](const Diagnostic& each) { return each.where.file != file; });
        for (const auto& [prefix, subtree] : editor_->shownSubtrees()) {
            const std::string shown = displayPath(subtree);
            for (const Diagnostic& each : session_.workspace().problems()) {
                if (each.where.file == shown) {
                    problems.emplace_back(each).where.subject.insert(0, prefix);
                }
            }
        }
        canvas()->setDiagnostics(problems);
    }
}

void GraphPane::showSelection() {
    if (canvas()) {
        canvas()->setSelection(session_.selection().nodes());
    }
}

void GraphPane::showLive() {
    const Project* running = session_.playback().documents();
    const CallView* call = session_.call();
    const auto* tree = std::get_if<Tree>(session_.shownContent());
    if (call && tree && (running->find<Htn>(call->file) || !editor_->shownSubtrees().empty())) {
        showLiveTree(*tree, *call);
    } else if (canvas()) {
        canvas()->setLive(call, session_.behavior());
    }
    walk_->showWalk(session_.frame(), session_.behavior(), call, running);
}

void GraphPane::showLiveTree(const Tree& tree, const CallView& call) {
    const Project& running = *session_.playback().documents();
    const auto asTree = [&](const CallView& each, const Tree* authored) {
        const Htn* translation = running.find<Htn>(each.file);
        return translation && authored ? asCallOfTree(each, *translation, *authored) : each;
    };
    CallView whole = asTree(call, &tree);
    for (const CallView& inner : session_.behavior()->calls) {
        const std::string prefix =
            inner.prefix.starts_with(call.prefix) ? inner.prefix.substr(call.prefix.size()) : "";
        if (editor_->shownSubtrees().contains(prefix)) {
            CallView guests = asTree(inner, running.find<Tree>(inner.authored()));
            for (NodeView& node : guests.nodes) {
                node.id.insert(0, prefix);
                whole.nodes.push_back(std::move(node));
            }
        }
    }
    editor_->setLive(&whole, running.find<Htn>(call.file) ? nullptr : session_.behavior());
}

} // namespace sandtable::ide
