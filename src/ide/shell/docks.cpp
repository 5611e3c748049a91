#include "ide/shell/docks.h"

#include "ide/debugger/branches_panel.h"
#include "ide/debugger/breakpoints_panel.h"
#include "ide/debugger/timeline_panel.h"
#include "ide/debugger/warnings_panel.h"
#include "ide/debugger/watches_panel.h"
#include "ide/debugger/why_panel.h"
#include "ide/decisions/dials_panel.h"
#include "ide/look/theme.h"
#include "ide/panels/events_panel.h"
#include "ide/panels/hierarchy_panel.h"
#include "ide/panels/inspector_panel.h"
#include "ide/panels/problems_panel.h"
#include "ide/panels/project_panel.h"
#include "ide/panels/search_panel.h"
#include "ide/panels/tests_panel.h"
#include "ide/panels/variables_panel.h"
#include "ide/pilots/agents_panel.h"
#include "ide/pilots/player_panel.h"

#include <QDockWidget>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenu>
#include <QPainter>
#include <QPointer>
#include <QTimer>

namespace sandtable::ide {
namespace {

/// For one visit to a field: the Enter that takes its value hands the focus back.
class ReturnOnEnter : public QObject {
public:
    ReturnOnEnter(QLineEdit& field, QWidget& origin)
        : QObject(&field), field_(field), origin_(&origin) {
        field.installEventFilter(this);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::FocusOut &&
            static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason) {
            deleteLater();
        } else if (event->type() == QEvent::KeyPress) {
            const int key = static_cast<QKeyEvent*>(event)->key();
            if (key == Qt::Key_Return || key == Qt::Key_Enter) {
                QTimer::singleShot(0, this, [this] { goBack(); });
            }
        }
        return false;
    }

private:
    /// Not if the key only completed a word, or the value was refused.
    void goBack() {
        if (origin_ && field_.hasFocus() && !field_.isModified()) {
            origin_->setFocus();
        }
    }

    QLineEdit& field_;
    QPointer<QWidget> origin_;
};

/// A narrow handle to drag a dock by.
class Grip : public QWidget {
public:
    [[nodiscard]] QSize sizeHint() const override { return {spacing::large, spacing::large}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        for (int dot = -2; dot <= 2; ++dot) {
            const QPoint corner = rect().center() + QPoint(0, dot * spacing::small);
            painter.fillRect(QRect(corner, QSize(2, 2)), theme().disabledText);
        }
    }
};

} // namespace

Docks::Docks(Session& session, QMainWindow& window) : QObject(&window), window_(window) {
    add(new ProjectPanel(session), "projectDock", tr("Project"), Berth::UpperLeft);
    add(new HierarchyPanel(session), "hierarchyDock", tr("Hierarchy"), Berth::LowerLeft);
    add(new InspectorPanel(session), "inspectorDock", tr("Inspector"), Berth::UpperRight);
    add(new VariablesPanel(session), "variablesDock", tr("Variables"), Berth::LowerRight);
    add(new DialsPanel(session), "dialsDock", tr("Dials"), Berth::LowerRight, "human-factors.md");
    add(new PlayerPanel(session), "playerDock", tr("Player"), Berth::LowerRight, "playing.md");
    add(new TimelinePanel(session), "timelineDock", tr("Timeline"), Berth::Bottom, "timeline.md");
    add(new EventsPanel(session), "eventsDock", tr("Events"), Berth::Bottom);
    add(new WhyPanel(session), "whyDock", tr("Why"), Berth::Bottom, "why.md");
    add(new BranchesPanel(session), "branchesDock", tr("Branches"), Berth::Bottom, "branches.md");
    add(new BreakpointsPanel(session), "breakpointsDock", tr("Breakpoints"), Berth::Bottom,
        "breakpoints.md");
    add(new WatchesPanel(session), "watchesDock", tr("Watches"), Berth::Bottom, "timeline.md");
    add(new WarningsPanel(session), "warningsDock", tr("Warnings"), Berth::Bottom, "trouble.md");
    add(new ProblemsPanel(session), "problemsDock", tr("Problems"), Berth::Bottom, "checks.md");
    add(new SearchPanel(session), "searchDock", tr("Search"), Berth::Bottom, "refactoring.md");
    add(new TestsPanel(session), "testsDock", tr("Tests"), Berth::Bottom, "testing.md");
    add(new AgentsPanel(session), "agentsDock", tr("Agents"), Berth::Bottom, "agents.md");

    connect(&panel<TestsPanel>(), &TestsPanel::started, this,
            [this] { makeRoomFor(panel<TestsPanel>()); });
    connect(&panel<ProjectPanel>(), &ProjectPanel::placeRequested, this, &Docks::placeRequested);
    window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
}

void Docks::add(QWidget* panel, const char* name, const QString& title, Berth berth,
                const char* manualPage) {
    auto* dock = new QDockWidget(title, &window_);
    dock->setObjectName(name);
    dock->setWidget(panel);
    panel->setAccessibleName(title);
    connect(dock, &QDockWidget::visibilityChanged, this, &Docks::fitTitleBars,
            Qt::QueuedConnection);
    connect(dock, &QDockWidget::dockLocationChanged, this, &Docks::fitTitleBars,
            Qt::QueuedConnection);
    // Qt counts one behind another's tab as shown, so that its switch would close it.
    connect(dock, &QDockWidget::visibilityChanged, dock->toggleViewAction(), &QAction::setChecked);
    connect(dock->toggleViewAction(), &QAction::triggered, dock, [dock](bool isWanted) {
        if (isWanted) {
            dock->raise();
        }
    });
    berths_[berth].push_back(dock);
    docks_.push_back(dock);
    manualPages_[dock] = manualPage;
}

QWidget* Docks::panelOf(const QMetaObject& type) const {
    const auto holdsOne = [&type](const QDockWidget* dock) {
        return type.cast(dock->widget()) != nullptr;
    };
    return (*std::ranges::find_if(docks_, holdsOne))->widget();
}

/// A dock in a tab has its name there already, so a grip takes the place of its title bar.
void Docks::fitTitleBars() {
    for (QDockWidget* dock : docks_) {
        const bool isTab =
            !dock->isFloating() &&
            !std::ranges::all_of(window_.tabifiedDockWidgets(dock), &QWidget::isHidden);
        if (isTab != (dock->titleBarWidget() != nullptr)) {
            const std::unique_ptr<QWidget> old(dock->titleBarWidget());
            dock->setTitleBarWidget(isTab ? new Grip : nullptr);
            dock->setFeatures(
                dock->features().setFlag(QDockWidget::DockWidgetVerticalTitleBar, isTab));
        }
    }
}

void Docks::reset() {
    QList<QDockWidget*> fronts;
    for (const auto& [berth, docks] : berths_) {
        const Qt::DockWidgetArea side =
            berth <= Berth::LowerLeft ? Qt::LeftDockWidgetArea : Qt::RightDockWidgetArea;
        for (QDockWidget* dock : docks) {
            window_.removeDockWidget(dock);
            dock->setFloating(false);
            window_.addDockWidget(berth == Berth::Bottom ? Qt::BottomDockWidgetArea : side, dock);
            dock->show();
            if (dock != docks.front()) {
                window_.tabifyDockWidget(docks.front(), dock);
            }
        }
        docks.front()->raise();
        fronts.push_back(docks.front());
    }

    const int height = window_.height();
    window_.resizeDocks({berths_[Berth::UpperLeft].front(), berths_[Berth::UpperRight].front()},
                        {200, 240}, Qt::Horizontal);
    window_.resizeDocks(fronts,
                        {height * 3 / 10, height * 6 / 10, height * 5 / 10, height * 4 / 10,
                         std::min(height * 22 / 100, 170)},
                        Qt::Vertical);
}

void Docks::fill(QMenu& menu) const {
    for (const QDockWidget* dock : docks_) {
        menu.addAction(dock->toggleViewAction());
    }
}

QStringList Docks::names() const {
    QStringList all;
    for (const QDockWidget* dock : docks_) {
        all.append(dock->objectName());
    }
    return all;
}

void Docks::reveal(QWidget& panel) {
    panel.parentWidget()->show();
    panel.parentWidget()->raise();
}

void Docks::showProblems() {
    reveal(panel<ProblemsPanel>());
}

void Docks::runTests() {
    reveal(panel<TestsPanel>());
    panel<TestsPanel>().runTests();
}

void Docks::makeRoomFor(QWidget& panel) {
    auto* dock = qobject_cast<QDockWidget*>(panel.parentWidget());
    const int wanted = window_.height() * 32 / 100;
    if (!dock->isFloating() && dock->height() < wanted) {
        window_.resizeDocks({dock}, {wanted}, Qt::Vertical);
    }
}

void Docks::showInspector() {
    QWidget* origin = window_.focusWidget();
    reveal(panel<InspectorPanel>());
    panel<InspectorPanel>().setFocus(Qt::ShortcutFocusReason);
    auto* field = qobject_cast<QLineEdit*>(panel<InspectorPanel>().focusWidget());
    if (field != nullptr && origin != nullptr) {
        new ReturnOnEnter(*field, *origin);
    }
}

} // namespace sandtable::ide
