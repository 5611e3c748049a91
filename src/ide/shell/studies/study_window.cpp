#include "ide/shell/studies/study_window.h"

#include "ide/look/empty_hint.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/form_dialog.h"
#include "ide/panels/marking_label.h"
#include "ide/panels/value_text.h"
#include "ide/shell/prompts.h"
#include "ide/shell/studies/results_view.h"
#include "ide/shell/studies/run_inquiry.h"
#include "ide/shell/studies/study_form.h"
#include "ide/state/samples.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QDesktopServices>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QScreen>
#include <QShortcut>
#include <QSplitter>
#include <QStyle>
#include <QUrl>

namespace sandtable::ide {
namespace {

constexpr QSize studyWindowSize(1180, 780);
constexpr int studyFormWidth = 350;

Path usualResultsFolder(const Path& study) {
    return (isUsersOwn(study) ? study.parent_path() : toPath(QDir::homePath())) /
           (stemOfStudy(study) + "_results");
}

/// The first error, or else the first warning.
QString worstOf(const Diagnostics& problems) {
    const auto worst = std::ranges::min_element(problems.all(), {}, &Diagnostic::severity);
    return worst != problems.all().end() ? textOfProblem(*worst) : QString();
}

} // namespace

StudyWindow::StudyWindow(Session& session, std::unique_ptr<StudyDraft> draft,
                         std::function<void()> saveProject, QWidget& mainWindow)
    : QWidget(&mainWindow, Qt::Window),
      session_(session),
      draft_(std::move(draft)),
      saveProject_(std::move(saveProject)),
      form_(new FormSheet(session, [this] { return studyRows(session_, draft_->whole()); })),
      verdict_(plainLabel({})),
      folder_(new QLineEdit(toQString(usualResultsFolder(draft_->file())))),
      run_(new QPushButton),
      save_(new QPushButton(tr("&Save"))),
      report_(new QPushButton(icon("report"), tr("&Open the Report"))),
      tally_(plainLabel({}, "title")),
      progress_(new QProgressBar),
      results_(new ResultsView),
      inquiry_(new RunInquiry(session)),
      hint_(new EmptyHint("flask", {}, {})) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Study: %1").arg(toQString(stemOfStudy(file())).replace("[*]", "[*][*]")) +
                   "[*]");
    auto* halves = new QSplitter;
    halves->setChildrenCollapsible(false);
    halves->addWidget(makeSetupSide());
    halves->addWidget(makeResultsSide());
    halves->setStretchFactor(1, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(new MarkingLabel(session, this));
    column->addWidget(halves, 1);
    resize(studyWindowSize.boundedTo(screen()->availableSize() * 0.92));
    halves->setSizes({studyFormWidth, width() - studyFormWidth});
    addKeys();

    connect(draft_.get(), &StudyDraft::changed, this, &StudyWindow::checkDraft);
    connect(&session.workspace(), &Workspace::documentsChanged, this, &StudyWindow::checkDraft);
    connect(save_, &QPushButton::clicked, this, &StudyWindow::save);
    connect(run_, &QPushButton::clicked, this,
            [this] { study_.isRunning() ? study_.stop() : run(false); });
    connect(folder_, &QLineEdit::editingFinished, this, [this] {
        if (folder_->isModified() && !study_.isRunning()) {
            folder_->setModified(false);
            study_.look(file(), folder());
        }
    });
    connect(report_, &QPushButton::clicked, this, [this] {
        QDesktopServices::openUrl(QUrl::fromLocalFile(toQString(folder() / resultsReportName)));
    });
    connect(&study_, &StudySession::progressed, this, &StudyWindow::showProgress);
    connect(&study_, &StudySession::finished, this, &StudyWindow::showOutcome);
    connect(&study_, &StudySession::blockedByResults, this, &StudyWindow::askToDiscard,
            Qt::QueuedConnection);
    connect(results_, &ResultsView::selectionChanged, this,
            [this] { inquiry_->setRun(study_.outcome(), results_->selectedRun()); });
    connect(results_, &ResultsView::runChosen, inquiry_, &RunInquiry::openInDebugger);
    connect(inquiry_, &RunInquiry::debuggerWanted, &mainWindow, [&mainWindow] {
        mainWindow.raise();
        mainWindow.activateWindow();
    });
    checkDraft();
    showOutcome({});
    study_.look(file(), folder());
}

/// A field hands over its text as it loses the focus, which must be while the draft is there.
StudyWindow::~StudyWindow() {
    draft_->disconnect(this);
    folder_->disconnect(this);
    delete form_;
}

QWidget* StudyWindow::makeSetupSide() {
    verdict_->setObjectName("studyVerdict");
    verdict_->setWordWrap(true);
    verdict_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Minimum);
    folder_->setObjectName("resultsFolder");
    folder_->setAccessibleName(tr("Folder for the results"));
    run_->setObjectName("runStudy");
    run_->setProperty("role", "primary");
    auto* where = new QHBoxLayout;
    where->addWidget(plainLabel(tr("Results in"), "muted"));
    where->addWidget(folder_, 1);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(save_);
    buttons->addWidget(run_, 1);
    auto* foot = new QVBoxLayout;
    foot->setContentsMargins(spacing::large, 0, spacing::large, spacing::large);
    foot->setSpacing(spacing::medium);
    foot->addWidget(verdict_);
    foot->addLayout(where);
    foot->addLayout(buttons);
    auto* side = new QWidget;
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->setSpacing(spacing::medium);
    column->addWidget(form_, 1);
    column->addLayout(foot);
    return side;
}

QWidget* StudyWindow::makeResultsSide() {
    tally_->setObjectName("studyTally");
    tally_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    progress_->setAccessibleName(tr("Progress of the study"));
    progress_->setTextVisible(false);
    progress_->setFixedHeight(spacing::medium);
    auto* top = new QHBoxLayout;
    top->addWidget(tally_, 1);
    top->addWidget(report_);
    auto* side = new QWidget;
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins(spacing::large, spacing::large, spacing::large, spacing::large);
    column->setSpacing(spacing::medium);
    column->addLayout(top);
    column->addWidget(progress_);
    column->addWidget(hint_, 1);
    column->addWidget(results_, 1);
    column->addWidget(inquiry_);
    return side;
}

void StudyWindow::addKeys() {
    new QShortcut(QKeySequence::Save, this, this, &StudyWindow::save);
    new QShortcut(QKeySequence::Close, this, this, &QWidget::close);
    new QShortcut(QKeySequence::Undo, this, draft_.get(), &StudyDraft::undo);
    new QShortcut(QKeySequence::Redo, this, draft_.get(), &StudyDraft::redo);
}

Path StudyWindow::folder() const {
    const Path typed = typedFolder(folder_->text());
    return typed.empty() ? usualResultsFolder(file()) : typed;
}

void StudyWindow::checkDraft() {
    setWindowModified(draft_->isModified());
    save_->setEnabled(draft_->isModified());
    QMetaObject::invokeMethod(form_, &FormSheet::refresh, Qt::QueuedConnection);
    checker_.start(
        [this, json = draft_->content(), path = file()](const Background::Cancelled& cancelled) {
            Diagnostics problems;
            const std::shared_ptr<const Study> study = loadStudy(json, path, cancelled, problems);
            QString words = worstOf(problems);
            if (study) {
                const StudyPlan& plan = study->plan;
                words.prepend(tr("Points × seeds: %1 × %2 = %3 runs.\n")
                                  .arg(plan.points.size())
                                  .arg(plan.seeds)
                                  .arg(plan.runCount()));
            }
            return [this, words, isSound = study != nullptr] {
                verdict_->setText(words.trimmed());
                verdict_->setProperty("role", isSound ? "muted" : "error");
                verdict_->style()->polish(verdict_);
            };
        });
}

bool StudyWindow::save() {
    commitTyping();
    if (!draft_->isModified()) {
        return true;
    }
    if (draft_->isOutOfDate() &&
        !agreesToReplace(this, tr("Another program has changed the study's file."),
                         tr("Saving replaces what it wrote."))) {
        return false;
    }
    QStringList dropped;
    for (const std::string& comment : draft_->commentsThatSavingDrops()) {
        dropped.append(toQString(comment));
    }
    if (!mayLoseComments(this, dropped)) {
        return false;
    }
    Diagnostics diagnostics;
    if (!draft_->save(diagnostics)) {
        showFailure(this, tr("The study was not saved."), diagnostics);
    }
    return !diagnostics.hasErrors();
}

bool StudyWindow::saveWhatItReads() {
    if (!session_.workspace().modifiedDocuments().empty()) {
        const std::optional<int> answer =
            ask(this, tr("Save the changed scenes and trees first?"),
                tr("A study runs the files as they are saved, here as on a cluster."),
                {tr("&Save and Run"), tr("Run What &Was Saved")});
        if (answer == 0) {
            saveProject_();
        }
        if (!answer || (answer == 0 && !session_.workspace().modifiedDocuments().empty())) {
            return false;
        }
    }
    return save();
}

void StudyWindow::run(bool fresh) {
    if (fresh || saveWhatItReads()) {
        study_.run(file(), folder(), fresh);
        progress_->setRange(0, 0);
        tally_->setText(tr("Starting…"));
        hint_->setText(tr("The study is running"),
                       tr("Stop it to see the runs so far. None is lost."));
        showRunning();
    }
}

void StudyWindow::askToDiscard(const Diagnostics& why) {
    showOutcome({});
    if (ask(this, tr("Discard the earlier results, and start again?"),
            tr("%1.\n\nTo keep them and run too, name another folder.")
                .arg(capitalized(toQString(why.all().front().message))),
            {tr("&Keep Them"), tr("&Discard and Run")}) == 1) {
        run(true);
    }
}

void StudyWindow::showProgress(const StudyProgress& progress) {
    progress_->setRange(0, static_cast<int>(progress.total));
    progress_->setValue(static_cast<int>(progress.done));
    tally_->setText(toQString(describe(progress)));
}

void StudyWindow::showRunning() {
    run_->setText(study_.isRunning() ? tr("Sto&p") : tr("&Run the Study"));
    progress_->setVisible(study_.isRunning());
    folder_->setEnabled(!study_.isRunning());
}

void StudyWindow::showOutcome(const Diagnostics& problems) {
    const std::shared_ptr<const StudyOutcome>& outcome = study_.outcome();
    const bool wasRun = progress_->isVisible();
    showRunning();
    std::error_code ignored;
    report_->setEnabled(outcome && std::filesystem::exists(folder() / resultsReportName, ignored));
    results_->setVisible(outcome != nullptr);
    inquiry_->setVisible(outcome != nullptr);
    hint_->setVisible(outcome == nullptr);
    tally_->setText(outcome ? toQString(outcome->analysis().tally()) : QString());
    if (outcome) {
        results_->showOutcome(outcome);
    }
    hint_->setText(tr("No results yet"),
                   problems.hasErrors() && !wasRun
                       ? tr("The folder has some that cannot be shown. %1.")
                             .arg(worstOf(problems).section('\n', 0, 0))
                       : tr("Say what to vary and what to measure, and run the study."));
    if (problems.hasErrors() && wasRun) {
        showFailure(this, tr("The study could not run."), problems);
    }
}

void StudyWindow::changeEvent(QEvent* event) {
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && !draft_->isModified() &&
        draft_->isOutOfDate()) {
        Diagnostics diagnostics;
        if (!draft_->reload(diagnostics)) {
            verdict_->setText(summaryOf(diagnostics));
        }
    }
    QWidget::changeEvent(event);
}

void StudyWindow::closeEvent(QCloseEvent* event) {
    commitTyping();
    const std::optional<int> answer =
        draft_->isModified()
            ? ask(this, tr("Save the changes to %1?").arg(toQString(file().filename())),
                  tr("Otherwise they are lost."), {tr("&Save"), tr("&Discard")})
            : 1;
    event->setAccepted(answer == 1 || (answer == 0 && save()));
}

} // namespace sandtable::ide
