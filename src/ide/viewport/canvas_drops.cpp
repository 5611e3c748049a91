#include "ide/look/text.h"
#include "ide/viewport/canvas.h"
#include "model/document.h"

#include <QDropEvent>
#include <QMimeData>
#include <QUrl>
#include <algorithm>

// Prefabs and behaviors that are dragged in, as the addresses of their files.

namespace sandtable::ide {
namespace {

Path fileDraggedIn(const QDropEvent& event) {
    return toPath(event.mimeData()->urls().value(0).toLocalFile());
}

Pixel cursorOfDrag(const QDropEvent& event) {
    return {event.position().x(), event.position().y()};
}

} // namespace

void Canvas::dragEnterEvent(QDragEnterEvent* event) {
    const Path file = fileDraggedIn(*event);
    if (stage_.empty() || file.empty()) {
        return;
    }
    aimCamera();
    gestures_.bench().outcomes.prefabsWanted();
    const auto prefab = std::ranges::find(placeables_, file, &Placeable::file);
    if (prefab != placeables_.end()) {
        gestures_.startPlacing(*prefab, true);
    } else if (isBehaviorPath(file)) {
        gestures_.reset();
    } else {
        return;
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void Canvas::dragMoveEvent(QDragMoveEvent* event) {
    event->setDropAction(Qt::CopyAction);
    if (const auto& placing = gestures_.placing()) {
        gestures_.move(cursorOfDrag(*event));
        event->setAccepted(placing->cursor.has_value());
    } else {
        event->setAccepted(!stage_.empty() && gestures_.aimBehavior(cursorOfDrag(*event)));
    }
    afterInput();
}

void Canvas::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
    gestures_.reset();
    afterInput();
}

void Canvas::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    setFocus();
    // What follows may ask a question, which must wait until the drag has let go of the mouse.
    QTimer::singleShot(
        0, this, [this, file = fileDraggedIn(*event), cursor = cursorOfDrag(*event)] {
            if (stage_.empty()) {
                return;
            }
            if (const auto& placing = gestures_.placing();
                placing && !hasPlace(placing->what.kind) && placing->what.members.empty()) {
                const std::string prefab = placing->what.prefab;
                gestures_.reset();
                gestures_.bench().outcomes.placed(prefab, {});
            } else if (placing) {
                gestures_.dropPlacing(cursor);
            } else if (const ObjectId id = gestures_.aimBehavior(cursor)) {
                const std::string name = stage_.object(id).name;
                gestures_.reset();
                gestures_.bench().outcomes.behaviorDropped(file, name);
            } else {
                gestures_.reset();
            }
            afterInput();
        });
}

} // namespace sandtable::ide
