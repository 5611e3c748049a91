#include "ide/graph/tree_drags.h"

#include "ide/graph/diagram_painter.h"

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
    SelectionDrag(DragContext context, QPointF start)
        : TreeDrag(std::move(context)), start_(start), branches_(diagram().selectedBranches()) {}

    void moveTo(QPointF point) override {
        shiftTo((point - start_).toPoint());
        target_ = noNode;
        for (std::size_t node = 0; node < diagram().nodes().size(); ++node) {
            const auto adopted = [&](std::size_t branch) { return mayAdopt(node, branch); };
            if (diagram()[node].box.contains(point) && !branches_.empty() &&
                std::ranges::all_of(branches_, adopted)) {
                target_ = node;
            }
        }
    }

    void drop() override {
        const bool moved = !shift_.isNull();
        SetLayout layout;
        for (const std::size_t branch : branches_) {
            for (std::size_t node = branch; node < diagram()[branch].branchEnd; ++node) {
                const DiagramNode& shown = diagram()[node];
                if (node == branch || shown.pinned) {
                    layout.positions[shown.id] =
                        Vec2{std::round(shown.box.left()), std::round(shown.box.top())};
                }
            }
        }
        cancel();
        if (target_ != noNode) {
            connectUnder(target_, branches_);
        } else if (moved && !layout.positions.empty()) {
            context().request(Proposal{Edit("Move", {std::move(layout)})});
        }
    }

    void cancel() override { shiftTo({}); }
    void paint(QPainter& painter) const override { paintTarget(painter, target_); }

    [[nodiscard]] QString advice() const override {
        return target_ == noNode ? QString() : connectingAdvice(target_);
    }

private:
    void shiftTo(QPoint shift) {
        const QPoint step = shift - std::exchange(shift_, shift);
        for (const std::size_t branch : branches_) {
            for (std::size_t node = branch; node < diagram()[branch].branchEnd; ++node) {
                diagram()[node].box.translate(step);
            }
        }
    }

    QPointF start_;
    QPoint shift_;
    std::vector<std::size_t> branches_;
    std::size_t target_ = noNode;
};

class OutPortDrag : public TreeDrag {
public:
    OutPortDrag(DragContext context, std::size_t parent)
        : TreeDrag(std::move(context)), parent_(parent) {}

    void moveTo(QPointF point) override {
        end_ = point;
        under_ = diagram().nodeAt(point);
    }

    void drop() override {
        if (under_ == noNode) {
            context().askForChild(diagram()[parent_].id, end_);
        } else if (mayAdopt(parent_, under_)) {
            connectUnder(parent_, {&under_, 1});
        }
    }

    void paint(QPainter& painter) const override {
        paintTarget(painter, mayAdopt(parent_, under_) ? under_ : noNode);
        paintWire(painter, diagram().outPort(parent_), end_);
    }

    [[nodiscard]] QString advice() const override {
        if (under_ == noNode) {
            return tr("Let go to add a node, or drop on one to connect it");
        }
        if (mayAdopt(parent_, under_)) {
            return connectingAdvice(parent_);
        }
        return diagram()[under_].parent == parent_ ? tr("Connected already")
                                                   : tr("A node cannot go under itself");
    }

private:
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
        const QRectF box = diagram()[others_[last ? rank_ - 1 : rank_]].box.adjusted(-5, -5, 5, 5);
        if (last) {
            return {diagram().siblingsStack() ? box.bottomLeft() : box.topRight(),
                    box.bottomRight()};
        }
        return {box.topLeft(), diagram().siblingsStack() ? box.topRight() : box.bottomLeft()};
    }

    std::size_t child_;
    std::vector<std::size_t> others_;
    QPointF end_;
    std::size_t target_ = noNode;
    std::size_t rank_ = 0;
};

} // namespace

std::unique_ptr<GraphDrag> dragSelection(DragContext context, QPointF start) {
    return std::make_unique<SelectionDrag>(std::move(context), start);
}

std::unique_ptr<GraphDrag> dragFromOutPort(DragContext context, std::size_t parent) {
    return std::make_unique<OutPortDrag>(std::move(context), parent);
}

std::unique_ptr<GraphDrag> dragFromInPort(DragContext context, std::size_t child) {
    return std::make_unique<InPortDrag>(std::move(context), child);
}

} // namespace sandtable::ide
