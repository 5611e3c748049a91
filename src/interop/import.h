#pragma once

#include "interop/dis/exercise.h"
#include "interop/dis/network.h"
#include "interop/dis/type_table.h"
#include "interop/progress.h"
#include "interop/survey_request.h"
#include "interop/written_files.h"

namespace sandtable {

// Brings other programs' files into a project. Each import writes all its files or none, and gives
// nothing if it has errors or is interrupted.

enum class ImportKind : std::uint8_t { Trees, Terrain, Dis };

/// Going by their first bytes. Nothing, with an error, unless they are all of one kind that we
/// read.
std::optional<ImportKind> importKindOf(std::span<const Path> files, Diagnostics& diagnostics);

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

struct DisRequest {
    /// With none, it listens at `address` until `listensOn` says no or a limit is reached.
    Path file{};
    dis::Address address{};
    ListeningReport listensOn{};
    dis::Hearing hearing{};
    std::optional<LatLon> center{};
    /// These go before the project's own, and join its table once they have proved good.
    dis::TypeTable::Rows rows{};
};

/// DIS to a recording. What it hears is left in `exercise`; if that has one already, it records
/// that again. Its facts give the prefab of each of the "types".
std::optional<WrittenFiles> importDis(const DisRequest& request,
                                      std::optional<dis::Exercise>& exercise, const Path& target,
                                      const ProgressReport& progress, Diagnostics& diagnostics);

/// The file that `--to` means: itself with that ending, or in a folder one named after the source.
Path targetFor(const Path& to, const Path& source, std::string_view ending);

} // namespace sandtable
