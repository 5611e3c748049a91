#pragma once

#include "ide/state/session.h"

#include <QFrame>

class QStackedWidget;
class QTabBar;

namespace sandtable::ide {

class Banner;
class EmptyHint;
class GraphCanvas;
class HtnView;
class TreeEditor;

/// The left half of the window: a tab for each open tree or HTN, and the selected one as a graph.
class GraphPane : public QFrame {
    Q_OBJECT

public:
    GraphPane(Session& session, QAction* newTree, QAction* showProblems, QWidget* parent = nullptr);

    [[nodiscard]] TreeEditor& editor() const { return *editor_; }

Q_SIGNALS:
    void closeRequested(sandtable::ide::OpenDocument& document);

private:
    void connectTabs();
    void connectCanvas(GraphCanvas& canvas);
    [[nodiscard]] GraphCanvas* canvas() const;
    void showTabs();
    void showDocument();
    void showProblems();
    void showSelection();
    void showLive();

    Session& session_;
    QTabBar* tabs_;
    Banner* heldBack_;
    QStackedWidget* pages_;
    EmptyHint* hint_;
    TreeEditor* editor_;
    HtnView* htn_;
    std::vector<Path> tabPaths_;
};

} // namespace sandtable::ide
