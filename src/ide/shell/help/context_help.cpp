#include "ide/shell/help/context_help.h"

#include "ide/look/text.h"
#include "ide/panels/scene_objects.h"
#include "ide/shell/docks.h"
#include "ide/shell/graph_pane.h"
#include "ide/shell/help/help.h"
#include "ide/shell/help/help_topics.h"
#include "model/htn_query.h"

#include <QDockWidget>
#include <QMainWindow>

namespace sandtable::ide {
namespace {

bool showHelpOnNode(Session& session, QMainWindow& window) {
    const Selection& selection = session.selection();
    if (selection.focus() != Selection::Focus::Nodes || selection.nodes().empty()) {
        return false;
    }
    const NodeId& id = selection.nodes().front();
    const Tree* tree = std::get_if<Tree>(session.shownContent());
    const Htn* htn = std::get_if<Htn>(session.shownContent());
    std::string type;
    if (const Node* node = tree != nullptr ? findNode(*tree, id) : nullptr) {
        type = node->type;
    } else if (const HtnNode* step = htn != nullptr ? findNode(*htn, id) : nullptr) {
        type = step->test.kind == HtnTest::Kind::Task ? step->test.subject : step->task;
    }
    if (session.catalog().find(type) != nullptr) {
        showTopic(window, toQString(type), helpOnNodeType(session.catalog(), type));
    } else {
        showManual(window, QObject::tr("Nodes"), htn != nullptr ? "htn.md" : "nodes.md");
    }
    return true;
}

bool showHelpOnObject(Session& session, QMainWindow& window) {
    const std::string& name = session.selection().object();
    const Object* object = objectInFrame(session, name);
    if (object == nullptr || session.scene() == nullptr) {
        return false;
    }
    const Path& scene = session.scene()->path();
    const Project& project = session.workspace().projectOf(scene);
    const SceneObject* written = findObject(*session.scene()->scene(), name);
    const std::string prefabName = written != nullptr ? written->prefab : std::string();
    const Prefab* prefab =
        project.find<Prefab>(project.resolvePrefab(prefabName, scene).value_or(Path()));
    showTopic(window, toQString(name),
              helpOnObject(prefabName, prefab != nullptr ? prefab->description : "", object->kind));
    return true;
}

} // namespace

void showContextHelp(const WindowParts& parts) {
    QWidget* focus = parts.window.focusWidget();
    const QDockWidget* dock = nullptr;
    for (const QWidget* widget = focus; widget != nullptr && dock == nullptr;
         widget = widget->parentWidget()) {
        dock = qobject_cast<const QDockWidget*>(widget);
    }
    const bool inGraph = parts.graph.isAncestorOf(focus);
    if (inGraph && !parts.session.shownTask().empty()) {
        showManual(parts.window, QObject::tr("Your Own Tasks"), "own-tasks.md");
        return;
    }
    const bool showsObject = dock == nullptr ? !inGraph
                                             : dock->objectName() == "inspectorDock" ||
                                                   dock->objectName() == "hierarchyDock";
    if (showHelpOnNode(parts.session, parts.window) ||
        (showsObject && showHelpOnObject(parts.session, parts.window))) {
        return;
    }
    if (dock != nullptr) {
        showManual(parts.window, dock->windowTitle(), parts.docks.manualPageOf(*dock));
    } else if (inGraph) {
        showManual(parts.window, QObject::tr("The Graph Editor"), "editor.md");
    } else {
        showManual(parts.window, QObject::tr("The Scene View"), "scene-view.md");
    }
}

} // namespace sandtable::ide
