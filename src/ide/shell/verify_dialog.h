#pragma once

#include "ide/state/session.h"

#include <QDialog>

class QLabel;
class QProgressBar;
class QPushButton;

namespace sandtable {
struct Comparison;
}

namespace sandtable::ide {

/// Runs the open scene as trees and as HTNs, and says whether they did the same. If not, it offers
/// to go to the first difference. Closing it cancels the work.
class VerifyDialog : public QDialog {
    Q_OBJECT

public:
    /// A scene must be open.
    explicit VerifyDialog(Session& session, QWidget* parent = nullptr);

private:
    void start();
    void showComparison(const Comparison& comparison);
    void conclude(const QIcon& mark, const QString& verdict, const QString& detail);

    Session& session_;
    QLabel* mark_;
    QLabel* verdict_;
    QLabel* detail_;
    QProgressBar* progress_;
    QPushButton* goTo_;
    QPushButton* close_;
    Background verifier_;
};

} // namespace sandtable::ide
