#include "ide/debugger/lane_chart.h"

#include "ide/debugger/lane_painting.h"
#include "ide/look/clock.h"
#include "ide/look/fonts.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/scene_objects.h"
#include "ide/state/session.h"
#include "world/roles.h"

#include <QKeyEvent>
#include <QMenu>
#include <QPainter>

namespace sandtable::ide {
namespace {

constexpr int laneNamesWidth = 168;
constexpr int laneIndent = 10;
constexpr int laneChevronSize = 12;
constexpr std::size_t eventsPerLaneSlice = 20'000;
/// A scene with more lanes than this starts with its units folded.
constexpr std::size_t mostLanesUnfolded = 16;
constexpr std::size_t mostMarksInTooltip = 5;

int laneNameIndent(int depth) {
    constexpr int deepest = 6;
    return spacing::tiny + (std::min(depth, deepest) * laneIndent);
}

} // namespace

LaneChart::LaneChart(Session& session) : TimeChart(session, laneNamesWidth) {
    setAccessibleName(tr("Lanes of the run"));
    nextSlice_.setSingleShot(true);
    connect(&nextSlice_, &QTimer::timeout, this, &LaneChart::takeSlice);
    connect(&session.selection(), &Selection::objectSelected, this, &LaneChart::revealSelection);
}

void LaneChart::takeFrame(bool continued) {
    if (!frame()) {
        nextSlice_.stop();
        scenario_.reset();
        rows_.clear();
        return;
    }
    if (!continued) {
        index_ = std::make_unique<LaneIndex>(frame()->scenario);
    }
    const bool isNew = std::exchange(scenario_, frame()->scenario) != frame()->scenario;
    if (isNew) {
        enterScenario();
    }
    takeSlice();
    if (isNew) {
        revealSelection();
    }
}

void LaneChart::takeSlice() {
    index_->extend(frame()->events, eventsPerLaneSlice);
    if (index_->eventsTaken() < frame()->events.size()) {
        nextSlice_.start(0);
    }
    layOut();
}

/// Blue comes first, and in a unit its commander, then its own people, then its units.
void LaneChart::enterScenario() {
    const Scenario& scenario = *scenario_;
    members_.clear();
    std::vector<ObjectId> all;
    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        const Object& object = scenario.objects[index];
        if (object.canThink() || object.kind == ObjectKind::Unit) {
            all.emplace_back(index);
        }
    }
    std::ranges::stable_sort(all, {}, [&scenario](ObjectId id) {
        const Object& object = scenario[id];
        const bool commands = object.parent && scenario[object.parent].commander == id;
        return std::tuple(object.side != Side::Blue, !commands,
                          (object.kind == ObjectKind::Unit) == static_cast<bool>(object.parent));
    });
    for (const ObjectId id : all) {
        const Object& object = scenario[id];
        const bool isInUnit = object.parent && scenario[object.parent].kind == ObjectKind::Unit;
        members_[isInUnit ? object.parent : ObjectId()].push_back(id);
        if (object.kind == ObjectKind::Unit && met_.insert(object.name).second &&
            all.size() <= mostLanesUnfolded) {
            unfolded_.insert(object.name);
        }
    }
}

void LaneChart::layOut() {
    rows_.clear();
    for (const ObjectId object : members_[ObjectId()]) {
        addRows(object, 0);
    }
    setRowsHeight(rows_.empty() ? 0 : rows_.back().top + rows_.back().height);
}

void LaneChart::addRows(ObjectId object, int depth) {
    const int top = rows_.empty() ? 0 : rows_.back().top + rows_.back().height;
    rows_.push_back({object, depth, top, heightOfLane((*index_)[object])});
    if (unfolded_.contains((*scenario_)[object].name)) {
        for (const ObjectId member : members_[object]) {
            addRows(member, depth + 1);
        }
    }
}

void LaneChart::toggleFold(ObjectId unit) {
    const std::string& name = (*scenario_)[unit].name;
    if (unfolded_.erase(name) == 0) {
        unfolded_.insert(name);
    }
    layOut();
}

void LaneChart::foldAll(bool folded) {
    unfolded_ = folded ? std::set<std::string>() : met_;
    layOut();
}

void LaneChart::revealSelection() {
    const ObjectId selected =
        scenario_ ? scenario_->find(session().selection().object()) : ObjectId();
    if (!selected) {
        return;
    }
    for (ObjectId unit = (*scenario_)[selected].parent; unit; unit = (*scenario_)[unit].parent) {
        unfolded_.insert((*scenario_)[unit].name);
    }
    layOut();
    if (const Row* row = rowNamed(session().selection().object())) {
        scrollRowIntoView(row->top, row->height);
    }
}

const Object& LaneChart::objectOf(const Row& row) const {
    return (*scenario_)[row.object];
}

const LaneChart::Row* LaneChart::rowNamed(const std::string& name) const {
    const auto found =
        std::ranges::find(rows_, scenario_ ? scenario_->find(name) : ObjectId(), &Row::object);
    return found != rows_.end() ? &*found : nullptr;
}

std::span<const LaneChart::Row> LaneChart::rowsBetween(int top, int bottom) const {
    return {std::ranges::upper_bound(rows_, top, {},
                                     [](const Row& row) { return row.top + row.height; }),
            std::ranges::upper_bound(rows_, bottom, {}, &Row::top)};
}

std::optional<QPoint> LaneChart::placeOf(const std::string& name, Tick tick) const {
    const Row* row = rowNamed(name);
    if (!row) {
        return std::nullopt;
    }
    return toViewport({qRound(axis().xOf(tick)), row->top + (laneTrackHeight / 2)});
}

void LaneChart::paintNames(QPainter& painter, int top, int bottom) const {
    for (const Row& row : rowsBetween(top, bottom)) {
        const Object& object = objectOf(row);
        const bool isUnit = object.kind == ObjectKind::Unit;
        if (object.name == session().selection().entity()) {
            painter.fillRect(0, row.top, laneNamesWidth, row.height, theme().selection);
        }
        const int middle = row.top + ((laneTrackHeight + laneStripHeight) / 2);
        int x = laneNameIndent(row.depth);
        if (isUnit) {
            paintIcon(painter, unfolded_.contains(object.name) ? "chevron-down" : "chevron-right",
                      QRect(x, middle - (laneChevronSize / 2), laneChevronSize, laneChevronSize),
                      theme().mutedText);
        }
        x += laneChevronSize + spacing::tiny;
        iconOfObject(object.kind, object.side)
            .paint(&painter, x, middle - (iconSize / 2), iconSize, iconSize);
        x += iconSize + spacing::small;
        const bool isDead = !isUnit && frame()->objects[row.object.index()].health <= 0;
        const int room = laneNamesWidth - x - spacing::medium;
        painter.setFont(uiFont(uiFontPixels, isUnit ? QFont::DemiBold : QFont::Normal));
        painter.setPen(isDead ? theme().disabledText : theme().text);
        const Scenario& scenario = *frame()->scenario;
        const QString name =
            toQString(object.parent ? roleIn(scenario, scenario[object.parent].name, object.name)
                                    : object.name);
        painter.drawText(QRect(x, middle - iconSize, room, 2 * iconSize),
                         Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(name, Qt::ElideMiddle, room));
    }
}

void LaneChart::paintRows(QPainter& painter, int top, int bottom) const {
    for (const Row& row : rowsBetween(top, bottom)) {
        if (objectOf(row).name == session().selection().entity()) {
            painter.fillRect(0, row.top, width(), row.height, withAlpha(theme().selection, 0.4F));
        }
        painter.fillRect(0, row.top + row.height - 1, width(), 1, withAlpha(theme().border, 0.6F));
        paintLane(painter, (*index_)[row.object], row.top, axis(), *frame());
    }
}

LaneChart::Hit LaneChart::hitAt(QPoint point) const {
    const std::span<const Row> rows = rowsBetween(point.y(), point.y());
    if (rows.empty() || point.x() < laneNamesWidth) {
        return {};
    }
    const TimelineLane& lane = (*index_)[rows.front().object];
    const int y = point.y() - rows.front().top;
    const Tick from = axis().tickAt(point.x() - spacing::small) + 1;
    const Tick to = axis().tickAt(point.x() + spacing::small);
    Hit hit;
    if (y >= rows.front().height - laneStripHeight) {
        for (const std::vector<LaneMark>& marks : lane.marks) {
            const std::span<const LaneMark> near = marksBetween(marks, from, to);
            hit.marks = near.empty() ? hit.marks : near; // Later kinds are painted on top.
        }
    } else if (const auto track = static_cast<std::size_t>(y / laneTrackHeight);
               track < lane.tracks.size() && from <= frame()->furthest) {
        const Tick tick = axis().tickAt(point.x());
        std::vector<const LaneBar*> bars = barsToShow(lane.tracks[track], tick + 1, tick, 1);
        if (bars.empty()) {
            bars = barsToShow(lane.tracks[track], from, to, 1);
        }
        hit.bar = bars.empty() ? nullptr : bars.front();
    }
    return hit;
}

bool LaneChart::press(QPoint point) {
    const std::span<const Row> rows = rowsBetween(point.y(), point.y());
    if (rows.empty()) {
        return false;
    }
    const Row row = rows.front();
    const Hit hit = hitAt(point);
    if (!hit.marks.empty()) {
        session().jumpTo(Event(frame()->events[hit.marks.front().event]));
    } else if (hit.bar) {
        const Event& opening = frame()->events[hit.bar->opening];
        const Tick last = std::max(std::min(hit.bar->end - 1, frame()->furthest), hit.bar->begin);
        session().jumpTo(Moment{std::clamp(axis().nearestTickTo(point.x()), hit.bar->begin, last),
                                (*scenario_)[opening.entity].name, opening.label.behavior.string(),
                                opening.label.address.string()});
    } else if (objectOf(row).kind == ObjectKind::Unit &&
               point.x() < laneNameIndent(row.depth) + laneChevronSize + spacing::tiny) {
        toggleFold(row.object);
    } else if (point.x() < laneNamesWidth) {
        session().selection().selectObject(objectOf(row).name);
    }
    return hit.bar != nullptr || !hit.marks.empty();
}

void LaneChart::doubleClick(QPoint point) {
    const std::span<const Row> rows = rowsBetween(point.y(), point.y());
    if (!rows.empty() && point.x() < laneNamesWidth) {
        toggleFold(rows.front().object);
    }
}

void LaneChart::fillMenu(QMenu& menu, QPoint /*point*/) {
    menu.addAction(tr("Fold All Units"), this, [this] { foldAll(true); });
    menu.addAction(tr("Unfold All Units"), this, [this] { foldAll(false); });
}

QString LaneChart::tooltipAt(QPoint point) const {
    const auto lineOf = [this](std::size_t index) {
        const Event& event = frame()->events[index];
        return formatClock(scenario_->timeAt(event.tick)) + "  " +
               toQString((*scenario_)[event.entity].name + ": " + describe(event));
    };
    const Hit hit = hitAt(point);
    QStringList lines;
    if (hit.bar) {
        lines.append(lineOf(hit.bar->opening));
        lines.append(hit.bar->ending == BarEnding::Running ? tr("It has not ended yet.")
                                                           : lineOf(hit.bar->closing));
        const NodeLabel& label = frame()->events[hit.bar->opening].label;
        return plainTooltip(
            tr("%1, in %2").arg(toQString(label.node.view()), toQString(label.behavior.view())),
            lines.join('\n'));
    }
    for (const LaneMark& mark : hit.marks.first(std::min(hit.marks.size(), mostMarksInTooltip))) {
        lines.append(lineOf(mark.event));
    }
    if (hit.marks.size() > mostMarksInTooltip) {
        lines.append(tr("and %1 more").arg(hit.marks.size() - mostMarksInTooltip));
    }
    const std::span<const Row> rows = rowsBetween(point.y(), point.y());
    if (point.x() < laneNamesWidth && !rows.empty()) {
        lines.append(toQString(objectOf(rows.front()).name));
    }
    return plainTooltip(lines.join('\n'));
}

void LaneChart::keyPressEvent(QKeyEvent* event) {
    const Row* row = rowNamed(session().selection().entity());
    if ((event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) && !rows_.empty()) {
        const std::ptrdiff_t next =
            row ? row - rows_.data() + (event->key() == Qt::Key_Up ? -1 : 1) : 0;
        const auto index = std::clamp<std::ptrdiff_t>(next, 0, std::ssize(rows_) - 1);
        session().selection().selectObject(objectOf(rows_[static_cast<std::size_t>(index)]).name);
    } else if (event->key() == Qt::Key_Return && row) {
        toggleFold(row->object);
    } else {
        TimeChart::keyPressEvent(event);
    }
}

} // namespace sandtable::ide
