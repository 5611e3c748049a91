#include "record/recording/recorder.h"

#include "core/conveyor.h"
#include "core/json_text.h"
#include "record/recording/branch_writer.h"
#include "record/recording/marking.h"
#include "record/recording/scenery.h"
#include "record/recording/schema.h"
#include "record/recording/staged_file.h"
#include "world/digest.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>

namespace sandtable {
namespace {

using WallClock = std::chrono::steady_clock;

constexpr std::chrono::seconds publishingPeriod{1};

/// Enough to let the run go on while a stretch is compressed and stored, within a bounded memory.
std::size_t mostTicksWaiting(const Scenario& scenario) {
    constexpr std::size_t mostObjectsWaiting = 50'000;
    return std::clamp<std::size_t>(mostObjectsWaiting / (scenario.objects.size() + 1), 2, 32);
}

void writeTables(StagedFile& file, const Scenario& scenario) {
    std::vector<std::string> texts{
        fmt::format("PRAGMA application_id = {}", recordingMark),
        fmt::format("PRAGMA user_version = {}",
                    isSurveyed(scenario) ? recordingVersion : firstRecordingVersion)};
    const std::string tick =
        fmt::format("tick INTEGER, time REAL AS (round(tick * {}, 9))", scenario.tickLength);
    for (const std::string_view table : recordingTables) {
        texts.push_back("CREATE TABLE " + fmt::format(fmt::runtime(table), fmt::arg("tick", tick)));
    }
    // The first draft is never made twice, so the statements need not outlive this.
    for (const std::string& text : texts) {
        file.write({{text}});
    }
}

SqlStatement runRow(const Setup& setup, Seed seed, const PortablePaths& nameOf) {
    Json settings = Json::Array{};
    for (const std::string& setting : setup.changes.settings) {
        settings.push(setting);
    }
    const char* form = setup.translation.form == HtnForm::Plain ? "plain" : "exact";
    return {"INSERT INTO run VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0, 0, ?)",
            {setup.scenario->name, nameOf(setup.file), nameOf(setup.project.root()),
             nameOf(setup.project.library()), textOrNull(setup.changes.variant),
             formatJsonLine(settings), static_cast<std::int64_t>(seed), setup.scenario->tickLength,
             textOrNull(setup.substitutes.empty() ? "" : form), setup.translation.pollInterval,
             SANDTABLE_VERSION, Blob{packScenery(*setup.scenario)}}};
}

/// All that is known before the first tick.
void writeOpening(StagedFile& file, const Setup& setup, Seed seed, const PortablePaths& nameOf,
                  const Path& markedAs) {
    const Scenario& scenario = *setup.scenario;
    writeTables(file, scenario);
    std::vector<SqlStatement> rows{runRow(setup, seed, nameOf)};
    Diagnostics reported; // By whatever asked for the run.
    if (const std::string marking = recordedMarkingOf(markedAs, reported); !marking.empty()) {
        rows.push_back({"CREATE TABLE marking (text TEXT)"});
        rows.push_back({"INSERT INTO marking VALUES (?)", {marking}});
    }
    std::map<Path, Path> trees;
    for (const auto& [tree, htn] : setup.substitutes) {
        trees[htn] = tree;
    }
    for (const auto& [path, document] : setup.project.documents()) {
        // Another scene that happens to be open is no part of the run.
        if (document && (path == setup.file || !setup.project.find<Scene>(path))) {
            rows.push_back(
                {"INSERT INTO documents VALUES (?, ?, ?)",
                 {nameOf(path), textOrNull(nameOf(trees[path])), formatDocument(*document)}});
        }
    }
    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        const Object& object = scenario.objects[index];
        rows.push_back({"INSERT INTO objects VALUES (?, ?, ?, ?, ?)",
                        {sqlNumber(index), object.name,
                         objectKindNames()[static_cast<std::size_t>(object.kind)],
                         sideNames()[static_cast<std::size_t>(object.side)],
                         object.parent ? SqlValue(scenario[object.parent].name) : SqlValue()}});
    }
    file.write(std::move(rows));
}

SqlStatement branchRow(const BranchLabel& label) {
    return {"INSERT INTO branches VALUES (?1, ?2, ?3, ?4, ?4, 0)",
            {sqlNumber(label.serial), label.name,
             label.parent ? sqlNumber(*label.parent) : SqlValue(), label.forkTick}};
}

SqlStatement endingRow(std::size_t branch, bool ended) {
    return {"UPDATE branches SET ended = ? WHERE id = ?",
            {std::int64_t{ended ? 1 : 0}, sqlNumber(branch)}};
}

SqlStatement closingRow(std::size_t branch, Tick playhead) {
    return {"UPDATE run SET complete = 1, current_branch = ?, playhead = ?",
            {sqlNumber(branch), playhead}};
}

SqlStatement commandRow(std::size_t branch, Tick tick, const Json& command) {
    return {"INSERT INTO commands VALUES (?, ?, ?)",
            {sqlNumber(branch), tick, formatJsonLine(command)}};
}

std::vector<SqlStatement> commandRows(const Branch& branch, const PortablePaths& nameOf) {
    std::vector<SqlStatement> rows;
    for (const auto& [tick, commands] : branch.commands) {
        for (const Command& command : commands) {
            Json json = toJson(command);
            if (Json* documents = json.find("documents")) {
                for (Json::Member& document : documents->editMembers()) {
                    document.key = nameOf(document.key);
                }
            }
            if (tick > branch.forkTick) {
                rows.push_back(commandRow(branch.serial, tick, json));
            }
        }
    }
    return rows;
}

std::vector<Path> filesInCommands(std::span<const BranchView> branches) {
    std::vector<Path> files;
    for (const BranchView& branch : branches) {
        for (const auto& [tick, commands] : branch.history->branch.commands) {
            for (const Command& command : commands) {
                const Json json = toJson(command);
                std::ranges::transform(json["documents"].members(), std::back_inserter(files),
                                       &Json::Member::key);
            }
        }
    }
    return files;
}

bool writeBranch(StagedFile& file, Replay& replay, const PortablePaths& nameOf,
                 const Interrupted& interrupted) {
    const Branch& branch = replay.history().branch;
    file.write({branchRow(branch)});
    file.write(commandRows(branch, nameOf));
    BranchWriter writer(branch.serial, *replay.history().setup().scenario, nameOf);
    WorldObserver observer;
    Observation seen;
    if (!branch.parent) {
        observer.observe(replay.setup(), replay.world(), {}, seen);
        writer.add(seen);
    } else if (replay.seek(branch.forkTick, interrupted)) {
        observer.observe(replay.setup(), replay.world(), {}, seen);
        writer.startFrom(seen);
    }
    while (replay.tick() < branch.furthest && !replay.finished()) {
        if (interrupted && interrupted()) {
            return false;
        }
        if (replay.tick() % longestStretch == 0 || writer.isLarge()) {
            file.write(writer.endStretch(hashOf(replay.world())));
        }
        const std::span<const Event> events = replay.step();
        observer.observe(replay.setup(), replay.world(), events, seen);
        writer.add(seen);
    }
    file.write(writer.endStretch(hashOf(replay.world())));
    file.write({endingRow(branch.serial, replay.finished())});
    return true;
}

} // namespace

/// The run's thread only observes. Another packs and stores, and until the conveyor is drained or
/// has failed, the file and the writer are that thread's alone.
struct Recorder::Parts {
    Parts(const Path& path, const Setup& setup)
        : file(path),
          paths(setup),
          writer(0, *setup.scenario, paths),
          conveyor(mostTicksWaiting(*setup.scenario), [this](Observation& seen) { store(seen); }) {}

    void send(const Setup& setup, const World& world, std::span<const Event> events,
              std::span<const Command> commands = {}) {
        conveyor.send([&](Observation& seen) {
            observer.observe(setup, world, events, seen);
            seen.commands.assign(commands.begin(), commands.end());
            if (wantsHash.exchange(false) || world.tick % longestStretch == 0) {
                seen.hash = hashOf(world);
            }
        });
    }

    void store(Observation& seen) {
        writer.add(seen);
        for (const Command& command : seen.commands) {
            unstored.push_back(commandRow(0, seen.frame.tick, toJson(command)));
        }
        const bool isTimeToPublish = WallClock::now() >= nextPublishing;
        if (seen.hash) {
            file.write(writer.endStretch(seen.hash));
            file.write(std::exchange(unstored, {}));
            hasAskedForHash = false;
            if (isTimeToPublish) {
                publish(seen.frame.tick);
            }
        } else if ((isTimeToPublish || writer.isLarge()) && !std::exchange(hasAskedForHash, true)) {
            wantsHash = true;
        }
    }

    void publish(Tick tick) {
        const WallClock::time_point began = WallClock::now();
        file.publish();
        publishedTick = tick;
        // On a slow disk, the run still gets most of the time.
        const WallClock::time_point now = WallClock::now();
        nextPublishing = now + std::max<WallClock::duration>(publishingPeriod, 4 * (now - began));
    }

    StagedFile file;
    PortablePaths paths;
    WorldObserver observer;
    BranchWriter writer;
    std::vector<SqlStatement> unstored; ///< The commands of the stretch under way.
    std::optional<Tick> publishedTick;
    WallClock::time_point nextPublishing;
    /// A stretch ends with a hash, which only the run's thread can take, and which is not cheap.
    std::atomic<bool> wantsHash = false;
    bool hasAskedForHash = false;
    Conveyor<Observation> conveyor;
};

Recorder::Recorder(const Path& file, const Setup& setup, const World& world,
                   Diagnostics& diagnostics)
    : file_(file), setup_(setup) {
    attempt(
        [&] {
            parts_ = std::make_unique<Parts>(file, setup);
            writeOpening(parts_->file, setup, world.seed, parts_->paths, setup.file);
            parts_->file.write({branchRow({.name = "Original"})});
            parts_->send(setup, world, {});
            parts_->conveyor.drain();
        },
        diagnostics);
}

Recorder::~Recorder() = default;

bool Recorder::note(const World& world, std::span<const Event> events, Diagnostics& diagnostics,
                    std::span<const Command> commands) {
    return parts_ && attempt([&] { parts_->send(setup_, world, events, commands); }, diagnostics);
}

bool Recorder::close(const World& world, bool ended, Diagnostics& diagnostics) {
    const auto finish = [&] {
        parts_->conveyor.drain();
        parts_->file.write(parts_->writer.endStretch(hashOf(world)));
        parts_->file.write(parts_->unstored);
        parts_->file.write({endingRow(0, ended), closingRow(0, 0)});
        parts_->publish(world.tick);
        parts_.reset();
    };
    return parts_ && attempt(finish, diagnostics);
}

bool Recorder::attempt(const std::function<void()>& work, Diagnostics& diagnostics) {
    try {
        work();
        return true;
    } catch (const RecordingFault& fault) {
        std::string hint = fault.hint();
        if (parts_ && parts_->file.restoreEarlier()) {
            hint = "the earlier file of that name is as it was";
        } else if (parts_ && parts_->publishedTick) {
            hint = fmt::format("the first {} s were recorded",
                               setup_.scenario->timeAt(*parts_->publishedTick));
        }
        diagnostics.error({displayPath(file_)}, fault.what(), hint);
        parts_.reset();
        return false;
    }
}

bool saveFrames(const Path& file, const std::shared_ptr<const Scenario>& scenario,
                const FrameFeed& feed, Diagnostics& diagnostics, const Interrupted& interrupted) {
    return reportingFaults(file, diagnostics, [&] {
        StagedFile staged(file);
        const PortablePaths paths;
        writeOpening(staged, {.scenario = scenario}, 1, paths, file);
        staged.write({branchRow({.name = "Original"})});
        BranchWriter writer(0, *scenario, paths);
        Observation seen{.knowledge =
                             std::vector<Observation::Knowledge>(scenario->objects.size())};
        while (feed(seen.frame, seen.events)) {
            if (interrupted && interrupted()) {
                return false;
            }
            writer.add(seen);
            if (seen.frame.tick % longestStretch == 0 || writer.isLarge()) {
                staged.write(writer.endStretch({}));
            }
        }
        staged.write(writer.endStretch({}));
        staged.write({endingRow(0, true), closingRow(0, 0)});
        staged.publish();
        return true;
    });
}

bool saveRecording(const Path& file, const Frame& frame, Diagnostics& diagnostics,
                   const Interrupted& interrupted) {
    return reportingFaults(file, diagnostics, [&] {
        StagedFile staged(file);
        const PortablePaths paths(frame.history->setup(), filesInCommands(frame.branches));
        writeOpening(staged, frame.history->setup(), frame.seed, paths,
                     frame.history->setup().file);
        Replay replay(frame.history);
        for (const BranchView& branch : frame.branches) {
            replay.open(branch.history);
            if (!writeBranch(staged, replay, paths, interrupted)) {
                return false;
            }
        }
        for (const Bookmark& bookmark : frame.bookmarks) {
            staged.write({{"INSERT INTO bookmarks VALUES (?, ?, ?)",
                           {sqlNumber(bookmark.branch), bookmark.tick, bookmark.name}}});
        }
        staged.write({closingRow(frame.branch, frame.tick)});
        if (interrupted && interrupted()) {
            return false;
        }
        staged.publish();
        return true;
    });
}

} // namespace sandtable
