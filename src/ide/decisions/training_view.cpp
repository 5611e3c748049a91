#include "ide/decisions/training_view.h"

#include "core/json_comments.h"
#include "ide/decisions/policy_view.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/state/session.h"
#include "study/expectations.h"
#include "study/suite.h"
#include "train/trainer.h"

#include <fmt/format.h>

#include <QBoxLayout>
#include <QElapsedTimer>
#include <QLabel>
#include <QPushButton>

namespace sandtable::ide {
namespace {

/// False if it fails, which the session then announces.
bool savePolicy(Session& session, const Policy& policy, const Path& file) {
    Workspace& workspace = session.workspace();
    const std::string text = formatPolicy(policy);
    Diagnostics diagnostics;
    std::error_code ignored;
    const bool exists = workspace.find(file) != nullptr || std::filesystem::exists(file, ignored);
    OpenDocument* document = exists ? workspace.open(file, diagnostics)
                                    : workspace.create(file, DataFile{text}, diagnostics);
    const Recommented fresh = withCommentsOf(document != nullptr ? document->text() : "", text);
    if (document == nullptr ||
        !document->apply({toStdString(TrainingView::tr("Train")), {SetText{fresh.text}}}) ||
        !workspace.save(*document, file, diagnostics)) {
        emit session.failed(TrainingView::tr("The policy was not saved."), diagnostics);
        return false;
    }
    if (!fresh.dropped.empty()) {
        emit session.notice(TrainingView::tr("The new policy has no place for these comments: %1")
                                .arg(toQString(fmt::format("{}", fmt::join(fresh.dropped, " ")))));
    }
    return true;
}

} // namespace

TrainingView::TrainingView(Session& session, const OpenDocument& plan, QWidget* parent)
    : QWidget(parent),
      session_(session),
      plan_(plan),
      train_(new QPushButton),
      keep_(new QPushButton(tr("Keep Policy"))),
      standing_(plainLabel(tr("The plan is below."), "muted")),
      view_(new PolicyView) {
    train_->setObjectName("train");
    train_->setProperty("role", "primary");
    keep_->setObjectName("keepPolicy");
    keep_->setToolTip(tr("Writes it to the file that the LearnedSelector names"));
    standing_->setObjectName("trainingStanding");
    standing_->setWordWrap(true);
    standing_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    view_->hide();
    auto* row = new QHBoxLayout;
    row->setContentsMargins(spacing::medium, spacing::small, spacing::medium, spacing::small);
    row->setSpacing(spacing::medium);
    row->addWidget(train_);
    row->addWidget(keep_);
    row->addWidget(standing_, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(view_, 1);
    connect(train_, &QPushButton::clicked, this, &TrainingView::train);
    connect(keep_, &QPushButton::clicked, this, &TrainingView::keep);
    showButtons();
}

TrainingSources TrainingView::sourcesIn(Session& session) {
    TrainingSources sources;
    for (const OpenDocument* document : session.workspace().documents()) {
        sources.documents.emplace(document->path(), document->contentInForce());
    }
    return sources;
}

void TrainingView::train() {
    if (thread_.isBusy()) {
        thread_.cancel();
        standing_->setText(tr("Stopped."));
        showButtons();
        return;
    }
    learned_.reset();
    standing_->setText(tr("Starting…"));
    thread_.start([this, file = plan_.path(), sources = sourcesIn(session_)](
                      const Background::Cancelled& cancelled) -> std::function<void()> {
        Diagnostics diagnostics;
        const std::optional<Training> training = loadTraining(file, diagnostics, sources);
        QElapsedTimer shown;
        const auto learned = [&](const Policy& policy) {
            if (!shown.isValid() || shown.elapsed() > 100) {
                shown.start();
                const double runs =
                    training->first.runs() + static_cast<double>(training->plan.runCount());
                QMetaObject::invokeMethod(this,
                                          [this, policy, runs, target = training->policyFile] {
                                              showProgress(policy, runs, target);
                                          });
            }
        };
        const auto policy =
            training
                ? sandtable::train(*training,
                                   {coreCount(), [&](std::size_t) { return cancelled(); }, learned},
                                   diagnostics)
                : std::nullopt;
        return [this, policy, diagnostics, target = training ? training->policyFile : Path()] {
            finish(policy, target, diagnostics);
        };
    });
    showButtons();
}

void TrainingView::showProgress(const Policy& policy, double runs, const Path& file) {
    if (thread_.isBusy()) {
        learned_ = policy;
        policyFile_ = file;
        view_->setPolicy(policy, runs);
        view_->show();
        standing_->setText(tr("%1 of %2 runs").arg(policy.runs()).arg(runs));
    }
}

void TrainingView::finish(const std::optional<Policy>& policy, const Path& file,
                          const Diagnostics& diagnostics) {
    learned_ = policy;
    policyFile_ = file;
    if (policy) {
        view_->setPolicy(*policy);
        view_->show();
        standing_->setText(tr("After %1 runs the mean reward is %2, on few seeds.")
                               .arg(policy->runs())
                               .arg(policy->trendAt(policy->curve.size() - 1), 0, 'f', 1));
    } else {
        standing_->setText(capitalized(toQString(firstErrorOf(diagnostics))));
    }
    showButtons();
}

void TrainingView::keep() {
    if (!learned_ || !savePolicy(session_, *learned_, policyFile_)) {
        return;
    }
    standing_->setText(tr("Saved as %1.").arg(toQString(policyFile_.filename())));
    learned_.reset();
    showButtons();
}

void TrainingView::showButtons() {
    train_->setText(thread_.isBusy() ? tr("Stop") : tr("Train"));
    keep_->setEnabled(learned_ && !thread_.isBusy());
}

} // namespace sandtable::ide
