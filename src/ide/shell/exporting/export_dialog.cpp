#include "ide/shell/exporting/export_dialog.h"

#include "compile/setup.h"
#include "ide/graph/export_preview.h"
#include "ide/look/empty_hint.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/shell/prompts.h"
#include "ide/state/export_folders.h"
#include "ide/state/shown_transfer.h"
#include "model/htn_format.h"
#include "model/suffixes.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QStyle>

namespace sandtable::ide {
namespace {

bool isExportSource(const Document& document) {
    return std::holds_alternative<Scene>(document) || std::holds_alternative<Tree>(document) ||
           std::holds_alternative<Htn>(document);
}

const char* iconOfExportSource(const Document& document) {
    if (std::holds_alternative<Scene>(document)) {
        return "scene";
    }
    return std::holds_alternative<Tree>(document) ? "tree" : "htn";
}

QString firstFolderFor(Session& session) {
    const std::optional<LastExport>& last = session.transfer().lastExport();
    return toQString(last ? last->folder : suggestedExportFolder(session.workspace().root()));
}

/// What pressing Export would do.
QString forecastOf(const Export& prepared, const ExportStatus& status) {
    if (!status.recorded) {
        return QObject::tr(
                   "%1 files will be written. If the folder has an adapter.py, your code in "
                   "it is kept.")
            .arg(prepared.files.size());
    }
    if (status.isCurrent()) {
        return QObject::tr("The export in this folder is current.");
    }
    QString text = QObject::tr("The export in this folder is stale.");
    for (const std::string& reason : status.reasons()) {
        constexpr qsizetype longestReason = 160;
        const QString whole = toQString(reason);
        text += ' ' + (whole.size() > longestReason ? whole.left(longestReason) + "…" : whole);
    }
    return status.edited.empty()
               ? text
               : text + QObject::tr(" What was edited will be copied to the folder “replaced”.");
}

} // namespace

struct ExportDialog::Outcome {
    ExportRequest request;
    bool wantedWritten = false;
    bool written = false;
    std::optional<Export> prepared;
    ExportStatus status;
    std::vector<std::string> kept;
    Diagnostics diagnostics;
};

ExportDialog::ExportDialog(Session& session, QWidget* parent)
    : QDialog(parent),
      session_(session),
      source_(new QComboBox),
      variant_(new QComboBox),
      form_(new QComboBox),
      poll_(new QDoubleSpinBox),
      preview_(new ExportPreview),
      hint_(new EmptyHint("htn", tr("Nothing to export"), tr("Open a tree or a scene first."))),
      folder_(new QLineEdit(firstFolderFor(session))),
      result_(plainLabel({}, "muted")),
      export_(new QPushButton(tr("&Export"))),
      browse_(new QPushButton(tr("&Choose…"))),
      close_(new QPushButton(tr("Close"))) {
    setWindowTitle(tr("Export HTN"));
    resize(QSize(1080, 680).boundedTo(parent ? parent->size() * 0.92 : maximumSize()));
    hint_->setAutoFillBackground(true);
    hint_->cover(preview_);

    auto* column = new QVBoxLayout(this);
    column->setSpacing(spacing::medium);
    column->addLayout(makeHeader());
    column->addWidget(preview_, 1);
    column->addLayout(makeFooter());

    listSources();
    const auto takeSource = [this] {
        listVariants();
        adoptOptions();
        prepare(false);
    };
    connect(source_, &QComboBox::currentIndexChanged, this, takeSource);
    takeSource();
    folder_->setFocus();
}

void ExportDialog::reject() {
    if (!writing_) {
        QDialog::reject();
    }
}

QLayout* ExportDialog::makeHeader() {
    const auto describe = [](QWidget* control, const char* name, const QString& title,
                             const QString& help) {
        control->setObjectName(name);
        control->setAccessibleName(title);
        control->setToolTip(plainTooltip(title, help));
    };
    describe(source_, "exportSource", tr("What to export"),
             tr("A behavior, with those that it calls or gives to others; or all that a scene can "
                "give, with a table of who gets which."));
    describe(variant_, "exportVariant", tr("Variant of the scene"), {});
    describe(form_, "exportForm", tr("Form of the HTN"),
             tr("The exact form does what the tree does on every tick. The plain form has no "
                "bookkeeping, and may behave differently."));
    describe(poll_, "exportPoll", tr("Poll interval"),
             tr("How often conditions that have no event are asked."));
    source_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    variant_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    form_->addItems({tr("Exact"), tr("Plain")});
    poll_->setRange(0, longestPollInterval);
    poll_->setDecimals(3);
    poll_->setSingleStep(0.25);
    poll_->setSuffix(tr(" s"));
    poll_->setSpecialValueText(tr("tick"));
    const auto choose = [this] {
        optionsChosen_ = true;
        prepare(false);
    };
    connect(variant_, &QComboBox::activated, this, choose);
    connect(form_, &QComboBox::activated, this, choose);
    connect(poll_, &QDoubleSpinBox::valueChanged, this, choose);

    auto* header = new QHBoxLayout;
    header->addWidget(plainLabel(tr("Export"), "muted"));
    header->addWidget(source_);
    header->addWidget(variant_);
    header->addStretch(1);
    header->addWidget(plainLabel(tr("Form"), "muted"));
    header->addWidget(form_);
    header->addSpacing(spacing::wide);
    header->addWidget(plainLabel(tr("Poll every"), "muted"));
    header->addWidget(poll_);
    return header;
}

QLayout* ExportDialog::makeFooter() {
    folder_->setObjectName("exportFolder");
    folder_->setAccessibleName(tr("Folder to export to"));
    result_->setObjectName("exportResult");
    result_->setWordWrap(true);
    result_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    export_->setObjectName("exportButton");
    export_->setDefault(true);
    browse_->setAutoDefault(false);
    close_->setAutoDefault(false);
    connect(browse_, &QPushButton::clicked, this, &ExportDialog::chooseFolder);
    connect(close_, &QPushButton::clicked, this, &QDialog::reject);
    connect(export_, &QPushButton::clicked, this, [this] { prepare(true); });
    connect(folder_, &QLineEdit::textEdited, this, [this] {
        adoptOptions();
        prepare(false);
    });

    auto* row = new QHBoxLayout;
    row->addWidget(plainLabel(tr("To folder"), "muted"));
    row->addWidget(folder_, 1);
    row->addWidget(browse_);
    row->addSpacing(spacing::huge);
    row->addWidget(export_);
    row->addWidget(close_);
    auto* footer = new QVBoxLayout;
    footer->addWidget(result_);
    footer->addLayout(row);
    return footer;
}

void ExportDialog::listSources() {
    Workspace& workspace = session_.workspace();
    std::set<Path> listed;
    for (const OpenDocument* open : workspace.documents()) {
        for (const auto& [path, content] : workspace.projectOf(open->path()).documents()) {
            if (content && isExportSource(*content) && listed.insert(path).second) {
                source_->addItem(icon(iconOfExportSource(*content)), toQString(path.filename()),
                                 toQString(path));
            }
        }
    }
    // From inside a subtree, it is the whole behavior that one means to export.
    const Path& wanted = session_.call() ? session_.behavior()->calls.front().authored()
                                         : session_.selection().document();
    const std::optional<LastExport>& last = session_.transfer().lastExport();
    for (const int index : {last ? source_->findText(toQString(last->source)) : -1,
                            source_->findData(toQString(wanted)),
                            source_->findText(toQString(stemOf(wanted) + treeSuffix)), 0}) {
        if (index >= 0) {
            source_->setCurrentIndex(index);
            break;
        }
    }
}

void ExportDialog::listVariants() {
    const Path source = request().source;
    const auto* scene = session_.workspace().projectOf(source).find<Scene>(source);
    variant_->clear();
    variant_->addItem(tr("As written"));
    for (const std::string& name : scene ? variantsOf(*scene) : std::vector<std::string>()) {
        variant_->addItem(toQString(name), toQString(name));
    }
    variant_->setVisible(variant_->count() > 1);
}

void ExportDialog::adoptOptions() {
    if (optionsChosen_) {
        return;
    }
    Diagnostics shownLater;
    const Manifest manifest = Manifest::read(folder(), shownLater);
    const ExportRecord* record = manifest.find(request().source);
    const TranslationOptions& options = record ? record->options : session_.transfer().options();
    const QSignalBlocker quiet(poll_);
    form_->setCurrentIndex(static_cast<int>(options.form));
    poll_->setValue(options.pollInterval);
    variant_->setCurrentIndex(record ? std::max(variant_->findData(toQString(record->variant)), 0)
                                     : 0);
}

ExportRequest ExportDialog::request() const {
    return {toPath(source_->currentData().toString()),
            folder(),
            {static_cast<HtnForm>(form_->currentIndex()), poll_->value()},
            toStdString(variant_->currentData().toString())};
}

void ExportDialog::chooseFolder() {
    const QString chosen =
        QFileDialog::getExistingDirectory(this, tr("Export To"), toQString(folder()));
    if (!chosen.isEmpty()) {
        folder_->setText(chosen);
        adoptOptions();
        prepare(false);
    }
}

Path ExportDialog::folder() const {
    return typedFolder(folder_->text());
}

void ExportDialog::prepare(bool thenWrite) {
    export_->setEnabled(source_->count() > 0 && !folder().empty());
    if (source_->count() == 0) {
        return;
    }
    setWriting(thenWrite);
    translator_.start([this, thenWrite, request = request(),
                       project = session_.workspace().projectOf(request().source),
                       catalog = session_.workspace().catalog()](const Background::Cancelled&) {
        Outcome outcome{request, thenWrite};
        outcome.prepared = prepareExport(project, catalog, request, outcome.diagnostics);
        if (outcome.prepared && thenWrite) {
            outcome.written =
                writeExport(*outcome.prepared, request.folder, outcome.diagnostics, &outcome.kept);
        } else if (outcome.prepared && !request.folder.empty()) {
            outcome.status = statusOf(*outcome.prepared, request.folder);
        }
        return [this, outcome] { showOutcome(outcome); };
    });
}

void ExportDialog::showOutcome(const Outcome& outcome) {
    const std::optional<Export>& prepared = outcome.prepared;
    setWriting(false);
    hint_->setText(tr("This cannot be exported yet"), tr("The cause is given below."));
    hint_->setVisible(!prepared);
    if (prepared) {
        preview_->setExport(*prepared);
    }
    if (!prepared || (outcome.wantedWritten && !outcome.written)) {
        export_->setEnabled(prepared.has_value());
        showResult(summaryOf(outcome.diagnostics), "error");
        return;
    }
    QString text = forecastOf(*prepared, outcome.status);
    bool warns = outcome.status.recorded && !outcome.status.isCurrent();
    if (outcome.written) {
        const Path& folder = outcome.request.folder;
        rememberExportFolder(session_.workspace().projectOf(prepared->source).root(), folder);
        session_.transfer().refresh();
        text = tr("Wrote %1 files to %2.").arg(prepared->files.size()).arg(toQString(folder));
        if (!outcome.kept.empty()) {
            text += tr(" Copies of what may have been your work are in its folder “replaced”.");
        }
        emit session_.notice(text);
    }
    if (!outcome.diagnostics.all().empty()) {
        text += '\n' + summaryOf(outcome.diagnostics);
        warns = true;
    }
    const char* calm = outcome.written ? "" : "muted";
    showResult(text, warns ? "warning" : calm);
}

/// A new preview would cancel the write, so nothing that starts one is available meanwhile.
void ExportDialog::setWriting(bool writing) {
    if (std::exchange(writing_, writing) == writing) {
        return;
    }
    for (QWidget* control :
         QWidgetList{source_, variant_, form_, poll_, folder_, browse_, export_, close_}) {
        control->setEnabled(!writing);
    }
    if (writing) {
        showResult(tr("Writing…"), "muted");
    } else {
        folder_->setFocus();
    }
}

void ExportDialog::showResult(const QString& text, const char* role) {
    result_->setText(text);
    result_->setProperty("role", role);
    result_->style()->unpolish(result_);
    result_->style()->polish(result_);
}

} // namespace sandtable::ide
