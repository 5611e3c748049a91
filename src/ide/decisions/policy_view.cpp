#include "ide/decisions/policy_view.h"

#include "core/json_text.h"
#include "ide/decisions/plot_frame.h"
#include "ide/look/fonts.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPainter>
#include <QTableWidget>

namespace sandtable::ide {

class LearningCurve : public QWidget {
public:
    void setPolicy(const Policy& policy, double runs) {
        points_ = policy.curve;
        trend_.clear();
        for (std::size_t point = 0; point < points_.size(); ++point) {
            trend_.push_back(policy.trendAt(point));
        }
        runs_ = runs;
        setVisible(!points_.empty());
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const auto [lowest, highest] = std::ranges::minmax(points_, {}, &Policy::Progress::mean);
        const double room = std::max((highest.mean - lowest.mean) / 10, 0.5);
        const PlotFrame plot(rect(), {0, lowest.mean - room},
                             {std::max(runs_, points_.back().runs), highest.mean + room});
        QPainter painter(this);
        plot.paint(painter, QObject::tr("Mean reward, by runs of training"), {});
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(withAlpha(theme().accent, 0.5F), 4, Qt::SolidLine, Qt::RoundCap));
        QPolygonF line;
        for (std::size_t i = 0; i < points_.size(); ++i) {
            painter.drawPoint(plot.toPane({points_[i].runs, points_[i].mean}));
            line << plot.toPane({points_[i].runs, trend_[i]});
        }
        painter.setPen(QPen(theme().accent, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(line);
    }

private:
    std::vector<Policy::Progress> points_;
    std::vector<double> trend_;
    double runs_ = 0;
};

PolicyView::PolicyView(QWidget* parent)
    : QWidget(parent), curve_(new LearningCurve), table_(new QTableWidget) {
    curve_->setMinimumHeight(104);
    curve_->setAccessibleName(tr("Learning curve"));
    curve_->hide();
    table_->setAccessibleName(tr("Policy"));
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setFrameShape(QFrame::NoFrame);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(22);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->horizontalHeader()->setMinimumSectionSize(48);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(curve_, 1);
    column->addWidget(table_, 1);
}

void PolicyView::setPolicy(const Policy& policy, double runs) {
    curve_->setPolicy(policy, runs);
    table_->clear();
    std::vector<std::pair<QString, QString>> rows;
    rows.reserve(policy.sequence.size() + policy.weights.size());
    for (const std::size_t gene : policy.sequence) {
        rows.emplace_back(QString::number(rows.size() + 1), toQString(policy.actions[gene]));
    }
    for (const double weight : policy.weights) {
        rows.emplace_back(toQString(policy.actions[rows.size()]), QString::number(weight, 'f', 2));
    }
    switch (policy.method) {
    case LearningMethod::QLearning: listStates(policy); break;
    case LearningMethod::Evolution: listPairs({tr("Step"), tr("Action")}, rows); break;
    case LearningMethod::Weights: listPairs({tr("Action"), tr("Weight")}, rows); break;
    }
}

void PolicyView::listStates(const Policy& policy) {
    QStringList headings;
    for (const Json::Member& observed : policy.observes.members()) {
        headings.append(toQString(observed.key));
    }
    for (const std::string& action : policy.actions) {
        headings.append(toQString(action));
    }
    table_->setColumnCount(static_cast<int>(headings.size()));
    table_->setRowCount(static_cast<int>(policy.table.size()));
    table_->setHorizontalHeaderLabels(headings);
    int line = 0;
    for (const Policy::Row& row : policy.table) {
        int column = 0;
        for (const Json& value : row.state) {
            table_->setItem(line, column++,
                            new QTableWidgetItem(toQString(
                                value.isString() ? value.string() : formatJsonLine(value))));
        }
        for (std::size_t action = 0; action < row.values.size(); ++action) {
            auto* cell = new QTableWidgetItem(
                row.values[action] ? QString::number(*row.values[action], 'f', 1) : "–");
            cell->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            if (action == policy.bestIn(row)) {
                cell->setFont(uiFont(12, QFont::Bold));
                cell->setBackground(withAlpha(theme().success, 0.25F));
                cell->setToolTip(tr("What it does in this state"));
            }
            table_->setItem(line, column++, cell);
        }
        ++line;
    }
}

void PolicyView::listPairs(const QStringList& headings,
                           const std::vector<std::pair<QString, QString>>& rows) {
    table_->setColumnCount(2);
    table_->setRowCount(static_cast<int>(rows.size()));
    table_->setHorizontalHeaderLabels(headings);
    for (int line = 0; const auto& [first, second] : rows) {
        table_->setItem(line, 0, new QTableWidgetItem(first));
        table_->setItem(line++, 1, new QTableWidgetItem(second));
    }
}

} // namespace sandtable::ide
