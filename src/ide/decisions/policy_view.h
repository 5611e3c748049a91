#pragma once

#include "compile/data/policy.h"

#include <QWidget>

class QTableWidget;

namespace sandtable::ide {

class LearningCurve;

/// A policy's learning curve, over its table, its sequence or its weights.
class PolicyView : public QWidget {
public:
    explicit PolicyView(QWidget* parent = nullptr);

    /// `runs` is how far the curve's axis goes, if that is beyond its end.
    void setPolicy(const Policy& policy, double runs = 0);

private:
    void listStates(const Policy& policy);
    void listPairs(const QStringList& headings,
                   const std::vector<std::pair<QString, QString>>& rows);

    LearningCurve* curve_;
    QTableWidget* table_;
};

} // namespace sandtable::ide
