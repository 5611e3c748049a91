// How GraphCanvas chooses what is in view, and the commands and buttons that change it.

#include "ide/graph/graph_canvas.h"
#include "ide/graph/minimap.h"
#include "ide/look/icons.h"

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QFrame>
#include <QToolButton>
#include <QVariantAnimation>
#include <algorithm>
#include <cmath>
#include <ranges>

namespace sandtable::ide {
namespace {

/// A graph opens no smaller than this, even if some of it is then out of view.
constexpr double leastOpeningZoom = 0.75;
constexpr double zoomStep = 1.25;

QToolButton* toolFor(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->iconText());
    button->setFocusPolicy(Qt::NoFocus);
    return button;
}

} // namespace

QAction* GraphCanvas::addCommand(const Command& command, const std::function<void()>& perform) {
    auto* action = new QAction(command.text, this);
    action->setObjectName(QLatin1String(command.name));
    if (!command.icon.empty()) {
        action->setIcon(icon(command.icon));
    }
    action->setShortcuts(command.keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setShortcutVisibleInContextMenu(true);
    if (!command.keys.isEmpty()) {
        action->setToolTip(tr("%1 (%2)").arg(
            action->iconText(), command.keys.front().toString(QKeySequence::NativeText)));
    }
    connect(action, &QAction::triggered, this, perform);
    addAction(action);
    return action;
}

QAction* GraphCanvas::makeSeparator() {
    auto* separator = new QAction(this);
    separator->setSeparator(true);
    return separator;
}

void GraphCanvas::createViewActions() {
    const auto zoomBy = [this](double factor) {
        moveCamera(camera_.zoomedBy(factor, pane().center()));
    };
    frameAction_ = addCommand({"frameGraph", tr("&Frame Selection or All"), "frame", {Qt::Key_F}},
                              [this] { frameSelection(); });
    followAction_ =
        addCommand({"followRunningNode", tr("Follow the &Running Node"), "follow"}, [this] {
            followed_.clear();
            followRunningNode();
        });
    minimapAction_ =
        addCommand({"showMinimap", tr("&Minimap"), "minimap"}, [this] { placeOverlays(); });
    for (QAction* toggle : {followAction_, minimapAction_}) {
        toggle->setCheckable(true);
        toggle->setChecked(true);
    }

    auto* group = new QActionGroup(this);
    const auto addArrangement = [&](const Command& command, Arrangement choice) {
        QAction* action = group->addAction(addCommand(command, [this, choice] {
            if (choice != arrangement()) {
                setArrangement(choice);
                emit arrangementChanged();
            }
        }));
        action->setCheckable(true);
        action->setChecked(choice == arrangement());
        arrangementActions_.append(action);
    };
    addArrangement({"arrangeLeftToRight", tr("&Left to Right"), "tree-sideways"},
                   Arrangement::LeftToRight);
    addArrangement({"arrangeTopDown", tr("&Top Down"), "tree"}, Arrangement::TopDown);
    addArrangement({"arrangeOutline", tr("&Outline"), "outline"}, Arrangement::Outline);

    viewActions_ = {
        frameAction_,
        addCommand({"zoomGraphIn", tr("Zoom &In"), "zoom-in", {Qt::Key_Plus, Qt::Key_Equal}},
                   [zoomBy] { zoomBy(zoomStep); }),
        addCommand({"zoomGraphOut", tr("Zoom O&ut"), "zoom-out", {Qt::Key_Minus}},
                   [zoomBy] { zoomBy(1 / zoomStep); }),
        addCommand({"zoomGraphToActualSize", tr("&Actual Size"), "", {Qt::Key_0}},
                   [this, zoomBy] { zoomBy(1 / camera_.zoom); }),
        makeSeparator()};
    viewActions_ << arrangementActions_ << makeSeparator() << followAction_ << minimapAction_;
}

void GraphCanvas::createTools() {
    tools_->setProperty("role", "card");
    tools_->setAttribute(Qt::WA_NoMousePropagation);
    tools_->setCursor(Qt::ArrowCursor);
    auto* row = new QHBoxLayout(tools_);
    row->setContentsMargins(1, 1, 1, 1);
    row->setSpacing(0);
    row->addWidget(toolFor(frameAction_));
    row->addSpacing(spacing::small);
    for (QAction* action : std::as_const(arrangementActions_)) {
        row->addWidget(toolFor(action));
    }
    placeOverlays();
}

void GraphCanvas::addTool(QAction* action) {
    static_cast<QBoxLayout*>(tools_->layout())->insertWidget(0, toolFor(action));
}

void GraphCanvas::setArrangement(Arrangement arrangement) {
    if (arrangement != diagram_.arrangement()) {
        cancelDrag();
        arrangementActions_[static_cast<int>(arrangement)]->setChecked(true);
        diagram_.arrange(arrangement);
        minimap_->redraw();
        leftViews_.clear();
        showOpeningView();
    }
}

QRectF GraphCanvas::pane() const {
    const int underTools = arrangement() == Arrangement::Outline ? 0 : tools_->sizeHint().height();
    return rect().adjusted(spacing::large, spacing::wide + underTools, -spacing::large,
                           -spacing::large);
}

GraphCamera GraphCanvas::revealing(GraphCamera camera, std::size_t node) const {
    const QRectF& box = diagram_[node].box;
    QRectF clear = pane();
    camera = camera.revealing(box, clear);
    if (camera.toPane(box).intersects(tools_->geometry())) {
        clear.setTop(tools_->geometry().bottom() + spacing::medium);
    }
    if (!minimap_->isHidden() && camera.toPane(box).intersects(minimap_->geometry())) {
        clear.setBottom(minimap_->y() - spacing::medium);
    }
    return camera.revealing(box, clear);
}

void GraphCanvas::showOpeningView() {
    glide_->stop();
    fitsItself_ = true;
    if (diagram_.nodes().empty()) {
        setCamera({});
        return;
    }
    const QRectF bounds = diagram_.bounds();
    GraphCamera opening = GraphCamera::framing(bounds, pane());
    opening.zoom = std::max(opening.zoom, leastOpeningZoom);
    const QRectF& root = diagram_[0].box;
    opening =
        opening.centeredOn(diagram_.siblingsStack() ? bounds.topLeft() : root.center(), pane());
    opening = opening.keptWithin(bounds, pane()).revealing(root, pane());
    if (arrangement() == Arrangement::Outline) {
        opening.origin.setX(std::round(pane().left() - bounds.left() * opening.zoom));
    }
    if (const std::size_t wanted = current() != noNode ? current() : diagram_.find(followed_);
        wanted != noNode) {
        opening = revealing(opening, wanted);
    }
    setCamera(revealingLit(opening));
}

GraphCamera GraphCanvas::revealingLit(GraphCamera camera) const {
    for (const NodeId& id : std::views::reverse(lit_)) {
        if (const std::size_t node = diagram_.find(id); node != noNode) {
            camera = revealing(camera, node);
        }
    }
    return camera;
}

void GraphCanvas::frameSelection() {
    const QRectF selected = diagram_.boundsOf(diagram_.selectedBranches());
    const GraphCamera close = GraphCamera::framing(selected, pane());
    const bool wantsAll = selected.isEmpty() || close == camera_;
    moveCamera(wantsAll ? GraphCamera::framing(diagram_.bounds(), pane()) : close);
}

void GraphCanvas::revealCurrent() {
    if (current() != noNode) {
        glide_->stop();
        setCamera(revealing(camera_, current()));
    }
}

void GraphCanvas::revealSelectedBranches() {
    const QRectF branches = diagram_.boundsOf(diagram_.selectedBranches());
    if (const QSizeF size = camera_.toPane(branches).size();
        !branches.isEmpty() && size.width() <= pane().width() && size.height() <= pane().height()) {
        setCamera(camera_.revealing(branches, pane()));
    }
    revealCurrent();
}

void GraphCanvas::revealBox(const QRectF& box) {
    moveCamera(camera_.revealing(box, pane()));
}

void GraphCanvas::followRunningNode() {
    const std::size_t tip = diagram_.runningTip(0, diagram_.nodes().size());
    if (tip == noNode || diagram_[tip].id == followed_) {
        return;
    }
    // Someone who has scrolled away from the action, or is at work on a node, is left in peace.
    const QRectF last = boxOf(std::exchange(followed_, diagram_[tip].id));
    const bool watching =
        last.isEmpty() || last.intersects(rect()) || glide_->state() == QAbstractAnimation::Running;
    const bool busy =
        press_.button != Qt::NoButton || (!hasFocus() && isAncestorOf(QApplication::focusWidget()));
    if (followAction_->isChecked() && watching && !busy) {
        const std::size_t parent = diagram_[tip].parent;
        glideTo(revealing(parent == noNode ? camera_ : revealing(camera_, parent), tip));
    }
}

void GraphCanvas::moveCamera(const GraphCamera& camera) {
    glide_->stop();
    fitsItself_ = false;
    setCamera(camera);
}

void GraphCanvas::glideTo(const GraphCamera& camera) {
    glide_->stop();
    if (camera != camera_) {
        glide_->setStartValue(camera_.origin);
        glide_->setEndValue(camera.origin);
        glide_->start();
    }
}

void GraphCanvas::setCamera(const GraphCamera& camera) {
    camera_ = camera;
    placeOverlays();
    cameraMoved();
    update();
}

void GraphCanvas::placeOverlays() {
    const QRectF bounds = diagram_.bounds();
    const QRectF inView = camera_.toDiagram(QRectF(rect()));
    const bool needsMap = !bounds.isEmpty() && !inView.contains(bounds);
    minimap_->setVisible(needsMap && minimapAction_->isChecked());
    if (needsMap) {
        minimap_->setView(bounds, inView);
    }
    tools_->setVisible(!bounds.isEmpty());
    tools_->adjustSize();

    // They take the corners that the arrangement leaves emptiest.
    const auto leftOf = [this](const QWidget* overlay) {
        return arrangement() == Arrangement::Outline ? width() - overlay->width() - spacing::medium
                                                     : spacing::medium;
    };
    tools_->move(leftOf(tools_), spacing::medium);
    minimap_->move(leftOf(minimap_), height() - minimap_->height() - spacing::medium);
}

void GraphCanvas::resizeEvent(QResizeEvent* /*event*/) {
    if (fitsItself_) {
        showOpeningView();
    } else {
        placeOverlays();
    }
}

} // namespace sandtable::ide
