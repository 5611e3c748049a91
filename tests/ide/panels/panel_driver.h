#pragma once

#include "core/json_text.h"
#include "ide/look/empty_hint.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "support/patrol_project.h"

#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>

namespace sandtable::ide {

/// One panel on the patrol project, as narrow as its dock, and worked as a user would.
template <class Panel>
class PanelDriver : public PatrolProject {
protected:
    void SetUp() override {
        if (qApp->styleSheet().isEmpty()) {
            applyTheme(ThemeKind::Dark);
        }
        PatrolProject::SetUp();
        panel.resize(240, 600);
        panel.show();
        panel.activateWindow();
        ASSERT_TRUE(QTest::qWaitForWindowActive(&panel));
        catchUp();
    }

    /// Waits until the panel shows all that has happened.
    void catchUp() {
        // One queued call may lead to the next, so it takes several idle turns in a row.
        for (int idle = 0; idle < 4;) {
            QTest::qWait(1);
            idle = session.playback().isBusy() || session.workspace().isChecking() ? 0 : idle + 1;
            ASSERT_NO_FATAL_FAILURE(settle(session));
        }
    }

    /// By its object name or its accessible name. Null if no such widget shows.
    template <class Widget = QLineEdit>
    Widget* find(const QString& name) {
        for (Widget* widget : panel.template findChildren<Widget*>()) {
            if (widget->isVisible() &&
                (widget->objectName() == name || widget->accessibleName() == name)) {
                return widget;
            }
        }
        return nullptr;
    }

    std::string textIn(const QString& field) {
        const QLineEdit* line = find(field);
        return line != nullptr ? toStdString(line->text()) : "no such field";
    }

    std::string problemAt(const QString& field) {
        const QLabel* label = find<QLabel>(field + ":problem");
        return label != nullptr ? toStdString(label->text()) : "";
    }

    /// Replaces a field's text, but does not enter it.
    void type(const QString& field, const QString& text) {
        QLineEdit* line = find(field);
        ASSERT_NE(line, nullptr) << toStdString(field);
        panel.activateWindow(); // With no window manager, a popup may have kept the activation.
        ASSERT_TRUE(QTest::qWaitForWindowActive(&panel));
        line->setFocus();
        line->selectAll();
        QTest::keyClick(line, Qt::Key_Backspace);
        QTest::keyClicks(line, text);
        QTest::qWait(1);
    }

    void press(Qt::Key key) {
        QWidget* popup = QApplication::activePopupWidget();
        QWidget* target = popup != nullptr ? popup : panel.focusWidget();
        ASSERT_NE(target, nullptr);
        QTest::keyClick(target, key);
    }

    void enter(const QString& field, const QString& text) {
        type(field, text);
        press(Qt::Key_Return);
        catchUp();
    }

    void click(const QString& button) {
        auto* found = find<QAbstractButton>(button);
        ASSERT_NE(found, nullptr) << toStdString(button);
        found->click();
        catchUp();
    }

    QTreeWidget& list() { return *panel.template findChild<QTreeWidget*>(); }

    QTreeWidgetItem* row(const QString& text) {
        return list()
            .findItems(text, Qt::MatchCaseSensitive | Qt::MatchFixedString | Qt::MatchRecursive)
            .value(0);
    }

    void clickRow(QTreeWidgetItem* item) {
        ASSERT_NE(item, nullptr);
        list().setFocus();
        list().scrollToItem(item);
        QTest::mouseClick(list().viewport(), Qt::LeftButton, {},
                          list().visualItemRect(item).center());
        catchUp();
    }

    /// The title of the hint that shows, if any.
    std::string hint() {
        const auto* shown = panel.template findChild<EmptyHint*>();
        return shown->isVisible() ? toStdString(shown->accessibleName()) : "";
    }

    const Tree& tree() { return *session.workspace().find(treeFile)->tree(); }
    const Scene& scene() { return *session.scene()->scene(); }
    std::string argumentsOf(const NodeId& node) {
        return formatJsonLine(findNode(tree(), node)->args);
    }
    std::string propertyOf(const std::string& object, const std::string& name) {
        return formatJsonLine(findObject(scene(), object)->properties[name]);
    }

    Panel panel{session};
};

} // namespace sandtable::ide
