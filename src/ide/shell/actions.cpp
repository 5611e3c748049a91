#include "ide/shell/actions.h"

#include "ide/look/icons.h"

namespace sandtable::ide {

QAction* makeAction(QObject* owner, const ActionSpec& spec, const std::function<void()>& run) {
    auto* action = new QAction(spec.text, owner);
    action->setObjectName(spec.name);
    if (!spec.icon.empty()) {
        action->setIcon(icon(spec.icon));
    }
    action->setShortcut(spec.keys);
    action->setToolTip(tooltipOf(*action));
    QObject::connect(action, &QAction::triggered, owner, run);
    return action;
}

QString plainTextOf(const QAction& action) {
    QString plain;
    bool afterMark = false;
    for (const QChar letter : action.text().section('\t', 0, 0)) {
        afterMark = letter == '&' && !afterMark;
        if (!afterMark && letter != u'…') {
            plain += letter;
        }
    }
    return plain;
}

QString tooltipOf(const QAction& action) {
    const QString keys = action.shortcut().toString(QKeySequence::NativeText);
    return keys.isEmpty() ? plainTextOf(action) : plainTextOf(action) + "  ( " + keys + " )";
}

QToolButton* buttonFor(QAction* action, Qt::ToolButtonStyle style) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    button->setFocusPolicy(Qt::TabFocus);
    button->setAccessibleName(plainTextOf(*action));
    QObject::connect(action, &QAction::changed, button,
                     [button, action] { button->setAccessibleName(plainTextOf(*action)); });
    return button;
}

} // namespace sandtable::ide
