#pragma once

#include "ide/state/session.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;
class QVBoxLayout;

namespace sandtable::ide {

/// Asks which document to make something from and where to put it, and shows how that goes.
/// Closing it cancels the work.
class OutputDialog : public QDialog {
    Q_OBJECT

protected:
    struct Words {
        QString title;
        QString about;
        QString subject; ///< The labels of the two fields.
        QString target;
        QString start; ///< The button's.
    };

    OutputDialog(Session& session, const Words& words, QWidget* parent);

    [[nodiscard]] virtual Path usualTarget(const Path& subject) const = 0;
    /// Empty if the user cancels.
    [[nodiscard]] virtual QString browse(const Path& target) = 0;
    /// Leads to `conclude`.
    virtual void start(const Path& subject, const Path& target) = 0;

    /// With the program that the desktop has for it.
    virtual void openResult(const Path& result);

    void offer(const QString& text, const Path& subject);
    /// The scene that is open, and the tree or HTN that is on show.
    void offerOpenDocuments();
    void addOption(QWidget* option, const QString& label = {});
    /// As wide as the dialog, under the options.
    void addPanel(QWidget* panel);
    /// Under the outcome, as many as there are.
    void showProblems(const QString& text);
    void focusOnOpening();
    void setTargetEnabled(bool enabled);
    void setStartText(const QString& text);
    /// May be called on any thread.
    void showProgress(const QString& doing, double share);
    /// `result` can then be opened, unless it is empty.
    void conclude(const QString& outcome, const Path& result);

    [[nodiscard]] Session& session() const { return session_; }

private:
    void layOut(const Words& words);
    void begin();

    Session& session_;
    std::vector<Path> subjects_;
    Path result_;
    QVBoxLayout* column_ = nullptr;
    QFormLayout* form_ = nullptr;
    QComboBox* subject_;
    QLineEdit* target_;
    QLabel* outcome_;
    QPlainTextEdit* problems_;
    QProgressBar* progress_;
    QPushButton* open_;
    QPushButton* start_;
    QPushButton* close_;
    std::atomic<int> percent_ = -1;
};

} // namespace sandtable::ide
