#include "ide/panels/object_tree.h"

#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/scene_objects.h"
#include "world/roles.h"

#include <fmt/format.h>

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTimer>

namespace sandtable::ide {
namespace {

constexpr int objectNameRole = Qt::UserRole;
constexpr int objectWordsRole = Qt::UserRole + 1;
constexpr int roleColumn = 1;

/// A group with more rows than this starts out closed.
constexpr int mostRowsOpenAtFirst = 40;

/// Puts "Building 2" before "Building 10".
std::tuple<std::string_view, std::size_t, std::string_view> readingOrderOf(std::string_view name) {
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    return {name.substr(0, digits), name.size(), name};
}

QString groupTitleOf(ObjectKind kind) {
    switch (kind) {
    case ObjectKind::Unit: return ObjectTree::tr("Units");
    case ObjectKind::Person: return ObjectTree::tr("People");
    case ObjectKind::Vehicle: return ObjectTree::tr("Vehicles");
    case ObjectKind::Item: return ObjectTree::tr("Items");
    case ObjectKind::Building: return ObjectTree::tr("Buildings");
    case ObjectKind::Waypoint: return ObjectTree::tr("Waypoints");
    case ObjectKind::Road: return ObjectTree::tr("Roads");
    case ObjectKind::Route: return ObjectTree::tr("Routes");
    case ObjectKind::Area: return ObjectTree::tr("Areas");
    case ObjectKind::Wall: return ObjectTree::tr("Walls");
    case ObjectKind::PhaseLine: return ObjectTree::tr("Phase lines");
    case ObjectKind::Aircraft: return ObjectTree::tr("Aircraft");
    case ObjectKind::Ied: return ObjectTree::tr("IEDs");
    case ObjectKind::Weapon: return ObjectTree::tr("Weapons");
    case ObjectKind::Net: return ObjectTree::tr("Radio nets");
    }
    return {};
}

QString expansionKeyOf(const QTreeWidgetItem* item) {
    return item->data(0, objectNameRole).toString() + '\n' + item->text(0);
}

/// Shows "Gunner" for "Alpha/Gunner" under "Alpha". The whole name is what is edited.
class MemberNameDelegate : public QStyledItemDelegate {
public:
    MemberNameDelegate(const Session& session, QObject* parent)
        : QStyledItemDelegate(parent), session_(session) {}

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (const Frame* frame = session_.frame()) {
            const std::string unit = toStdString(index.parent().data().toString());
            option->text = toQString(roleIn(*frame->scenario, unit, toStdString(option->text)));
        }
    }

private:
    const Session& session_;
};

} // namespace

ObjectTree::ObjectTree(Session& session) : session_(session) {
    setAccessibleName(tr("Objects of the scene"));
    setColumnCount(2);
    setHeaderHidden(true);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(0);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(roleColumn, QHeaderView::Fixed);
    header()->resizeSection(roleColumn, spacing::huge);
    setIndentation(spacing::large);
    setUniformRowHeights(true);
    setEditTriggers(NoEditTriggers);
    setItemDelegate(new MemberNameDelegate(session, this));
    setExpandsOnDoubleClick(false);
    setDragDropMode(DragDrop);
    setDropIndicatorShown(false);
    setSelectionMode(ExtendedSelection);

    connect(this, &QTreeWidget::itemSelectionChanged, this, &ObjectTree::select);
    connect(this, &QTreeWidget::itemClicked, this, &ObjectTree::select);
    connect(this, &QTreeWidget::itemChanged, this, &ObjectTree::takeChange);
    connect(this, &QTreeWidget::itemDoubleClicked, this, [this](QTreeWidgetItem* item) {
        if (objectOf(item).empty()) {
            item->setExpanded(!item->isExpanded());
        } else {
            editItem(item);
        }
    });
    for (const auto signal : {&QTreeWidget::itemExpanded, &QTreeWidget::itemCollapsed}) {
        connect(this, signal, this, [this](const QTreeWidgetItem* item) {
            if (!updating_) {
                expanded_[expansionKeyOf(item)] = item->isExpanded();
            }
        });
    }
    connect(itemDelegate(), &QAbstractItemDelegate::closeEditor, this, &ObjectTree::takeFrame,
            Qt::QueuedConnection);
    connect(&session.playback(), &Playback::frameChanged, this, &ObjectTree::takeFrame);
    connect(&session.selection(), &Selection::objectSelected, this, &ObjectTree::followSelection);
    connect(themeSignals(), &ThemeSignals::changed, this, &ObjectTree::rebuild);
    takeFrame();
}

ObjectTree::~ObjectTree() {
    disconnect(this); // An open editor commits as the view goes.
}

std::string ObjectTree::objectOf(const QTreeWidgetItem* item) {
    return item != nullptr ? toStdString(item->data(0, objectNameRole).toString()) : std::string();
}

void ObjectTree::setFilter(const QString& text) {
    const QScopedValueRollback quiet(updating_, true);
    filter_ = text.trimmed();
    showsAnObject_ = false;
    for (int index = 1; index < topLevelItemCount(); ++index) {
        showsAnObject_ = applyFilter(topLevelItem(index)) || showsAnObject_;
    }
    emit rowsChanged();
}

bool ObjectTree::applyFilter(QTreeWidgetItem* item) {
    const QString words = item->data(0, objectWordsRole).toString();
    bool shows = !words.isEmpty() && words.contains(filter_, Qt::CaseInsensitive);
    for (int index = 0; index < item->childCount(); ++index) {
        shows = applyFilter(item->child(index)) || shows;
    }
    if (item->isHidden() == shows) {
        item->setHidden(!shows);
    }
    if (item->childCount() > 0) {
        const auto left = expanded_.find(expansionKeyOf(item));
        item->setExpanded(
            !filter_.isEmpty() ||
            (left != expanded_.end() ? left->second : item->childCount() <= mostRowsOpenAtFirst));
    }
    return shows;
}

void ObjectTree::takeFrame() {
    const Frame* frame = session_.frame();
    if (state() == EditingState) {
        return;
    }
    if ((frame != nullptr ? frame->scenario : nullptr) != scenario_) {
        rebuild();
    } else if (frame != nullptr) {
        showStates(*frame);
    }
}

void ObjectTree::rebuild() {
    const QScopedValueRollback quiet(updating_, true);
    const int scrolled = verticalScrollBar()->value();
    const Frame* frame = session_.frame();
    clear();
    items_.clear();
    scenario_ = frame != nullptr ? frame->scenario : nullptr;
    if (frame == nullptr || session_.scene() == nullptr) {
        rows_.clear();
        setFilter(filter_);
        return;
    }
    QTreeWidgetItem* whole = addGroup(toQString(scenario_->name));
    whole->setIcon(0, icon("scene", &Theme::accent));
    whole->setForeground(0, theme().text);
    whole->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
    whole->setToolTip(0, plainTooltip(tr("The scene's own settings")));

    rows_.assign(scenario_->objects.size(), {});
    std::vector<ObjectId> tops;
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        if (!scenario_->objects[index].parent) {
            tops.emplace_back(index);
        }
    }
    std::ranges::sort(tops, {}, [this](ObjectId id) {
        const Object& object = (*scenario_)[id];
        return std::tuple(object.kind != ObjectKind::Unit, object.kind,
                          readingOrderOf(object.name));
    });
    QTreeWidgetItem* group = nullptr;
    for (const ObjectId id : tops) {
        const QString title = groupTitleOf((*scenario_)[id].kind);
        group = group != nullptr && group->text(0) == title ? group : addGroup(title);
        addObject(id, group);
    }
    addAbsentObjects();
    showStates(*frame);
    setFilter(filter_);
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
    followSelection();
}

/// Those that the scene's document has, and its frames do not.
void ObjectTree::addAbsentObjects() {
    QTreeWidgetItem* populations = nullptr;
    QTreeWidgetItem* leftOut = nullptr;
    QTreeWidgetItem* faulty = nullptr;
    for (const SceneObject& object : session_.scene()->scene()->objects) {
        if (items_.contains(object.name)) {
            continue;
        }
        if (const std::optional<ObjectKind> ofEach = kindIfPopulation(session_, object.name)) {
            populations = populations != nullptr ? populations : addGroup(tr("Populations"));
            addRow(object.name, populations)->setIcon(0, iconOfObject(*ofEach, Side::Neutral));
        } else if (const std::optional<ObjectKind> kind = kindIfLeftOut(session_, object.name)) {
            leftOut = leftOut != nullptr ? leftOut : addGroup(tr("Not in this variant"));
            QTreeWidgetItem* item = addRow(object.name, leftOut);
            item->setIcon(0, iconOfObject(*kind, Side::Neutral));
            item->setForeground(0, theme().disabledText);
        } else {
            faulty = faulty != nullptr ? faulty : addGroup(tr("With errors"));
            addRow(object.name, faulty)->setIcon(0, icon("error", &Theme::error));
        }
    }
}

QTreeWidgetItem* ObjectTree::addGroup(const QString& title) {
    auto* item = new QTreeWidgetItem(this, {title});
    item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsDropEnabled);
    item->setForeground(0, theme().mutedText);
    item->setFirstColumnSpanned(true);
    return item;
}

QTreeWidgetItem* ObjectTree::addRow(const std::string& name, QTreeWidgetItem* parent) {
    auto* item = new QTreeWidgetItem(parent, {toQString(name)});
    item->setData(0, objectNameRole, item->text(0));
    item->setData(0, objectWordsRole, item->text(0));
    item->setFlags(item->flags() | Qt::ItemIsEditable);
    items_[name] = item;
    return item;
}

void ObjectTree::addObject(ObjectId id, QTreeWidgetItem* parent) {
    const Object& object = (*scenario_)[id];
    QTreeWidgetItem* item = addRow(object.name, parent);
    const QString tags = toQString(fmt::format("{}", fmt::join(object.tags, ", ")));
    item->setIcon(0, iconOfObject(object.kind, object.side));
    item->setData(0, objectWordsRole, item->text(0) + '\n' + tags);
    item->setToolTip(0, plainTooltip(item->text(0), tags));
    rows_[id.index()].item = item;

    std::vector<ObjectId> members = object.members;
    std::ranges::sort(members, {}, [&](ObjectId member) {
        return std::tuple(member != object.commander, member != object.second,
                          (*scenario_)[member].kind, readingOrderOf((*scenario_)[member].name));
    });
    for (const ObjectId member : members) {
        addObject(member, item);
    }
}

void ObjectTree::showStates(const Frame& frame) {
    const QScopedValueRollback quiet(updating_, true);
    std::vector<ObjectId> commanded(rows_.size());
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        if (const ObjectId commander = frame.objects[index].commander) {
            commanded[commander.index()] = ObjectId(index);
        }
    }
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        const ObjectFrame& object = frame.objects[index];
        const std::tuple state(object.active, commanded[index],
                               scenario_->objects[index].canThink() && object.health <= 0);
        if (std::exchange(rows_[index].shown, state) == state) {
            continue;
        }
        const auto& [active, unit, lost] = state;
        QTreeWidgetItem* item = rows_[index].item;
        item->setCheckState(0, active ? Qt::Checked : Qt::Unchecked);
        item->setForeground(0, active && !lost ? theme().text : theme().disabledText);
        QIcon mark;
        QString role;
        if (lost) {
            mark = icon("close", &Theme::failure);
            role =
                scenario_->objects[index].kind == ObjectKind::Person ? tr("Dead") : tr("Destroyed");
        } else if (unit) {
            mark = icon("commander", &Theme::warning);
            role = tr("Commands %1").arg(toQString((*scenario_)[unit].name));
        }
        item->setIcon(roleColumn, mark);
        item->setToolTip(roleColumn, plainTooltip(role));
        item->setData(roleColumn, Qt::AccessibleTextRole, role);
    }
}

void ObjectTree::followSelection() {
    if (selecting_) {
        return;
    }
    const QScopedValueRollback quiet(updating_, true);
    QItemSelection wanted;
    QTreeWidgetItem* last = nullptr;
    for (const std::string& name : session_.selection().objects()) {
        if (const auto found = items_.find(name); found != items_.end()) {
            last = found->second;
            wanted.select(indexFromItem(last), indexFromItem(last, roleColumn));
        }
    }
    if (last != nullptr || !objectOf(currentItem()).empty()) {
        setCurrentItem(last, 0, QItemSelectionModel::NoUpdate);
        selectionModel()->select(wanted, QItemSelectionModel::ClearAndSelect);
    }
}

/// Those that were selected before keep their order.
void ObjectTree::select() {
    if (updating_) {
        return;
    }
    const QScopedValueRollback byHand(selecting_, true);
    Selection& selection = session_.selection();
    std::vector<std::string> names = selection.objects();
    std::erase_if(names, [this](const std::string& name) {
        return !items_.contains(name) || !items_.at(name)->isSelected();
    });
    for (const QTreeWidgetItem* item : selectedItems()) {
        if (const std::string name = objectOf(item); !name.empty() && !selection.hasObject(name)) {
            names.push_back(name);
        }
    }
    if (names.empty()) {
        selection.selectNodes({});
    }
    selection.selectObjects(names);
}

void ObjectTree::takeChange(QTreeWidgetItem* item) {
    const std::string name = objectOf(item);
    if (updating_ || name.empty()) {
        return;
    }
    const QScopedValueRollback quiet(updating_, true);
    const std::string typed = toStdString(item->text(0).trimmed());
    const ObjectId id = scenario_->find(name);
    if (item->text(0) != toQString(name)) {
        // The row takes the new name from the next frame, and so only if the scene has taken it.
        item->setText(0, toQString(name));
        QTimer::singleShot(0, this, [this, name, typed] {
            if (const QString refusal = session_.renameObject(name, typed); !refusal.isEmpty()) {
                emit session_.notice(tr("Nothing was changed. %1").arg(refusal));
            }
        });
    } else if (id) {
        rows_[id.index()].shown.reset();
        const Selection& selection = session_.selection();
        setPropertyOf(session_, selection.hasObject(name) ? selection.objects() : std::vector{name},
                      "active", Json(item->checkState(0) == Qt::Checked));
    }
}

void ObjectTree::focusInEvent(QFocusEvent* event) {
    // With no current row the view picks the first, which is no choice of the user's.
    const QScopedValueRollback quiet(updating_, true);
    QTreeWidget::focusInEvent(event);
}

} // namespace sandtable::ide
