#include "compile/refactor/rearrangement.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/panels/behavior_dialog.h"
#include "ide/panels/object_tree.h"
#include "ide/panels/scene_objects.h"

#include <QDrag>
#include <QDropEvent>
#include <QLabel>
#include <QMimeData>
#include <QPainter>
#include <QTimer>
#include <QUrl>

namespace sandtable::ide {
namespace {

bool carriesOwnRows(const QDropEvent& event) {
    return event.mimeData()->hasFormat(ObjectTree::rowsFormat);
}

} // namespace

std::function<void()> ObjectTree::effectOf(const QDropEvent& event) const {
    const QTreeWidgetItem* over = itemAt(event.position().toPoint());
    const std::string target = objectOf(over);
    if (!carriesOwnRows(event)) {
        const Path file = toPath(event.mimeData()->urls().value(0).toLocalFile());
        if (!canGiveBehavior(session_, target, file)) {
            return {};
        }
        const Selection& selection = session_.selection();
        return [this, file,
                objects = selection.hasObject(target) ? selection.objects() : std::vector{target}] {
            offerBehavior(session_, objects, file);
        };
    }
    // A drop on a member means his unit, and one on no object means none.
    const Object* unit = objectInFrame(session_, target);
    if (unit != nullptr && unit->kind != ObjectKind::Unit) {
        if (!unit->parent) {
            return {};
        }
        unit = &(*session_.frame()->scenario)[unit->parent];
    }
    for (const QTreeWidgetItem* above = over; above != nullptr; above = above->parent()) {
        if (above->isSelected() && !objectOf(above).empty()) {
            return {};
        }
    }
    const std::vector<std::string> dragged = session_.selection().objects();
    if (std::ranges::none_of(dragged, [this](const std::string& name) {
            const Object* object = objectInFrame(session_, name);
            return object != nullptr && (object->canThink() || object->kind == ObjectKind::Unit);
        })) {
        return {};
    }
    return [this, dragged, parent = unit != nullptr ? unit->name : std::string()] {
        rearrange(session_, [&](const Rearranger& chain) { return chain.moving(dragged, parent); });
    };
}

/// The view's own picture of the rows would hide the one that they are dropped on.
void ObjectTree::startDrag(Qt::DropActions /*actions*/) {
    auto* rows = new QMimeData;
    rows->setData(rowsFormat, {}); // They are the selected objects, so it need not name them.
    const std::unique_ptr<QLabel> tag(
        plainLabel(toQString(nameOfAll(session_.selection().objects()))));
    tag->setMargin(spacing::tiny);
    auto* drag = new QDrag(this);
    drag->setMimeData(rows);
    drag->setPixmap(tag->grab());
    drag->setHotSpot({-spacing::large, -spacing::large});
    drag->exec(Qt::CopyAction);
}

void ObjectTree::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(carriesOwnRows(*event) || event->mimeData()->hasUrls());
    if (event->isAccepted()) {
        setState(DraggingState);
    }
}

void ObjectTree::dragMoveEvent(QDragMoveEvent* event) {
    QTreeWidget::dragMoveEvent(event); // Scrolls at the edges.
    event->setAccepted(static_cast<bool>(effectOf(*event)));
    dropRow_ = event->isAccepted() ? indexAt(event->position().toPoint()) : QModelIndex();
    viewport()->update();
}

void ObjectTree::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (state() == DraggingState && dropRow_.isValid()) {
        const QRect row = visualRect(dropRow_);
        QPainter painter(viewport());
        painter.setPen(theme().accent);
        painter.drawRect(0, row.top(), viewport()->width() - 1, row.height() - 1);
    }
}

void ObjectTree::dropEvent(QDropEvent* event) {
    stopAutoScroll();
    setState(NoState);
    viewport()->update();
    if (const std::function<void()> effect = effectOf(*event)) {
        // As a move, the view would delete the dragged row, and a file manager the file.
        event->setDropAction(Qt::CopyAction);
        event->accept();
        QTimer::singleShot(0, this, effect);
    }
}

} // namespace sandtable::ide
