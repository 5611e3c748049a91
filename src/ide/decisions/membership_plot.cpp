#include "ide/decisions/membership_plot.h"

#include "ide/look/fonts.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <cmath>

namespace sandtable::ide {

MembershipPlot::MembershipPlot(QWidget* parent) : QWidget(parent) {
    setFixedHeight(112);
    setMouseTracking(true);
    setToolTip(tr("Drag a point to move it. Double-click to add one, or on one to remove it."));
}

void MembershipPlot::setTerm(FuzzyRules::Membership term) {
    term_ = std::move(term);
    settled_ = term_.points;
    dragged_.reset();
    setAccessibleName(tr("Membership of %1").arg(toQString(term_.name)));
    update();
}

PlotFrame MembershipPlot::frame() const {
    const double first = settled_.front().x;
    const double room = (settled_.back().x - first) / 4;
    return {rect(),
            {first < 0 ? first - room : std::max(0.0, first - room), 0},
            {settled_.back().x + room, 1}};
}

void MembershipPlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const PlotFrame plot = frame();
    QString title = toQString(term_.name);
    if (dragged_) {
        title += tr(": %1 at %2 %3")
                     .arg(term_.points[*dragged_].y)
                     .arg(term_.points[*dragged_].x)
                     .arg(toQString(term_.unit));
    }
    plot.paint(painter, title, toQString(term_.unit));
    painter.setRenderHint(QPainter::Antialiasing);
    QPainterPath line(plot.toPane({plot.least.x, term_.points.front().y}));
    for (const Vec2 point : term_.points) {
        line.lineTo(plot.toPane(point));
    }
    line.lineTo(plot.toPane({plot.most.x, term_.points.back().y}));
    QPainterPath under = line;
    under.lineTo(plot.area.bottomRight());
    under.lineTo(plot.area.bottomLeft());
    painter.fillPath(under, withAlpha(theme().accent, 0.14F));
    painter.strokePath(line, QPen(theme().accent, 2));
    painter.setPen(QPen(theme().accent, 2));
    painter.setBrush(theme().panel);
    for (const Vec2 point : term_.points) {
        painter.drawEllipse(plot.toPane(point), 4.5, 4.5);
    }
}

std::optional<std::size_t> MembershipPlot::pointAt(QPointF place) const {
    for (std::size_t i = 0; i < term_.points.size(); ++i) {
        if (QLineF(placeOf(term_.points[i]), place).length() <= 9) {
            return i;
        }
    }
    return std::nullopt;
}

Vec2 MembershipPlot::snapped(QPointF place) const {
    const PlotFrame plot = frame();
    const Vec2 values = glm::clamp(plot.toValues(place), plot.least, plot.most);
    const double grain = plot.step().x / 10;
    // By way of text, so that the file gets 0.3 and not 0.30000000000000004.
    return {QString::number(std::round(values.x / grain) * grain, 'g', 10).toDouble() + 0.0,
            std::round(values.y * 20) / 20};
}

void MembershipPlot::mousePressEvent(QMouseEvent* event) {
    dragged_ = event->button() == Qt::LeftButton ? pointAt(event->position()) : std::nullopt;
}

void MembershipPlot::mouseMoveEvent(QMouseEvent* event) {
    setCursor(dragged_ || pointAt(event->position()) ? Qt::SizeAllCursor : Qt::ArrowCursor);
    if (!dragged_) {
        return;
    }
    std::vector<Vec2>& points = term_.points;
    const Vec2 wanted = snapped(event->position());
    const bool passesNeighbor =
        (*dragged_ > 0 && wanted.x <= points[*dragged_ - 1].x) ||
        (*dragged_ + 1 < points.size() && wanted.x >= points[*dragged_ + 1].x);
    points[*dragged_] = {passesNeighbor ? points[*dragged_].x : wanted.x, wanted.y};
    update();
}

void MembershipPlot::mouseReleaseEvent(QMouseEvent* /*event*/) {
    dragged_.reset();
    update();
    if (term_.points != settled_) {
        emit edited();
    }
}

void MembershipPlot::mouseDoubleClickEvent(QMouseEvent* event) {
    std::vector<Vec2>& points = term_.points;
    const Vec2 wanted = snapped(event->position());
    const auto after =
        std::ranges::lower_bound(points, wanted.x, {}, [](Vec2 point) { return point.x; });
    if (const std::optional<std::size_t> hit = pointAt(event->position())) {
        if (points.size() > 2) {
            points.erase(points.begin() + static_cast<std::ptrdiff_t>(*hit));
        }
    } else if (points.size() < maxTermPoints && (after == points.end() || after->x != wanted.x)) {
        points.insert(after, wanted);
    }
}

} // namespace sandtable::ide
