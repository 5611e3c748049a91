#include "ide/shell/docks.h"

#include "ide/panels/events_panel.h"
#include "ide/panels/hierarchy_panel.h"
#include "ide/panels/inspector_panel.h"
#include "ide/panels/problems_panel.h"
#include "ide/panels/project_panel.h"
#include "ide/panels/variables_panel.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>

namespace sandtable::ide {

Docks::Docks(Session& session, QMainWindow& window)
    : QObject(&window),
      window_(window),
      project_(add("projectDock", tr("Project"), new ProjectPanel(session))),
      hierarchy_(add("hierarchyDock", tr("Hierarchy"), new HierarchyPanel(session))),
      inspector_(add("inspectorDock", tr("Inspector"), new InspectorPanel(session))),
      variables_(add("variablesDock", tr("Variables"), new VariablesPanel(session))),
      events_(add("eventsDock", tr("Events"), new EventsPanel(session))),
      problems_(add("problemsDock", tr("Problems"), new ProblemsPanel(session))) {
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
    return dock;
}

void Docks::reset() {
    const auto put = [this](Qt::DockWidgetArea area, QDockWidget* first, QDockWidget* second) {
        for (QDockWidget* dock : {first, second}) {
            window_.removeDockWidget(dock);
            dock->setFloating(false);
            window_.addDockWidget(area, dock);
            dock->show();
        }
    };
    put(Qt::LeftDockWidgetArea, project_, hierarchy_);
    put(Qt::RightDockWidgetArea, inspector_, variables_);
    put(Qt::BottomDockWidgetArea, events_, problems_);
    window_.tabifyDockWidget(events_, problems_);
    events_->raise();

    const int height = window_.height();
    window_.resizeDocks({project_, inspector_}, {190, 240}, Qt::Horizontal);
    window_.resizeDocks(
        {project_, hierarchy_, inspector_, variables_, events_},
        {height * 3 / 10, height * 6 / 10, height * 5 / 10, height * 4 / 10, height / 5},
        Qt::Vertical);
}

void Docks::fill(QMenu& menu) const {
    for (const QDockWidget* dock :
         {project_, hierarchy_, inspector_, variables_, events_, problems_}) {
        menu.addAction(dock->toggleViewAction());
    }
}

void Docks::showProblems() {
    problems_->show();
    problems_->raise();
}

void Docks::showInspector() {
    inspector_->show();
    inspector_->raise();
    inspector_->widget()->setFocus(Qt::ShortcutFocusReason);
}

} // namespace sandtable::ide
