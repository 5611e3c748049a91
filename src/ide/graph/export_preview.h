#pragma once

#include "transfer/export.h"

#include <QWidget>

class QListWidget;
class QPlainTextEdit;
class QStackedWidget;
class QTabBar;
class QTextEdit;

namespace sandtable::ide {

class CodeHighlighter;
class HtnView;

/// The files that an export would write: HTNs as graphs, the report as a page, code as text.
class ExportPreview : public QWidget {
    Q_OBJECT

public:
    explicit ExportPreview(QWidget* parent = nullptr);

    /// Stays on the same file, if the new export has it.
    void setExport(Export prepared);

    /// Does nothing if the export has no such file.
    void showFile(const std::string& name);

private:
    void showCurrentFile();

    Export export_;
    QListWidget* files_;
    QTabBar* forms_;
    QStackedWidget* pages_;
    HtnView* graph_;
    QTextEdit* report_;
    QPlainTextEdit* text_;
    CodeHighlighter* highlighter_;
};

} // namespace sandtable::ide
