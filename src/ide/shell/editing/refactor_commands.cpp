#include "ide/shell/editing/refactor_commands.h"

#include "compile/refactor/extract_subtree.h"
#include "compile/refactor/inline_subtree.h"
#include "ide/graph/tree_editor.h"
#include "ide/look/text.h"
#include "ide/panels/excerpt_list.h"
#include "ide/panels/search_panel.h"
#include "ide/shell/actions.h"
#include "ide/shell/docks.h"
#include "ide/shell/editing/preview_dialog.h"
#include "ide/shell/graph_pane.h"
#include "ide/shell/prompts.h"
#include "ide/state/refactorings.h"
#include "model/htn_tree_form.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>

namespace sandtable::ide {
namespace {

using Preview = PreviewDialog::Preview;
using SharedProject = std::shared_ptr<const WholeProject>;

/// A planner that reads the project when it is first asked, and so not on the window's thread.
PreviewDialog::Planner
plannerOver(ProjectSources sources,
            std::function<Preview(const SharedProject&, const std::string&, bool)> preview) {
    return [sources = std::move(sources), preview = std::move(preview),
            whole = SharedProject()](const std::string& name, bool option) mutable {
        if (!whole) {
            whole = std::make_shared<const WholeProject>(sources.read());
        }
        return preview(whole, name, option);
    };
}

/// Drops the start that two long lines share, so that a narrow column shows where they differ.
void skipToDifference(QString& before, QString& after) {
    constexpr qsizetype context = 10;
    const qsizetype same =
        std::ranges::mismatch(std::as_const(before), std::as_const(after)).in1 - before.cbegin();
    if (same > 2 * context) {
        const qsizetype cut = same - context - (before.at(same - context).isLowSurrogate() ? 1 : 0);
        before.replace(0, cut, QStringLiteral("…"));
        after.replace(0, cut, QStringLiteral("…"));
    }
}

Preview previewOfRename(Session& session, const SharedProject& whole, const ProjectSymbol& symbol,
                        const std::string& name, OtherScenes others) {
    const Rename plan = planRename(*whole, symbol, name, others);
    Preview preview{.cautions = plan.cautions, .remarks = plan.remarks};
    const auto addRow = [&preview](const Excerpt& excerpt, const QString& becomes) {
        preview.rows.push_back(cellsOf(excerpt));
        preview.rows.back().insert(1, becomes);
        skipToDifference(preview.rows.back()[0], preview.rows.back()[1]);
    };
    if (!plan.refusal.empty()) {
        for (const Excerpt& usage : findUsages(whole->project, *whole->catalog, symbol)) {
            addRow(usage, {});
        }
        if (name == symbol.name && !isLibraryFile(whole->project, symbol.file)) {
            preview.summary = Session::tr("Type a new name to see what changes.");
        } else {
            preview.refusal = sentenceOf(plan.refusal);
        }
        return preview;
    }
    if (symbol.isFile()) {
        const QString file = toQString(symbol.file.filename());
        preview.rows.push_back(
            {file, toQString(renamedPath(symbol, name).filename()), Session::tr("The file"), file});
    }
    for (const Excerpt& excerpt : plan.left) {
        addRow(excerpt, Session::tr("(stays as it is)"));
    }
    for (const Rewording& change : plan.changes) {
        addRow(change.excerpt, toQString(change.line));
    }
    preview.summary =
        plan.edit.files.size() == 1
            ? Session::tr("This changes one file.")
            : Session::tr("This changes %1 files, which are undone and saved together.")
                  .arg(plan.edit.files.size());
    preview.offersOption = plan.involvesOtherScenes;
    preview.apply = [&session, whole, symbol, name, plan] {
        applyRename(session, *whole, symbol, name, plan);
    };
    return preview;
}

void askToRename(const WindowParts& parts, const Path& file, const std::string& from,
                 const std::string& proposed) {
    commitTyping();
    Session& session = parts.session;
    const ProjectSources sources(session.workspace(), file);
    Project own = sources.open;
    Diagnostics why;
    own.load(file, why);
    const std::optional<ProjectSymbol> symbol = findSymbol(own, file, from, why);
    if (!symbol) {
        showFailure(&parts.window, Session::tr("There is nothing to rename."), why);
        return;
    }
    const auto preview = [&session, symbol = *symbol](const SharedProject& whole,
                                                      const std::string& name, bool everywhere) {
        return previewOfRename(session, whole, symbol, name,
                               everywhere ? OtherScenes::Follow : OtherScenes::Stay);
    };
    auto* dialog =
        new PreviewDialog({Session::tr("Rename the %1 “%2”")
                               .arg(toQString(nounFor(*symbol)), toQString(symbol->name)),
                           Session::tr("&New name"),
                           toQString(proposed.empty() ? symbol->name : proposed),
                           Session::tr("Rename"),
                           {Session::tr("Now"), Session::tr("Becomes"),
                            Session::tr("Node or object"), Session::tr("File")},
                           Session::tr("Also in the &other scenes that run those trees")},
                          plannerOver(sources, preview), &parts.window);
    dialog->open();
}

QString roleInSubtree(const Variable& variable) {
    if (!variable.shared.empty()) {
        return Session::tr("Shared");
    }
    if (variable.input) {
        return variable.output ? Session::tr("Input and output") : Session::tr("Input");
    }
    return variable.output ? Session::tr("Output") : Session::tr("The subtree's own");
}

void askToExtract(const WindowParts& parts) {
    commitTyping();
    Session& session = parts.session;
    const Path file = session.selection().document();
    const std::vector<NodeId> nodes = session.selection().nodes();
    const auto preview = [&session, file, nodes](const SharedProject& whole,
                                                 const std::string& stem, bool /*option*/) {
        const Extraction plan = extractSubtree(whole->project, *whole->catalog, file, nodes, stem);
        if (!plan.refusal.empty()) {
            return Preview{.refusal = sentenceOf(plan.refusal)};
        }
        Preview shown{.cautions = plan.cautions, .remarks = plan.remarks};
        for (const Variable& variable : plan.variables) {
            shown.rows.push_back(
                {toQString(variable.name), roleInSubtree(variable), toQString(variable.type)});
        }
        shown.summary = !plan.cautions.empty() ? Session::tr("So the tree may behave differently.")
                        : plan.variables.empty()
                            ? Session::tr("It needs no variables. The tree will behave as before.")
                            : Session::tr("The tree will behave as before.");
        shown.apply = [&session, whole, plan] {
            if (applyRefactoring(session, whole->project, plan)) {
                session.selection().selectNodes({plan.call});
            }
        };
        return shown;
    };
    auto* dialog = new PreviewDialog(
        {Session::tr("Extract as Subtree"),
         Session::tr("&Name of the new tree"),
         toQString(proposedStem(session.workspace().projectOf(file), file, nodes)),
         Session::tr("Extract"),
         {Session::tr("Variable"), Session::tr("Becomes"), Session::tr("Type")}},
        plannerOver({session.workspace(), file}, preview), &parts.window);
    dialog->open();
}

void inlineSelected(Session& session, const NodeId& call) {
    commitTyping();
    const Path file = session.selection().document();
    const WholeProject whole(session.workspace().projectOf(file), {},
                             session.workspace().catalog());
    const Inlining plan = inlineSubtree(whole.project, *whole.catalog, file, call);
    if (applyRefactoring(session, whole.project, plan)) {
        session.selection().selectNodes(plan.branches);
        QStringList sentences{Session::tr("Inlined a copy. The subtree's file stays.")};
        for (const std::string& remark : plan.remarks) {
            sentences.append(toQString(remark));
        }
        emit session.notice(sentences.join(' '));
    }
}

/// Null unless one node of a tree is selected.
const Node* onlySelectedNode(Session& session) {
    const OpenDocument* shown = session.shown();
    const std::vector<NodeId>& nodes = session.selection().nodes();
    return shown != nullptr && shown->tree() != nullptr && nodes.size() == 1
               ? findNode(*shown->tree(), nodes.front())
               : nullptr;
}

/// The selected object; or the file that the selected node runs; or else the one in the graph.
std::pair<Path, std::string> selectedSymbol(Session& session) {
    const Selection& selection = session.selection();
    if (selection.focus() == Selection::Focus::Object && session.scene() != nullptr &&
        findObject(*session.scene()->scene(), selection.object()) != nullptr) {
        return {session.run().scene(), selection.object()};
    }
    const Path file = session.shown() != nullptr ? selection.document() : Path();
    const Node* node = onlySelectedNode(session);
    const std::string reference = node != nullptr ? node->args["file"].string() : "";
    return {session.workspace().projectOf(file).resolve(reference, file).value_or(file), {}};
}

/// A command on the `selectedSymbol`.
QAction* symbolAction(const WindowParts& parts, const ActionSpec& spec,
                      const std::function<void(const Path&, const std::string&)>& run) {
    Session& session = parts.session;
    QAction* action = makeAction(&parts.window, spec, [&session, run] {
        const auto [file, name] = selectedSymbol(session);
        run(file, name);
    });
    const auto update = [&session, action] {
        action->setEnabled(!selectedSymbol(session).first.empty());
    };
    QObject::connect(&session.selection(), &Selection::changed, action, update);
    update();
    return action;
}

} // namespace

void addSubtreeCommands(QMenu& menu, const WindowParts& parts) {
    TreeEditor& editor = parts.graph.editor();
    // The editor asks these before the session has heard of a new selection.
    const auto hasBranches = [&editor] {
        return !isTreeFormOfHtn(editor.tree()) && !editor.currentId().empty();
    };
    const auto isOnCall = [&editor, hasBranches] {
        const Node* node = hasBranches() ? findNode(editor.tree(), editor.currentId()) : nullptr;
        return node != nullptr && node->type == "Subtree";
    };
    menu.addAction(
        editor.addEdit({"extractSubtree", Session::tr("&Extract as Subtree…"), "tree", {Qt::Key_E}},
                       hasBranches, [parts] { askToExtract(parts); }));
    menu.addAction(editor.addEdit(
        {"inlineSubtree", Session::tr("Inline Subtree"), "unlink", {Qt::SHIFT | Qt::Key_E}},
        isOnCall, [parts, &editor] { inlineSelected(parts.session, editor.currentId()); }));
}

void addSearchCommands(QMenu& menu, const WindowParts& parts) {
    Session& session = parts.session;
    auto& search = parts.docks.panel<SearchPanel>();
    const auto reveal = [&search, &docks = parts.docks] {
        Docks::reveal(search);
        docks.makeRoomFor(search);
        search.activateWindow(); // Its keys work from a tool window too.
    };
    const auto showUsages = [&search, reveal](const Path& file, const std::string& name) {
        reveal();
        search.showUsages(file, name);
    };
    menu.addAction(makeAction(&parts.window,
                              {"searchProject", Session::tr("&Search the Project…"), "search",
                               Session::tr("Ctrl+Shift+F")},
                              [&search, reveal] {
                                  reveal();
                                  search.startSearch();
                              }));
    menu.addAction(symbolAction(
        parts, {"findUsages", Session::tr("Find &Usages"), "link", Session::tr("Shift+F12")},
        showUsages));
    menu.addAction(symbolAction(
        parts,
        {"renameEverywhere", Session::tr("&Rename Everywhere…"), "rename", Session::tr("Shift+F2")},
        [parts](const Path& file, const std::string& name) {
            askToRename(parts, file, name, {});
        }));

    QObject::connect(&session, &Session::usagesRequested, &search, showUsages);
    // The field that asks may still be handing over its text.
    QObject::connect(
        &session, &Session::renameRequested, &parts.window,
        [parts](const Path& file, const std::string& name, const std::string& proposed) {
            QTimer::singleShot(0, &parts.window, [=] { askToRename(parts, file, name, proposed); });
        });
    QObject::connect(qobject_cast<QDockWidget*>(search.parentWidget()),
                     &QDockWidget::visibilityChanged, &search, &SearchPanel::refreshSoon);
}

} // namespace sandtable::ide
