#include "ide/shell/editing/check_commands.h"

#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/abort_choice.h"
#include "ide/panels/fix_buttons.h"
#include "ide/panels/node_problems.h"
#include "ide/panels/row_widget.h"
#include "ide/shell/actions.h"
#include "ide/shell/graph_pane.h"

#include <QActionGroup>
#include <QApplication>
#include <QMainWindow>
#include <QMenu>
#include <array>

namespace sandtable::ide {
namespace {

/// Empty unless exactly one is selected, in a document that can be edited.
NodeId soleSelectedNode(Session& session) {
    const std::vector<NodeId>& nodes = session.selection().nodes();
    return nodes.size() == 1 && session.shown() != nullptr ? nodes.front() : NodeId();
}

/// Of what the inspector shows: a node, an object, or the tree with its variables.
std::vector<Diagnostic> problemsOfSelection(Session& session) {
    const Selection& selection = session.selection();
    if (selection.focus() == Selection::Focus::Object) {
        return selection.objects().size() == 1
                   ? problemsOf(session, session.run().scene(), selection.object())
                   : std::vector<Diagnostic>();
    }
    return session.shownTask().empty()
               ? problemsOf(session, selection.document(), soleSelectedNode(session))
               : std::vector<Diagnostic>();
}

void fillWithFixes(QMenu& menu, Session& session) {
    menu.clear();
    for (const std::vector<RowButton>& fixes :
         fixButtonsFor(session, problemsOfSelection(session))) {
        for (const RowButton& fix : fixes) {
            menu.addAction(icon(fix.icon), withoutMnemonics(fix.name), &menu, fix.press);
        }
    }
    if (menu.isEmpty()) {
        menu.addAction(QObject::tr("No obvious fix"))->setEnabled(false);
    }
}

/// False if the focus is in no field, or that has nothing to fix.
bool fixFocusedField() {
    for (QWidget* widget = QApplication::focusWidget(); widget != nullptr;
         widget = widget->parentWidget()) {
        if (auto* row = qobject_cast<RowWidget*>(widget)) {
            return row->fixProblem();
        }
    }
    return false;
}

void addFixCommands(QMenu& menu, const WindowParts& parts) {
    Session& session = parts.session;
    auto* fixes = new QMenu(QObject::tr("Fix"), &parts.window);
    fixes->setObjectName("fixes");
    fixes->setIcon(icon("check"));
    QObject::connect(fixes, &QMenu::aboutToShow, fixes,
                     [fixes, &session] { fillWithFixes(*fixes, session); });
    const auto update = [fixes, &session] {
        fixes->menuAction()->setVisible(!problemsOfSelection(session).empty());
    };
    QObject::connect(&session.selection(), &Selection::changed, fixes, update);
    QObject::connect(&session.workspace(), &Workspace::problemsChanged, fixes, update);
    update();
    parts.graph.addNodeAction(fixes->menuAction());
    menu.addAction(makeAction(
        &menu, {"fixProblem", QObject::tr("Fi&x Problem"), "check", QObject::tr("Alt+Return")},
        [fixes, graph = &parts.graph] {
            if (!fixFocusedField()) {
                fixes->popup(graph->mapToGlobal(graph->rect().center()));
            }
        }));
}

void addAbortCommands(QMenu& menu, const WindowParts& parts) {
    constexpr std::array names{"abortNone", "abortSelf", "abortLowerPriority", "abortBoth"};
    Session& session = parts.session;
    QMenu* types = menu.addMenu(icon("interrupt"), QObject::tr("Abort Type"));
    auto* group = new QActionGroup(types);
    const auto update = [types, group, &session] {
        const Tree* tree = session.shown() != nullptr ? session.shown()->tree() : nullptr;
        const auto type = tree != nullptr
                              ? abortTypeOf(*tree, soleSelectedNode(session), session.catalog())
                              : std::nullopt;
        types->menuAction()->setEnabled(type.has_value());
        group->setEnabled(type.has_value());
        group->actions().at(rankOfAbortType(type.value_or(AbortType())))->setChecked(true);
    };
    for (qsizetype rank = 0; const char* name : names) {
        QAction* action = makeAction(types, {name, abortTypeNames().at(rank)}, [=, &session] {
            const QString refusal = chooseAbortType(session, session.selection().document(),
                                                    soleSelectedNode(session), rank);
            if (!refusal.isEmpty()) {
                emit session.notice(refusal);
            }
            update();
        });
        action->setCheckable(true);
        types->addAction(group->addAction(action));
        ++rank;
    }
    QObject::connect(&session.selection(), &Selection::changed, types, update);
    QObject::connect(&session.workspace(), &Workspace::documentEdited, types, update);
    update();
    parts.graph.addNodeAction(types->menuAction());
}

} // namespace

void addCheckCommands(QMenu& menu, const WindowParts& parts) {
    addFixCommands(menu, parts);
    addAbortCommands(menu, parts);
}

} // namespace sandtable::ide
