#pragma once

#include <QRectF>
#include <QTransform>

namespace sandtable::ide {

/// Which part of a diagram a pane shows, and how large.
struct GraphCamera {
    static constexpr double leastZoom = 0.005;
    static constexpr double mostZoom = 3;

    double zoom = 1;
    QPointF origin; ///< Where in the pane the diagram's (0, 0) lies.

    [[nodiscard]] QTransform transform() const;
    [[nodiscard]] QPointF toDiagram(QPointF inPane) const;
    [[nodiscard]] QRectF toDiagram(const QRectF& inPane) const;
    [[nodiscard]] QRectF toPane(const QRectF& inDiagram) const;

    /// What lies at `fixed` in the pane stays there.
    [[nodiscard]] GraphCamera zoomedBy(double factor, QPointF fixed) const;
    [[nodiscard]] GraphCamera centeredOn(QPointF point, const QRectF& pane) const;
    /// Pans no farther than it must. If `box` is too large, its top left corner wins.
    [[nodiscard]] GraphCamera revealing(const QRectF& box, const QRectF& pane) const;
    /// Pans so that no room is wasted beside `bounds`, and centers it along an axis where it fits.
    [[nodiscard]] GraphCamera keptWithin(const QRectF& bounds, const QRectF& pane) const;

    /// Shows all of `box`, at no more than its natural size.
    static GraphCamera framing(const QRectF& box, const QRectF& pane);

    bool operator==(const GraphCamera&) const = default;
};

} // namespace sandtable::ide
