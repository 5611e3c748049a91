#include "ide/graph/export_preview.h"

#include "ide/graph/htn_view.h"
#include "ide/look/code_highlighter.h"
#include "ide/look/fonts.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "model/document.h"
#include "model/suffixes.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QTextEdit>
#include <QTextTable>
#include <algorithm>

namespace sandtable::ide {
namespace {

constexpr qsizetype mostPreviewedCharacters = 500'000;
constexpr int graphTab = 0;

QIcon exportedFileIcon(std::string_view name) {
    if (name.ends_with(htnSuffix)) {
        return icon("htn", &Theme::decorator);
    }
    if (name.ends_with(".xml") || name.ends_with(".py")) {
        return icon("code", name.ends_with(".xml") ? &Theme::action : &Theme::goal);
    }
    if (name.ends_with(".csv")) {
        return icon("table", &Theme::mutedText);
    }
    return icon(name.ends_with(".json") ? "settings" : "report", &Theme::mutedText);
}

/// Markdown as a page. It follows no link and loads no picture.
class ReportPage : public QTextEdit {
public:
    QVariant loadResource(int /*type*/, const QUrl& /*name*/) override {
        return icon("file").pixmap(iconSize);
    }
};

void showMarkdown(QTextDocument& page, const QString& markdown) {
    page.setMarkdown(markdown,
                     {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    page.setDocumentMargin(spacing::wide);
    for (QTextFrame* frame : page.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setBorderBrush(theme().strongBorder);
            format.setCellSpacing(0);
            format.setCellPadding(spacing::small);
            format.setTopMargin(spacing::medium);
            format.setBottomMargin(spacing::wide);
            table->setFormat(format);
        }
    }
}

} // namespace

ExportPreview::ExportPreview(QWidget* parent)
    : QWidget(parent),
      files_(new QListWidget),
      forms_(new QTabBar),
      pages_(new QStackedWidget),
      graph_(new HtnView),
      report_(new ReportPage),
      text_(new QPlainTextEdit),
      highlighter_(new CodeHighlighter(text_->document())) {
    files_->setAccessibleName(tr("Exported files"));
    files_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    files_->setTextElideMode(Qt::ElideMiddle);
    forms_->setAccessibleName(tr("Show the HTN as"));
    forms_->addTab(tr("Graph"));
    forms_->addTab(tr("Text"));
    forms_->setExpanding(false);
    report_->setAccessibleName(tr("Transfer report"));
    report_->setReadOnly(true);
    text_->setAccessibleName(tr("Content of the file"));
    text_->setReadOnly(true);
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    text_->setLineWrapMode(QPlainTextEdit::NoWrap);
    text_->setFont(codeFont());
    pages_->addWidget(graph_);
    pages_->addWidget(report_);
    pages_->addWidget(text_);

    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(forms_);
    column->addWidget(pages_);
    auto* splitter = new QSplitter;
    splitter->addWidget(files_);
    splitter->addWidget(content);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({230, 700});
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(splitter);

    connect(files_, &QListWidget::currentRowChanged, this, &ExportPreview::showCurrentFile);
    connect(forms_, &QTabBar::currentChanged, this, &ExportPreview::showCurrentFile);
    connect(graph_, &HtnView::openRequested, this,
            [this](const NodeId& /*node*/, const std::string& reference) { showFile(reference); });
    showCurrentFile();
}

void ExportPreview::setExport(Export prepared) {
    const QListWidgetItem* shown = files_->currentItem();
    const std::string shownName = shown != nullptr ? toStdString(shown->text()) : "";
    files_->setCurrentRow(-1);
    files_->clear();
    export_ = std::move(prepared);
    for (const Export::File& file : export_.files) {
        auto* item = new QListWidgetItem(exportedFileIcon(file.name), toQString(file.name), files_);
        item->setToolTip(plainTooltip(item->text()));
    }
    showFile(shownName);
    if (files_->currentRow() < 0) {
        files_->setCurrentRow(0);
    }
}

void ExportPreview::showFile(const std::string& name) {
    const auto file = std::ranges::find(export_.files, name, &Export::File::name);
    if (file != export_.files.end()) {
        files_->setCurrentRow(static_cast<int>(file - export_.files.begin()));
    }
}

void ExportPreview::showCurrentFile() {
    const Export::File none;
    const int row = files_->currentRow();
    const Export::File& file = row < 0 ? none : export_.files[static_cast<std::size_t>(row)];
    const auto& htns = export_.translation.files;
    const auto htn = std::ranges::find(htns, file.name, htnFileNameOf);
    forms_->setVisible(htn != htns.end());
    if (htn != htns.end() && forms_->currentIndex() == graphTab) {
        pages_->setCurrentWidget(graph_);
        graph_->setHtn(htn->htn, file.name);
        return;
    }
    QString content = toQString(file.content);
    if (content.size() > mostPreviewedCharacters) {
        content = content.left(mostPreviewedCharacters) +
                  tr("\n\nThe preview ends here. The exported file is whole.");
    }
    if (file.name.ends_with(".md")) {
        showMarkdown(*report_->document(), content);
        report_->moveCursor(QTextCursor::Start);
        pages_->setCurrentWidget(report_);
        return;
    }
    highlighter_->setFileName(file.name);
    text_->setPlainText(content);
    pages_->setCurrentWidget(text_);
}

} // namespace sandtable::ide
