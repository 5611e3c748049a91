#include "record/recording/recording.h"

#include "compile/event_functions.h"
#include "model/recording_folder.h"
#include "model/suffixes.h"
#include "record/recording/fault.h"
#include "record/recording/layout.h"
#include "record/recording/recorded_run.h"
#include "record/recording/stretch.h"

#include <algorithm>
#include <fstream>

namespace sandtable {
namespace {

bool beginsAsSqlite(const Path& file) {
    constexpr std::string_view signature = "SQLite format 3";
    std::string start(signature.size(), '\0');
    std::error_code ignored;
    // Opening a pipe would wait for its writer.
    return std::filesystem::is_regular_file(file, ignored) &&
           std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)) &&
           start == signature;
}

void expectSqlite(const Path& file) {
    std::error_code error;
    if (std::filesystem::is_regular_file(file, error) && !std::ifstream(file)) {
        error.assign(errno, std::generic_category());
    }
    if (error) {
        throw RecordingFault("cannot read the recording: " + error.message());
    }
    if (!beginsAsSqlite(file)) {
        throw RecordingFault("this is not a Sandtable recording",
                             "'sandtable run SCENE --record FILE' makes one");
    }
}

} // namespace

std::unique_ptr<Recording> Recording::open(const Path& file, Diagnostics& diagnostics) {
    return reportingFaults(file, diagnostics, [&] {
        expectSqlite(file);
        auto database = std::make_unique<Database>(file, Database::Mode::Read);
        RecordedRun run = readRecordedRun(*database, file);
        return std::make_unique<Recording>(file, std::move(database), std::move(run));
    });
}

bool Recording::seemsToBe(const Path& file) {
    return file.extension() == recordingSuffix || beginsAsSqlite(file);
}

Recording::Recording(Path file, std::unique_ptr<Database> database, RecordedRun run)
    : file_(std::move(file)), database_(std::move(database)), run_(std::move(run)) {}

Recording::~Recording() = default;

const RecordedBranch::Stretch& Recording::stretchAt(const RecordedBranch& branch, Tick tick) const {
    if (branch.parent && tick <= branch.forkTick) {
        return stretchAt(*run_.branch(*branch.parent), tick);
    }
    return *std::ranges::lower_bound(branch.stretches, tick, {}, &RecordedBranch::Stretch::last);
}

std::string Recording::hashAt(const RecordedBranch& branch, Tick tick) const {
    const RecordedBranch::Stretch& stretch = stretchAt(branch, std::min(tick, branch.last));
    return stretch.last == tick ? stretch.hash : std::string();
}

const StretchReader& Recording::read(const RecordedBranch::Stretch& stretch) {
    if (!reader_ || readerRow_ != stretch.row) {
        reader_.reset();
        readerRow_ = stretch.row;
        const Scenario& scenario = *run_.scenario;
        database_->run({"SELECT results FROM stretches WHERE rowid = ?", {stretch.row}},
                       [&](const ResultRow& row) {
                           reader_ = std::make_unique<StretchReader>(
                               row.bytes(0), stretch.last - stretch.first + 1,
                               Unpacker::Bounds{scenario.objects.size(), scenario.weapons.size(),
                                                run_.folder});
                       });
        Unpacker::expect(reader_ != nullptr);
    }
    return *reader_;
}

std::optional<Frame> Recording::frameAt(const RecordedBranch& branch, Tick tick, ObjectId inspected,
                                        Diagnostics& diagnostics) {
    return reportingFaults(file_, diagnostics, [&] {
        const Scenario& scenario = *run_.scenario;
        Frame frame{.tick = std::clamp<Tick>(tick, 0, branch.last), .seed = run_.seed};
        frame.time = scenario.timeAt(frame.tick);
        frame.scenario = run_.scenario;
        const RecordedBranch::Stretch& stretch = stretchAt(branch, frame.tick);
        read(stretch).readWorld(frame.tick - stretch.first, frame);
        const bool isUnit = inspected && scenario[inspected].kind == ObjectKind::Unit;
        frame.inspected = isUnit ? frame.objects[inspected.index()].commander : inspected;
        if (frame.inspected) {
            read(stretch).readMind(frame.tick - stretch.first, frame);
        }
        return std::optional(std::move(frame));
    });
}

void Recording::appendEvents(const RecordedBranch& branch, Tick through,
                             std::vector<Event>& events) {
    if (branch.parent) {
        appendEvents(*run_.branch(*branch.parent), std::min(through, branch.forkTick), events);
    }
    const auto add = [&](const ResultRow& row) {
        const std::optional<EventKind> kind = findEventKind(row.bytes(1));
        const ObjectId entity = run_.scenario->find(row.bytes(2));
        const Tick tick = row.integer(0);
        if (tick < (events.empty() ? 0 : events.back().tick) || (!entity && !row.isNull(2))) {
            throw RecordingFault::damaged("an event is out of order, or of nobody in the scene");
        }
        if (kind) {
            events.push_back({tick,
                              *kind,
                              entity,
                              {row.text(3), row.text(4), row.text(5), row.text(6)},
                              storedJson(row.bytes(7))});
        }
    };
    database_->run(
        {"SELECT tick, event, entity, task, node, node_id, behavior, details FROM events "
         "WHERE branch = ? AND tick <= ? ORDER BY rowid",
         {static_cast<std::int64_t>(branch.serial), through}},
        add);
}

std::optional<EventLog> Recording::eventsOf(const RecordedBranch& branch,
                                            Diagnostics& diagnostics) {
    return reportingFaults(file_, diagnostics, [&] {
        std::vector<Event> events;
        appendEvents(branch, branch.last, events);
        EventLog log;
        log.append(events);
        return std::optional(std::move(log));
    });
}

bool Recording::isWhole(Diagnostics& diagnostics, const std::function<bool()>& interrupted) {
    return std::ranges::all_of(run_.branches, [&](const RecordedBranch& branch) {
        return std::ranges::all_of(branch.stretches, [&](const RecordedBranch::Stretch& stretch) {
            return !(interrupted && interrupted()) &&
                   frameAt(branch, stretch.last, {}, diagnostics);
        });
    });
}

} // namespace sandtable
