#include "ide/shell/editing/scene_editing.h"

#include "compile/group_prefab.h"
#include "compile/object_draft.h"
#include "ide/look/text.h"
#include "ide/panels/behavior_dialog.h"
#include "ide/shell/actions.h"
#include "ide/state/session.h"
#include "ide/viewport/scene_view.h"
#include "ide/viewport/view_actions.h"
#include "model/suffixes.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace sandtable::ide {
namespace {

Placeable::Member bodyOfDraft(const ObjectDraft& draft, ObjectKind kind) {
    const Json::Array& size = draft["size"].items();
    return {kind,
            {size[0].number(), size[1].number(), size[2].number()},
            chosenFrom<Side>(sideNames(), draft["side"]),
            placeIn(draft["position"]).value_or(Vec2{}),
            draft["heading"].number()};
}

std::vector<Placeable> placeablesOf(const Project& project, const Path& scene) {
    Diagnostics ignored;
    ObjectDrafter drafter(project, scene, ignored);
    std::vector<Placeable> placeables;
    for (const PrefabChoice& prefab : availablePrefabs(project, scene)) {
        const Placeable::Member own = bodyOfDraft(prefab.properties, prefab.kind);
        Placeable placeable{prefab.name, prefab.description, prefab.kind, own.size, own.side,
                            {},          prefab.file};
        for (const SceneObject& object :
             objectsOfGroup(project, prefab.file, prefab.name, scene, ignored)) {
            if (const ObjectDraft draft = drafter.draft(object);
                draft.kind && draft.find("position") && !draft.find("carrier")) {
                placeable.members.push_back(bodyOfDraft(draft, *draft.kind));
            }
        }
        placeables.push_back(std::move(placeable));
    }
    return placeables;
}

} // namespace

SceneEditing::SceneEditing(Session& session, SceneView& view, QObject* parent)
    : QObject(parent), session_(session), view_(view) {
    addCommands();
    connectSelecting();
    connectEdits();
    connectPicker();
    connect(&session.run(), &RunControl::sceneChanged, this, &SceneEditing::offerPrefabs);
    connect(&session.workspace(), &Workspace::documentEdited, this, [this](const Path& file) {
        if (file.string().ends_with(prefabSuffix)) {
            offerPrefabs();
        }
    });
    // A prefab may have been made since, here or by another program.
    connect(view.viewActions().place, &QMenu::aboutToShow, this, &SceneEditing::offerPrefabs);
    connect(&view, &SceneView::prefabsWanted, this, &SceneEditing::offerPrefabs);
}

void SceneEditing::addCommands() {
    const auto add = [this](const ActionSpec& spec, const std::function<void()>& run) {
        QAction* action = commands_.emplace_back(makeAction(this, spec, run));
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        view_.addAction(action);
        return action;
    };
    const auto selected = [this] { return session_.selection().objects(); };
    needSelection_ = {add({"cutObjects", tr("Cu&t Objects"), "cut", Qt::CTRL | Qt::Key_X},
                          [this, selected] {
                              if (copy()) {
                                  removeObjects(session_, selected());
                              }
                          }),
                      add({"copyObjects", tr("&Copy Objects"), "copy", Qt::CTRL | Qt::Key_C},
                          [this] { copy(); })};
    add({"pasteObjects", tr("&Paste Objects"), "paste", Qt::CTRL | Qt::Key_V}, [this] {
        pasteObjects(session_, toStdString(QGuiApplication::clipboard()->text()),
                     view_.spotPointedAt());
    });
    needSelection_ +=
        {add({"duplicateObjects", tr("D&uplicate Objects"), "duplicate", Qt::CTRL | Qt::Key_D},
             [this, selected] { duplicateObjects(session_, selected()); }),
         add({"deleteObject", tr("&Delete Objects"), "delete", Qt::Key_Delete},
             [this, selected] { removeObjects(session_, selected()); })};
    add({"selectAllObjects", tr("Select &All Objects"), {}, Qt::CTRL | Qt::Key_A},
        [this] { selectAll(); });
}

void SceneEditing::connectSelecting() {
    Selection& selection = session_.selection();
    connect(&view_, &SceneView::picked, this,
            [&selection](const QString& name) { selection.selectObject(toStdString(name)); });
    connect(&view_, &SceneView::pickedMany, &selection, &Selection::selectObjects);
    connect(&view_, &SceneView::menuWanted, this, &SceneEditing::showMenu);
    const auto enable = [this] {
        for (QAction* action : needSelection_) {
            action->setEnabled(!session_.selection().objects().empty());
        }
    };
    connect(&selection, &Selection::changed, this, enable);
    enable();
}

void SceneEditing::connectEdits() {
    using Name = const QString&;
    connect(&view_, &SceneView::moved, this,
            [this](Name name, Vec2 to) { session_.moveObject(toStdString(name), to); });
    connect(&view_, &SceneView::turned, this, [this](Name name, Degrees heading) {
        session_.setObjectProperty(toStdString(name), "heading", headingAt(heading));
    });
    connect(&view_, &SceneView::pointMoved, this, [this](Name name, int index, Vec2 to) {
        session_.movePoint(toStdString(name), static_cast<std::size_t>(index), to);
    });
    connect(&view_, &SceneView::pointInserted, this, [this](Name name, int index, Vec2 at) {
        insertPoint(session_, toStdString(name), static_cast<std::size_t>(index), at);
    });
    connect(&view_, &SceneView::pointRemoved, this, [this](Name name, int index) {
        removePoint(session_, toStdString(name), static_cast<std::size_t>(index));
    });
    connect(&view_, &SceneView::wallSplit, this,
            [this](Name name, Vec2 at) { splitWall(session_, toStdString(name), at); });
    connect(&view_, &SceneView::placed, this, [this](Name prefab, const std::vector<Vec2>& points) {
        session_.placeObject(toStdString(prefab), points);
    });
    connect(&view_, &SceneView::behaviorDropped, this, [this](const Path& file, Name name) {
        const Selection& selection = session_.selection();
        const std::string object = toStdString(name);
        offerBehavior(session_,
                      selection.hasObject(object) ? selection.objects() : ObjectNames{object},
                      file);
    });
    connect(&view_, &SceneView::arranged, this, [this](const ObjectNames& names, const Motion& by) {
        arrangeObjects(session_, names, by);
    });
    connect(&view_, &SceneView::reshaped, this,
            [this](const std::vector<Reshaping>& shapes) { reshapeObjects(session_, shapes); });
    connect(&view_, &SceneView::sculpted, this,
            [this](const GroundStroke& stroke) { sculptTerrain(session_, stroke); });
}

void SceneEditing::connectPicker() {
    ScenePicker& picker = session_.picker();
    connect(&picker, &ScenePicker::requestChanged, this, [this, &picker] {
        if (picker.request() && view_.canDraw()) {
            view_.startAnswering(*picker.request());
        } else if (view_.toolKind() == ToolKind::Answer) {
            view_.startSelecting();
        }
    });
    connect(&view_, &SceneView::answered, this,
            [&picker](const Picked& picked) { picker.answer(picked); });
    connect(&view_, &SceneView::toolChanged, this, [this, &picker] {
        if (view_.toolKind() != ToolKind::Answer) {
            picker.cancel();
        }
    });
}

bool SceneEditing::copy() {
    const std::string text = copyObjects(session_, session_.selection().objects());
    if (!text.empty()) {
        QGuiApplication::clipboard()->setText(toQString(text));
    }
    return !text.empty();
}

void SceneEditing::selectAll() {
    if (const OpenDocument* scene = session_.scene()) {
        ObjectNames names(scene->scene()->objects.size());
        std::ranges::transform(scene->scene()->objects, names.begin(), &SceneObject::name);
        session_.selection().selectObjects(names);
    }
}

void SceneEditing::showMenu(QPoint at) {
    auto* menu = new QMenu(&view_);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addMenu(view_.viewActions().place);
    menu->addSeparator();
    fill(*menu);
    menu->addSeparator();
    for (const char* name : {"giveBehavior", "chainCommands", "prefabCommands"}) {
        menu->addActions(view_.window()->findChildren<QAction*>(name));
    }
    menu->addSeparator();
    menu->addAction(view_.viewActions().frame);
    menu->popup(view_.mapToGlobal(at));
}

void SceneEditing::offerPrefabs() {
    const Path& scene = session_.run().scene();
    view_.setPlaceables(placeablesOf(session_.workspace().projectOf(scene), scene));
}

void SceneEditing::fill(QMenu& menu) const {
    menu.addActions(commands_);
}

} // namespace sandtable::ide
