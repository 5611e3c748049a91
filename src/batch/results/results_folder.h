#pragma once

#include "batch/run_result.h"
#include "batch/study.h"

/// The folder that a study runs into: its database, any shards, and the table and report.
namespace sandtable {

class ResultsFile;

inline constexpr std::size_t maxShards = 1000;
inline constexpr std::string_view resultsDatabaseName = "results.sqlite";
inline constexpr std::string_view resultsTableName = "results.csv";
inline constexpr std::string_view resultsReportName = "report.html";

/// Every so-manyth run of a study, which can be done on another machine.
struct Shard {
    std::size_t number = 1; ///< From 1.
    std::size_t count = 1;

    [[nodiscard]] std::string fileName() const;
    auto operator<=>(const Shard&) const = default;
};

/// Reads "I/N".
std::optional<Shard> parseShard(std::string_view text);
/// Those that have a file in the folder.
std::vector<Shard> shardsIn(const Path& folder);

/// The runs of the study, or of a shard, that neither its own file nor the folder's database has.
/// Nothing if its own file cannot be read, or is of a study that has changed since.
std::optional<std::vector<std::size_t>> missingRuns(const Study& study, const Path& folder,
                                                    std::optional<Shard> shard,
                                                    Diagnostics& diagnostics);

/// What the folder's database has so far. Nothing in the same cases.
std::optional<std::vector<RunResult>> readResults(const Study& study, const Path& folder,
                                                  Diagnostics& diagnostics);

/// Adds the runs of all shards to the folder's database, unless one is missing, unfinished or of
/// another study, each of which is reported.
bool mergeShards(const Study& study, const Path& folder, Diagnostics& diagnostics);

/// Writes the table and the report.
bool publishResults(const Study& study, std::span<const RunResult> results, const Path& folder,
                    Diagnostics& diagnostics);

/// Removes the shard's file, or with no shard all that studies have written in the folder.
bool discardResults(const Path& folder, std::optional<Shard> shard, Diagnostics& diagnostics);

/// Adds the runs that any shard in the folder has, and `whole` lacks. They must be of its release
/// or, if it has none yet, of `wanted` if that is given.
void takeInShards(ResultsFile& whole, const Study& study, const Path& folder,
                  const std::optional<std::string>& wanted, Diagnostics& diagnostics);

/// Does `work` on the folder's database or a shard's, which it makes if need be, and keeps other
/// writers from meanwhile. False if that fails, or the file is of a study that has changed since.
bool writeResults(const Study& study, const Path& folder, std::optional<Shard> shard,
                  const std::function<void(ResultsFile&)>& work, Diagnostics& diagnostics);

} // namespace sandtable
