#include "ide/shell/editing/task_commands.h"

#include "core/json_text.h"
#include "ide/graph/tree_editor.h"
#include "ide/look/text.h"
#include "ide/scripts/task_texts.h"
#include "ide/shell/actions.h"
#include "ide/shell/graph_pane.h"
#include "ide/shell/prompts.h"
#include "ide/shell/task_pane.h"
#include "ide/state/samples.h"
#include "model/htn_query.h"
#include "model/suffixes.h"
#include "model/tree_query.h"

#include <QMenu>

namespace sandtable::ide {
namespace {

Node taskNodeOf(const Document* document, const NodeId& id) {
    if (const auto* tree = std::get_if<Tree>(document)) {
        if (const Node* node = findNode(*tree, id)) {
            return {.id = id, .type = node->type, .args = node->args, .out = node->out};
        }
    } else if (const auto* htn = std::get_if<Htn>(document)) {
        if (const HtnNode* node = findNode(*htn, id)) {
            if (node->task.empty() && node->test.kind == HtnTest::Kind::Task) {
                return {.id = id, .type = node->test.subject, .args = node->test.args};
            }
            return {.id = id, .type = node->task, .args = node->args, .out = node->out};
        }
    }
    return {};
}

} // namespace

TaskCommands::TaskCommands(Session& session, GraphPane& graph)
    : QObject(&graph),
      session_(session),
      graph_(graph),
      newPlaceholder_(makeAction(this, {"newPlaceholder", tr("New Placeholder…"), "mock"},
                                 [this] { makePlaceholder({}); })),
      newScript_(
          makeAction(this, {"newLuaTask", tr("New L&ua Task…"), "code"}, [this] { makeScript(); })),
      open_(makeAction(this, {"openTask", tr("&Open the Task's File"), "open", Qt::Key_F12},
                       [this] { session_.openTaskOf(selectedNode().id, selectedNode().type); })),
      standIn_(makeAction(this, {"placeholderForNode", tr("Make a &Placeholder for It…"), "mock"},
                          [this] { makePlaceholderFor(selectedNode()); })),
      toLua_(makeAction(this, {"turnIntoLua", tr("&Turn the Placeholder into Lua"), "code"},
                        [this] { turnIntoLua(); })) {
    toLua_->setIconText(tr("Turn into Lua"));
    graph.tasks().addPlaceholderAction(toLua_);
    for (QAction* action : {open_, standIn_, toLua_}) {
        // A node's menu has it only where it applies.
        auto* offer = new QAction(action->icon(), action->text(), this);
        connect(offer, &QAction::triggered, action, &QAction::trigger);
        connect(action, &QAction::enabledChanged, offer, &QAction::setVisible);
        graph.addNodeAction(offer);
    }

    TreeEditor& editor = graph.editor();
    editor.setOpener([this](const NodeId& id) {
        return session_.openTaskOf(id, taskNodeOf(session_.shownContent(), id).type);
    });
    connect(&editor, &TreeEditor::placeholderRequested, this, [this, &editor](const QString& name) {
        editor.chooseType(makePlaceholder({.type = toStdString(name)}));
    });
    // The inspector's button must not be replaced while it is being pressed.
    connect(&session, &Session::placeholderWanted, this, [this](const Node& node) {
        QMetaObject::invokeMethod(
            this, [this, node] { makePlaceholderFor(node); }, Qt::QueuedConnection);
    });
    connect(&session.selection(), &Selection::changed, this, &TaskCommands::updateActions);
    connect(&session.workspace(), &Workspace::projectChanged, this, &TaskCommands::updateActions);
    connect(&session, &Session::shownTaskChanged, this, &TaskCommands::updateActions);
    updateActions();
}

void TaskCommands::fill(QMenu& menu) const {
    menu.addActions({open_, standIn_, toLua_});
    menu.addSeparator();
    menu.addActions(graph_.tasks().scriptActions());
}

Node TaskCommands::selectedNode() const {
    const std::vector<NodeId>& nodes = session_.selection().nodes();
    return nodes.size() == 1 ? taskNodeOf(session_.shownContent(), nodes.front()) : Node();
}

Path TaskCommands::chosenPlaceholder() const {
    const Path& shown = session_.shownTask();
    const Path file = session_.fileOfTask(shown.empty() ? selectedNode().type : stemOf(shown));
    return file.native().ends_with(placeholderSuffix) ? file : Path();
}

void TaskCommands::updateActions() {
    const std::string type = selectedNode().type;
    const bool hasFile = !session_.fileOfTask(type).empty();
    open_->setEnabled(hasFile);
    standIn_->setEnabled(!type.empty() && !hasFile && !session_.catalog().find(type));
    toLua_->setEnabled(!chosenPlaceholder().empty());
}

/// In the project of the tree on show, unless that is the library.
Path TaskCommands::folderForTasks() const {
    Path root = session_.workspace().projectOf(session_.selection().document()).root();
    if (root.empty() || isBundled(root)) {
        root = session_.workspace().root();
    }
    return normalPath(root / "tasks");
}

OpenDocument* TaskCommands::create(const NewTask& task) {
    Workspace& workspace = session_.workspace();
    Diagnostics problems;
    OpenDocument* document = workspace.create(task.file, task.content, problems);
    const QString name = toQString(task.file.filename());
    if (!document) {
        emit session_.failed(tr("%1 could not be made.").arg(name), problems);
    } else if (!document->isReadOnly() && !workspace.save(*document, task.file, problems)) {
        emit session_.failed(tr("%1 was not saved. It is still open.").arg(name), problems);
    }
    return document;
}

std::string TaskCommands::makePlaceholder(const Node& model) {
    commitTyping();
    const auto* tree = std::get_if<Tree>(session_.shownContent());
    const Json start = tree ? placeholderFor(model, tree->variables) : placeholderFor(model);
    const std::optional<NewTask> task = askForPlaceholder(
        graph_.window(), session_, folderForTasks(), toQString(model.type), start);
    OpenDocument* document = task ? create(*task) : nullptr;
    if (!document) {
        return {};
    }
    if (!document->isModified() && session_.shown()) {
        session_.close(*document); // The user is at work on a tree, and needs no other tab.
    } else if (!session_.shown()) {
        session_.open(task->file);
    }
    emit session_.notice(tr("%1 is in the node palette now. Double-click such a node to change it.")
                             .arg(toQString(stemOf(task->file))));
    return stemOf(task->file);
}

void TaskCommands::makePlaceholderFor(const Node& node) {
    const std::string type = makePlaceholder(node);
    if (!type.empty() && type != node.type && session_.shown() && session_.shown()->tree()) {
        session_.editShown(Edit(SetNodeType{node.id, type}));
    }
}

void TaskCommands::makeScript() {
    commitTyping();
    const std::optional<NewTask> task = askForLuaTask(graph_.window(), session_, folderForTasks());
    if (task && create(*task)) {
        session_.open(task->file);
    }
}

void TaskCommands::turnIntoLua() {
    commitTyping();
    const Path file = chosenPlaceholder();
    const std::string type = stemOf(file);
    const NodeType* placeholder = session_.catalog().find(type);
    if (!placeholder || !placeholder->isFromProject()) {
        emit session_.notice(tr("Fix the placeholder's errors first."));
        return;
    }
    const NewTask task{folderForTasks() / (type + luaTaskSuffix),
                       {luaFromPlaceholder(placeholder->origin->declaration)}};
    if (!create(task)) {
        return;
    }
    if (OpenDocument* old = session_.workspace().find(file); old && !old->isModified()) {
        session_.close(*old);
    }
    session_.open(task.file);
    emit session_.notice(
        tr("The script takes over from %1, which you may delete.").arg(toQString(file.filename())));
}

} // namespace sandtable::ide
