#pragma once

#include "ide/state/session.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace sandtable::ide {

class EmptyHint;
class ExportPreview;

/// Shows what a tree exports to, unsaved changes included, and writes it to a folder.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    explicit ExportDialog(Session& session, QWidget* parent = nullptr);

    /// Does nothing while the files are being written.
    void reject() override;

private:
    QLayout* makeFooter();
    void listTrees();
    void chooseFolder();
    [[nodiscard]] Path folder() const;
    /// Translates in the background, and then writes the files if `thenWrite`.
    void prepare(bool thenWrite);
    void setWriting(bool writing);
    void showResult(const QString& text, const char* role);

    Session& session_;
    QComboBox* tree_;
    ExportPreview* preview_;
    EmptyHint* hint_;
    QLineEdit* folder_;
    QLabel* result_;
    QPushButton* export_;
    QPushButton* browse_;
    QPushButton* close_;
    bool writing_ = false;
    Background translator_;
};

} // namespace sandtable::ide
