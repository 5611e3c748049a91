#include "ide/decisions/plot_frame.h"

#include "ide/look/fonts.h"
#include "ide/look/theme.h"

#include <QPainter>
#include <cmath>

namespace sandtable::ide {
namespace {

/// 1, 2 or 5 times a power of ten, of which about `count` make up the span.
double roundStep(double span, double count) {
    const double rough = span / std::max(count, 1.0);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    return power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
}

} // namespace

PlotFrame::PlotFrame(const QRect& pane, Vec2 least, Vec2 most)
    : area(QRectF(pane).adjusted(44, spacing::huge, -spacing::huge, -spacing::huge)),
      least(least),
      most(most.x > least.x ? most.x : least.x + 1, most.y > least.y ? most.y : least.y + 1) {}

QPointF PlotFrame::toPane(Vec2 point) const {
    const Vec2 share = (point - least) / (most - least);
    return {area.left() + share.x * area.width(), area.bottom() - share.y * area.height()};
}

Vec2 PlotFrame::toValues(QPointF point) const {
    return least + (most - least) * Vec2{(point.x() - area.left()) / area.width(),
                                         (area.bottom() - point.y()) / area.height()};
}

Vec2 PlotFrame::step() const {
    return {roundStep(most.x - least.x, area.width() / 60),
            roundStep(most.y - least.y, area.height() / 22)};
}

void PlotFrame::paint(QPainter& painter, const QString& title, const QString& unit) const {
    painter.setFont(uiFont(12, QFont::DemiBold));
    painter.setPen(theme().text);
    painter.drawText(QRectF(spacing::medium, 0, area.right(), area.top() - spacing::small),
                     Qt::AlignVCenter, title);
    painter.setFont(uiFont(10));
    for (const int axis : {0, 1}) {
        const double apart = step()[axis];
        const double first = std::ceil(least[axis] / apart);
        for (int line = 0; (first + line) * apart <= most[axis] + apart / 1000 && line < 100;
             ++line) {
            const double value = (first + line) * apart + 0.0;
            const QPointF at = toPane(axis == 0 ? Vec2{value, least.y} : Vec2{least.x, value});
            painter.setPen(theme().border);
            painter.drawLine(at, axis == 0 ? QPointF(at.x(), area.top())
                                           : QPointF(area.right(), at.y()));
            painter.setPen(theme().mutedText);
            if (axis == 0) {
                painter.drawText(QRectF(at.x() - 40, at.y() + 3, 80, 14), Qt::AlignCenter,
                                 QString("%1 %2").arg(value).arg(unit).trimmed());
            } else {
                painter.drawText(QRectF(0, at.y() - 7, at.x() - 6, 14),
                                 Qt::AlignRight | Qt::AlignVCenter, QString::number(value));
            }
        }
    }
}

} // namespace sandtable::ide
