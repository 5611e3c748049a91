#pragma once

#include "model/project.h"
#include "tasks/catalog.h"

namespace sandtable::btcpp {

inline constexpr std::size_t maxImportedXmlFiles = 200;
inline constexpr std::size_t maxImportedXmlBytes = std::size_t{8} << 20U; ///< Of all together.
inline constexpr std::size_t maxImportedTypes = 2000; ///< Of trees, and of leaves.

/// BehaviorTree.CPP files as our documents, none of which is written yet.
struct ImportedTrees {
    Project project;         ///< The one that they join, with them in it.
    Path main;               ///< Empty if there are only node models.
    std::vector<Path> trees; ///< The main one first.
    std::vector<Path> tasks; ///< Placeholders that are new, or have gained ports.
    std::map<std::string, std::string>
        sources; ///< For each tree its XML file, both as messages name them.

    /// A problem in one of the trees, at its place in the XML.
    [[nodiscard]] Diagnostic atSource(Diagnostic problem) const;
};

/// Reads the files and those that they include, as trees in `folder` and placeholders in `project`.
/// What cannot run is kept, with a warning. Nothing if there are errors.
std::optional<ImportedTrees> readTrees(std::span<const Path> files, const Path& folder,
                                       Project project, const Catalog& catalog,
                                       Diagnostics& diagnostics);

} // namespace sandtable::btcpp
