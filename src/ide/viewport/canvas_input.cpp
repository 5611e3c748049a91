#include "ide/viewport/canvas.h"
#include "ide/viewport/framing.h"
#include "ide/viewport/rendering/painter.h"

#include <QAction>
#include <QApplication>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QWheelEvent>

namespace sandtable::ide {
namespace {

Pixel cursorOf(const QSinglePointEvent& event) {
    return {event.position().x(), event.position().y()};
}

bool hasShift(const QInputEvent& event) {
    return event.modifiers().testFlag(Qt::ShiftModifier);
}

Gestures::Button buttonOf(const QMouseEvent& event) {
    if (event.button() == Qt::MiddleButton) {
        return Gestures::Button::Pan;
    }
    const bool modified = event.modifiers().testAnyFlags(Qt::AltModifier | Qt::ControlModifier);
    return event.button() == Qt::RightButton || modified ? Gestures::Button::Orbit
                                                         : Gestures::Button::Primary;
}

/// In the view's axes.
Vec2 arrowOf(int key) {
    switch (key) {
    case Qt::Key_Left: return {-1, 0};
    case Qt::Key_Right: return {1, 0};
    case Qt::Key_Up: return {0, -1};
    case Qt::Key_Down: return {0, 1};
    default: return {};
    }
}

Qt::CursorShape cursorFor(const Gestures& gestures) {
    if (gestures.isMovingCamera()) {
        return Qt::ClosedHandCursor;
    }
    if (gestures.toolKind() != ToolKind::Select) {
        return Qt::CrossCursor;
    }
    if (gestures.isDragging()) {
        return gestures.isHoldingObject() ? Qt::ClosedHandCursor : Qt::CrossCursor;
    }
    switch (gestures.hovered().part) {
    case Hit::Part::Body:
    case Hit::Part::Line:
        return gestures.hovered().object ? Qt::PointingHandCursor : Qt::ArrowCursor;
    case Hit::Part::Height: return Qt::SizeVerCursor;
    case Hit::Part::NewPoint: return Qt::CrossCursor;
    case Hit::Part::TurnHandle:
    case Hit::Part::GroupTurn: return Qt::OpenHandCursor;
    default: return Qt::SizeAllCursor;
    }
}

} // namespace

bool Canvas::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && wantsKey(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QOpenGLWidget::event(event);
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    if (event->buttons() == event->button() && gestures_.isPressed()) {
        gestures_.escape(); // A dialog took the release.
    }
    if (gestures_.isPressed() || stage_.empty()) {
        return;
    }
    aimCamera();
    const Pixel cursor = cursorOf(*event);
    if (pointAtOverlay(cursor, false)) {
        overlayPressed_ = event->button() == Qt::LeftButton;
        pointAtOverlay(cursor, overlayPressed_);
    } else {
        gripButton_ = event->button();
        pointedAt_ = cursor;
        gestures_.press(
            cursor, buttonOf(*event),
            event->button() == Qt::LeftButton &&
                event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier));
    }
    afterInput();
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    const bool onScene =
        event->button() == Qt::LeftButton && !pointAtOverlay(cursorOf(*event), false);
    if (!onScene || !gestures_.doubleClick(cursorOf(*event))) {
        mousePressEvent(event);
    }
    afterInput();
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    const Pixel cursor = cursorOf(*event);
    const Hit hovered = gestures_.hovered();
    const bool wasOverOverlay = overOverlay_;
    overOverlay_ = !gestures_.isPressed() && pointAtOverlay(cursor, overlayPressed_);
    if (overOverlay_) {
        gestures_.leave();
    } else {
        gestures_.move(cursor, hasShift(*event));
    }
    cameraLearned_ = cameraLearned_ || gestures_.isMovingCamera();
    pointedAt_ = cursor;
    if (overOverlay_ || wasOverOverlay || gestures_.isDragging() ||
        gestures_.toolKind() != ToolKind::Select || hovered != gestures_.hovered()) {
        afterInput();
    }
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (overlayPressed_ && event->button() == Qt::LeftButton) {
        overlayPressed_ = false;
        pointAtOverlay(cursorOf(*event), false);
    } else if (event->button() == gripButton_) {
        if (gestures_.isHoldingObject()) {
            dropTimer_.start(dropPatience);
        }
        gestures_.release(hasShift(*event));
    }
    afterInput();
}

void Canvas::wheelEvent(QWheelEvent* event) {
    zoom(cursorOf(*event), event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep});
    afterInput();
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    if (!wantsKey(*event) && (event->key() != Qt::Key_Escape || stage_.empty())) {
        event->ignore();
        return;
    }
    switch (event->key()) {
    case Qt::Key_Escape:
        if (!(painter_ && painter_->overlay().closePopup())) {
            gestures_.escape();
        }
        break;
    case Qt::Key_Return:
    case Qt::Key_Enter: gestures_.finishPlacing(); break;
    case Qt::Key_Backspace:
    case Qt::Key_Delete: gestures_.takeBackPoint(); break;
    default: moveCameraByKey(*event);
    }
    afterInput();
}

void Canvas::leaveEvent(QEvent* /*event*/) {
    pointAtOverlay(std::nullopt, overlayPressed_);
    gestures_.leave();
    if (QApplication::activePopupWidget() == nullptr) {
        pointedAt_.reset();
    }
    update();
}

bool Canvas::pointAtOverlay(std::optional<Pixel> cursor, bool pressed) {
    return painter_ && !stage_.empty() &&
           painter_->overlay().point(overlaySubject(), cursor, pressed);
}

bool Canvas::wantsKey(const QKeyEvent& event) const {
    if (stage_.empty() || event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
        return false;
    }
    switch (event.key()) {
    case Qt::Key_Escape: return gestures_.isPressed() || gestures_.toolKind() != ToolKind::Select;
    case Qt::Key_Return:
    case Qt::Key_Enter: return gestures_.placing().has_value();
    case Qt::Key_Backspace:
    case Qt::Key_Delete: return gestures_.placing() || gestures_.hovered().part == Hit::Part::Point;
    case Qt::Key_Plus:
    case Qt::Key_Equal:
    case Qt::Key_Minus:
    case Qt::Key_A: return true;
    default: return arrowOf(event.key()) != Vec2{};
    }
}

void Canvas::moveCameraByKey(const QKeyEvent& event) {
    const Pixel middle = camera_.size() / 2.0;
    const Vec2 arrow = arrowOf(event.key());
    if (event.key() == Qt::Key_A) {
        actions_.dismount();
        actions_.follow->setChecked(false);
        frameEverything(camera_, stage_);
    } else if (arrow == Vec2{}) {
        zoom(middle, event.key() == Qt::Key_Minus ? -1 : 1);
    } else if (hasShift(event)) {
        gestures_.orbit(-10 * arrow.x, -5 * arrow.y);
    } else {
        gestures_.pan(middle, middle - arrow * 30.0);
    }
}

void Canvas::zoom(Pixel cursor, double steps) {
    cameraLearned_ = true;
    gestures_.zoom(cursor, steps);
}

void Canvas::afterInput() {
    setCursor(overOverlay_ ? Qt::ArrowCursor : cursorFor(gestures_));
    const auto& placing = gestures_.placing();
    const std::pair tool{gestures_.toolKind(), placing ? placing->what.prefab : std::string()};
    if (std::exchange(announcedTool_, tool) != tool) {
        gestures_.bench().outcomes.toolChanged();
    }
    update();
}

} // namespace sandtable::ide
