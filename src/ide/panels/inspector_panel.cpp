#include "ide/panels/inspector_panel.h"

#include "compile/population/population.h"
#include "ide/look/empty_hint.h"
#include "ide/panels/pages.h"
#include "ide/panels/transfer_rows.h"
#include "ide/state/shown_transfer.h"
#include "model/htn_query.h"

#include <fmt/format.h>

namespace sandtable::ide {

InspectorPanel::InspectorPanel(Session& session, QWidget* parent)
    : FormPanel(session,
                new EmptyHint("select", tr("Nothing to inspect"),
                              tr("Open a scene or a tree, then click an object or a node.")),
                parent) {
    constexpr int roomForALabelAndAField = 190;
    setMinimumWidth(roomForALabelAndAField);
    connect(&session.transfer(), &ShownTransfer::changed, this, &InspectorPanel::refreshSoon);
    connect(&session, &Session::problemChosen, this, &InspectorPanel::showProblem);
}

FormPage InspectorPanel::page() {
    const Selection& selection = session().selection();
    const Path& file = selection.document();
    const Path& sceneFile = session().run().scene();
    const Scene* scene = session().scene() != nullptr ? session().scene()->scene() : nullptr;
    const Document* shown = session().shownContent();
    const Tree* tree = std::get_if<Tree>(shown);
    const Htn* htn = std::get_if<Htn>(shown);

    if (const OpenDocument* open = session().workspace().find(selection.prefab());
        selection.focus() == Selection::Focus::Prefab && open != nullptr) {
        if (const auto* prefab = std::get_if<Prefab>(&open->content())) {
            // The library's, and the extension that its first change makes, are one subject.
            return {"prefab\n" + stemOf(open->path()),
                    prefabRows(session(), open->path(), *prefab, folded_)};
        }
    }
    if (selection.focus() == Selection::Focus::Object && scene != nullptr) {
        if (selection.objects().size() > 1) {
            return {fmt::format("{}\n{}", sceneFile.string(), fmt::join(selection.objects(), "\n")),
                    sharedRows(session(), selection.objects(), folded_)};
        }
        const std::string& name = selection.object();
        const SceneObject* own = findObject(*scene, name);
        if (const SceneObject* object = own != nullptr ? own : standInFor(*scene, name)) {
            return {sceneFile.string() + '\n' + name,
                    objectRows(session(), *object, name, folded_)};
        }
    }
    if (selection.focus() == Selection::Focus::Nodes && selection.nodes().size() > 1) {
        return {"several",
                {noteRow("several", tr("%1 nodes are selected. Select one to edit it.")
                                        .arg(selection.nodes().size()))}};
    }
    if (selection.focus() == Selection::Focus::Nodes && !selection.nodes().empty()) {
        const NodeId& id = selection.nodes().front();
        const auto pageOf = [&](FormRows rows) {
            addTransferRows(rows, session().transfer(), id);
            return FormPage{file.string() + '\n' + id, std::move(rows)};
        };
        if (const Node* node = tree != nullptr ? findNode(*tree, id) : nullptr) {
            return pageOf(nodeRows(session(), file, *tree, *node));
        }
        if (const HtnNode* node = htn != nullptr ? findNode(*htn, id) : nullptr;
            node != nullptr && session().shown() != nullptr) {
            return pageOf(htnNodeRows(session(), file, *htn, *node));
        }
        if (htn != nullptr) {
            return pageOf(htnRows(session(), *htn, id));
        }
    }

    FormPage documents{file.string() + '\n' + sceneFile.string(), {}};
    if (tree != nullptr) {
        documents.rows = treeRows(session(), file, *tree);
    } else if (htn != nullptr) {
        documents.rows = session().shown() != nullptr ? htnDocumentRows(session(), file, *htn)
                                                      : htnRows(session(), *htn, {});
    }
    if (tree == nullptr || tree->root) {
        addTransferRows(documents.rows, session().transfer());
    }
    if (scene != nullptr) {
        if (!documents.rows.empty()) {
            documents.rows.insert(documents.rows.begin(),
                                  headingRow("the behavior", tr("Behavior")));
            documents.rows.push_back(headingRow("the scene", tr("Scene")));
        }
        std::ranges::move(sceneRows(session(), sceneFile, *scene, folded_),
                          std::back_inserter(documents.rows));
    }
    return documents;
}

bool InspectorPanel::showsFrames() const {
    const Selection& selection = session().selection();
    return selection.focus() == Selection::Focus::Object &&
           (selection.objects().size() == 1 || !session().playback().isPlaying());
}

} // namespace sandtable::ide
