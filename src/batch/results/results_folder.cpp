#include "batch/results/results_folder.h"

#include "batch/report/report.h"
#include "batch/results/results_file.h"
#include "batch/results/results_table.h"
#include "platform/file_system.h"
#include "record/recording/fault.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <memory>

namespace sandtable {
namespace {

namespace fs = std::filesystem;

Path databaseIn(const Path& folder, std::optional<Shard> shard) {
    return folder / (shard ? shard->fileName() : std::string(resultsDatabaseName));
}

/// Keeps other programs from writing a file, for as long as the result lives.
std::unique_ptr<platform::FileLock> lockForWriting(const Path& file) {
    std::error_code error;
    fs::create_directories(file.parent_path(), error);
    auto lock = error ? nullptr
                      : std::make_unique<platform::FileLock>(
                            file.parent_path() / ('.' + file.filename().string() + ".lock"), error);
    if (error == std::errc::operation_would_block) {
        throw RecordingFault("another program is writing these results", "wait for it, or stop it");
    }
    if (error) {
        throw RecordingFault("cannot write the results: " + error.message());
    }
    return lock;
}

void expectSameStudy(ResultsFile& file) {
    constexpr std::size_t mostNamed = 4;
    std::vector<std::string> changed = file.changedInputs();
    if (changed.size() > mostNamed) {
        changed[mostNamed - 1] = fmt::format("{} more", changed.size() - mostNamed + 1);
        changed.resize(mostNamed);
    }
    if (!changed.empty()) {
        throw RecordingFault(fmt::format("these results do not match the study. What differs: {}",
                                         fmt::join(changed, "; ")),
                             "use another folder, or discard them with --fresh");
    }
}

/// Does nothing where there is no such file.
bool lookAtResults(const Study& study, const Path& path,
                   const std::function<void(ResultsFile&)>& look, Diagnostics& diagnostics) {
    const auto open = [&] {
        ResultsFile file(path, study);
        expectSameStudy(file);
        look(file);
        return true;
    };
    std::error_code ignored;
    return !fs::exists(path, ignored) || reportingFaults(path, diagnostics, open);
}

void noteRelease(const ResultsFile& file, std::set<std::string>& releases) {
    if (const auto& release = file.release()) {
        releases.insert(*release);
    }
}

/// Two releases may simulate differently, so their runs make no one study.
bool areOneRelease(const std::set<std::string>& releases, const Path& folder,
                   Diagnostics& diagnostics) {
    if (releases.size() > 1) {
        diagnostics.error(
            {displayPath(folder)},
            fmt::format("runs by Sandtable {} cannot be mixed", fmt::join(releases, " and ")),
            "use one release for all, or start again with --fresh");
    }
    return releases.size() <= 1;
}

/// Reports each of the shards that cannot be merged.
void checkShards(const Study& study, const Path& folder, std::span<const Shard> shards,
                 Diagnostics& diagnostics) {
    const std::string shown = displayPath(folder);
    const auto other = std::ranges::find_if(
        shards, [&](const Shard& shard) { return shard.count != shards.front().count; });
    if (shards.empty() || other != shards.end()) {
        diagnostics.error({shown},
                          shards.empty()
                              ? "there are no shards to merge"
                              : fmt::format("{} and {} split the study differently",
                                            shards.front().fileName(), other->fileName()),
                          "gather the files of one split, shard-I-of-N.sqlite, in this folder");
        return;
    }
    std::set<std::string> releases;
    const auto note = [&](ResultsFile& file) { noteRelease(file, releases); };
    Diagnostics reportedBelow;
    lookAtResults(study, databaseIn(folder, {}), note, reportedBelow);
    for (const Shard& shard : shards) {
        lookAtResults(study, databaseIn(folder, shard), note, reportedBelow);
    }
    if (!areOneRelease(releases, folder, diagnostics)) {
        return;
    }
    for (Shard shard{1, shards.front().count}; shard.number <= shard.count; ++shard.number) {
        const auto missing = missingRuns(study, folder, shard, diagnostics);
        if (missing && !missing->empty()) {
            diagnostics.error(
                {displayPath(databaseIn(folder, shard))},
                std::ranges::count(shards, shard) == 0
                    ? fmt::format("shard {} of {} is missing", shard.number, shard.count)
                    : fmt::format("shard {} of {} is unfinished: it lacks {} of its runs",
                                  shard.number, shard.count, missing->size()),
                fmt::format("run it with --shard {}/{}", shard.number, shard.count));
        }
    }
}

} // namespace

std::string Shard::fileName() const {
    return fmt::format("shard-{}-of-{}.sqlite", number, count);
}

std::optional<Shard> parseShard(std::string_view text) {
    Shard shard{0, 0};
    const char* end = text.end();
    const char* slash = std::from_chars(text.begin(), end, shard.number).ptr;
    const bool isWhole =
        slash != end && *slash == '/' && std::from_chars(slash + 1, end, shard.count).ptr == end;
    return isWhole && shard.number >= 1 && shard.number <= shard.count && shard.count <= maxShards
               ? std::optional(shard)
               : std::nullopt;
}

std::vector<Shard> shardsIn(const Path& folder) {
    constexpr std::string_view start = "shard-";
    constexpr std::string_view middle = "-of-";
    std::vector<Shard> shards;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string stem = entry->path().stem().string();
        const std::size_t of = stem.find(middle, start.size());
        if (stem.starts_with(start) && of != std::string::npos) {
            const auto shard =
                parseShard(fmt::format("{}/{}", stem.substr(start.size(), of - start.size()),
                                       stem.substr(of + middle.size())));
            if (shard && entry->path().filename() == shard->fileName()) {
                shards.push_back(*shard);
            }
        }
    }
    std::ranges::sort(shards);
    return shards;
}

std::optional<std::vector<std::size_t>> missingRuns(const Study& study, const Path& folder,
                                                    std::optional<Shard> shard,
                                                    Diagnostics& diagnostics) {
    std::set<std::size_t> done;
    std::set<std::string> releases{SANDTABLE_VERSION};
    const auto note = [&](ResultsFile& file) {
        done.merge(file.runs());
        noteRelease(file, releases);
    };
    if (!lookAtResults(study, databaseIn(folder, shard), note, diagnostics)) {
        return std::nullopt;
    }
    if (Diagnostics leftToTheMerge; shard) {
        lookAtResults(study, databaseIn(folder, {}), note, leftToTheMerge);
    }
    const Shard part = shard.value_or(Shard());
    std::vector<std::size_t> missing;
    for (std::size_t run = part.number; run <= study.plan.runCount(); run += part.count) {
        if (!done.contains(run)) {
            missing.push_back(run);
        }
    }
    return missing.empty() || areOneRelease(releases, folder, diagnostics)
               ? std::optional(std::move(missing))
               : std::nullopt;
}

std::optional<std::vector<RunResult>> readResults(const Study& study, const Path& folder,
                                                  Diagnostics& diagnostics) {
    std::vector<RunResult> results;
    const bool isRead = lookAtResults(
        study, databaseIn(folder, {}), [&](ResultsFile& file) { results = file.read(); },
        diagnostics);
    return isRead ? std::optional(std::move(results)) : std::nullopt;
}

bool writeResults(const Study& study, const Path& folder, std::optional<Shard> shard,
                  const std::function<void(ResultsFile&)>& work, Diagnostics& diagnostics) {
    const Path path = databaseIn(normalPath(folder), shard);
    const auto write = [&] {
        const auto lock = lockForWriting(path);
        ResultsFile file(path, study);
        expectSameStudy(file);
        work(file);
        return true;
    };
    return reportingFaults(path, diagnostics, write);
}

bool mergeShards(const Study& study, const Path& folder, Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errorCount();
    checkShards(study, folder, shardsIn(folder), diagnostics);
    const auto merge = [&](ResultsFile& whole) {
        takeInShards(whole, study, folder, {}, diagnostics);
    };
    return diagnostics.errorCount() == errors &&
           writeResults(study, folder, {}, merge, diagnostics) &&
           diagnostics.errorCount() == errors;
}

void takeInShards(ResultsFile& whole, const Study& study, const Path& folder,
                  const std::optional<std::string>& wanted, Diagnostics& diagnostics) {
    std::set<std::size_t> known = whole.runs();
    for (const Shard& shard : shardsIn(folder)) {
        std::vector<RunResult> results;
        std::string release;
        const auto take = [&](ResultsFile& part) {
            release = part.release().value_or("");
            if (whole.release().value_or(wanted.value_or(release)) == release) {
                results = part.read();
            }
        };
        lookAtResults(study, databaseIn(folder, shard), take, diagnostics);
        std::erase_if(results,
                      [&](const RunResult& result) { return !known.insert(result.run).second; });
        whole.add(results, release);
    }
}

bool publishResults(const Study& study, std::span<const RunResult> results, const Path& folder,
                    Diagnostics& diagnostics) {
    return writeFile(folder / resultsTableName, tableOfResults(study, results), diagnostics) &&
           writeFile(folder / resultsReportName, reportOn(study, results), diagnostics);
}

bool discardResults(const Path& folder, std::optional<Shard> shard, Diagnostics& diagnostics) {
    std::vector<Path> databases{databaseIn(normalPath(folder), shard)};
    for (const Shard& each : shard ? std::vector<Shard>() : shardsIn(folder)) {
        databases.push_back(databaseIn(normalPath(folder), each));
    }
    const auto remove = [](const Path& file) {
        if (std::error_code error; !fs::remove(file, error) && error) {
            throw RecordingFault("cannot remove it: " + error.message());
        }
    };
    const auto discard = [&] {
        // All the locks first, so that it is all or nothing.
        std::vector<std::unique_ptr<platform::FileLock>> locks(databases.size());
        std::ranges::transform(databases, locks.begin(), lockForWriting);
        for (const Path& database : databases) {
            remove(database);
            remove(database.string() + "-journal");
        }
        if (!shard) {
            remove(folder / resultsTableName);
            remove(folder / resultsReportName);
        }
        return true;
    };
    return reportingFaults(folder, diagnostics, discard);
}

} // namespace sandtable
