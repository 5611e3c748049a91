#pragma once

#include "core/json.h"
#include "interop/dis/exercise.h"
#include "interop/dis/network.h"
#include "interop/dis/type_table.h"
#include "interop/progress.h"
#include "interop/survey_request.h"

namespace sandtable {

// Brings other programs' files into a project. Each import writes all its files or none, and gives
// nothing if it has errors or is interrupted.

enum class ImportKind : std::uint8_t { Trees, Terrain, Dis };

/// Going by their first bytes. Nothing, with an error, unless they are all of one kind that we
/// read.
std::optional<ImportKind> importKindOf(std::span<const Path> files, Diagnostics& diagnostics);

struct WrittenFiles {
    std::vector<Path> files; ///< That it wrote. The one to open comes first.
    std::string text;        ///< A few lines on what it found.
    Json facts{};            ///< The same, for programs.
};

/// BehaviorTree.CPP XML to trees in a folder, with placeholders in that folder's project. Unless it
/// `replaces`, it refuses to change a tree that is there.
std::optional<WrittenFiles> importTrees(std::span<const Path> files, const Path& folder,
                                        bool replaces, const ProgressReport& progress,
                                        Diagnostics& diagnostics);

/// Elevation and map data to a scene, through the program `sandtable-geo`.
std::optional<WrittenFiles> importTerrain(const SurveyRequest& request, const Path& target,
                                          bool replaces, const ProgressReport& progress,
                                          Diagnostics& diagnostics);

/// Asked a few times a second. `doing` has the address, and how much has come.
using ListeningReport = std::function<bool(std::string_view doing, Seconds elapsed)>;

/// Live DIS, until `goesOn` says no or a limit is reached. What is heard cannot be had again, so it
/// first makes sure that it could be recorded at `target`.
std::optional<dis::Exercise> listenForDis(const dis::Address& address, const dis::Hearing& hearing,
                                          const Path& target, const ListeningReport& goesOn,
                                          Diagnostics& diagnostics);

/// What was heard from `source` to a recording.
std::optional<WrittenFiles> importExercise(const dis::Exercise& exercise, const std::string& source,
                                           const dis::TypeTable& table,
                                           std::optional<LatLon> center, const Path& target,
                                           const ProgressReport& progress,
                                           Diagnostics& diagnostics);

/// The file that `--to` means: itself with that ending, or in a folder one named after the source.
Path targetFor(const Path& to, const Path& source, std::string_view ending);

} // namespace sandtable
