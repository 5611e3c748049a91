#include "ide/shell/editing/object_commands.h"

#include "compile/refactor/rearrangement.h"
#include "ide/graph/tree_editor.h"
#include "ide/look/text.h"
#include "ide/panels/behavior_dialog.h"
#include "ide/panels/hierarchy_panel.h"
#include "ide/panels/inspector_panel.h"
#include "ide/panels/objects/prefab_commands.h"
#include "ide/panels/scene_objects.h"
#include "ide/panels/script/script_window.h"
#include "ide/panels/suggestions.h"
#include "ide/panels/tests_panel.h"
#include "ide/shell/actions.h"
#include "ide/shell/docks.h"
#include "ide/shell/graph_pane.h"

#include <QCoreApplication>
#include <QMainWindow>
#include <QMenu>

namespace sandtable::ide {
namespace {

/// Past this many, a unit is reached by dragging, or in the inspector.
constexpr qsizetype mostUnitsInMenu = 60;

class ObjectCommands : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ObjectCommands)

public:
    ObjectCommands(QMenu& menu, const WindowParts& parts)
        : QObject(&parts.window), session_(parts.session), window_(parts.window) {
        menu.addSeparator();
        const qsizetype first = menu.actions().size();
        add(
            menu, {"giveBehavior", tr("&Give a Behavior…"), "order"},
            [this] { return session_.scene() != nullptr; },
            [this] { askWhoGetsBehavior(session_, selected(), {}); });
        addChainCommands(submenu(menu, "chainCommands", tr("C&hain of Command")));
        addPrefabCommands(submenu(menu, "prefabCommands", tr("Pre&fab")));
        parts.docks.panel<HierarchyPanel>().offer(menu.actions().mid(first - 1));
        addScriptCommands(*menu.addMenu(tr("E&xpectations, Variants and Cues")));
        parts.docks.panel<TestsPanel>().offerAdding(findChild<QAction*>("addExpectation"));

        connect(&session_.selection(), &Selection::changed, this, [this, &docks = parts.docks] {
            if (session_.selection().focus() == Selection::Focus::Prefab) {
                Docks::reveal(docks.panel<InspectorPanel>());
            }
            update();
        });
        connect(&session_.playback(), &Playback::loaded, this, &ObjectCommands::update);
        connect(&session_.run(), &RunControl::sceneChanged, this, &ObjectCommands::update);
        update();
    }

private:
    using Test = std::function<bool()>;

    static QMenu& submenu(QMenu& menu, const char* name, const QString& title) {
        QMenu* added = menu.addMenu(title);
        added->menuAction()->setObjectName(name);
        return *added;
    }

    [[nodiscard]] std::vector<std::string> selected() const {
        return session_.selection().objects();
    }

    [[nodiscard]] Test anySelected(const std::function<bool(const Object&)>& fits) const {
        return [this, fits] {
            return std::ranges::any_of(session_.selection().objects(),
                                       [&](const std::string& name) {
                                           const Object* object = objectInFrame(session_, name);
                                           return object != nullptr && fits(*object);
                                       });
        };
    }

    [[nodiscard]] Test onlyOne(const Test& test) const {
        return [this, test] { return session_.selection().objects().size() == 1 && test(); };
    }

    void add(QMenu& menu, const ActionSpec& spec, const Test& applies,
             const std::function<void()>& run) {
        menu.addAction(makeAction(this, spec, run));
        tests_.emplace_back(menu.actions().back(), applies);
    }

    /// One whose items depend on the selection.
    void addList(QMenu& menu, const QString& title, const Test& applies,
                 const std::function<void(QMenu&)>& fill) {
        QMenu* list = menu.addMenu(title);
        connect(list, &QMenu::aboutToShow, this, [list, fill] {
            list->clear();
            fill(*list);
        });
        connect(&session_.selection(), &Selection::changed, list, &QMenu::clear,
                Qt::QueuedConnection);
        tests_.emplace_back(list->menuAction(), applies);
    }

    void update() {
        for (const auto& [action, applies] : tests_) {
            action->setEnabled(applies());
        }
    }

    /// With no unit, the one that the person is a direct member of.
    void appoint(const char* role, const std::string& unit) {
        rearrange(session_, [&](const Rearranger& chain) {
            const std::string& person = session_.selection().object();
            const std::vector<std::string> above = chain.unitsAbove(person);
            return chain.appointing(person, role,
                                    unit.empty() && !above.empty() ? above.front() : unit);
        });
    }

    void moveTo(const std::string& unit) {
        rearrange(session_,
                  [&](const Rearranger& chain) { return chain.moving(selected(), unit); });
    }

    void listPosts(QMenu& list) {
        const Object* member = objectInFrame(session_, session_.selection().object());
        while (member != nullptr && member->parent) {
            member = &(*session_.frame()->scenario)[member->parent];
            const QString unit = withoutMnemonics(toQString(member->name));
            list.addAction(tr("Commander of %1").arg(unit), this,
                           [this, name = member->name] { appoint("commander", name); });
            list.addAction(tr("Second of %1").arg(unit), this,
                           [this, name = member->name] { appoint("second", name); });
        }
    }

    void listUnits(QMenu& list) {
        const QStringList units = objectNames(session_, std::array{ObjectKind::Unit});
        for (const QString& unit : units.mid(0, mostUnitsInMenu)) {
            list.addAction(withoutMnemonics(unit), this,
                           [this, unit] { moveTo(toStdString(unit)); });
        }
    }

    void addChainCommands(QMenu& menu) {
        const Test canJoin = anySelected(
            [](const Object& one) { return one.canThink() || one.kind == ObjectKind::Unit; });
        const Test canLead = onlyOne(anySelected(
            [](const Object& one) { return one.kind == ObjectKind::Person && one.parent; }));
        add(menu, {"groupObjects", tr("&Group into a New Unit"), "unit", tr("Ctrl+U")}, canJoin,
            [this] {
                rearrange(session_, [&](const auto& chain) { return chain.grouping(selected()); });
            });
        add(menu, {"ungroupUnit", tr("&Ungroup"), "unlink", tr("Ctrl+Shift+U")},
            anySelected([](const Object& one) { return one.kind == ObjectKind::Unit; }), [this] {
                rearrange(session_,
                          [&](const auto& chain) { return chain.ungrouping(selected()); });
            });
        addList(menu, tr("&Move to Unit"), canJoin, [this](QMenu& list) { listUnits(list); });
        add(menu, {"leaveUnit", tr("&Take Out of the Unit")},
            anySelected([](const Object& one) { return static_cast<bool>(one.parent); }),
            [this] { moveTo({}); });
        menu.addSeparator();
        add(menu, {"makeCommander", tr("Make &Commander"), "commander"}, canLead,
            [this] { appoint("commander", {}); });
        add(menu, {"makeSecond", tr("Make &Second in Command")}, canLead,
            [this] { appoint("second", {}); });
        addList(menu, tr("&Appoint As"), canLead, [this](QMenu& list) { listPosts(list); });
    }

    void addPrefabCommands(QMenu& menu) {
        const auto object = [this] { return session_.selection().object(); };
        const Test hasPrefab = [this, object] {
            return prefabFileOf(session_, object()).has_value();
        };
        add(menu, {"editPrefab", tr("&Edit the Prefab"), "prefab"}, hasPrefab, [this, object] {
            if (const std::optional<Path> file = prefabFileOf(session_, object())) {
                openPrefab(session_, *file);
            }
        });
        add(menu, {"newPrefab", tr("&New Prefab from This Object…"), "new"},
            onlyOne([] { return true; }), [this, object] { askForNewPrefab(session_, object()); });
        add(menu, {"applyOverrides", tr("&Apply Overrides to the Prefab"), "arrow-up"},
            onlyOne(hasPrefab), [this, object] {
                if (const SceneObject* written = findObject(*session_.scene()->scene(), object())) {
                    applyOverrides(session_, object(), overridesOf(*written));
                }
            });
        add(menu, {"revertOverrides", tr("&Revert Overrides"), "undo"}, hasPrefab,
            [this] { revertOverrides(session_, selected()); });
    }

    ScriptWindow& scriptWindow() {
        auto* open = window_.findChild<ScriptWindow*>();
        return open != nullptr ? *open : *new ScriptWindow(session_, &window_);
    }

    void addScriptCommands(QMenu& menu) {
        using enum ScriptWindow::Part;
        const Test hasScene = [this] { return session_.scene() != nullptr; };
        add(menu, {"addExpectation", tr("&Add an Expectation…"), "add"}, hasScene,
            [this] { scriptWindow().addExpectation(); });
        add(menu, {"editExpectations", tr("Edit &Expectations…"), "flask"}, hasScene,
            [this] { scriptWindow().reveal(Expectations); });
        add(menu, {"editVariants", tr("Edit &Variants…"), "branch"}, hasScene,
            [this] { scriptWindow().reveal(Variants); });
        add(menu, {"editCues", tr("Edit the Director's &Cues…"), "event"}, hasScene,
            [this] { scriptWindow().reveal(Director); });
    }

    Session& session_;
    QMainWindow& window_;
    std::vector<std::pair<QAction*, Test>> tests_; ///< When each command is enabled.
};

} // namespace

void addObjectCommands(QMenu& menu, const WindowParts& parts) {
    new ObjectCommands(menu, parts);
    Session& session = parts.session;
    QAction* giveShown = makeAction(
        &parts.window, {"giveShownTree", QObject::tr("Give This Tree To…"), "order"}, [&session] {
            if (const OpenDocument* shown = session.shown()) {
                askWhoGetsBehavior(session, session.selection().objects(), shown->path());
            }
        });
    menu.insertAction(parts.window.findChild<QAction*>("giveBehavior"), giveShown);
    parts.graph.editor().offerForTree(giveShown);
    QObject::connect(&session.selection(), &Selection::documentChanged, giveShown,
                     [&session, giveShown] { giveShown->setEnabled(session.shown() != nullptr); });
    giveShown->setEnabled(session.shown() != nullptr);
}

} // namespace sandtable::ide
