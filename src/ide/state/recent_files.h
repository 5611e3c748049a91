#pragma once

#include "core/files.h"

#include <vector>

namespace sandtable::ide {

/// The files and project folders that the user last opened or saved, the latest first.
std::vector<Path> recentFiles();

void rememberFile(const Path& path);

} // namespace sandtable::ide
