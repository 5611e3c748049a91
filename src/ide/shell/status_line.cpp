#include "ide/shell/status_line.h"

#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/shell/actions.h"
#include "ide/state/shown_transfer.h"

#include <QLabel>
#include <QProgressBar>

namespace sandtable::ide {
namespace {

constexpr int widestSourceName = 200;
constexpr std::chrono::seconds noticeTime{12};

/// Work that ends sooner than this shows no progress bar, which would only flicker.
constexpr std::chrono::milliseconds progressPeriod{200};

QString counted(std::ptrdiff_t count, const QString& one, const QString& many) {
    return count == 1 ? one : many.arg(count);
}

} // namespace

StatusLine::StatusLine(Session& session, QAction* showProblems, QWidget* parent)
    : QStatusBar(parent),
      session_(session),
      notice_(plainLabel({})),
      progress_(new QProgressBar),
      stop_(buttonFor(makeAction(this, {"stopSeeking", tr("Stop Here"), "stop"},
                                 [this] { session_.playback().pause(); }))),
      mode_(plainLabel({}, "muted")),
      export_(new QToolButton),
      problems_(new QToolButton) {
    setSizeGripEnabled(false);
    notice_->setObjectName("notice");
    notice_->setIndent(spacing::small);
    notice_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    progress_->setAccessibleName(tr("Progress of the simulation"));
    progress_->setFixedSize(200, iconSize + spacing::tiny);
    problems_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    problems_->setFocusPolicy(Qt::TabFocus);
    connect(problems_, &QToolButton::clicked, showProblems, &QAction::trigger);
    export_->setObjectName("exportState");
    export_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    export_->setFocusPolicy(Qt::TabFocus);
    connect(export_, &QToolButton::clicked, this, &StatusLine::exportRequested);
    addWidget(notice_, 1);
    addPermanentWidget(progress_);
    addPermanentWidget(stop_);
    addPermanentWidget(mode_);
    addPermanentWidget(export_);
    addPermanentWidget(problems_);

    noticeTimer_.setSingleShot(true);
    noticeTimer_.setInterval(noticeTime);
    progressTimer_.setInterval(progressPeriod);
    connect(&noticeTimer_, &QTimer::timeout, notice_, &QLabel::clear);
    connect(&progressTimer_, &QTimer::timeout, this, &StatusLine::showProgress);
    connect(&session, &Session::notice, this, &StatusLine::showNotice);
    connect(&session.playback(), &Playback::stateChanged, this, &StatusLine::showState);
    connect(&session.workspace(), &Workspace::problemsChanged, this, &StatusLine::showProblemCount);
    connect(&session.transfer(), &ShownTransfer::changed, this, &StatusLine::showExport);
    connect(&session.playback(), &Playback::frameChanged, this, &StatusLine::showSpeed);
    connect(&session.playback(), &Playback::moved, this, [this] { meter_.reset(); });
    clock_.start();
    showState();
    showProblemCount();
    showExport();
}

void StatusLine::showExport() {
    const std::optional<LastExport>& last = session_.transfer().lastExport();
    export_->setVisible(last.has_value());
    if (last) {
        export_->setIcon(icon("export", last->isStale() ? &Theme::warning : &Theme::success));
        export_->setText(last->isStale()
                             ? tr("Export is stale: %1")
                                   .arg(withoutMnemonics(fontMetrics().elidedText(
                                       toQString(last->source), Qt::ElideMiddle, widestSourceName)))
                             : tr("Export is current"));
        export_->setToolTip(plainTooltip(last->describe()));
    }
}

void StatusLine::showNotice(const QString& text) {
    notice_->setText(text.simplified());
    notice_->setToolTip(plainTooltip(text));
    noticeTimer_.start();
}

QString StatusLine::modeText() const {
    const Frame* frame = session_.frame();
    if (!frame) {
        return {};
    }
    if (QString speed = meter_.text(session_.playback().speed());
        session_.playback().isPlaying() && !speed.isEmpty()) {
        return speed;
    }
    if (!frame->history) {
        return tr("Stored results: they cannot be changed");
    }
    if (session_.run().isAtStart()) {
        return tr("At the start: changes edit the scene");
    }
    return frame->finished ? tr("The run has ended")
                           : tr("In mid-run: changes apply from this tick on");
}

void StatusLine::showState() {
    mode_->setText(modeText());
    if (!session_.playback().isBusy()) {
        progressTimer_.stop();
        showProgress();
    } else if (!progressTimer_.isActive()) {
        progressTimer_.start();
    }
}

void StatusLine::showSpeed() {
    if (session_.frame() && session_.playback().isPlaying() && !session_.playback().isBusy()) {
        meter_.note(session_.frame()->time, static_cast<double>(clock_.elapsed()) / 1000);
        mode_->setText(modeText());
    } else {
        meter_.reset();
    }
}

void StatusLine::showProgress() {
    const Playback& playback = session_.playback();
    const std::optional<double> share = playback.seekProgress();
    progress_->setVisible(share || playback.isLoading());
    stop_->setVisible(share.has_value());
    progress_->setFormat(share ? tr("Simulating to tick %1").arg(playback.tick())
                               : tr("Preparing the scene"));
    progress_->setValue(static_cast<int>(share.value_or(0) * 100));
}

void StatusLine::showProblemCount() {
    const std::vector<Diagnostic>& problems = session_.workspace().problems();
    const auto errors = std::ranges::count(problems, Severity::Error, &Diagnostic::severity);
    if (errors > 0) {
        problems_->setIcon(icon("error", &Theme::error));
        problems_->setText(counted(errors, tr("1 error"), tr("%1 errors")));
    } else if (!problems.empty()) {
        problems_->setIcon(icon("warning", &Theme::warning));
        problems_->setText(counted(std::ssize(problems), tr("1 warning"), tr("%1 warnings")));
    } else {
        problems_->setIcon(icon("check", &Theme::success));
        problems_->setText(tr("No problems"));
    }
}

} // namespace sandtable::ide
