#pragma once

#include "compile/data/fuzzy_rules.h"
#include "ide/decisions/plot_frame.h"

#include <QWidget>

namespace sandtable::ide {

/// Plots one fuzzy term. Its points can be dragged, added by a double click, and removed by
/// another.
class MembershipPlot : public QWidget {
    Q_OBJECT

public:
    explicit MembershipPlot(QWidget* parent = nullptr);

    void setTerm(FuzzyRules::Membership term);
    [[nodiscard]] const FuzzyRules::Membership& term() const { return term_; }
    /// Where a point is drawn.
    [[nodiscard]] QPointF placeOf(Vec2 point) const { return frame().toPane(point); }

Q_SIGNALS:
    /// At the end of a gesture.
    void edited();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] PlotFrame frame() const;
    [[nodiscard]] std::optional<std::size_t> pointAt(QPointF place) const;
    /// To round values.
    [[nodiscard]] Vec2 snapped(QPointF place) const;

    FuzzyRules::Membership term_;
    std::vector<Vec2> settled_; ///< The points before the gesture, which the axes are fitted to.
    std::optional<std::size_t> dragged_;
};

} // namespace sandtable::ide
