#include "ide/shell/exporting/logs_dialog.h"

#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/shell/prompts.h"
#include "ide/state/samples.h"
#include "record/recording/marking.h"
#include "record/run_logs.h"
#include "study/verification.h"

#include <QBoxLayout>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>

namespace sandtable::ide {
namespace {

constexpr int logsDialogWidth = 520;
constexpr double longestLogPeriod = 3600;
constexpr int wholeRunPercent = 100;

Path usualLogsFolder(const Path& scene) {
    return (isUsersOwn(scene) ? projectRootOf(scene) / "logs"
                              : toPath(QDir::homePath()) / "sandtable-logs") /
           stemOf(scene);
}

} // namespace

LogsDialog::LogsDialog(Session& session, QWidget* parent)
    : QDialog(parent),
      session_(session),
      folder_(new QLineEdit(toQString(usualLogsFolder(session.run().scene())))),
      period_(new QDoubleSpinBox),
      outcome_(plainLabel({})),
      progress_(new QProgressBar),
      write_(new QPushButton(tr("&Write"))),
      close_(new QPushButton(tr("Cancel"))) {
    setWindowTitle(tr("Write CSV Logs"));
    folder_->setObjectName("logsFolder");
    folder_->setAccessibleName(tr("Folder"));
    period_->setRange(0, longestLogPeriod);
    period_->setValue(usualLogPeriod);
    period_->setSuffix(" s");
    period_->setSpecialValueText(tr("tick"));
    outcome_->setObjectName("logsOutcome");
    outcome_->setWordWrap(true);
    outcome_->setFixedWidth(logsDialogWidth);
    outcome_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    progress_->setAccessibleName(tr("Writing"));
    progress_->setTextVisible(false);
    progress_->setFixedHeight(spacing::medium);
    write_->setObjectName("writeTheLogs");
    layOut();
    write_->setDefault(true);
    progress_->hide();
    showFolder();

    connect(folder_, &QLineEdit::textChanged, this, &LogsDialog::showFolder);
    connect(write_, &QPushButton::clicked, this, &LogsDialog::write);
    connect(close_, &QPushButton::clicked, this, &QDialog::reject);
    connect(this, &QDialog::finished, &writer_, &Background::cancel);
}

void LogsDialog::layOut() {
    const RunSettings& settings = session_.run().settings();
    QLabel* about = plainLabel(
        tr("Runs %1%2 with seed %3 from start to end, without your commands, and writes tables of "
           "entity state, detection, fire, detonation, damage, calls for fire, communication and "
           "behavior.")
            .arg(toQString(stemOf(session_.run().scene())),
                 settings.variant.empty() ? QString() : toQString(" (" + settings.variant + ")"),
                 QString::number(settings.seed)),
        "muted");
    about->setWordWrap(true);
    about->setFixedWidth(logsDialogWidth);
    auto* browse = new QPushButton(tr("&Browse…"));
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString chosen =
            QFileDialog::getExistingDirectory(this, tr("Write Logs To"), toQString(folder()));
        if (!chosen.isEmpty()) {
            folder_->setText(chosen);
        }
    });

    auto* place = new QHBoxLayout;
    place->setSpacing(spacing::medium);
    place->addWidget(folder_, 1);
    place->addWidget(browse);
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(spacing::medium);
    buttons->addStretch();
    buttons->addWidget(write_);
    buttons->addWidget(close_);
    period_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    auto* form = new QFormLayout(this);
    form->setSizeConstraint(QLayout::SetFixedSize);
    form->setContentsMargins(spacing::wide, spacing::wide, spacing::wide, spacing::wide);
    form->setSpacing(spacing::large);
    form->addRow(about);
    form->addRow(tr("Folder"), place);
    form->addRow(tr("Entity state &every"), period_);
    form->addRow(outcome_);
    form->addRow(progress_);
    form->addRow(buttons);
}

Path LogsDialog::folder() const {
    return typedFolder(folder_->text());
}

void LogsDialog::showFolder() {
    const bool replaces =
        !folder().empty() && std::ranges::any_of(loggers(), [this](const Logger& logger) {
            std::error_code ignored;
            return std::filesystem::exists(folder() / logger.file, ignored);
        });
    write_->setEnabled(!folder().empty());
    write_->setText(replaces ? tr("&Replace") : tr("&Write"));
    outcome_->setText(replaces ? tr("This folder has logs already, which will be replaced.")
                               : QString());
}

void LogsDialog::write() {
    write_->setEnabled(false);
    folder_->setEnabled(false);
    close_->setText(tr("Cancel"));
    outcome_->setText(tr("Writing… If you cancel, the logs end where the run has got to."));
    progress_->setValue(0);
    progress_->show();
    const RunControl& run = session_.run();
    writer_.start([this, scene = run.scene(), settings = run.settings(), tiles = run.tiles(),
                   project = withFilesOf(run.settings(),
                                         session_.workspace().projectOf(run.scene()), run.scene()),
                   catalog = session_.workspace().catalog(), where = folder(),
                   period = period_->value()](const Background::Cancelled& cancelled) {
        Diagnostics diagnostics;
        auto setup = compileScene(project, scene, catalog, diagnostics, settings.changes());
        if (setup && settings.asHtn) {
            setup = withHtns(*setup, diagnostics, {.form = settings.form});
        }
        Seconds length = 0;
        const std::string marking = recordedMarkingOf(scene, diagnostics);
        if (setup && !diagnostics.hasErrors()) {
            RunLogs logs(where, *setup->scenario, period, diagnostics, marking);
            Simulation simulation(setup, {.tiles = tiles});
            int shown = 0;
            length = logWholeRun(simulation, settings.seed, logs, diagnostics, [&](double share) {
                const auto percent = static_cast<int>(wholeRunPercent * share);
                if (std::exchange(shown, percent) != percent) {
                    QMetaObject::invokeMethod(this,
                                              [this, percent] { progress_->setValue(percent); });
                }
                return !cancelled() && !diagnostics.hasErrors();
            });
        }
        return [this, diagnostics, length] { conclude(diagnostics, length); };
    });
}

void LogsDialog::conclude(const Diagnostics& diagnostics, Seconds length) {
    progress_->hide();
    folder_->setEnabled(true);
    showFolder();
    close_->setText(tr("Close"));
    outcome_->setText(
        diagnostics.hasErrors()
            ? tr("The logs could not be written.\n%1").arg(summaryOf(diagnostics))
            : tr("Wrote %1 tables for a run of %2 s.").arg(loggers().size()).arg(length));
    if (!diagnostics.hasErrors()) {
        close_->setDefault(true);
        close_->setFocus();
    }
}

} // namespace sandtable::ide
