#pragma once

#include <QAction>
#include <QToolButton>
#include <functional>
#include <string_view>

namespace sandtable::ide {

/// How a command appears in menus, tool bars and the command list.
struct ActionSpec {
    const char* name = ""; ///< Its object name, which does not change with its text.
    QString text;
    std::string_view icon;
    QKeySequence keys;
};

QAction* makeAction(QObject* owner, const ActionSpec& spec, const std::function<void()>& run);

/// "Step Back" for "Step &Back…".
QString plainTextOf(const QAction& action);

/// The action's name and keys.
QString tooltipOf(const QAction& action);

/// A button that a click does not take the focus to.
QToolButton* buttonFor(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);

} // namespace sandtable::ide
