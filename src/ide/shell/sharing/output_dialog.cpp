#include "ide/shell/sharing/output_dialog.h"

#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/shell/prompts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDesktopServices>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QUrl>

namespace sandtable::ide {

OutputDialog::OutputDialog(Session& session, const Words& words, QWidget* parent)
    : QDialog(parent),
      session_(session),
      subject_(new QComboBox),
      target_(new QLineEdit),
      outcome_(plainLabel({})),
      problems_(new QPlainTextEdit),
      progress_(new QProgressBar),
      open_(new QPushButton(tr("&Open It"))),
      start_(new QPushButton(words.start)),
      close_(new QPushButton(tr("Cancel"))) {
    setWindowTitle(words.title);
    subject_->setObjectName("outputSubject");
    subject_->setAccessibleName(words.subject);
    subject_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    target_->setObjectName("outputTarget");
    target_->setAccessibleName(words.target);
    outcome_->setObjectName("outputOutcome");
    outcome_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    progress_->setAccessibleName(tr("Progress"));
    progress_->setTextVisible(false);
    progress_->setFixedHeight(spacing::medium);
    start_->setObjectName("outputStart");
    layOut(words);
    start_->setDefault(true);
    progress_->hide();
    open_->hide();

    connect(subject_, &QComboBox::currentIndexChanged, this, [this](int index) {
        target_->setText(toQString(usualTarget(subjects_.at(static_cast<std::size_t>(index)))));
    });
    connect(start_, &QPushButton::clicked, this, &OutputDialog::begin);
    connect(close_, &QPushButton::clicked, this, &QDialog::reject);
    connect(open_, &QPushButton::clicked, this, [this] { openResult(result_); });
}

void OutputDialog::layOut(const Words& words) {
    constexpr int textWidth = 520;
    QLabel* about = plainLabel(words.about, "muted");
    for (QLabel* label : {about, outcome_}) {
        label->setWordWrap(true);
        label->setFixedWidth(textWidth);
    }
    auto* choose = new QPushButton(tr("&Browse…"));
    choose->setAutoDefault(false);
    connect(choose, &QPushButton::clicked, this, [this] {
        if (const QString chosen = browse(typedFolder(target_->text())); !chosen.isEmpty()) {
            target_->setText(chosen);
        }
    });
    auto* place = new QHBoxLayout;
    place->setSpacing(spacing::medium);
    place->addWidget(target_, 1);
    place->addWidget(choose);
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(spacing::medium);
    buttons->addWidget(open_);
    buttons->addStretch();
    buttons->addWidget(start_);
    buttons->addWidget(close_);
    form_ = new QFormLayout;
    form_->setSpacing(spacing::large);
    form_->addRow(words.subject, subject_);
    form_->addRow(words.target, place);
    problems_->setObjectName("outputProblems");
    problems_->setAccessibleName(tr("Problems"));
    problems_->setReadOnly(true);
    problems_->setFixedHeight(96);

    // What comes and goes is outside the form, which misplaces rows after a hidden one.
    column_ = new QVBoxLayout(this);
    column_->setSizeConstraint(QLayout::SetFixedSize);
    column_->setContentsMargins(spacing::wide, spacing::wide, spacing::wide, spacing::wide);
    column_->setSpacing(spacing::large);
    column_->addWidget(about);
    column_->addLayout(form_);
    column_->addWidget(outcome_);
    column_->addWidget(problems_);
    column_->addWidget(progress_);
    column_->addLayout(buttons);
    showProblems({});
}

void OutputDialog::offer(const QString& text, const Path& subject) {
    if (const auto known = std::ranges::find(subjects_, subject); known != subjects_.end()) {
        subject_->setItemText(static_cast<int>(known - subjects_.begin()), text);
        return;
    }
    subjects_.push_back(subject);
    subject_->addItem(text);
}

void OutputDialog::offerOpenDocuments() {
    if (const OpenDocument* scene = session_.scene()) {
        offer(tr("The scene %1").arg(toQString(stemOf(scene->path()))), scene->path());
    }
    if (const OpenDocument* shown = session_.shown()) {
        offer(tr("The behavior %1").arg(toQString(stemOf(shown->path()))), shown->path());
    }
}

void OutputDialog::openResult(const Path& result) {
    QDesktopServices::openUrl(QUrl::fromLocalFile(toQString(result)));
}

void OutputDialog::addPanel(QWidget* panel) {
    column_->insertWidget(column_->indexOf(outcome_), panel);
}

void OutputDialog::showProblems(const QString& text) {
    problems_->setPlainText(text);
    problems_->setVisible(!text.isEmpty());
}

void OutputDialog::focusOnOpening() {
    open_->setDefault(true);
    open_->setFocus();
}

void OutputDialog::setTargetEnabled(bool enabled) {
    target_->setEnabled(enabled);
}

void OutputDialog::setStartText(const QString& text) {
    start_->setText(text);
}

void OutputDialog::addOption(QWidget* option, const QString& label) {
    form_->addRow(label, option);
    if (!label.isEmpty()) {
        option->setAccessibleName(label);
    }
}

void OutputDialog::begin() {
    const Path target = typedFolder(target_->text());
    if (target.empty()) {
        outcome_->setText(tr("Say where it should go."));
        return;
    }
    start_->setEnabled(false);
    close_->setText(tr("Cancel"));
    open_->hide();
    outcome_->clear();
    showProblems({});
    percent_ = -1;
    progress_->setValue(0);
    progress_->show();
    start(subjects_.at(static_cast<std::size_t>(subject_->currentIndex())), target);
}

void OutputDialog::showProgress(const QString& doing, double share) {
    const int percent = static_cast<int>(share * 100);
    if (percent_.exchange(percent) != percent) {
        QMetaObject::invokeMethod(this, [this, doing, percent] {
            outcome_->setText(doing + "…");
            progress_->setValue(percent);
        });
    }
}

void OutputDialog::conclude(const QString& outcome, const Path& result) {
    result_ = result;
    progress_->hide();
    outcome_->setText(outcome);
    start_->setEnabled(true);
    open_->setVisible(!result.empty());
    if (!result.empty()) {
        close_->setText(tr("Close"));
        close_->setDefault(true);
        close_->setFocus();
    }
}

} // namespace sandtable::ide
