#include "ide/panels/event_table.h"

#include "ide/look/clock.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/frame_feed.h"

#include <QDeadlineTimer>
#include <QHeaderView>
#include <QTableView>
#include <algorithm>

namespace sandtable::ide {
namespace {

/// The longest that a search keeps the window waiting.
constexpr int eventSliceMilliseconds = 8;
constexpr std::size_t eventsBetweenLooksAtTheClock = 256;

/// Whether all that passes `narrow` also passes `wide`, as when a search gains a letter.
bool isNarrower(EventFilter narrow, const EventFilter& wide) {
    return !wide.text.isEmpty() &&
           std::exchange(narrow.text, wide.text).contains(wide.text, Qt::CaseInsensitive) &&
           narrow == wide;
}

} // namespace

EventTable::EventTable(QObject* parent) : QAbstractTableModel(parent) {
    nextSlice_.setSingleShot(true);
    connect(&nextSlice_, &QTimer::timeout, this, [this] {
        addRows();
        emit searchAdvanced();
    });
}

QTableView* EventTable::makeView() {
    auto* view = new QTableView;
    view->setAccessibleName(tr("Events of the run"));
    view->setModel(this);
    view->setShowGrid(false);
    view->setWordWrap(false);
    view->setTabKeyNavigation(false);
    view->setSelectionBehavior(QAbstractItemView::SelectRows);
    view->setSelectionMode(QAbstractItemView::SingleSelection);
    view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view->setMinimumHeight(2 * spacing::huge);

    QHeaderView& rows = *view->verticalHeader();
    rows.hide();
    rows.setSectionResizeMode(QHeaderView::Fixed);
    rows.setMinimumSectionSize(iconSize);
    rows.setDefaultSectionSize(iconSize + spacing::small);
    QHeaderView& columns = *view->horizontalHeader();
    const int digit = view->fontMetrics().horizontalAdvance('0');
    columns.hide();
    columns.resizeSection(Time, 10 * digit);
    columns.resizeSection(Entity, 12 * digit);
    columns.resizeSection(Behavior, 25 * digit);
    columns.setSectionResizeMode(Sentence, QHeaderView::Stretch);
    return view;
}

void EventTable::setFrame(std::shared_ptr<const Frame> frame) {
    if (!continuesRun(frame.get(), frame_.get())) {
        beginResetModel();
        frame_ = std::move(frame);
        candidates_.clear();
        seen_ = 0;
        endReset();
        return;
    }
    frame_ = std::move(frame);
    addRows();
}

void EventTable::setFilter(const EventFilter& filter) {
    if (filter == filter_) {
        return;
    }
    beginResetModel();
    if (isNarrower(filter, filter_)) {
        candidates_.insert(candidates_.begin(), rows_.begin(), rows_.end());
    } else {
        candidates_.clear();
        seen_ = 0;
    }
    filter_ = filter;
    matcher_ = QStringMatcher(filter.text, Qt::CaseInsensitive);
    endReset();
}

std::optional<double> EventTable::searchProgress() const {
    if (!nextSlice_.isActive() || !frame_) {
        return std::nullopt;
    }
    return static_cast<double>(candidates_.empty() ? seen_ : candidates_.front()) /
           static_cast<double>(frame_->events.size());
}

void EventTable::endReset() {
    rows_ = searchSlice();
    pastRows_ = countPastRows();
    endResetModel();
}

void EventTable::addRows() {
    if (const std::vector<std::size_t> added = searchSlice(); !added.empty()) {
        beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(added.size()) - 1);
        rows_.insert(rows_.end(), added.begin(), added.end());
        endInsertRows();
    }
    const int before = std::exchange(pastRows_, countPastRows());
    if (before != pastRows_) {
        emit dataChanged(index(std::min(before, pastRows_), 0),
                         index(std::max(before, pastRows_) - 1, ColumnCount - 1));
    }
}

/// What passes of as many events as there is time for. The rest wait for the next turn.
std::vector<std::size_t> EventTable::searchSlice() {
    nextSlice_.stop();
    const QDeadlineTimer deadline(eventSliceMilliseconds);
    std::vector<std::size_t> passing;
    for (std::size_t count = 1; frame_ && (!candidates_.empty() || seen_ < frame_->events.size());
         ++count) {
        if (count % eventsBetweenLooksAtTheClock == 0 && deadline.hasExpired()) {
            nextSlice_.start(0);
            break;
        }
        const std::size_t next = candidates_.empty() ? seen_++ : candidates_.front();
        if (!candidates_.empty()) {
            candidates_.pop_front();
        }
        if (passes(frame_->events[next])) {
            passing.push_back(next);
        }
    }
    return passing;
}

int EventTable::countPastRows() const {
    const std::size_t past = frame_ ? frame_->events.countThrough(frame_->tick) : 0;
    return static_cast<int>(std::ranges::lower_bound(rows_, past) - rows_.begin());
}

bool EventTable::passes(const Event& event) const {
    if (event.kind == EventKind::Replan && !filter_.showsReplans) {
        return false;
    }
    // Whoever searches for a shot means to find it.
    const bool searchesAll = filter_.topic == EventTopic::Usual && !filter_.text.isEmpty();
    if ((!searchesAll && !isAbout(event, filter_.topic, *frame_->scenario)) ||
        (!filter_.object.empty() && !concernsObject(event))) {
        return false;
    }
    if (filter_.text.isEmpty()) {
        return true;
    }
    std::string line = event.entity ? (*frame_->scenario)[event.entity].name : std::string();
    line.append(" ").append(describe(event)).append(" ").append(event.label.behavior.view());
    return matcher_.indexIn(toQString(line)) >= 0;
}

bool EventTable::concernsObject(const Event& event) const {
    const Scenario& scenario = *frame_->scenario;
    ObjectId owner = event.entity;
    while (owner && scenario[owner].name != filter_.object) {
        owner = scenario[owner].parent;
    }
    return owner || event.details["target"].string() == filter_.object ||
           event.details["unit"].string() == filter_.object ||
           event.details["by"].string() == filter_.object;
}

QColor EventTable::colorOf(const Event& event, int column) const {
    if (column == Entity && event.entity) {
        const Side side = (*frame_->scenario)[event.entity].side;
        if (isBelligerent(side)) {
            return side == Side::Blue ? theme().blueSide : theme().redSide;
        }
    }
    return column == Time || column == Behavior ? theme().mutedText : theme().text;
}

const Event& EventTable::eventAt(int row) const {
    return frame_->events[rows_[static_cast<std::size_t>(row)]];
}

int EventTable::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int EventTable::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QString EventTable::textOf(const Event& event, int column) const {
    switch (column) {
    case Time: return formatClock(frame_->scenario->timeAt(event.tick));
    case Entity:
        return event.entity ? toQString((*frame_->scenario)[event.entity].name) : QString();
    case Sentence: return toQString(describe(event));
    default: return toQString(event.label.behavior.view());
    }
}

QVariant EventTable::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const Event& event = eventAt(index.row());
    const bool isFuture = index.row() >= pastRows_;
    const int column = index.column();
    switch (role) {
    case Qt::DisplayRole: return textOf(event, column);
    case Qt::ToolTipRole:
        return plainTooltip(tr("Tick %1").arg(event.tick), textOf(event, Sentence));
    case Qt::ForegroundRole: return isFuture ? theme().disabledText : colorOf(event, column);
    case Qt::DecorationRole:
        if (column == Sentence) {
            const auto [name, color] = markOfEvent(event);
            return icon(name, isFuture ? &Theme::disabledText : color);
        }
        return {};
    default: return {};
    }
}

QVariant EventTable::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
        return {};
    }
    return QStringList{tr("Time"), tr("Entity"), tr("Event"), tr("Behavior")}.value(section);
}

} // namespace sandtable::ide
