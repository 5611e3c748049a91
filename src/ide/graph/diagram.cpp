#include "ide/graph/diagram.h"

#include "ide/graph/annotations/placing.h"
#include "ide/graph/network_layout.h"
#include "ide/look/fonts.h"

#include <QFontMetricsF>
#include <QTextLayout>
#include <algorithm>
#include <cmath>
#include <limits>

namespace sandtable::ide {
namespace {

constexpr int mostTextLines = 4;
constexpr qsizetype mostTextCharacters = 300;
constexpr double longestWholeWord = 190;
constexpr double textPadding = 5;
constexpr double networkWrapWidth = 150;
/// From an out port to where the edges to its children part.
constexpr double forkDistance = 9;
constexpr double bendRadius = 6;

TextBlock wrapText(const QString& whole, const QFont& font, double width) {
    const QString text = whole.left(mostTextCharacters).simplified();
    const QFontMetricsF metrics(font);
    for (const QString& word : text.split(' ')) {
        width = std::max(width, std::min(metrics.horizontalAdvance(word) + 1, longestWholeWord));
    }
    TextBlock block{.font = font, .lineHeight = font.pixelSize() + 2.0};
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    QTextLayout layout(text, font);
    layout.setTextOption(option);
    layout.beginLayout();
    while (block.lines.size() < mostTextLines) {
        QTextLine line = layout.createLine();
        if (!line.isValid()) {
            break;
        }
        line.setLineWidth(width);
        block.lines.append(
            block.lines.size() + 1 < mostTextLines
                ? text.mid(line.textStart(), line.textLength()).trimmed()
                : metrics.elidedText(text.mid(line.textStart()), Qt::ElideRight, width));
        block.size = {std::max(block.size.width(), metrics.horizontalAdvance(block.lines.back())),
                      block.size.height() + block.lineHeight};
    }
    layout.endLayout();
    return block;
}

/// Text is kept short along whichever axis the arrangement uses up fastest.
double wrapWidth(const DiagramNode& node, Arrangement arrangement) {
    switch (arrangement) {
    case Arrangement::TopDown: return node.children.empty() ? 96 : 150;
    case Arrangement::Outline: return 280;
    case Arrangement::LeftToRight: break;
    }
    if (node.children.empty() || node.folded) {
        return 160;
    }
    return node.shape == Shape::Hexagon ? 130 : 76;
}

/// Sets them in rows, and returns the room that they take.
QSizeF placeChips(std::vector<TriggerChip>& chips, double width) {
    constexpr double height = 14;
    constexpr double gap = 3;
    const QFontMetricsF metrics(triggerFont());
    QPointF corner(0, gap);
    QSizeF room(0, 0);
    for (TriggerChip& chip : chips) {
        const double length =
            std::min(metrics.horizontalAdvance(chip.name), longestWholeWord) + 3 * gap;
        if (corner.x() > 0 && corner.x() + length > width) {
            corner = {0, corner.y() + height + gap};
        }
        chip.box = {corner, QSizeF(length, height)};
        corner.rx() += length + gap;
        room = room.expandedTo({chip.box.right(), chip.box.bottom()});
    }
    return room;
}

/// Leaves rightward, turns toward `in` at the fork, and arrives rightward.
QPainterPath forkedEdge(QPointF out, QPointF in) {
    QPainterPath path(out);
    const double rise = in.y() - out.y();
    if (in.x() < out.x() + forkDistance + bendRadius) {
        const QPointF swing(4 * forkDistance, 0);
        path.cubicTo(out + swing, in - swing, in);
        return path;
    }
    const double fork = out.x() + forkDistance;
    const double radius = std::min(bendRadius, std::abs(rise) / 2);
    const double bend = std::copysign(radius, rise);
    path.lineTo(fork - radius, out.y());
    path.quadTo(fork, out.y(), fork, out.y() + bend);
    path.lineTo(fork, in.y() - bend);
    path.quadTo(fork, in.y(), fork + radius, in.y());
    path.lineTo(in);
    return path;
}

QPainterPath elbowEdge(QPointF out, QPointF in) {
    QPainterPath path(out);
    const QPointF span = in - out;
    const double radius = std::min({bendRadius, std::abs(span.x()), std::abs(span.y())});
    path.lineTo(out.x(), in.y() - std::copysign(radius, span.y()));
    path.quadTo(out.x(), in.y(), out.x() + std::copysign(radius, span.x()), in.y());
    path.lineTo(in);
    return path;
}

double distanceTo(const QPainterPath& path, QPointF point) {
    double least = std::numeric_limits<double>::infinity();
    for (const QPolygonF& corners : path.toSubpathPolygons()) {
        for (qsizetype end = 1; end < corners.size(); ++end) {
            const QPointF from = corners[end - 1];
            const QPointF span = corners[end] - from;
            const double share = QPointF::dotProduct(point - from, span) /
                                 std::max(QPointF::dotProduct(span, span), 1e-9);
            const QPointF nearest = from + span * std::clamp(share, 0.0, 1.0);
            least = std::min(least, QLineF(point, nearest).length());
        }
    }
    return least;
}

} // namespace

double insetOf(Shape shape) {
    switch (shape) {
    case Shape::Hexagon:
    case Shape::Pill: return 9;
    case Shape::Slant:
    case Shape::SlantStack:
    case Shape::Flag: return 11;
    default: return 7;
    }
}

QFont scalableFont(int pixels, QFont::Weight weight) {
    QFont font = uiFont(pixels, weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

QFont triggerFont() {
    return scalableFont(10, QFont::Medium);
}

Status DiagramNode::mark() const {
    return shape == Shape::Hexagon && !answers.empty() ? answers.front() : status;
}

QSizeF DiagramNode::textSize() const {
    const QSizeF fold = folded ? QSizeF(130, foldLineHeight) : QSizeF(0, 0);
    return {std::max({titleText.size.width(), detailText.size.width(), triggersSize.width(),
                      fold.width()}),
            titleText.size.height() + detailText.size.height() + triggersSize.height() +
                fold.height()};
}

void Diagram::assign(std::vector<DiagramNode> nodes, Arrangement arrangement,
                     std::vector<DiagramAnnotation> annotations) {
    nodes_ = std::move(nodes);
    annotations_ = std::move(annotations);
    indices_.clear();
    indices_.reserve(nodes_.size());
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        DiagramNode& node = nodes_[index];
        indices_.emplace(node.id, index);
        if (node.parent != noNode) {
            node.rank = nodes_[node.parent].children.size();
            nodes_[node.parent].children.push_back(index);
        }
    }
    for (std::size_t index = nodes_.size(); index-- > 0;) {
        DiagramNode& node = nodes_[index];
        node.branchEnd = node.children.empty() ? index + 1 : nodes_[node.children.back()].branchEnd;
    }
    arrange(arrangement);
}

void Diagram::arrange(Arrangement arrangement) {
    arrangement_ = arrangement;
    showsNetwork_ = arrangement != Arrangement::Outline && !nodes_.empty() &&
                    nodes_[0].part == NetworkPart::Network && !nodes_[0].folded;
    flow_ = showsNetwork_ ? Arrangement::Outline : arrangement;
    for (DiagramNode& node : nodes_) {
        node.folded = node.folded && !node.children.empty();
        node.hidden =
            node.parent != noNode && (nodes_[node.parent].hidden || nodes_[node.parent].folded);
        const bool leavesState = node.part == NetworkPart::Transition && node.parent != noNode &&
                                 nodes_[node.parent].isCell &&
                                 nodes_[node.parent].part == NetworkPart::State;
        node.isCell = showsNetwork_ && !node.hidden &&
                      (leavesState || (node.parent == 0 && node.part >= NetworkPart::State));
    }
    measure();
    attachAnnotations(*this);
    place();
    placeComments(*this);
    followNodes(*this);
    bounds_ = {};
    for (const DiagramNode& node : nodes_) {
        bounds_ |= node.box;
    }
    for (const DiagramAnnotation& annotation : annotations_) {
        bounds_ |= annotation.hidden ? QRectF() : annotation.box;
    }
}

void Diagram::place() {
    std::vector<LayoutNode> shown;
    shown.reserve(nodes_.size());
    std::vector<std::size_t> places(nodes_.size(), noNode);
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        if (const DiagramNode& node = nodes_[index]; !node.hidden) {
            places[index] = shown.size();
            shown.push_back(
                {node.parent == noNode ? noNode : places[node.parent],
                 Vec2{node.box.width(), node.box.height()} + (node.folded ? foldShadow : 0),
                 node.pinned});
        }
    }
    reserveRoomForFrames(*this, shown, places);
    std::vector<NetworkCell> cells;
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        if (const DiagramNode& node = nodes_[index]; node.isCell) {
            const std::size_t to = find(node.leadsTo);
            cells.push_back({places[index], node.part == NetworkPart::Transition,
                             node.parent == 0 ? noNode : places[node.parent],
                             to == noNode ? noNode : places[to]});
        }
    }
    const std::vector<Vec2> corners =
        showsNetwork_ ? layOutNetwork(shown, cells) : layOut(shown, arrangement_);
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        if (DiagramNode& node = nodes_[index]; node.hidden) {
            node.box = nodes_[node.parent].box;
        } else {
            node.box.moveTo(corners[places[index]].x, corners[places[index]].y);
        }
    }
}

void Diagram::measure() {
    const QFont titleFont = scalableFont(12, QFont::Medium);
    const QFont detailFont = scalableFont(11, QFont::Normal);
    for (auto& [form, blocks] : wrapped_) {
        constexpr qsizetype spare = 5000;
        if (blocks.size() > std::ssize(nodes_) + spare) {
            blocks.clear();
        }
    }
    const auto wrap = [&](const QString& text, const QFont& font, double width) {
        TextBlock& block = wrapped_[{font.pixelSize(), width}][text];
        if (block.lines.isEmpty() && !text.isEmpty()) {
            block = wrapText(text, font, width);
        }
        return block;
    };
    const auto even = [](double length) { return 2 * std::ceil(length / 2); };
    for (DiagramNode& node : nodes_) {
        if (node.hidden) {
            continue;
        }
        const double width = showsNetwork_ ? networkWrapWidth : wrapWidth(node, arrangement_);
        node.titleText = wrap(node.title, titleFont, width);
        node.detailText = wrap(node.detail, detailFont, width);
        node.triggersSize = node.triggers.empty() ? QSizeF(0, 0) : placeChips(node.triggers, width);
        const QSizeF text = node.textSize();
        const double frame = 2 * insetOf(node.shape) + nodeIconSize + nodeIconGap + 2;
        node.box.setSize({even(frame + text.width()),
                          even(2 * textPadding + std::max(nodeIconSize, text.height()))});
    }
}

std::size_t Diagram::find(const std::string& id) const {
    const auto found = indices_.find(id);
    return found == indices_.end() ? noNode : found->second;
}

std::size_t Diagram::nodeAt(QPointF point) const {
    for (std::size_t node = nodes_.size(); node-- > 0;) {
        if (!nodes_[node].hidden && nodes_[node].box.contains(point)) {
            return node;
        }
    }
    return noNode;
}

std::size_t Diagram::edgeAt(QPointF point, double slack, std::size_t except) const {
    // Siblings' edges share a stretch, where the one that ends nearest is meant.
    std::size_t found = noNode;
    double nearest = std::numeric_limits<double>::infinity();
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
        if (!hasEdge(node) || !nodes_[node].isSelectable() ||
            (except != noNode && isWithin(node, except)) || !reachOf(node).contains(point)) {
            continue;
        }
        const double toEnd = QLineF(point, inPort(node)).length();
        if (toEnd < nearest && distanceTo(edgeTo(node), point) <= slack) {
            nearest = toEnd;
            found = node;
        }
    }
    return found;
}

std::size_t Diagram::runningTip(std::size_t first, std::size_t end) const {
    std::size_t tip = noNode;
    for (std::size_t node = first; node < end; ++node) {
        if (nodes_[node].status == Status::Running && (tip == noNode || isWithin(node, tip))) {
            tip = node;
        }
    }
    return tip;
}

std::size_t Diagram::selectableFor(std::size_t node) const {
    while (node != noNode && !nodes_[node].isSelectable()) {
        node = nodes_[node].parent;
    }
    return node;
}

std::vector<std::size_t> Diagram::selectedBranches() const {
    std::vector<std::size_t> branches;
    for (std::size_t node = 0; node < nodes_.size();) {
        if (nodes_[node].selected) {
            branches.push_back(node);
            node = nodes_[node].branchEnd;
        } else {
            ++node;
        }
    }
    return branches;
}

bool Diagram::isWithin(std::size_t node, std::size_t branch) const {
    return node >= branch && node < nodes_[branch].branchEnd;
}

QRectF Diagram::cellOf(std::size_t node) const {
    QRectF cell = nodes_[node].box;
    for (std::size_t inner = node + 1; inner < nodes_[node].branchEnd;) {
        cell |= nodes_[inner].isCell ? QRectF() : nodes_[inner].box;
        inner = nodes_[inner].isCell ? nodes_[inner].branchEnd : inner + 1;
    }
    return cell;
}

QRectF Diagram::boundsOf(std::span<const std::size_t> branches) const {
    QRectF bounds;
    for (const std::size_t top : branches) {
        for (std::size_t node = top; node < nodes_[top].branchEnd; ++node) {
            bounds |= nodes_[node].box;
        }
    }
    return bounds;
}

std::size_t Diagram::stateAround(std::size_t node) const {
    while (node != noNode && !nodes_[node].isCell) {
        node = nodes_[node].parent;
    }
    return node != noNode && nodes_[node].part == NetworkPart::State ? node : noNode;
}

QPointF Diagram::inPort(std::size_t node) const {
    const QRectF& box = nodes_[node].box;
    const double clear = isNumbered(node) ? badgeRadius + 1 : 0;
    return siblingsStack() ? QPointF(box.left() - clear, box.center().y())
                           : QPointF(box.center().x(), box.top() - clear);
}

QPointF Diagram::outPort(std::size_t node) const {
    const QRectF& box = nodes_[node].box;
    switch (flow_) {
    case Arrangement::TopDown: return {box.center().x(), box.bottom()};
    case Arrangement::Outline: return {box.left() + nodeIconSize, box.bottom()};
    case Arrangement::LeftToRight: break;
    }
    return {box.right(), box.center().y()};
}

QPointF Diagram::foldHandle(std::size_t node) const {
    const QRectF& box = nodes_[node].box;
    constexpr double besideOutPort = 18;
    return {box.center().x() + (siblingsStack() ? 0 : besideOutPort), box.bottom() + 1};
}

bool Diagram::isNumbered(std::size_t node) const {
    const std::size_t parent = nodes_[node].parent;
    return hasEdge(node) && nodes_[parent].children.size() > 1 &&
           nodes_[parent].part != NetworkPart::State;
}

QPainterPath Diagram::edgeBetween(QPointF out, QPointF in) const {
    switch (flow_) {
    case Arrangement::TopDown:
        return QTransform(0, 1, 1, 0, 0, 0).map(forkedEdge(out.transposed(), in.transposed()));
    case Arrangement::Outline: return elbowEdge(out, in);
    case Arrangement::LeftToRight: break;
    }
    return forkedEdge(out, in);
}

QPainterPath Diagram::edgeTo(std::size_t node) const {
    return edgeBetween(outPort(nodes_[node].parent), inPort(node));
}

QRectF Diagram::reachOf(std::size_t node) const {
    QRectF reach = nodes_[node].box;
    if (nodes_[node].isCell) {
        return bounds_.adjusted(-2 * badgeRadius, -2 * badgeRadius, 2 * badgeRadius,
                                2 * badgeRadius);
    }
    if (nodes_[node].parent != noNode && !nodes_[node].hidden) {
        reach |= QRectF(outPort(nodes_[node].parent), QSizeF(1, 1));
    }
    constexpr double margin = 2 * badgeRadius + 4;
    return reach.adjusted(-margin, -margin, margin, margin);
}

} // namespace sandtable::ide
