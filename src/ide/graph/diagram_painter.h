#pragma once

#include "ide/graph/diagram.h"

class QPainter;

namespace sandtable::ide {

/// Below this zoom a node shows its icon alone, and has no ports to drag.
inline constexpr double leastZoomWithText = 0.4;

struct DiagramLook {
    double zoom = 1;
    bool showsPorts = false;
    std::size_t hovered = noNode;
};

/// Draws what lies in `exposed`. The painter is in the diagram's coordinates.
void paintDiagram(QPainter& painter, const Diagram& diagram, const QRectF& exposed,
                  const DiagramLook& look);

QPainterPath outlineOf(Shape shape, const QRectF& box);

/// The color of the node's status or problem, or else of its kind.
QColor colorOf(const DiagramNode& node);

} // namespace sandtable::ide
