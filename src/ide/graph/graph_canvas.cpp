#include "ide/graph/graph_canvas.h"

#include "ide/graph/diagram_painter.h"
#include "ide/graph/minimap.h"
#include "ide/look/text.h"

#include <QFrame>
#include <QPaintEvent>
#include <QPainter>
#include <QVariantAnimation>
#include <algorithm>
#include <cmath>
#include <set>

namespace sandtable::ide {
namespace {

void paintDots(QPainter& painter, const GraphCamera& camera, const QRect& exposed) {
    constexpr double pitch = 24;
    constexpr double densest = 16;
    double step = pitch * camera.zoom;
    while (step < densest) {
        step *= 2;
    }
    const QPointF first = (QPointF(exposed.topLeft()) - camera.origin) / step;
    const QPointF corner =
        camera.origin + QPointF(std::floor(first.x()), std::floor(first.y())) * step;
    QList<QPointF> dots;
    for (int row = 0; row <= qCeil(exposed.height() / step) + 1; ++row) {
        for (int column = 0; column <= qCeil(exposed.width() / step) + 1; ++column) {
            dots.append(corner + QPointF(column, row) * step);
        }
    }
    painter.setPen(mixed(theme().canvas, theme().strongBorder, 0.55F));
    painter.drawPoints(dots);
}

void paintAdvice(QPainter& painter, const QRect& pane, const QString& advice) {
    const QFontMetrics metrics = painter.fontMetrics();
    const QString text =
        metrics.elidedText(advice, Qt::ElideRight, pane.width() - 2 * spacing::huge);
    QRectF card(0, 0, metrics.horizontalAdvance(text) + spacing::huge, spacing::huge);
    card.moveCenter(QPointF(pane.center().x(), pane.bottom() - spacing::huge));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().strongBorder);
    painter.setBrush(theme().raised);
    painter.drawRoundedRect(card, card.height() / 2, card.height() / 2);
    painter.setPen(theme().text);
    painter.drawText(card, Qt::AlignCenter, text);
}

/// The interrupt goal whose trigger caused the last walk, if it is in this call.
const LiveNode* askerIn(const CallView* call, const BehaviorView* behavior) {
    if (behavior == nullptr || !behavior->lastWalk) {
        return nullptr;
    }
    const std::optional<LiveNode>& asker = behavior->lastWalk->askedBy;
    return asker && &behavior->calls[asker->call] == call ? &*asker : nullptr;
}

Status forcedResultOf(const NodeId& node, const CallView* call, const BehaviorView* behavior) {
    if (call == nullptr || behavior == nullptr) {
        return Status::Idle;
    }
    const auto found = std::ranges::find_if(behavior->forced, [&](const ForcedNode& forced) {
        return forced.prefix + forced.id == call->prefix + node;
    });
    return found != behavior->forced.end() ? found->result : Status::Idle;
}

} // namespace

GraphCanvas::GraphCanvas(QWidget* parent)
    : QWidget(parent),
      glide_(new QVariantAnimation(this)),
      minimap_(new GraphMinimap(diagram_, this)),
      tools_(new QFrame(this)) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(160, 120);
    createViewActions();
    createTools();
    glide_->setDuration(220);
    glide_->setEasingCurve(QEasingCurve::OutCubic);
    connect(glide_, &QVariantAnimation::valueChanged, this, [this](const QVariant& origin) {
        if (glide_->state() == QAbstractAnimation::Running) {
            setCamera({camera_.zoom, origin.toPoint()});
        }
    });
    connect(minimap_, &GraphMinimap::pointChosen, this,
            [this](QPointF point) { moveCamera(camera_.centeredOn(point, pane())); });
    connect(themeSignals(), &ThemeSignals::changed, this, qOverload<>(&QWidget::update));
}

void GraphCanvas::showNodes(std::vector<DiagramNode> nodes, const Path& file,
                            std::vector<DiagramAnnotation> annotations) {
    const bool sameFile = file == file_;
    const bool wasEmpty = diagram_.nodes().empty();
    const bool awaited = !selection_.empty() && current() == noNode;
    const bool wasInView = current() != noNode && revealing(camera_, current()) == camera_;
    if (sameFile) {
        for (DiagramNode& node : nodes) {
            if (const std::size_t old = diagram_.find(node.id); old != noNode && !node.loose) {
                node.status = diagram_[old].status;
                node.reason = diagram_[old].reason;
            }
        }
    } else {
        if (!fitsItself_) {
            leftViews_[file_] = camera_;
        }
        file_ = file;
        selection_.clear();
        lit_.clear();
        opened_.clear();
        diagnostics_.clear();
        badges_.clear();
        followed_.clear();
    }
    drag_.reset();
    endPress();
    hovered_ = noNode;
    markFolds(nodes);
    diagram_.assign(std::move(nodes), arrangement(), std::move(annotations));
    markProblems();
    markBadges();
    markBreaks();
    markHeat();
    markLit();
    std::erase_if(selection_, [this](const NodeId& id) { return diagram_.find(id) == noNode; });
    markSelection(selection_);

    if (const auto left = leftViews_.extract(file)) {
        moveCamera(left.mapped());
    } else if (!sameFile || wasEmpty) {
        showOpeningView();
    } else {
        fitsItself_ = false; // Nodes must not slide away from someone who is editing them.
        if (awaited) {
            revealSelectedBranches();
        } else if (wasInView) {
            revealCurrent(); // It may have grown.
        }
    }
    placeOverlays();
}

void GraphCanvas::setDiagnostics(std::span<const Diagnostic> diagnostics) {
    if (diagnostics.empty() && diagnostics_.empty()) {
        return;
    }
    diagnostics_.assign(diagnostics.begin(), diagnostics.end());
    markProblems();
    minimap_->redraw();
    update();
}

void GraphCanvas::markProblems() {
    for (DiagramNode& node : diagram_.nodes()) {
        node.worstProblem.reset();
        node.problems.clear();
    }
    for (const Diagnostic& problem : diagnostics_) {
        const std::size_t index = diagram_.find(problem.where.subject);
        if (index == noNode) {
            continue;
        }
        DiagramNode& node = diagram_[index];
        if (node.worstProblem != Severity::Error) {
            node.worstProblem = problem.severity;
        }
        node.problems += node.problems.isEmpty() ? "" : "\n";
        node.problems += problem.severity == Severity::Error ? tr("Error: ") : tr("Warning: ");
        node.problems += toQString(withHint(problem.message, problem.hint));
    }
}

void GraphCanvas::setBadges(std::map<NodeId, NodeBadges> badges) {
    badges_ = std::move(badges);
    markBadges();
    update();
}

void GraphCanvas::markBadges() {
    for (DiagramNode& node : diagram_.nodes()) {
        const auto found = badges_.find(node.id);
        node.transfer = found == badges_.end() ? NodeBadges() : found->second;
    }
}

void GraphCanvas::setBreakMarks(std::map<NodeId, BreakMark> marks, const NodeId& stoppedAt) {
    breakMarks_ = std::move(marks);
    stoppedAt_ = stoppedAt;
    markBreaks();
    update();
}

void GraphCanvas::markBreaks() {
    for (DiagramNode& node : diagram_.nodes()) {
        const auto found = breakMarks_.find(node.id);
        node.breakMark = found == breakMarks_.end() ? BreakMark::None : found->second;
        node.stoppedAt = node.id == stoppedAt_;
    }
}

void GraphCanvas::setHeat(HeatMap heat) {
    if (heat != heat_) {
        heat_ = std::move(heat);
        markHeat();
        update();
    }
}

void GraphCanvas::markHeat() {
    for (DiagramNode& node : diagram_.nodes()) {
        const auto found = heat_.find(node.id);
        node.heat = found == heat_.end() ? std::nullopt : std::optional(found->second);
    }
}

void GraphCanvas::setLit(std::vector<NodeId> nodes) {
    if (nodes != lit_) {
        lit_ = std::move(nodes);
        markLit();
        if (!lit_.empty()) {
            glide_->stop();
        }
        setCamera(revealingLit(camera_));
    }
}

void GraphCanvas::markLit() {
    const std::set<NodeId> lit(lit_.begin(), lit_.end());
    for (DiagramNode& node : diagram_.nodes()) {
        node.lit = lit.contains(node.id);
    }
}

void GraphCanvas::setLive(const CallView* call, const BehaviorView* behavior) {
    std::vector<const NodeView*> views(diagram_.nodes().size());
    if (call != nullptr) {
        for (const NodeView& view : call->nodes) {
            const std::size_t node = diagram_.find(view.id);
            if (node != noNode && diagram_[node].leftOut.isEmpty()) {
                views[node] = &view;
            }
        }
    }
    const NodeView idle;
    const LiveNode* asking = askerIn(call, behavior);
    const std::size_t asker = asking != nullptr ? diagram_.find(asking->id) : noNode;
    bool changed = false;
    for (std::size_t index = 0; index < views.size(); ++index) {
        const NodeView& view = views[index] != nullptr ? *views[index] : idle;
        DiagramNode& node = diagram_[index];
        node.reason = view.reason;
        const QString fired = index == asker ? toQString(behavior->lastWalk->trigger) : QString();
        const Status forced = forcedResultOf(node.id, call, behavior);
        if (node.status != view.status || node.answers != view.terms || node.fired != fired ||
            node.forced != forced || node.score != view.score ||
            node.interrupted != view.interrupted) {
            node.score = view.score;
            node.interrupted = view.interrupted;
            node.forced = forced;
            node.status = view.status;
            node.answers = view.terms;
            node.fired = fired;
            repaintNode(index);
            changed = true;
        }
    }
    if (changed) {
        minimap_->redraw();
        followRunningNode();
    }
}

void GraphCanvas::setSelection(const std::vector<NodeId>& nodes) {
    if (nodes != selection_) {
        markSelection(nodes);
        revealCurrent();
    }
}

void GraphCanvas::choose(const std::vector<NodeId>& nodes) {
    chooseInPlace(nodes);
    revealCurrent();
}

void GraphCanvas::chooseInPlace(const std::vector<NodeId>& nodes) {
    if (nodes != selection_) {
        markSelection(nodes);
        emit selectionChanged();
    }
}

void GraphCanvas::markSelection(std::vector<NodeId> nodes) {
    selection_ = std::move(nodes);
    for (DiagramNode& node : diagram_.nodes()) {
        node.selected = false;
    }
    for (const NodeId& id : selection_) {
        if (const std::size_t node = diagram_.find(id); node != noNode) {
            diagram_[node].selected = true;
        }
    }
    openToSelection();
    minimap_->redraw();
    setAccessibleDescription(current() == noNode ? QString() : diagram_[current()].title);
    refresh();
    update();
}

std::size_t GraphCanvas::current() const {
    return selection_.empty() ? noNode : diagram_.find(selection_.back());
}

QRectF GraphCanvas::boxOf(const NodeId& node) const {
    const std::size_t index = diagram_.find(node);
    return index == noNode ? QRectF() : camera_.toPane(diagram_[index].box);
}

Status GraphCanvas::statusOf(const NodeId& node) const {
    const std::size_t index = diagram_.find(node);
    return index == noNode ? Status::Idle : diagram_[index].status;
}

void GraphCanvas::repaintNode(std::size_t node) {
    if (node != noNode) {
        update(camera_.toPane(diagram_.reachOf(node)).toAlignedRect().adjusted(-1, -1, 1, 1));
    }
}

void GraphCanvas::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    painter.fillRect(event->rect(), theme().canvas);
    paintDots(painter, camera_, event->rect());

    painter.save();
    painter.setTransform(camera_.transform());
    paintDiagram(painter, diagram_, camera_.toDiagram(QRectF(event->rect())),
                 {.zoom = camera_.zoom, .showsPorts = isEditable(), .hovered = hovered_});
    if (drag_) {
        drag_->paint(painter);
    }
    painter.restore();
    if (drag_ && !drag_->advice().isEmpty()) {
        paintAdvice(painter, rect(), drag_->advice());
    }
}

} // namespace sandtable::ide
