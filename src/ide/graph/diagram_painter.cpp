#include "ide/graph/diagram_painter.h"

#include "ide/graph/annotations/painting.h"
#include "ide/graph/fold_paint.h"
#include "ide/graph/heat_paint.h"
#include "ide/graph/network_paint.h"
#include "ide/look/fonts.h"
#include "ide/look/icons.h"

#include <QPainter>
#include <algorithm>

namespace sandtable::ide {
namespace {

constexpr double leastZoomWithShapes = 0.18;
constexpr double nodeOverhang = 64;
constexpr double markRadius = 6.5;
constexpr double looseOpacity = 0.55;
constexpr double leftOutOpacity = 0.45;

QRectF grown(const QRectF& box, double by) {
    return box.adjusted(-by, -by, by, by);
}

QRectF squareAround(QPointF center, double radius) {
    return grown(QRectF(center, center), radius);
}

bool neverRan(const DiagramNode& node) {
    return node.heat && !node.heat->share;
}

QColor statusColor(Status status) {
    switch (status) {
    case Status::Running: return theme().running;
    case Status::Success: return theme().success;
    case Status::Failure: return theme().failure;
    case Status::Idle: break;
    }
    return theme().strongBorder;
}

QColor problemColor(Severity severity) {
    return severity == Severity::Error ? theme().error : theme().warning;
}

class NodePainter {
public:
    NodePainter(QPainter& painter, const Diagram& diagram, const DiagramLook& look)
        : painter_(painter), diagram_(diagram), look_(look) {}

    void paintEdge(std::size_t index) {
        const DiagramNode& node = diagram_[index];
        const QPainterPath edge = diagram_.edgeTo(index);
        if (node.status == Status::Running) {
            painter_.strokePath(edge, line(colors_.running, 2.6));
        } else if (node.isWalked && node.status != Status::Idle) {
            painter_.strokePath(edge, line(mixed(colors_.canvas, colors_.text, 0.75F), 2));
        } else {
            const QColor color = mixed(colors_.strongBorder, colors_.mutedText, 0.25F);
            painter_.strokePath(edge, line(color, 1.3, node.loose || !node.leftOut.isEmpty()));
        }
    }

    /// From afar, bends and widths do not show, and one call draws them all.
    void paintDistantEdges(std::span<const std::size_t> nodes) {
        QList<QLineF> lines;
        for (const std::size_t node : nodes) {
            if (diagram_.hasEdge(node)) {
                const QPointF out = diagram_.outPort(diagram_[node].parent);
                const QPointF in = diagram_.inPort(node);
                const QPointF bend =
                    diagram_.siblingsStack() ? QPointF(out.x(), in.y()) : QPointF(in.x(), out.y());
                lines << QLineF(out, bend) << QLineF(bend, in);
            }
        }
        painter_.setPen(QPen(mixed(colors_.strongBorder, colors_.mutedText, 0.25F), 0));
        painter_.drawLines(lines);
    }

    void paintNode(std::size_t index) {
        const DiagramNode& node = diagram_[index];
        if (look_.zoom < leastZoomWithShapes) {
            painter_.fillRect(node.box, node.selected ? colors_.text : colorOf(node));
            return;
        }
        fold_ = summaryOfFold(diagram_, index);
        paintHalo(node);
        const double opacity = node.loose || neverRan(node) ? looseOpacity : 1;
        painter_.setOpacity(node.leftOut.isEmpty() ? opacity : leftOutOpacity);
        paintBody(node, index == look_.hovered);
        if (look_.zoom >= leastZoomWithText) {
            paintWords(node);
            paintOrder(index);
            paintBadges(node);
        } else {
            paintIcon(painter_, node.icon, squareAround(node.box.center(), 11),
                      colors_.*node.color);
        }
        painter_.setOpacity(1);
        if (look_.zoom >= leastZoomWithText) {
            paintUpperEdge(node);
            paintPorts(index);
        }
        paintMarks(node);
        paintBreak(node);
    }

private:
    /// Never thinner than a pixel.
    [[nodiscard]] QPen line(const QColor& color, double width, bool dashed = false) const {
        return {color, std::max(width, 1 / look_.zoom), dashed ? Qt::DashLine : Qt::SolidLine,
                Qt::FlatCap, Qt::RoundJoin};
    }

    /// The marks stay large enough to tell apart when the text no longer is.
    [[nodiscard]] double legibleMarkRadius() const {
        return markRadius * std::clamp(0.8 / look_.zoom, 1.0, 1.6);
    }

    /// At the end of a running path.
    [[nodiscard]] bool isAtWork(const DiagramNode& node) const {
        return node.status == Status::Running &&
               std::ranges::none_of(node.children, [this](std::size_t child) {
                   return diagram_[child].status == Status::Running && !diagram_[child].hidden;
               });
    }

    void paintHalo(const DiagramNode& node) {
        if (node.selected) {
            painter_.strokePath(outlineOf(node.shape, grown(node.box, 3)), line(colors_.accent, 2));
        } else if (node.lit || fold_.lit) {
            const QPainterPath halo = outlineOf(node.shape, grown(node.box, 4));
            painter_.fillPath(halo, withAlpha(colors_.accent, 0.35F));
            painter_.strokePath(halo, line(colors_.accent, 1.6, true));
        } else if (isAtWork(node)) {
            painter_.fillPath(outlineOf(node.shape, grown(node.box, 4)),
                              withAlpha(colors_.running, 0.25F));
        }
    }

    void paintBody(const DiagramNode& node, bool hovered) {
        const bool running = node.status == Status::Running;
        const bool broken = node.worstProblem == Severity::Error;
        const bool dark = colors_.kind == ThemeKind::Dark;
        const QColor kind = colors_.*node.color;
        const QColor ground = dark ? colors_.panel : colors_.raised;
        const float tint = (isAtWork(node) ? 0.24F : 0.11F) * (dark ? 1 : 0.6F);
        QColor edge = mixed(ground, kind, hovered ? 1 : 0.6F);
        if (running || broken) {
            edge = broken ? colors_.error : colors_.running;
        }
        painter_.setBrush(node.heat ? heatColor(node.heat->share.value_or(0))
                                    : mixed(ground, isAtWork(node) ? colors_.running : kind, tint));
        painter_.setPen(line(edge, running || broken ? 1.6 : 1,
                             node.loose || neverRan(node) || !node.leftOut.isEmpty()));
        const QRectF box = grown(node.box, -0.5);
        if (node.folded) {
            painter_.drawPath(outlineOf(node.shape, box.translated(foldShadow, foldShadow)));
        }
        if (node.folded || node.shape == Shape::Stack || node.shape == Shape::SlantStack) {
            painter_.drawPath(outlineOf(node.shape, box.translated(3, 3)));
        }
        painter_.drawPath(outlineOf(node.shape, box));
        if (node.shape == Shape::Flag) {
            painter_.fillRect(QRectF(box.topLeft(), QSizeF(4, box.height())), edge);
        } else if (node.shape == Shape::Pill && node.isWalked) {
            painter_.strokePath(outlineOf(node.shape, grown(box, -2.5)), line(edge, 1));
        }
    }

    void paintWords(const DiagramNode& node) {
        const double left = node.box.left() + insetOf(node.shape);
        const double middle = node.box.center().y();
        paintIcon(painter_, node.icon,
                  squareAround({left + nodeIconSize / 2, middle}, nodeIconSize / 2),
                  isAtWork(node) ? colors_.running : colors_.*node.color);
        QPointF corner(left + nodeIconSize + nodeIconGap, middle - node.textSize().height() / 2);
        paintBlock(node.titleText, corner, colors_.text);
        paintBlock(node.detailText, corner, mixed(colors_.mutedText, colors_.text, 0.2F));
        paintTriggers(node, corner);
        if (node.folded) {
            corner.ry() += node.triggersSize.height();
            paintFoldLine(painter_, diagram_, fold_,
                          {corner, QSizeF(node.textSize().width(), foldLineHeight)});
        }
    }

    /// There is room for one tag.
    void paintUpperEdge(const DiagramNode& node) {
        if (node.disabled) {
            paintTag(node, QObject::tr("disabled"), colors_.mutedText);
        } else if (node.heat) {
            paintHeatFigure(painter_, node.box, *node.heat);
        } else if (node.interrupted) {
            paintTag(node, QObject::tr("interrupted"), colors_.warning);
        } else if (node.score) {
            paintTag(node, QString::number(*node.score, 'f', 2),
                     node.status == Status::Running ? colors_.running : colors_.mutedText);
        }
    }

    void paintTag(const DiagramNode& node, const QString& text, const QColor& color) {
        painter_.setFont(scalableFont(9, QFont::DemiBold));
        const QRectF tag(node.box.topLeft() + QPointF(12, -8),
                         QSizeF(painter_.fontMetrics().horizontalAdvance(text) + 9, 12));
        painter_.setPen(QPen(colors_.canvas, 1.2));
        painter_.setBrush(color);
        painter_.drawRoundedRect(tag, 3, 3);
        painter_.drawText(tag, Qt::AlignCenter, text);
    }

    void paintTriggers(const DiagramNode& node, QPointF corner) {
        const QColor kind = colors_.*node.color;
        for (const TriggerChip& chip : node.triggers) {
            const bool fired = chip.name == node.fired;
            const QRectF box = chip.box.translated(corner);
            painter_.setPen(Qt::NoPen);
            painter_.setBrush(fired ? colors_.text : withAlpha(kind, 0.22F));
            painter_.drawRoundedRect(box, 4, 4);
            painter_.setFont(triggerFont());
            painter_.setPen(fired ? colors_.canvas : mixed(kind, colors_.text, 0.5F));
            painter_.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, chip.name);
        }
    }

    /// Moves `corner` down past the text.
    void paintBlock(const TextBlock& block, QPointF& corner, const QColor& color) {
        constexpr double descent = 3;
        painter_.setFont(block.font);
        painter_.setPen(color);
        for (const QString& text : block.lines) {
            corner.ry() += block.lineHeight;
            painter_.drawText(corner - QPointF(0, descent), text);
        }
    }

    void paintOrder(std::size_t index) {
        if (!diagram_.isNumbered(index)) {
            return;
        }
        const DiagramNode& node = diagram_[index];
        const bool running = node.status == Status::Running;
        const QRectF badge = squareAround(diagram_.inPort(index), Diagram::badgeRadius - 0.5);
        painter_.setBrush(running ? colors_.running : colors_.raised);
        painter_.setPen(line(running ? colors_.running : colors_.strongBorder, 1));
        painter_.drawEllipse(badge);
        const QString number = QString::number(node.rank + 1);
        painter_.setFont(
            uiFont(std::max(5, 12 - 2 * static_cast<int>(number.size())), QFont::DemiBold));
        painter_.setPen(running ? colors_.canvas : colors_.mutedText);
        painter_.drawText(grown(badge, 4), Qt::AlignCenter, number);
    }

    void paintPorts(std::size_t index) {
        if (!look_.showsPorts) {
            return;
        }
        const DiagramNode& node = diagram_[index];
        const bool hovered = index == look_.hovered;
        if (node.canFold()) {
            paintFoldHandle(painter_, diagram_, index, hovered);
        }
        if (node.guest) {
            return;
        }
        painter_.setPen(line(hovered ? colors_.accent : colors_.mutedText, 1.2));
        painter_.setBrush(colors_.canvas);
        if (node.acceptsChild &&
            (hovered || (node.children.empty() && node.part != NetworkPart::Transition))) {
            const QRectF port = squareAround(diagram_.outPort(index), 5.5);
            painter_.drawEllipse(port);
            paintIcon(painter_, "add", grown(port, -1), painter_.pen().color());
        }
        const bool connected = node.parent != noNode;
        if (connected ? hovered && !diagram_.isNumbered(index) && !node.isCell : node.loose) {
            painter_.drawEllipse(squareAround(diagram_.inPort(index), 3.5));
        }
    }

    void paintMarks(const DiagramNode& node) {
        const double radius = legibleMarkRadius();
        QPointF center = node.box.topRight() + QPointF(-4, 1);
        if (const Status mark = node.mark(); mark != Status::Idle) {
            const char* name = mark == Status::Success ? "success" : "failure";
            paintDisc(center, radius, statusColor(mark));
            paintIcon(painter_, mark == Status::Running ? "running" : name,
                      squareAround(center, radius * 0.8), colors_.canvas);
            center = node.box.topLeft() + QPointF(4, 1);
        }
        if (node.worstProblem || fold_.worstProblem) {
            const bool broken =
                node.worstProblem == Severity::Error || fold_.worstProblem == Severity::Error;
            paintProblem(center, radius, broken ? colors_.error : colors_.warning);
        }
        if (node.forced != Status::Idle) {
            paintForcing(node);
        }
    }

    void paintForcing(const DiagramNode& node) {
        const QRectF tag(node.box.bottomLeft() + QPointF(16, -5), QSizeF(54, 14));
        painter_.setPen(QPen(colors_.canvas, 1.2));
        painter_.setBrush(statusColor(node.forced));
        painter_.drawRoundedRect(tag, 3, 3);
        paintIcon(painter_, node.forced == Status::Success ? "success" : "failure",
                  squareAround({tag.right() - 8, tag.center().y()}, 5), colors_.canvas);
        painter_.setPen(colors_.canvas);
        painter_.setFont(uiFont(10, QFont::DemiBold));
        painter_.drawText(tag.adjusted(4, 0, 0, 0), Qt::AlignVCenter, QObject::tr("forced"));
    }

    /// A red dot, and a yellow arrow where the debugger stands, as in the margin of a code editor.
    void paintBreak(const DiagramNode& node) {
        const double radius = legibleMarkRadius();
        QPointF center = node.box.bottomLeft() + QPointF(6, 0);
        if (const BreakMark mark = std::max(node.breakMark, fold_.breakMark);
            mark != BreakMark::None) {
            paintDisc(center, radius, colors_.error);
            if (mark == BreakMark::Off) {
                paintDisc(center, radius * 0.55, colors_.canvas);
            } else if (mark == BreakMark::Conditional) {
                paintIcon(painter_, "add", squareAround(center, radius * 0.8), colors_.canvas);
            }
            center.rx() += 2 * radius + 3;
        }
        if (node.stoppedAt || fold_.stoppedAt) {
            const auto at = [&](double x, double y) { return center + QPointF(x, y) * radius; };
            painter_.setPen(QPen(colors_.canvas, 1.2));
            painter_.setBrush(colors_.warning);
            painter_.drawPolygon(QList<QPointF>{at(-1.2, -0.55), at(0, -0.55), at(0, -1.25),
                                                at(1.5, 0), at(0, 1.25), at(0, 0.55),
                                                at(-1.2, 0.55)});
        }
    }

    void paintBadges(const DiagramNode& node) {
        QPointF center = node.box.bottomRight() + QPointF(-insetOf(node.shape) - 4, 1);
        std::vector<NodeBadges::Badge> badges = node.transfer.badges;
        if (node.hasDoctrine) {
            badges.push_back({"doctrine"});
        }
        if (node.hasComment) {
            badges.push_back({"note"});
        }
        for (const auto& [icon, color] : badges) {
            painter_.setPen(line(mixed(colors_.canvas, colors_.*color, 0.6F), 1));
            painter_.setBrush(colors_.canvas);
            painter_.drawRoundedRect(squareAround(center, markRadius), 3, 3);
            paintIcon(painter_, icon, squareAround(center, markRadius - 1.5), colors_.*color);
            center.rx() -= 2 * markRadius + 2;
        }
    }

    void paintDisc(QPointF center, double radius, const QColor& color) {
        painter_.setPen(QPen(colors_.canvas, 1.2));
        painter_.setBrush(color);
        painter_.drawEllipse(center, radius, radius);
    }

    /// A triangle, so that nobody takes it for a failure.
    void paintProblem(QPointF center, double radius, const QColor& color) {
        const auto at = [&](double x, double y) { return center + QPointF(x, y) * radius; };
        painter_.setPen(line(color, 2));
        painter_.setBrush(color);
        painter_.drawPolygon(QList<QPointF>{at(0, -1), at(1, 0.7), at(-1, 0.7)});
        painter_.setPen(QPen(colors_.canvas, radius / 4, Qt::SolidLine, Qt::RoundCap));
        painter_.drawLine(at(0, -0.45), at(0, 0.05));
        painter_.drawPoint(at(0, 0.48));
    }

    QPainter& painter_;
    const Diagram& diagram_;
    const DiagramLook& look_;
    const Theme& colors_ = theme();
    FoldSummary fold_; ///< Of the node being painted.
};

} // namespace

void paintDiagram(QPainter& painter, const Diagram& diagram, const QRectF& exposed,
                  const DiagramLook& look) {
    std::vector<std::size_t> visible;
    for (std::size_t node = 0; node < diagram.nodes().size(); ++node) {
        if (!diagram[node].hidden && diagram.reachOf(node).intersects(exposed)) {
            visible.push_back(node);
        }
    }
    painter.setRenderHint(QPainter::Antialiasing, look.zoom >= leastZoomWithShapes);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    paintFrames(painter, diagram, exposed, look.zoom);
    if (diagram.showsNetwork()) {
        paintNetwork(painter, diagram, look.zoom);
    }
    NodePainter nodes(painter, diagram, look);
    const bool isDistant = look.zoom < leastZoomWithShapes;
    if (isDistant) {
        nodes.paintDistantEdges(visible);
    }
    // Edges share their first stretch, so the boldest come last.
    for (const Status status : {Status::Idle, Status::Failure, Status::Success, Status::Running}) {
        for (const std::size_t node : visible) {
            if (diagram.hasEdge(node) && diagram[node].status == status &&
                (!isDistant || status == Status::Running)) {
                nodes.paintEdge(node);
            }
        }
    }
    for (const bool selected : {false, true}) {
        for (const std::size_t node : visible) {
            // A long edge can be in view while its node is far away.
            if (diagram[node].selected == selected &&
                grown(diagram[node].box, nodeOverhang).intersects(exposed)) {
                nodes.paintNode(node);
            }
        }
    }
    paintComments(painter, diagram, exposed, look.zoom);
}

QColor colorOf(const DiagramNode& node) {
    if (node.worstProblem) {
        return problemColor(*node.worstProblem);
    }
    if (node.status == Status::Running) {
        return theme().running;
    }
    const QColor color =
        node.status == Status::Idle ? theme().*node.color : statusColor(node.status);
    return mixed(theme().canvas, color, node.loose || !node.leftOut.isEmpty() ? 0.25F : 0.55F);
}

} // namespace sandtable::ide
