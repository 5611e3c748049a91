#include "ide/shell/docks.h"

#include "ide/look/theme.h"
#include "ide/panels/events_panel.h"
#include "ide/panels/hierarchy_panel.h"
#include "ide/panels/inspector_panel.h"
#include "ide/panels/problems_panel.h"
#include "ide/panels/project_panel.h"
#include "ide/panels/tests_panel.h"
#include "ide/panels/variables_panel.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QPainter>

namespace sandtable::ide {
namespace {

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

Docks::Docks(Session& session, QMainWindow& window)
    : QObject(&window),
      window_(window),
      project_(add("projectDock", tr("Project"), new ProjectPanel(session))),
      hierarchy_(add("hierarchyDock", tr("Hierarchy"), new HierarchyPanel(session))),
      inspector_(add("inspectorDock", tr("Inspector"), new InspectorPanel(session))),
      variables_(add("variablesDock", tr("Variables"), new VariablesPanel(session))),
      events_(add("eventsDock", tr("Events"), new EventsPanel(session))),
      problems_(add("problemsDock", tr("Problems"), new ProblemsPanel(session))),
      tests_(add("testsDock", tr("Tests"), new TestsPanel(session))) {
    connect(qobject_cast<TestsPanel*>(tests_->widget()), &TestsPanel::started, this,
            &Docks::makeRoomForResults);
    connect(qobject_cast<ProjectPanel*>(project_->widget()), &ProjectPanel::placeRequested, this,
            &Docks::placeRequested);
    window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
}

QDockWidget* Docks::add(const char* name, const QString& title, QWidget* panel) {
    auto* dock = new QDockWidget(title, &window_);
    dock->setObjectName(name);
    dock->setWidget(panel);
    panel->setAccessibleName(title);
    connect(dock, &QDockWidget::visibilityChanged, this, &Docks::fitTitleBars,
            Qt::QueuedConnection);
    connect(dock, &QDockWidget::dockLocationChanged, this, &Docks::fitTitleBars,
            Qt::QueuedConnection);
    return dock;
}

std::array<QDockWidget*, 7> Docks::all() const {
    return {project_, hierarchy_, inspector_, variables_, events_, problems_, tests_};
}

/// A dock in a tab has its name there already, so a grip takes the place of its title bar.
void Docks::fitTitleBars() {
    for (QDockWidget* dock : all()) {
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
    const auto put = [this](Qt::DockWidgetArea area, std::initializer_list<QDockWidget*> docks) {
        for (QDockWidget* dock : docks) {
            window_.removeDockWidget(dock);
            dock->setFloating(false);
            window_.addDockWidget(area, dock);
            dock->show();
        }
    };
    put(Qt::LeftDockWidgetArea, {project_, hierarchy_});
    put(Qt::RightDockWidgetArea, {inspector_, variables_});
    put(Qt::BottomDockWidgetArea, {events_, problems_, tests_});
    window_.tabifyDockWidget(events_, problems_);
    window_.tabifyDockWidget(problems_, tests_);
    events_->raise();

    const int height = window_.height();
    window_.resizeDocks({project_, inspector_}, {200, 240}, Qt::Horizontal);
    window_.resizeDocks({project_, hierarchy_, inspector_, variables_, events_},
                        {height * 3 / 10, height * 6 / 10, height * 5 / 10, height * 4 / 10,
                         std::min(height * 22 / 100, 170)},
                        Qt::Vertical);
}

void Docks::fill(QMenu& menu) const {
    for (const QDockWidget* dock : all()) {
        menu.addAction(dock->toggleViewAction());
    }
}

void Docks::showProblems() {
    problems_->show();
    problems_->raise();
}

void Docks::runTests() {
    tests_->show();
    tests_->raise();
    qobject_cast<TestsPanel*>(tests_->widget())->runTests();
}

/// The first height suits a few lines of events, but would show only one failure.
void Docks::makeRoomForResults() {
    const int wanted = window_.height() * 32 / 100;
    if (!tests_->isFloating() && tests_->height() < wanted) {
        window_.resizeDocks({tests_}, {wanted}, Qt::Vertical);
    }
}

void Docks::showInspector() {
    inspector_->show();
    inspector_->raise();
    inspector_->widget()->setFocus(Qt::ShortcutFocusReason);
}

} // namespace sandtable::ide
