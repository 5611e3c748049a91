#pragma once

#include "core/geometry.h"

#include <QRectF>
#include <QString>

class QPainter;

namespace sandtable::ide {

/// The two axes of a small plot, which fills a widget.
struct PlotFrame {
    PlotFrame(const QRect& pane, Vec2 least, Vec2 most);

    [[nodiscard]] QPointF toPane(Vec2 point) const;
    [[nodiscard]] Vec2 toValues(QPointF point) const;
    /// From one labeled value to the next.
    [[nodiscard]] Vec2 step() const;
    void paint(QPainter& painter, const QString& title, const QString& unit) const;

    QRectF area;
    Vec2 least;
    Vec2 most;
};

} // namespace sandtable::ide
