#include "ide/debugger/branch_list.h"

#include "debug/branches/parting.h"
#include "debug/why/explanation.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/state/session.h"

#include <QHeaderView>
#include <QMessageBox>

namespace sandtable::ide {
namespace {

constexpr int branchSerialRole = Qt::UserRole;
constexpr int branchTickRole = Qt::UserRole + 1;
constexpr int longestBranchName = 80;

bool areListedAlike(const BranchView& one, const BranchView& other) {
    return static_cast<const BranchLabel&>(one) == other &&
           (one.history == other.history ||
            (one.history && other.history &&
             one.history->branch.commands == other.history->branch.commands));
}

} // namespace

BranchList::BranchList(Session& session) : session_(session) {
    setAccessibleName(tr("Branches and their changes"));
    setColumnCount(2);
    setHeaderHidden(true);
    setExpandsOnDoubleClick(false);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    connect(this, &QTreeWidget::itemClicked, this, &BranchList::goTo);
    connect(this, &QTreeWidget::itemActivated, this, &BranchList::goTo);
    connect(this, &QTreeWidget::itemChanged, this, &BranchList::takeName);
}

BranchList::~BranchList() {
    disconnect(this); // An open editor commits as the view goes.
}

void BranchList::showFrame() {
    const Frame* frame = session_.frame();
    if (!frame) {
        return;
    }
    const bool isListed =
        frame->branch == current_ && std::ranges::equal(frame->branches, listed_, areListedAlike);
    listed_ = frame->branches;
    current_ = frame->branch;
    if (isListed) {
        return;
    }
    const QSignalBlocker quiet(this);
    clear();
    std::ranges::for_each(frame->branches, [this](const BranchView& branch) { addBranch(branch); });
    expandAll();
}

void BranchList::addBranch(const BranchView& branch) {
    const Frame& frame = *session_.frame();
    const auto timeOf = [&](Tick tick) {
        return toQString(spokenTime(frame.scenario->timeAt(tick)));
    };
    const auto found = std::ranges::find(frame.branches, branch.parent, [](const BranchView& each) {
        return std::optional(each.serial);
    });
    const BranchView* parent = found != frame.branches.end() ? &*found : nullptr;

    auto* item = new QTreeWidgetItem(this, {toQString(branch.name)});
    item->setFlags(item->flags() | Qt::ItemIsEditable);
    item->setIcon(0, icon("branch"));
    item->setData(0, branchSerialRole, qulonglong{branch.serial});
    if (parent) {
        item->setText(1, timeOf(branch.forkTick));
        item->setToolTip(
            0, plainTooltip(tr("It left %1 at %2.").arg(toQString(parent->name), item->text(1))));
    }
    if (branch.serial == current_) {
        QFont bold = font();
        bold.setBold(true);
        item->setFont(0, bold);
        setCurrentItem(item);
    }
    if (!branch.history) {
        return;
    }
    const auto* inherited = parent && parent->history ? &parent->history->branch : nullptr;
    for (const auto& [tick, command] : commandsOnlyIn(branch.history->branch, inherited)) {
        auto* line =
            new QTreeWidgetItem(item, {capitalized(toQString(describe(command))), timeOf(tick)});
        line->setToolTip(0, plainTooltip(line->text(0)));
        line->setData(0, branchSerialRole, qulonglong{branch.serial});
        line->setData(0, branchTickRole, qlonglong{tick});
    }
}

void BranchList::goTo(const QTreeWidgetItem* item) {
    const std::size_t serial = item->data(0, branchSerialRole).toULongLong();
    const QVariant tick = item->data(0, branchTickRole);
    if (serial != current_) {
        session_.playback().arrange(SwitchBranch{serial});
    }
    if (tick.isValid()) {
        session_.jumpTo(Moment{.tick = tick.toLongLong()});
    }
}

void BranchList::takeName(const QTreeWidgetItem* item) {
    listed_.clear(); // The next frame puts back whatever is not taken.
    const std::size_t serial = item->data(0, branchSerialRole).toULongLong();
    const QString name = item->text(0).simplified().left(longestBranchName);
    if (name.isEmpty()) {
        QMetaObject::invokeMethod(this, &BranchList::showFrame, Qt::QueuedConnection);
    } else {
        session_.playback().arrange(RenameBranch{serial, toStdString(name)});
    }
}

void BranchList::rename() {
    for (int row = 0; row < topLevelItemCount(); ++row) {
        if (topLevelItem(row)->data(0, branchSerialRole).toULongLong() == current_) {
            editItem(topLevelItem(row));
        }
    }
}

void BranchList::drop() {
    const std::size_t serial = current_;
    if (QMessageBox::question(
            this, tr("Delete Branch"),
            tr("Delete the current branch, with its commands? This cannot be undone.")) ==
        QMessageBox::Yes) {
        session_.playback().arrange(DropBranch{serial});
    }
}

} // namespace sandtable::ide
