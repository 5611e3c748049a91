#include "ide/debugger/warnings_panel.h"

#include "debug/why/explanation.h"
#include "ide/look/empty_hint.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/frame_feed.h"
#include "ide/panels/list_rows.h"
#include "ide/state/session.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QHeaderView>
#include <QLabel>
#include <QTreeWidget>

namespace sandtable::ide {
namespace {

constexpr int millisecondsBetweenLookouts = 400;
constexpr int warningSentenceColumn = 2;

} // namespace

WarningsPanel::WarningsPanel(Session& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      list_(new QTreeWidget),
      advice_(plainLabel({}, "muted")),
      hint_(new EmptyHint("success", {}, {})) {
    list_->setObjectName("warningsList");
    list_->setAccessibleName(tr("Warnings about the run"));
    list_->setHeaderLabels({tr("Kind"), tr("Time"), tr("What happened"), tr("Repeats")});
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setMinimumHeight(spacing::huge);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list_->header()->setSectionResizeMode(warningSentenceColumn, QHeaderView::Stretch);
    advice_->setObjectName("warningAdvice");
    advice_->setWordWrap(true);
    advice_->setMargin(spacing::small);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(list_, 1);
    column->addWidget(advice_);
    hint_->cover(list_);
    setFocusProxy(list_);

    pause_.setSingleShot(true);
    pause_.setInterval(millisecondsBetweenLookouts);
    connect(&pause_, &QTimer::timeout, this, &WarningsPanel::ask);
    connect(&session.playback(), &Playback::frameChanged, this, &WarningsPanel::follow);
    connect(&session.playback(), &Playback::stateChanged, this, &WarningsPanel::follow);
    connect(list_, &QTreeWidget::itemClicked, this, &WarningsPanel::jumpTo);
    connect(list_, &QTreeWidget::itemActivated, this, &WarningsPanel::jumpTo);
    connect(list_, &QTreeWidget::currentItemChanged, this, &WarningsPanel::showAdvice);
    connect(themeSignals(), &ThemeSignals::changed, this, &WarningsPanel::showRows);
    watchScreen(*this, [this] { follow(); });
    showRows();
}

void WarningsPanel::follow() {
    const std::shared_ptr<const Frame>& frame = session_.playback().frame();
    if (!continuesRun(frame.get(), std::exchange(followed_, frame).get())) {
        inquiry_.cancel();
        asked_.reset();
        present({}, {});
    }
    if (!frame || !frame->history || !isVisible() ||
        (session_.playback().isPlaying() && !isOnScreen(*this))) {
        if (isBusy()) {
            asked_.reset();
        }
        pause_.stop();
        inquiry_.cancel();
    } else if (asked_.lock() != frame->history && !pause_.isActive() &&
               !(session_.playback().isPlaying() && inquiry_.isBusy())) {
        pause_.start();
    }
}

void WarningsPanel::ask() {
    const std::shared_ptr<const History> history = session_.frame()->history;
    asked_ = history;
    inquiry_.ask(history, [this, history](Replay& replay, const Interrupted& interrupted) {
        const Lookout& lookout =
            lookout_.to(history, replay, history->branch.furthest, interrupted);
        const std::shared_ptr<const Scenario> scenario = history->setup().scenario;
        return [this, scenario, warnings = lookout.warnings(*scenario)] {
            present(warnings, scenario);
            follow();
        };
    });
}

void WarningsPanel::present(std::vector<Warning> warnings,
                            std::shared_ptr<const Scenario> scenario) {
    warnings_ = std::move(warnings);
    scenario_ = std::move(scenario);
    showRows();
}

void WarningsPanel::showRows() {
    const int count = static_cast<int>(warnings_.size());
    setRowCount(*list_, count);
    for (int row = 0; row < count; ++row) {
        const Warning& warning = warnings_[static_cast<std::size_t>(row)];
        QTreeWidgetItem* item = list_->topLevelItem(row);
        const QStringList texts{toQString(titleOf(warning.kind)),
                                toQString(spokenTime(scenario_->timeAt(warning.tick))),
                                toQString(warning.what),
                                toQString(describeRepeats(warning, *scenario_))};
        item->setIcon(0, icon("warning", &Theme::warning));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        for (int column = 0; column < texts.size(); ++column) {
            item->setText(column, texts[column]);
            item->setToolTip(column, plainTooltip(toQString(warning.what + '\n' + warning.advice)));
            item->setForeground(column, column % 2 == 0 ? theme().text : theme().mutedText);
        }
    }
    if (const Frame* frame = session_.frame(); frame && !frame->history) {
        hint_->setText(
            tr("This run cannot be checked"),
            tr("Warnings come from running it again, and this one plays from stored results."));
    } else {
        hint_->setText(
            tr("No warnings so far"),
            tr("As the scene plays, whoever dithers, is stuck or waits in vain shows here."));
    }
    hint_->setVisible(count == 0);
    showAdvice();
    if (auto* dock = qobject_cast<QDockWidget*>(parent())) {
        dock->setWindowTitle(count > 0 ? tr("Warnings (%1)").arg(count) : tr("Warnings"));
    }
}

void WarningsPanel::showAdvice() {
    const auto row =
        static_cast<std::size_t>(std::max(0, list_->indexOfTopLevelItem(list_->currentItem())));
    advice_->setVisible(row < warnings_.size());
    advice_->setText(row < warnings_.size()
                         ? tr("What to do: %1").arg(toQString(warnings_[row].advice))
                         : QString());
}

void WarningsPanel::jumpTo(QTreeWidgetItem* item) {
    const Warning& warning =
        warnings_.at(static_cast<std::size_t>(list_->indexOfTopLevelItem(item)));
    session_.jumpTo(Moment{warning.tick, (*scenario_)[warning.entity].name,
                           warning.node.behavior.string(), warning.node.address.string()});
}

} // namespace sandtable::ide
