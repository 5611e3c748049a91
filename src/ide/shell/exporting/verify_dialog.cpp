#include "ide/shell/exporting/verify_dialog.h"

#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/marking_label.h"
#include "ide/shell/prompts.h"
#include "ide/state/export_folders.h"
#include "study/suite.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QTreeWidget>

namespace sandtable::ide {
namespace {

constexpr QSize verifyDialogSize(680, 640);
constexpr int verifyResultColumn = 2;

/// Empty if the project has none.
Path latestExportFolderOf(const Path& projectRoot) {
    for (const Path& folder : exportFoldersOf(projectRoot)) {
        if (std::error_code ignored; std::filesystem::is_directory(folder, ignored)) {
            return folder;
        }
    }
    return {};
}

} // namespace

VerifyDialog::VerifyDialog(Session& session, QWidget* parent)
    : QDialog(parent),
      session_(session),
      form_(new VerifyForm(session.run().settings().seed, session.run().settings().form,
                           latestExportFolderOf(session.workspace().root()))),
      mark_(new QLabel),
      verdict_(plainLabel({}, "title")),
      summary_(plainLabel({})),
      progress_(new QProgressBar),
      table_(new QTreeWidget),
      detail_(new QPlainTextEdit),
      open_(new QPushButton(tr("&Open Both Runs There"))),
      verify_(new QPushButton(tr("&Verify"))),
      stop_(new QPushButton(tr("&Stop"))) {
    setWindowTitle(tr("Verify HTN"));
    verdict_->setObjectName("verdict");
    summary_->setObjectName("verifySummary");
    summary_->setWordWrap(true);
    progress_->setAccessibleName(tr("Verifying"));
    progress_->setTextVisible(false);
    progress_->setFixedHeight(spacing::medium);
    table_->setObjectName("verifyTable");
    table_->setAccessibleName(tr("Comparisons"));
    table_->setHeaderLabels({tr("Seed"), tr("HTNs"), tr("Result"), tr("Walks")});
    table_->setRootIsDecorated(false);
    table_->setUniformRowHeights(true);
    table_->header()->setStretchLastSection(false);
    table_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->header()->setSectionResizeMode(verifyResultColumn, QHeaderView::Stretch);
    detail_->setObjectName("verifyDetail");
    detail_->setAccessibleName(tr("Details"));
    detail_->setReadOnly(true);
    detail_->setTabChangesFocus(true);
    open_->setObjectName("openBothRuns");
    verify_->setObjectName("verifyAgain");
    stop_->setObjectName("stopVerifying");
    layOut();

    connect(verify_, &QPushButton::clicked, this, &VerifyDialog::start);
    connect(stop_, &QPushButton::clicked, this, &VerifyDialog::stop);
    connect(open_, &QPushButton::clicked, this, &VerifyDialog::openBothRuns);
    connect(table_, &QTreeWidget::currentItemChanged, this, &VerifyDialog::showRow);
    connect(table_, &QTreeWidget::itemDoubleClicked, this, &VerifyDialog::openBothRuns);
    connect(&session.run(), &RunControl::sceneChanged, this, &QDialog::reject);
    connect(this, &QDialog::finished, &verifier_, &Background::cancel);
    start();
}

void VerifyDialog::layOut() {
    auto* close = new QPushButton(tr("Close"));
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(spacing::medium);
    buttons->addWidget(open_);
    buttons->addStretch();
    for (QPushButton* button : {stop_, verify_, close}) {
        buttons->addWidget(button);
    }
    auto* state = new QGridLayout;
    state->setHorizontalSpacing(spacing::large);
    state->setVerticalSpacing(spacing::small);
    state->setColumnStretch(1, 1);
    state->addWidget(mark_, 0, 0, 2, 1, Qt::AlignTop);
    state->addWidget(verdict_, 0, 1);
    state->addWidget(summary_, 1, 1);
    state->addWidget(progress_, 2, 1);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(spacing::wide, spacing::wide, spacing::wide, spacing::wide);
    column->setSpacing(spacing::large);
    column->addWidget(new MarkingLabel(session_, this));
    column->addWidget(form_);
    column->addSpacing(spacing::medium);
    column->addLayout(state);
    column->addWidget(table_, 1);
    column->addWidget(detail_, 1);
    column->addLayout(buttons);
    for (QPushButton* button : {open_, stop_, close}) {
        button->setAutoDefault(false);
    }
    verify_->setDefault(true);
    resize(verifyDialogSize);
}

void VerifyDialog::start() {
    verifier_.cancel();
    Diagnostics mistakes;
    const std::optional<VerifyForm::Request> request = form_->request(mistakes);
    if (!request) {
        refuse(mistakes);
        return;
    }
    showState(icon("htn"), tr("Running the trees and their HTNs…"),
              tr("Every order, message and outcome is compared, tick by tick."), true);
    const RunControl& run = session_.run();
    // One core is left for the window.
    const VerifyPlan plan{.firstSeed = run.settings().seed,
                          .seeds = request->seeds,
                          .threads = std::max(1, coreCount() - 1),
                          .tiles = run.tiles()};
    verifier_.start([this, plan, wanted = *request, scene = run.scene(), settings = run.settings(),
                     project = withFilesOf(
                         run.settings(), session_.workspace().projectOf(run.scene()), run.scene()),
                     catalog = session_.workspace().catalog()](
                        const Background::Cancelled& cancelled) -> std::function<void()> {
        Diagnostics ofScene;
        const auto trees = compileScene(project, scene, catalog, ofScene, settings.changes());
        if (!trees) {
            return [this, ofScene] { refuse(ofScene); };
        }
        Diagnostics diagnostics;
        if (auto results = verify(trees, wanted, plan, cancelled, diagnostics)) {
            return [this, diagnostics, found = std::move(*results)] {
                showResults(found, diagnostics);
            };
        }
        return [this, diagnostics] { refuse(diagnostics); };
    });
}

std::optional<VerifyResults> VerifyDialog::verify(const std::shared_ptr<const Setup>& trees,
                                                  const VerifyForm::Request& request,
                                                  VerifyPlan plan,
                                                  const Background::Cancelled& cancelled,
                                                  Diagnostics& diagnostics) {
    const std::optional<Pairing> pairing = pairUp(trees, request.choices, diagnostics);
    if (!pairing) {
        return std::nullopt;
    }
    std::size_t shown = 0;
    plan.interrupted = [&](std::size_t done, std::size_t total) {
        if (std::exchange(shown, done) != done && !cancelled()) {
            QMetaObject::invokeMethod(this, [this, done, total] {
                progress_->setMaximum(done < total ? static_cast<int>(total) : 0);
                progress_->setValue(static_cast<int>(done));
            });
        }
        return cancelled();
    };
    checkSeeds(*pairing, plan, diagnostics);
    if (diagnostics.hasErrors()) {
        return std::nullopt;
    }
    const auto runs = verifyAll(std::span(&*pairing, 1), plan);
    std::optional<std::vector<JythonReplay>> replays(std::in_place);
    if (runs && request.choices.jython) {
        JythonOptions options;
        options.run.tiles = plan.tiles;
        options.interrupted = cancelled;
        replays = replayUnderJython(jythonRequestsFor(*runs), diagnostics, options);
    }
    return runs && replays ? std::optional(resultsOf(*runs, *replays, plan.tiles)) : std::nullopt;
}

void VerifyDialog::stop() {
    verifier_.cancel();
    showState(icon("htn"), tr("Stopped"), tr("Nothing was verified."), false);
}

void VerifyDialog::refuse(const Diagnostics& diagnostics) {
    showState(icon("error", &Theme::error), tr("The scene cannot be verified"),
              tr("The cause is given below."), false);
    detail_->setPlainText(summaryOf(diagnostics));
}

void VerifyDialog::showResults(VerifyResults results, const Diagnostics& warnings) {
    const auto markFor = [](bool differs) {
        return differs ? icon("failure", &Theme::failure) : icon("success", &Theme::success);
    };
    const auto first = std::ranges::find(results.rows, true, &VerifyResults::Row::differs);
    const bool differs = first != results.rows.end();
    const int shown = differs ? static_cast<int>(first - results.rows.begin()) : 0;
    const QString remarks = summaryOf(warnings);
    if (results.showsNothing) {
        showState(icon("warning", &Theme::warning), results.verdict, remarks, false);
        return;
    }
    showState(markFor(differs), results.verdict,
              remarks.isEmpty() ? results.summary : results.summary + '\n' + remarks, false);
    results_ = std::move(results);
    for (const VerifyResults::Row& row : results_.rows) {
        auto* item = new QTreeWidgetItem(table_, row.cells);
        item->setIcon(verifyResultColumn, markFor(row.differs));
        item->setTextAlignment(verifyResultColumn + 1, Qt::AlignRight | Qt::AlignVCenter);
    }
    table_->setCurrentItem(table_->topLevelItem(shown));
}

void VerifyDialog::showState(const QIcon& mark, const QString& verdict, const QString& summary,
                             bool busy) {
    results_ = {};
    table_->clear();
    showRow();
    mark_->setPixmap(mark.pixmap(2 * iconSize));
    verdict_->setText(verdict);
    summary_->setText(summary);
    progress_->setRange(0, 0);
    progress_->setVisible(busy);
    stop_->setVisible(busy);
}

const VerifyResults::Row* VerifyDialog::currentRow() const {
    const auto row = static_cast<std::size_t>(table_->indexOfTopLevelItem(table_->currentItem()));
    return row < results_.rows.size() ? &results_.rows[row] : nullptr;
}

void VerifyDialog::showRow() {
    const VerifyResults::Row* row = currentRow();
    detail_->setPlainText(row != nullptr ? row->detail : QString());
    open_->setEnabled(row != nullptr && row->runs);
}

void VerifyDialog::openBothRuns() {
    if (const VerifyResults::Row* row = currentRow(); row != nullptr && row->runs) {
        openDifference(*row->runs, parentWidget());
    }
}

} // namespace sandtable::ide
