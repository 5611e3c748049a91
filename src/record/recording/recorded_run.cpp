#include "record/recording/recorded_run.h"

#include "core/json_text.h"
#include "record/recording/portable_paths.h"
#include "record/recording/scenery.h"
#include "record/recording/schema.h"
#include "record/recording/stretch.h"
#include "sim/timeline.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// More than any run has, and far from overflowing.
constexpr Tick mostRecordedTicks = Tick{1} << 40U;

void expectOfRecording(bool sound, std::string_view otherwise) {
    if (!sound) {
        throw RecordingFault::damaged(std::string(otherwise));
    }
}

std::size_t serialIn(const ResultRow& row, int column) {
    expectOfRecording(row.integer(column) >= 0 && row.integer(column) < mostRecordedTicks,
                      "a branch's number is out of range");
    return static_cast<std::size_t>(row.integer(column));
}

RecordedBranch& branchIn(RecordedRun& run, const ResultRow& row) {
    const auto found = std::ranges::find(run.branches, serialIn(row, 0), &RecordedBranch::serial);
    expectOfRecording(found != run.branches.end(), "a branch is missing");
    return *found;
}

void checkVersion(Database& database) {
    const std::int64_t version = database.numberFrom("PRAGMA user_version");
    if (database.numberFrom("PRAGMA application_id") != recordingMark || version < 1) {
        throw RecordingFault("this is an SQLite database, but not a Sandtable recording");
    }
    if (version > recordingVersion) {
        throw RecordingFault(fmt::format("the recording is of format {}, and this release reads "
                                         "only up to format {}",
                                         version, recordingVersion),
                             "open it with a newer Sandtable");
    }
}

void readSettings(Database& database, RecordedRun& run) {
    const auto read = [&](const ResultRow& row) {
        const auto path = [&](int column) {
            return pathInRecording(run.folder, row.bytes(column));
        };
        run.scene = path(0);
        run.project = Project(path(1), path(2));
        run.changes.variant = row.text(3);
        const Json settings = storedJson(row.bytes(4));
        std::ranges::transform(settings.items(), std::back_inserter(run.changes.settings),
                               &Json::string);
        run.changes.seed = run.seed = static_cast<Seed>(row.integer(5));
        run.translation.form = row.bytes(6) == "plain" ? HtnForm::Plain : HtnForm::Exact;
        run.translation.pollInterval = storedJson(row.bytes(7)).number();
        run.release = row.text(8);
        run.currentBranch = serialIn(row, 9);
        run.playhead = row.integer(10);
        run.complete = row.integer(11) != 0;
        run.scenario = unpackScenery(row.bytes(12));
    };
    database.run({"SELECT scene_file, project, library, variant, settings, seed, htn_form, "
                  "poll_interval, release, current_branch, playhead, complete, scenery "
                  "FROM run LIMIT 1"},
                 read);
    expectOfRecording(run.scenario != nullptr, "it does not say what was run");
}

void readDocuments(Database& database, RecordedRun& run) {
    std::size_t count = 0;
    database.run({"SELECT path, stands_for, text FROM documents"}, [&](const ResultRow& row) {
        const Path path = pathInRecording(run.folder, row.bytes(0));
        expectOfRecording(++count <= 2 * maxProjectDocuments && !path.empty() &&
                              row.bytes(2).size() <= maxTextFileBytes,
                          "its documents are beyond the limits of a project");
        if (auto document = parseDocument(row.bytes(2), displayPath(path), run.unreadable)) {
            run.project.put(path, std::move(*document));
        }
        if (!row.bytes(1).empty()) {
            run.substitutes[pathInRecording(run.folder, row.bytes(1))] = path;
        }
    });
}

void readBranches(Database& database, RecordedRun& run) {
    const auto read = [&](const ResultRow& row) {
        RecordedBranch branch{{serialIn(row, 0), row.text(1), {}, row.integer(3)},
                              row.integer(4),
                              row.integer(5) != 0};
        const RecordedBranch* parent = row.isNull(2) ? nullptr : run.branch(serialIn(row, 2));
        if (parent) {
            branch.parent = parent->serial;
        }
        const bool fits = parent ? branch.forkTick >= 0 && branch.forkTick <= parent->last
                                 : branch.forkTick == 0 && run.branches.empty();
        expectOfRecording(fits && branch.last >= branch.forkTick &&
                              branch.last < mostRecordedTicks && !run.branch(branch.serial),
                          "its branches do not fit together");
        expectOfRecording(run.branches.size() < Timeline::maxBranches,
                          fmt::format("it has more than {} branches", Timeline::maxBranches));
        run.branches.push_back(std::move(branch));
    };
    database.run({"SELECT id, name, parent, fork_tick, last_tick, ended FROM branches ORDER BY id"},
                 read);
    expectOfRecording(run.branch(run.currentBranch) != nullptr, "a branch is missing");
    run.playhead = std::clamp<Tick>(run.playhead, 0, run.current().last);
}

/// The first tick of a branch that has no stretch yet.
Tick nextTickOf(const RecordedBranch& branch) {
    if (branch.stretches.empty()) {
        return branch.parent ? branch.forkTick + 1 : 0;
    }
    return branch.stretches.back().last + 1;
}

void readStretches(Database& database, RecordedRun& run) {
    constexpr const char* gap = "some of its ticks are missing";
    const auto read = [&](const ResultRow& row) {
        RecordedBranch& branch = branchIn(run, row);
        const Tick first = row.integer(1);
        const Tick last = row.integer(2);
        expectOfRecording(
            first == nextTickOf(branch) && last >= first && last - first < longestStretch, gap);
        branch.stretches.push_back({first, last, row.text(3), row.integer(4)});
    };
    database.run({"SELECT branch, first_tick, last_tick, state_hash, rowid FROM stretches "
                  "ORDER BY first_tick"},
                 read);
    for (const RecordedBranch& branch : run.branches) {
        expectOfRecording(nextTickOf(branch) == branch.last + 1, gap);
    }
}

void readCommands(Database& database, RecordedRun& run) {
    const auto read = [&](const ResultRow& row) {
        RecordedBranch& branch = branchIn(run, row);
        const Tick tick = row.integer(1);
        expectOfRecording(tick > branch.forkTick && tick <= branch.last + 1,
                          "a command lies outside its branch");
        Json command = storedJson(row.bytes(2));
        if (Json* documents = command.find("documents")) {
            for (Json::Member& document : documents->editMembers()) {
                document.key = pathInRecording(run.folder, document.key).string();
            }
        }
        branch.commands[tick].push_back(std::move(command));
    };
    database.run({"SELECT branch, tick, command FROM commands ORDER BY rowid"}, read);
    for (RecordedBranch& branch : run.branches) {
        if (branch.parent) {
            const auto& inherited = run.branch(*branch.parent)->commands;
            branch.commands.insert(inherited.begin(), inherited.upper_bound(branch.forkTick));
        }
    }
}

void readBookmarks(Database& database, RecordedRun& run) {
    const auto read = [&](const ResultRow& row) {
        const RecordedBranch& branch = branchIn(run, row);
        run.bookmarks.push_back(
            {std::clamp<Tick>(row.integer(1), 0, mostRecordedTicks), row.text(2), branch.serial});
    };
    database.run({"SELECT branch, tick, name FROM bookmarks ORDER BY tick, rowid"}, read);
}

} // namespace

Json storedJson(std::string_view text) {
    Diagnostics ignored;
    std::optional<Json> json = text.empty() ? std::optional(Json()) : parseJson(text, {}, ignored);
    if (!json) {
        throw RecordingFault::damaged("a value that should be JSON is not");
    }
    return std::move(*json);
}

RecordedRun readRecordedRun(Database& database, const Path& file) {
    checkVersion(database);
    RecordedRun run{.folder = folderOfRecording(file)};
    readSettings(database, run);
    readDocuments(database, run);
    readBranches(database, run);
    readStretches(database, run);
    readCommands(database, run);
    readBookmarks(database, run);
    return run;
}

const RecordedBranch* RecordedRun::branch(std::size_t serial) const {
    const auto found = std::ranges::find(branches, serial, &RecordedBranch::serial);
    return found == branches.end() ? nullptr : &*found;
}

Project RecordedRun::documentsAt(const RecordedBranch& branch, Tick tick) const {
    std::map<Path, const Json*> latest;
    for (auto at = branch.commands.begin(); at != branch.commands.upper_bound(tick); ++at) {
        for (const Json& command : at->second) {
            for (const Json::Member& document : command["documents"].members()) {
                latest[document.key] = &document.value;
            }
        }
    }
    Project edited = project;
    Diagnostics ignored; // Simulating it again says what is wrong.
    for (const auto& [path, text] : latest) {
        if (auto document = parseDocument(text->string(), displayPath(path), ignored);
            document && !path.empty()) {
            edited.put(path, std::move(*document));
        }
    }
    return edited;
}

} // namespace sandtable
