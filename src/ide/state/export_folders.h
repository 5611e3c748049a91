#pragma once

#include "core/files.h"

#include <vector>

namespace sandtable::ide {

/// Where a project's behaviors have been exported, the latest first, and then its `export` folder.
std::vector<Path> exportFoldersOf(const Path& projectRoot);

void rememberExportFolder(const Path& projectRoot, const Path& folder);

/// The last one used for the project, or else one in it, if it is the user's own.
Path suggestedExportFolder(const Path& projectRoot);

} // namespace sandtable::ide
