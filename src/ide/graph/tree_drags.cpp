#include "ide/graph/tree_drags.h"

#include "ide/graph/annotations/placing.h"
#include "ide/graph/diagram_painter.h"
#include "ide/look/text.h"

#include <QCoreApplication>
#include <QPainter>
#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

class TreeDrag : public GraphDrag {
    Q_DECLARE_TR_FUNCTIONS(TreeDrag)

protected:
    explicit TreeDrag(DragContext context) : context_(std::move(context)) {}

    [[nodiscard]] const DragContext& context() const { return context_; }
    [[nodiscard]] Diagram& diagram() const { return context_.diagram; }

    [[nodiscard]] bool mayAdopt(std::size_t parent, std::size_t child) const {
        return parent != noNode && child != noNode && diagram()[parent].acceptsChild &&
               !diagram()[parent].hidden && !diagram()[child].guest && !diagram()[child].isCell &&
               diagram()[child].parent != parent && !diagram().isWithin(parent, child);
    }

    void connectUnder(std::size_t parent, std::span<const std::size_t> children) const {
        std::vector<NodeId> ids;
        for (const std::size_t child : children) {
            ids.push_back(diagram()[child].id);
        }
        context_.request(proposeConnecting(context_.tree, ids, diagram()[parent].id));
    }

    [[nodiscard]] QString connectingAdvice(std::size_t parent) const {
        return tr("Connect under %1").arg(diagram()[parent].title);
    }

    void paintTarget(QPainter& painter, std::size_t node) const {
        if (node != noNode) {
            painter.setPen(QPen(theme().accent, 2));
            painter.setBrush(withAlpha(theme().accent, 0.2F));
            painter.drawPath(
                outlineOf(diagram()[node].shape, diagram()[node].box.adjusted(-4, -4, 4, 4)));
        }
    }

    [[nodiscard]] QString insertingAdvice(const EdgePlace& edge, bool between) const {
        const DiagramNode& child = diagram()[diagram().find(edge.child)];
        if (between) {
            return tr("Insert between %1 and %2").arg(diagram()[child.parent].title, child.title);
        }
        return (edge.after ? tr("Insert after %1") : tr("Insert before %1")).arg(child.title);
    }

    void paintEdgePlace(QPainter& painter, const EdgePlace& edge, bool between) const {
        const std::size_t child = diagram().find(edge.child);
        painter.setPen(QPen(theme().accent, 3, Qt::SolidLine, Qt::RoundCap));
        painter.setBrush(Qt::NoBrush);
        painter.drawPath(diagram().edgeTo(child));
        if (!between) {
            painter.drawLine(markBeside(child, edge.after));
        }
    }

    [[nodiscard]] QLineF markBeside(std::size_t node, bool after) const {
        const QRectF box = diagram()[node].box.adjusted(-5, -5, 5, 5);
        if (after) {
            return {diagram().siblingsStack() ? box.bottomLeft() : box.topRight(),
                    box.bottomRight()};
        }
        return {box.topLeft(), diagram().siblingsStack() ? box.topRight() : box.bottomLeft()};
    }

    static void paintWire(QPainter& painter, QPointF from, QPointF to) {
        painter.setPen(QPen(theme().accent, 2, Qt::DashLine));
        painter.drawLine(from, to);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().accent);
        painter.drawEllipse(from, 3, 3);
        painter.drawEllipse(to, 3, 3);
    }

private:
    DragContext context_;
};

class SelectionDrag : public TreeDrag {
public:
    SelectionDrag(DragContext context, std::vector<std::size_t> branches, QPointF start,
                  bool connects)
        : TreeDrag(std::move(context)),
          start_(start),
          branches_(std::move(branches)),
          connects_(connects) {}

    void moveTo(QPointF point) override {
        shiftTo((point - start_).toPoint());
        if (!connects_) {
            return;
        }
        target_ = noNode;
        for (std::size_t node = 0; node < diagram().nodes().size(); ++node) {
            const auto adopted = [&](std::size_t branch) { return mayAdopt(node, branch); };
            if (diagram()[node].box.contains(point) && !branches_.empty() &&
                std::ranges::all_of(branches_, adopted)) {
                target_ = node;
            }
        }
        const bool seeksEdge = target_ == noNode && branches_.size() == 1;
        edge_ = seeksEdge ? edgePlaceAt(diagram(), point, branches_.front()) : std::nullopt;
        if (edge_ && !insertion()) {
            edge_.reset();
        }
    }

    void drop() override {
        const bool moved = !shift_.isNull();
        SetLayout layout;
        for (const std::size_t branch : branches_) {
            for (std::size_t node = branch; node < diagram()[branch].branchEnd; ++node) {
                const DiagramNode& shown = diagram()[node];
                if (shown.hidden && shown.pinned) {
                    layout.positions[shown.id] = *shown.pinned + Vec2(shift_.x(), shift_.y());
                } else if (node == branch || shown.pinned) {
                    layout.positions[shown.id] =
                        Vec2{std::round(shown.box.left()), std::round(shown.box.top())};
                }
            }
        }
        cancel();
        if (target_ != noNode) {
            connectUnder(target_, branches_);
        } else if (edge_) {
            context().request(insertion());
        } else if (moved && !layout.positions.empty()) {
            context().request(Proposal{Edit("Move", {std::move(layout)})});
        }
    }

    void cancel() override { shiftTo({}); }

    void paint(QPainter& painter) const override {
        paintTarget(painter, target_);
        if (edge_) {
            paintEdgePlace(painter, *edge_, staysBetween());
        }
    }

    [[nodiscard]] QString advice() const override {
        if (edge_) {
            return insertingAdvice(*edge_, staysBetween());
        }
        return target_ == noNode ? QString() : connectingAdvice(target_);
    }

private:
    [[nodiscard]] std::optional<Proposal> insertion() const {
        return proposeMovingOntoEdge(context().tree, context().catalog,
                                     diagram()[branches_.front()].id, *edge_);
    }

    [[nodiscard]] bool staysBetween() const {
        const Node& moved = *findNode(context().tree, diagram()[branches_.front()].id);
        return goesBetween(context().tree, context().catalog, moved, false);
    }

    void shiftTo(QPoint shift) {
        const QPoint step = shift - std::exchange(shift_, shift);
        for (const std::size_t branch : branches_) {
            for (std::size_t node = branch; node < diagram()[branch].branchEnd; ++node) {
                diagram()[node].box.translate(step);
            }
        }
        followNodes(diagram());
    }

    QPointF start_;
    QPoint shift_;
    std::vector<std::size_t> branches_;
    bool connects_;
    std::size_t target_ = noNode;
    std::optional<EdgePlace> edge_;
};

class NewNodeDrag : public TreeDrag {
public:
    NewNodeDrag(DragContext context, Node node)
        : TreeDrag(std::move(context)), node_(std::move(node)) {}

    void moveTo(QPointF point) override {
        at_ = point;
        under_ = diagram().selectableFor(diagram().nodeAt(point));
        edge_ = under_ == noNode ? edgePlaceAt(diagram(), point) : std::nullopt;
    }

    void drop() override {
        const DragContext& in = context();
        if (edge_) {
            in.request(proposeInserting(in.tree, in.catalog, node_, *edge_));
        } else if (under_ != noNode) {
            in.request(proposeAdding(in.tree, in.catalog, diagram()[under_].id, {&node_, 1},
                                     "Add " + node_.type));
        } else {
            in.request(
                proposeAddingLoose(in.tree, node_, {std::round(at_.x()), std::round(at_.y())}));
        }
    }

    void paint(QPainter& painter) const override {
        paintTarget(painter, under_);
        if (edge_) {
            paintEdgePlace(painter, *edge_, staysBetween());
        }
        const QString name = toQString(node_.type);
        painter.setFont(scalableFont(12, QFont::Medium));
        const QRectF card(at_ + QPointF(12, 12),
                          QSizeF(painter.fontMetrics().horizontalAdvance(name) + 20, 24));
        painter.setPen(theme().accent);
        painter.setBrush(theme().raised);
        painter.drawRoundedRect(card, 4, 4);
        painter.setPen(theme().text);
        painter.drawText(card, Qt::AlignCenter, name);
    }

    [[nodiscard]] QString advice() const override {
        if (edge_) {
            return insertingAdvice(*edge_, staysBetween());
        }
        if (under_ == noNode) {
            return tr("Drop on an edge or a node, or here to connect later");
        }
        const DiagramNode& node = diagram()[under_];
        return (node.acceptsChild ? tr("Add under %1") : tr("Add after %1")).arg(node.title);
    }

private:
    [[nodiscard]] bool staysBetween() const {
        return goesBetween(context().tree, context().catalog, node_, true);
    }

    Node node_;
    QPointF at_;
    std::size_t under_ = noNode;
    std::optional<EdgePlace> edge_;
};

class OutPortDrag : public TreeDrag {
public:
    OutPortDrag(DragContext context, std::size_t parent)
        : TreeDrag(std::move(context)), parent_(parent) {}

    void moveTo(QPointF point) override {
        end_ = point;
        under_ = diagram().selectableFor(diagram().nodeAt(point));
    }

    void drop() override {
        if (under_ == noNode) {
            context().askForChild(diagram()[parent_].id, end_);
        } else if (targetState() != noNode) {
            context().request(proposeTransition(context().tree, diagram()[parent_].id,
                                                diagram()[targetState()].id));
        } else if (mayAdopt(parent_, under_)) {
            connectUnder(parent_, {&under_, 1});
        }
    }

    void paint(QPainter& painter) const override {
        paintTarget(painter,
                    targetState() == noNode && mayAdopt(parent_, under_) ? under_ : targetState());
        paintWire(painter, diagram().outPort(parent_), end_);
    }

    [[nodiscard]] QString advice() const override {
        if (under_ == noNode) {
            return startsTransition()
                       ? tr("Drop on a state for a transition, or let go to add a node")
                       : tr("Let go to add a node, or drop on one to connect it");
        }
        if (targetState() != noNode) {
            return (parent_ == 0 ? tr("Go to %1 from any state") : tr("Go to %1"))
                .arg(diagram()[targetState()].title);
        }
        if (mayAdopt(parent_, under_)) {
            return connectingAdvice(parent_);
        }
        return diagram()[under_].parent == parent_ ? tr("Connected already")
                                                   : tr("A node cannot go under itself");
    }

private:
    [[nodiscard]] bool startsTransition() const {
        return diagram().showsNetwork() &&
               (parent_ == 0 || diagram().stateAround(parent_) == parent_);
    }
    [[nodiscard]] std::size_t targetState() const {
        return startsTransition() ? diagram().stateAround(under_) : noNode;
    }

    std::size_t parent_;
    QPointF end_;
    std::size_t under_ = noNode;
};

class InPortDrag : public TreeDrag {
public:
    InPortDrag(DragContext context, std::size_t child)
        : TreeDrag(std::move(context)), child_(child) {
        if (diagram().isNumbered(child)) {
            others_ = diagram()[diagram()[child].parent].children;
            std::erase(others_, child);
        }
    }

    void moveTo(QPointF point) override {
        end_ = point;
        const std::size_t under = diagram().nodeAt(point);
        target_ = mayAdopt(under, child_) ? under : noNode;
        rank_ = static_cast<std::size_t>(std::ranges::count_if(others_, [&](std::size_t sibling) {
            return along(diagram()[sibling].box.center()) < along(point);
        }));
    }

    void drop() override {
        if (target_ != noNode) {
            connectUnder(target_, {&child_, 1});
        } else if (reorders()) {
            context().request(proposeReordering(context().tree, diagram()[child_].id, rank_));
        }
    }

    void paint(QPainter& painter) const override {
        paintTarget(painter, target_);
        paintWire(painter, diagram().inPort(child_), end_);
        if (reorders()) {
            painter.setPen(QPen(theme().accent, 3, Qt::SolidLine, Qt::RoundCap));
            painter.drawLine(insertionMark());
        }
    }

    [[nodiscard]] QString advice() const override {
        if (target_ != noNode) {
            return connectingAdvice(target_);
        }
        if (reorders()) {
            return tr("Make it number %1 of %2").arg(rank_ + 1).arg(others_.size() + 1);
        }
        return others_.empty() ? tr("Drop on a new parent")
                               : tr("Drag past a sibling to reorder, or onto a new parent");
    }

private:
    [[nodiscard]] double along(QPointF point) const {
        return diagram().siblingsStack() ? point.y() : point.x();
    }

    [[nodiscard]] bool reorders() const {
        return target_ == noNode && !others_.empty() && rank_ != diagram()[child_].rank;
    }

    [[nodiscard]] QLineF insertionMark() const {
        const bool last = rank_ == others_.size();
        return markBeside(others_[last ? rank_ - 1 : rank_], last);
    }

    std::size_t child_;
    std::vector<std::size_t> others_;
    QPointF end_;
    std::size_t target_ = noNode;
    std::size_t rank_ = 0;
};

} // namespace

std::unique_ptr<GraphDrag> dragSelection(DragContext context, QPointF start) {
    std::vector<std::size_t> branches = context.diagram.selectedBranches();
    return std::make_unique<SelectionDrag>(std::move(context), std::move(branches), start, true);
}

std::unique_ptr<GraphDrag> dragBranchesAside(DragContext context, std::vector<std::size_t> branches,
                                             QPointF start) {
    return std::make_unique<SelectionDrag>(std::move(context), std::move(branches), start, false);
}

std::unique_ptr<GraphDrag> dragNewNode(DragContext context, Node node) {
    return std::make_unique<NewNodeDrag>(std::move(context), std::move(node));
}

std::optional<EdgePlace> edgePlaceAt(const Diagram& diagram, QPointF point, std::size_t except) {
    constexpr double slack = 9;
    const std::size_t child = diagram.edgeAt(point, slack, except);
    if (child == noNode) {
        return std::nullopt;
    }
    const QPointF past = point - diagram.inPort(child);
    return EdgePlace{diagram[child].id, (diagram.siblingsStack() ? past.y() : past.x()) > 3};
}

std::unique_ptr<GraphDrag> dragFromOutPort(DragContext context, std::size_t parent) {
    return std::make_unique<OutPortDrag>(std::move(context), parent);
}

std::unique_ptr<GraphDrag> dragFromInPort(DragContext context, std::size_t child) {
    return std::make_unique<InPortDrag>(std::move(context), child);
}

} // namespace sandtable::ide
