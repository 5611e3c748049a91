#pragma once

#include "model/project.h"
#include "tasks/catalog.h"

namespace sandtable::btcpp {

struct ExportedFile {
    Path name; ///< Relative, and never above the folder that it goes in.
    std::string text;
};

/// Loads the trees that came from the same files as a loaded one, if it was imported.
void loadImportedWith(Project& project, const Path& tree);

/// A tree with its subtrees as BehaviorTree.CPP XML. An imported tree gives back all the files of
/// its import, with what has been edited since. `format` is 3 or 4; without one, each file keeps
/// its own, and a new one has 4. Empty if there are errors.
std::vector<ExportedFile> exportTree(const Project& project, const Path& tree,
                                     const Catalog& catalog, std::optional<int> format,
                                     Diagnostics& diagnostics);

/// All or none. Returns their paths.
std::vector<Path> writeExportedFiles(std::span<const ExportedFile> files, const Path& folder,
                                     Diagnostics& diagnostics);

/// The ID of a tree, unless another has it.
std::string usualIdOf(const Project& project, const Path& tree);

} // namespace sandtable::btcpp
