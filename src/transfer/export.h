#pragma once

#include "transfer/export/adapter.h"
#include "transfer/export/assignments.h"
#include "transfer/export/manifest.h"
#include "transfer/findings.h"
#include "transfer/translation.h"

namespace sandtable {

// Each export has a copy of these, from assets/export.
inline constexpr std::string_view supportFileName = "sandtable_support.py";
inline constexpr std::string_view trackerFileName = "goal_tracker.py";

/// The files of an export, not yet written.
struct Export {
    struct File {
        std::string name;
        std::string content;
    };

    Path source; ///< The tree, HTN or scene.
    Translation translation;
    std::vector<File> files;
    /// Kept so that writing can add to the adapter as it is by then.
    std::vector<AdapterFunction> adapterFunctions;
    /// The XML and Python of each node of the translation's first file.
    std::map<NodeId, std::string> excerpts{};
    std::vector<Finding> findings;       ///< The weightiest first.
    std::vector<Assignment> assignments; ///< Only a scene has any.
    ExportRecord record;
};

/// Translates a tree, or takes an HTN as it is, and renders every file. `folder` is only read, for
/// the target profile, the adapter and the manifest. It may be empty, for a preview.
std::optional<Export> prepareExport(const Project& project, const Path& tree,
                                    const Catalog& catalog, const Path& folder,
                                    Diagnostics& diagnostics,
                                    const TranslationOptions& options = {});

/// The same for every behavior that a scene can give, with a table of who gets which.
std::optional<Export> prepareSceneExport(const Setup& setup, const Path& folder,
                                         Diagnostics& diagnostics,
                                         const TranslationOptions& options = {});

/// What a user asks to have exported.
struct ExportRequest {
    Path source; ///< A tree, an HTN or a scene.
    Path folder;
    TranslationOptions options{};
    std::string variant{}; ///< Of a scene.
};

/// Whichever of the two above the source calls for. With no variant named, a scene also brings the
/// behaviors that only its variants give.
std::optional<Export> prepareExport(const Project& project,
                                    const std::shared_ptr<const Catalog>& catalog,
                                    const ExportRequest& request, Diagnostics& diagnostics);

/// Writes every file or, on an error, leaves the folder's files as they were. Before it replaces a
/// file that may hold someone's work, it copies that to `replaced/`; `kept` receives those copies'
/// names.
bool writeExport(const Export& prepared, const Path& folder, Diagnostics& diagnostics,
                 std::vector<std::string>* kept = nullptr);

/// How a folder stands to a fresh export. Each list has the names of files.
struct ExportStatus {
    bool recorded = false; ///< Whether its manifest knows of this export.
    std::vector<std::string> changedSources;
    std::vector<std::string> missing;
    std::vector<std::string> edited;   ///< By hand, since they were written.
    std::vector<std::string> outdated; ///< The others that an export would change.

    [[nodiscard]] bool isCurrent() const;
    /// A line for each of the above that applies.
    [[nodiscard]] std::vector<std::string> reasons() const;
};

ExportStatus statusOf(const Export& prepared, const Path& folder);

/// The folder's manifest as it will be once the export is written.
Manifest manifestAfter(const Export& prepared, const Path& folder, Manifest before);

} // namespace sandtable
