#include "ide/graph/camera.h"

#include <algorithm>

namespace sandtable::ide {

QTransform GraphCamera::transform() const {
    return {zoom, 0, 0, zoom, origin.x(), origin.y()};
}

QPointF GraphCamera::toDiagram(QPointF inPane) const {
    return (inPane - origin) / zoom;
}

QRectF GraphCamera::toDiagram(const QRectF& inPane) const {
    return {toDiagram(inPane.topLeft()), inPane.size() / zoom};
}

QRectF GraphCamera::toPane(const QRectF& inDiagram) const {
    return {inDiagram.topLeft() * zoom + origin, inDiagram.size() * zoom};
}

GraphCamera GraphCamera::zoomedBy(double factor, QPointF fixed) const {
    const double next = std::clamp(zoom * factor, leastZoom, mostZoom);
    return {next, fixed - toDiagram(fixed) * next};
}

GraphCamera GraphCamera::centeredOn(QPointF point, const QRectF& pane) const {
    return {zoom, (pane.center() - point * zoom).toPoint()};
}

GraphCamera GraphCamera::revealing(const QRectF& box, const QRectF& pane) const {
    const QRectF shown = toPane(box);
    const QPointF least = pane.topLeft() - shown.topLeft();
    const QPointF most = pane.bottomRight() - shown.bottomRight();
    const QPointF shift(std::max(least.x(), std::min(0.0, most.x())),
                        std::max(least.y(), std::min(0.0, most.y())));
    return {zoom, origin + shift.toPoint()};
}

GraphCamera GraphCamera::keptWithin(const QRectF& bounds, const QRectF& pane) const {
    const auto shift = [](double toStart, double toEnd) {
        return toEnd >= toStart ? (toStart + toEnd) / 2 : std::clamp(0.0, toEnd, toStart);
    };
    const QRectF shown = toPane(bounds);
    const QPointF by(shift(pane.left() - shown.left(), pane.right() - shown.right()),
                     shift(pane.top() - shown.top(), pane.bottom() - shown.bottom()));
    return {zoom, origin + by.toPoint()};
}

GraphCamera GraphCamera::framing(const QRectF& box, const QRectF& pane) {
    const double fit = std::min(pane.width() / std::max(box.width(), 1.0),
                                pane.height() / std::max(box.height(), 1.0));
    return GraphCamera{std::clamp(fit, leastZoom, 1.0), {}}.centeredOn(box.center(), pane);
}

} // namespace sandtable::ide
