#include "ide/graph/network_paint.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

constexpr double cardMargin = 6;

QRectF cardOf(const Diagram& diagram, std::size_t node) {
    const double margin = diagram[node].part == NetworkPart::State ? cardMargin : 1;
    return diagram.cellOf(node).adjusted(-margin, -margin, margin, margin);
}

/// The point of the box's edge that faces another box, and the way out from there.
std::pair<QPointF, QPointF> gateOf(const QRectF& box, const QRectF& other, bool mayUseSides) {
    constexpr double corner = 14;
    const QPointF toward = other.center();
    const bool isBeside = other.left() > box.right() || other.right() < box.left();
    const bool isLevel = other.top() < box.bottom() && other.bottom() > box.top();
    if (isBeside && (isLevel || mayUseSides)) {
        const bool right = toward.x() > box.center().x();
        const double reach = std::max(0.0, box.height() / 2 - corner);
        return {{right ? box.right() : box.left(),
                 std::clamp(toward.y(), box.center().y() - reach, box.center().y() + reach)},
                {right ? 1.0 : -1.0, 0}};
    }
    const bool down = toward.y() > box.center().y();
    const double reach = std::max(0.0, box.width() / 2 - corner);
    return {{std::clamp(toward.x(), box.center().x() - reach, box.center().x() + reach),
             down ? box.bottom() : box.top()},
            {0, down ? 1.0 : -1.0}};
}

/// `shift` moves both ends along their edges, which keeps a way there apart from the way back.
void paintLink(QPainter& painter, const QRectF& from, const QRectF& to, bool toState,
               double shift = 0) {
    auto [start, out] = gateOf(from, to, !toState);
    auto [end, in] = gateOf(to, from, toState);
    start += QPointF(std::abs(out.y()), std::abs(out.x())) * shift;
    end += QPointF(std::abs(in.y()), std::abs(in.x())) * shift;
    constexpr double head = 8;
    const QPointF neck = toState ? end + in * head : end;
    const double swing = QLineF(start, neck).length() / 2.5;
    QPainterPath path(start);
    path.cubicTo(start + out * swing, neck + in * swing, neck);
    painter.strokePath(path, painter.pen());
    if (toState) {
        const QPointF across(in.y() * head / 2, in.x() * head / 2);
        QPainterPath tip;
        tip.addPolygon(QList<QPointF>{end, neck + across, neck - across});
        painter.fillPath(tip, painter.pen().color());
    }
}

void paintArrows(QPainter& painter, const Diagram& diagram, std::size_t transition, double zoom) {
    const DiagramNode& node = diagram[transition];
    const bool wasTaken = node.status == Status::Success;
    painter.setPen(QPen(wasTaken        ? theme().success
                        : node.selected ? theme().accent
                                        : mixed(theme().strongBorder, theme().mutedText, 0.6F),
                        std::max(wasTaken || node.selected ? 2.2 : 1.4, 1 / zoom),
                        node.interrupts ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
    const std::size_t target = diagram.find(node.leadsTo);
    const double apart = target == node.parent ? 6 : 0;
    if (node.parent != 0) {
        paintLink(painter, cardOf(diagram, node.parent), cardOf(diagram, transition), false,
                  -apart);
    }
    if (target != noNode) {
        paintLink(painter, cardOf(diagram, transition), cardOf(diagram, target), true, apart);
    }
}

} // namespace

void paintNetwork(QPainter& painter, const Diagram& diagram, double zoom) {
    std::vector<std::size_t> states;
    for (std::size_t node = 0; node < diagram.nodes().size(); ++node) {
        if (diagram[node].isCell && diagram[node].part == NetworkPart::Transition) {
            paintArrows(painter, diagram, node, zoom);
        } else if (diagram[node].isCell) {
            states.push_back(node);
        }
    }
    for (const std::size_t state : states) {
        const bool isCurrent = diagram[state].status == Status::Running;
        const QColor tint = isCurrent ? theme().running : theme().mutedText;
        painter.setPen(
            QPen(mixed(theme().canvas, tint, isCurrent ? 0.9F : 0.4F), isCurrent ? 1.6 : 1));
        painter.setBrush(mixed(theme().canvas, tint, 0.08F));
        painter.drawRoundedRect(cardOf(diagram, state), 9, 9);
    }
    const auto first = std::ranges::find_if(
        states, [&](std::size_t state) { return diagram[state].leftOut.isEmpty(); });
    if (first != states.end()) {
        painter.setPen(
            QPen(mixed(theme().strongBorder, theme().mutedText, 0.6F), std::max(1.4, 1 / zoom)));
        paintLink(painter, diagram[0].box, cardOf(diagram, *first), true);
    }
}

} // namespace sandtable::ide
