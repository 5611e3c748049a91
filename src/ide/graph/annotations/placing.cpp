#include "ide/graph/annotations/placing.h"

#include "ide/look/text.h"

#include <QFontMetricsF>
#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

constexpr double usualCommentWidth = 170;
constexpr qsizetype mostCommentCharacters = 4000;

/// Around a frame's nodes: room for its title, and for the numbers on their edges.
QMarginsF framePaddingIn(const Diagram& diagram) {
    constexpr double plain = 10;
    constexpr double numbered = 2 * Diagram::badgeRadius + 6;
    return diagram.siblingsStack() ? QMarginsF(numbered, frameTitleHeight + plain, plain, plain)
                                   : QMarginsF(plain, frameTitleHeight + numbered, plain, plain);
}

/// With the siblings that stand between them, since a frame could not leave those out.
std::vector<std::size_t> topsOfFrame(const Diagram& diagram, std::vector<std::size_t> nodes) {
    std::ranges::sort(nodes);
    std::vector<std::size_t> tops;
    for (const std::size_t node : nodes) {
        if (!tops.empty() && diagram.isWithin(node, tops.back())) {
            continue;
        }
        const std::size_t parent = diagram[node].parent;
        while (!tops.empty() && parent != noNode && diagram[tops.back()].parent == parent &&
               diagram[tops.back()].branchEnd < node) {
            tops.push_back(diagram[tops.back()].branchEnd);
        }
        tops.push_back(node);
    }
    return tops;
}

bool framesAllOf(const Diagram& diagram, const DiagramAnnotation& outer,
                 const DiagramAnnotation& inner) {
    return std::ranges::all_of(inner.nodes, [&](std::size_t node) {
        const auto after = std::ranges::upper_bound(outer.nodes, node);
        return after != outer.nodes.begin() && diagram.isWithin(node, *std::prev(after));
    });
}

/// The frames on show, none before one that lies inside it.
std::vector<std::size_t> framesInsideOut(const Diagram& diagram) {
    std::vector<std::pair<std::size_t, std::size_t>> bySize;
    for (std::size_t index = 0; index < diagram.annotations().size(); ++index) {
        const DiagramAnnotation& frame = diagram.annotations()[index];
        if (frame.isFrame() && !frame.hidden) {
            std::size_t size = 0;
            for (const std::size_t top : frame.nodes) {
                size += diagram[top].branchEnd - top;
            }
            bySize.emplace_back(size, index);
        }
    }
    std::ranges::sort(bySize);
    std::vector<std::size_t> frames;
    frames.reserve(bySize.size());
    for (const auto& [size, index] : bySize) {
        frames.push_back(index);
    }
    return frames;
}

QPointF anchorOf(const Diagram& diagram, const DiagramAnnotation& comment) {
    return comment.nodes.empty() ? QPointF() : diagram[comment.nodes.front()].box.topLeft();
}

QSizeF sizeOfComment(const DiagramAnnotation& comment) {
    const Vec2 asked = comment.source.size;
    const double width = std::clamp(asked.x > 0 ? asked.x : usualCommentWidth,
                                    leastCommentSize.width(), mostCommentSize.width());
    const QRectF room(0, 0, width - 2 * commentPadding, mostCommentSize.height());
    const QRectF text = QFontMetricsF(annotationFont(Annotation::Kind::Comment))
                            .boundingRect(room, commentTextFlags, comment.text);
    const double height = std::max(asked.y, std::ceil(text.height()) + 2 * commentPadding);
    return {width, std::clamp(height, leastCommentSize.height(), mostCommentSize.height())};
}

LayoutBox layoutBoxOf(const QRectF& box) {
    return {{box.x(), box.y()}, {box.width(), box.height()}};
}

} // namespace

QFont annotationFont(Annotation::Kind kind) {
    return scalableFont(12, kind == Annotation::Kind::Frame ? QFont::DemiBold : QFont::Normal);
}

void attachAnnotations(Diagram& diagram) {
    const std::span<DiagramAnnotation> all = diagram.annotations();
    for (DiagramAnnotation& each : all) {
        std::vector<std::size_t> nodes;
        bool anyHidden = false;
        for (const std::string& id : each.source.nodes) {
            if (const std::size_t node = diagram.find(id); node != noNode) {
                anyHidden = anyHidden || diagram[node].hidden;
                if (!diagram[node].hidden) {
                    nodes.push_back(node);
                }
            }
        }
        each.text = toQString(each.source.text).left(mostCommentCharacters);
        each.hidden = nodes.empty() && (each.isFrame() || anyHidden);
        each.nodes = each.isFrame() ? topsOfFrame(diagram, std::move(nodes)) : std::move(nodes);
        each.outer = noNode;
    }
    const std::vector<std::size_t> frames = framesInsideOut(diagram);
    for (auto inner = frames.begin(); inner != frames.end(); ++inner) {
        const auto outer = std::find_if(inner + 1, frames.end(), [&](std::size_t other) {
            return framesAllOf(diagram, all[other], all[*inner]);
        });
        all[*inner].outer = outer != frames.end() ? *outer : noNode;
    }
}

void reserveRoomForFrames(const Diagram& diagram, std::span<LayoutNode> nodes,
                          std::span<const std::size_t> places) {
    const QMarginsF padding = framePaddingIn(diagram);
    for (const DiagramAnnotation& frame : diagram.annotations()) {
        std::size_t endOfLast = noNode;
        for (const std::size_t top : frame.isFrame() ? frame.nodes : std::vector<std::size_t>()) {
            Vec2 before{padding.left(), padding.top()};
            if (top == endOfLast && diagram[top].rank > 0) {
                (diagram.siblingsStack() ? before.y : before.x) = 0;
            }
            endOfLast = diagram[top].branchEnd;
            nodes[places[top]].roomBefore += before;
            nodes[places[top]].roomAfter += Vec2{padding.right(), padding.bottom()};
        }
    }
}

void placeComments(Diagram& diagram) {
    std::vector<DiagramAnnotation*> comments;
    std::vector<LayoutBox> wanted;
    for (DiagramAnnotation& each : diagram.annotations()) {
        if (!each.isFrame() && !each.hidden) {
            const QPointF offset(each.source.position.x, each.source.position.y);
            each.box = {anchorOf(diagram, each) + offset, sizeOfComment(each)};
            comments.push_back(&each);
            wanted.push_back(layoutBoxOf(each.box));
        }
    }
    if (comments.empty()) {
        return;
    }
    std::vector<LayoutBox> taken;
    for (const DiagramNode& node : diagram.nodes()) {
        if (!node.hidden) {
            taken.push_back(layoutBoxOf(node.box));
        }
    }
    followNodes(diagram);
    for (const DiagramAnnotation& each : diagram.annotations()) {
        if (each.isFrame() && !each.hidden) {
            QRectF title = handleOf(each);
            title.setWidth(std::min(title.width(), mostCommentSize.width()));
            taken.push_back(layoutBoxOf(title));
        }
    }
    const std::vector<Vec2> corners = placeClearOf(taken, wanted, diagram.arrangement());
    for (std::size_t index = 0; index < comments.size(); ++index) {
        DiagramAnnotation& comment = *comments[index];
        comment.offset = QPointF(corners[index].x, corners[index].y) - anchorOf(diagram, comment);
    }
}

void followNodes(Diagram& diagram) {
    const std::span<DiagramAnnotation> all = diagram.annotations();
    for (DiagramAnnotation& each : all) {
        if (each.isFrame()) {
            each.box = diagram.boundsOf(each.nodes);
        } else {
            each.box.moveTo(anchorOf(diagram, each) + each.offset);
        }
    }
    for (const std::size_t index : framesInsideOut(diagram)) {
        DiagramAnnotation& frame = all[index];
        const auto extra = [&](std::size_t side) {
            return std::max(0.0, frame.source.margins.at(side));
        };
        frame.snug = frame.box + framePaddingIn(diagram);
        frame.box = frame.snug + QMarginsF(extra(0), extra(1), extra(2), extra(3));
        if (frame.outer != noNode) {
            all[frame.outer].box |= frame.box;
        }
    }
}

QRectF handleOf(const DiagramAnnotation& annotation) {
    const QRectF& box = annotation.box;
    return annotation.isFrame() ? QRectF(box.topLeft(), QSizeF(box.width(), frameTitleHeight))
                                : box;
}

std::size_t annotationAt(const Diagram& diagram, QPointF point, double slack) {
    for (const bool frames : {false, true}) {
        for (std::size_t index = diagram.annotations().size(); index-- > 0;) {
            const DiagramAnnotation& each = diagram.annotations()[index];
            if (each.isFrame() == frames && !each.hidden && each.stored &&
                (handleOf(each).contains(point) || bordersAt(each, point, slack))) {
                return index;
            }
        }
    }
    return noNode;
}

Qt::Edges bordersAt(const DiagramAnnotation& annotation, QPointF point, double slack) {
    const QRectF& box = annotation.box;
    Qt::Edges borders;
    if (box.adjusted(-slack, -slack, slack, slack).contains(point)) {
        borders.setFlag(Qt::LeftEdge, point.x() < box.left() + slack);
        borders.setFlag(Qt::TopEdge, point.y() < box.top() + slack);
        borders.setFlag(Qt::RightEdge, point.x() > box.right() - slack);
        borders.setFlag(Qt::BottomEdge, point.y() > box.bottom() - slack);
    }
    return borders;
}

std::vector<std::size_t> branchesIn(const Diagram& diagram, const QRectF& box) {
    std::vector<std::size_t> tops;
    for (std::size_t top = 0; top < diagram.nodes().size();) {
        const auto branch = diagram.nodes().subspan(top, diagram[top].branchEnd - top);
        const auto isInside = [&](const DiagramNode& node) {
            return box.contains(node.box.center());
        };
        if (diagram[top].isSelectable() && std::ranges::all_of(branch, isInside)) {
            tops.push_back(top);
            top = diagram[top].branchEnd;
        } else {
            ++top;
        }
    }
    return tops;
}

QRectF snugFrameAround(const Diagram& diagram, std::span<const std::size_t> branches) {
    return diagram.boundsOf(branches) + framePaddingIn(diagram);
}

} // namespace sandtable::ide
