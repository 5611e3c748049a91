#include "ide/debugger/breakpoints_panel.h"

#include "ide/debugger/breakpoint_dialog.h"
#include "ide/look/empty_hint.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/frame_feed.h"
#include "ide/panels/list_rows.h"
#include "ide/state/break_control.h"
#include "ide/state/debug_settings.h"
#include "ide/state/session.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPointer>
#include <QToolButton>
#include <QTreeWidget>

namespace sandtable::ide {
namespace {

constexpr std::chrono::milliseconds hitCountingPeriod{100};

QString triggerTextOf(const Breakpoint& breakpoint, const Project& project,
                      const Catalog& catalog) {
    const QString subject =
        toQString(nameOfNodeAt(breakpoint, project, catalog).value_or(breakpoint.subject));
    switch (breakpoint.on) {
    case BreakOn::Start: return BreakpointsPanel::tr("“%1” starts").arg(subject);
    case BreakOn::Success: return BreakpointsPanel::tr("“%1” succeeds").arg(subject);
    case BreakOn::Failure: return BreakpointsPanel::tr("“%1” fails").arg(subject);
    case BreakOn::Halt: return BreakpointsPanel::tr("“%1” is halted").arg(subject);
    case BreakOn::Variable:
        return BreakpointsPanel::tr("%1 changes").arg(toQString(breakpoint.subject));
    case BreakOn::Expression:
        return BreakpointsPanel::tr("%1 becomes true").arg(toQString(breakpoint.subject));
    case BreakOn::Event: break;
    }
    const QString kind = labelFor(breakpoint.subject);
    return breakpoint.words.empty()
               ? kind
               : BreakpointsPanel::tr("%1, saying “%2”").arg(kind, toQString(breakpoint.words));
}

QString conditionTextOf(const Breakpoint& breakpoint) {
    QStringList parts{toQString(breakpoint.condition)};
    if (breakpoint.rule == HitRule::Only) {
        parts.append(BreakpointsPanel::tr("hit %1 only").arg(breakpoint.hits));
    } else if (breakpoint.hits > 1) {
        parts.append((breakpoint.rule == HitRule::From ? BreakpointsPanel::tr("from hit %1")
                                                       : BreakpointsPanel::tr("every %1 hits"))
                         .arg(breakpoint.hits));
    }
    parts.removeAll(QString(""));
    return parts.join("; ");
}

} // namespace

BreakpointsPanel::BreakpointsPanel(Session& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      list_(new QTreeWidget),
      trouble_(plainLabel({}, "warning")),
      replace_(new QToolButton),
      hint_(
          new EmptyHint("breakpoint", tr("No breakpoints"),
                        tr("Select a node and press F9, or right-click a variable or an event."))) {
    list_->setAccessibleName(tr("Breakpoints of the project"));
    list_->setHeaderLabels({tr("Break when"), tr("For"), tr("Only if"), tr("Hits"), QString()});
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    list_->setMinimumHeight(2 * spacing::huge);
    list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list_->header()->setMinimumSectionSize(2 * spacing::huge);
    layOut();
    hint_->cover(list_);
    setFocusProxy(list_);
    counting_.setSingleShot(true);
    counting_.setInterval(hitCountingPeriod);

    DebugSettings* settings = &session.debugSettings();
    connect(&counting_, &QTimer::timeout, this, &BreakpointsPanel::countHits);
    connect(list_, &QTreeWidget::itemChanged, this, &BreakpointsPanel::takeCheck);
    connect(list_, &QTreeWidget::itemClicked, this, &BreakpointsPanel::goToCurrent);
    connect(list_, &QTreeWidget::itemActivated, this, &BreakpointsPanel::editCurrent);
    connect(list_, &QTreeWidget::itemSelectionChanged, this, &BreakpointsPanel::showBreakpoints);
    connect(replace_, &QToolButton::clicked, settings, &DebugSettings::replaceFile);
    connect(settings, &DebugSettings::troubleChanged, this, &BreakpointsPanel::showTrouble);
    connect(settings, &DebugSettings::breakpointsChanged, this, [this] {
        tallies_.clear();
        showBreakpoints();
        counting_.start();
    });
    watchScreen(*this, [this] { showBreakpoints(); });
    feedFrames(session.playback(), *this, [this] {
        if (!counting_.isActive()) {
            counting_.start();
        }
    });
    connect(&session.playback(), &Playback::loaded, this, &BreakpointsPanel::showBreakpoints);
    connect(&session.breaks(), &BreakControl::changed, this, &BreakpointsPanel::showBreakpoints);
    connect(&session.workspace(), &Workspace::projectChanged, this,
            &BreakpointsPanel::showBreakpoints);
    connect(themeSignals(), &ThemeSignals::changed, this, &BreakpointsPanel::showBreakpoints);
    showTrouble();
}

void BreakpointsPanel::layOut() {
    auto* tools = new QVBoxLayout;
    tools->setContentsMargins(spacing::tiny, spacing::tiny, spacing::tiny, 0);
    tools->setSpacing(0);
    const auto offer = [&](const char* picture, const QString& text,
                           void (BreakpointsPanel::*act)()) {
        auto* action = new QAction(icon(picture), text, this);
        action->setShortcutContext(Qt::WidgetShortcut);
        connect(action, &QAction::triggered, this, act);
        list_->addAction(action);
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAccessibleName(text);
        tools->addWidget(button);
        return action;
    };
    offer("add", tr("New Breakpoint…"), &BreakpointsPanel::add);
    rowActions_ = {offer("rename", tr("Edit Breakpoint…"), &BreakpointsPanel::editCurrent),
                   offer("delete", tr("Remove Breakpoint"), &BreakpointsPanel::removeSelected)};
    rowActions_.back()->setShortcut(QKeySequence::Delete);
    tools->addStretch(1);

    trouble_->setObjectName("breakpointsTrouble");
    trouble_->setWordWrap(true);
    trouble_->setMargin(spacing::small);
    replace_->setText(tr("Save Anyway"));
    replace_->setToolTip(tr("A file that cannot be read is kept, under another name"));
    auto* warning = new QHBoxLayout;
    warning->addWidget(trouble_, 1);
    warning->addWidget(replace_);
    auto* row = new QHBoxLayout;
    row->addWidget(list_, 1);
    row->addLayout(tools);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(warning);
    column->addLayout(row, 1);
}

void BreakpointsPanel::add() {
    BreakpointDialog::edit(session_, {BreakOn::Expression, {}}, window());
}

void BreakpointsPanel::showBreakpoints() {
    if (!isOnScreen(*this)) {
        return;
    }
    const QSignalBlocker quiet(list_);
    const auto count = static_cast<int>(session_.debugSettings().breakpoints().size());
    setRowCount(*list_, count);
    for (int row = 0; row < count; ++row) {
        showRow(*list_->topLevelItem(row), static_cast<std::size_t>(row));
    }
    for (QAction* action : rowActions_) {
        action->setEnabled(!list_->selectedItems().empty());
    }
    hint_->setVisible(count == 0);
}

void BreakpointsPanel::showRow(QTreeWidgetItem& item, std::size_t index) {
    const Breakpoint& breakpoint = session_.debugSettings().breakpoints()[index];
    const QString trigger = triggerTextOf(
        breakpoint, session_.workspace().projectOf(session_.run().scene()), session_.catalog());
    const bool isCounted = breakpoint.enabled && index < tallies_.size();
    std::string problem = session_.breaks().problemOf(breakpoint);
    if (problem.empty() && isCounted) {
        problem = tallies_[index].fault;
    }
    const DebugStop* stop = session_.breaks().stop();
    const bool isHit = stop != nullptr &&
                       std::ranges::count(stop->causes, index, &DebugStop::Cause::breakpoint) > 0;

    item.setCheckState(What, breakpoint.enabled ? Qt::Checked : Qt::Unchecked);
    item.setIcon(What, isHit ? icon("play", &Theme::warning)
                             : icon("breakpoint",
                                    breakpoint.enabled ? &Theme::error : &Theme::disabledText));
    item.setText(What, breakpoint.file.empty()
                           ? trigger
                           : tr("%1, in %2").arg(trigger, toQString(stemOf(breakpoint.file))));
    item.setText(Who, breakpoint.who.empty() ? tr("Everyone") : toQString(breakpoint.who));
    item.setText(Condition, conditionTextOf(breakpoint));
    item.setText(Hits, isCounted ? QString::number(tallies_[index].hits) : QString());
    item.setText(Problem, capitalized(toQString(problem)));
    item.setIcon(Problem, problem.empty() ? QIcon() : icon("warning", &Theme::warning));
    item.setToolTip(Problem, plainTooltip(item.text(Problem)));
}

void BreakpointsPanel::showTrouble() {
    trouble_->setText(session_.debugSettings().trouble());
    trouble_->setVisible(!trouble_->text().isEmpty());
    replace_->setVisible(!trouble_->text().isEmpty());
}

void BreakpointsPanel::countHits() {
    if (!isOnScreen(*this)) {
        return;
    }
    const auto take = [self = QPointer(this)](const std::vector<HitTally>& tallies) {
        if (self) {
            self->tallies_ = tallies;
            self->showBreakpoints();
        }
    };
    if (!session_.breaks().tally(take)) {
        counting_.start();
    }
}

void BreakpointsPanel::takeCheck(QTreeWidgetItem* item) {
    std::vector<Breakpoint> all = session_.debugSettings().breakpoints();
    all.at(static_cast<std::size_t>(list_->indexOfTopLevelItem(item))).enabled =
        item->checkState(What) == Qt::Checked;
    session_.debugSettings().setBreakpoints(std::move(all));
}

std::optional<Breakpoint> BreakpointsPanel::current() const {
    const int row = list_->currentIndex().row();
    const std::vector<Breakpoint>& all = session_.debugSettings().breakpoints();
    return row >= 0 && row < std::ssize(all) ? std::optional(*(all.begin() + row)) : std::nullopt;
}

void BreakpointsPanel::goToCurrent() {
    const std::optional<Breakpoint> chosen = current();
    if (chosen && chosen->isOnNode() &&
        nameOfNodeAt(*chosen, session_.workspace().projectOf(session_.run().scene()),
                     session_.catalog())) {
        session_.jumpTo(Diagnostic{.where = {chosen->file.string(), {}, chosen->subject}});
        list_->setFocus();
    }
}

void BreakpointsPanel::editCurrent() {
    if (const std::optional<Breakpoint> chosen = current()) {
        BreakpointDialog::edit(session_, *chosen, window());
    }
}

void BreakpointsPanel::removeSelected() {
    std::vector<Breakpoint> kept;
    for (int row = 0; const Breakpoint& each : session_.debugSettings().breakpoints()) {
        if (!list_->topLevelItem(row++)->isSelected()) {
            kept.push_back(each);
        }
    }
    list_->clearSelection();
    session_.debugSettings().setBreakpoints(std::move(kept));
}

} // namespace sandtable::ide
