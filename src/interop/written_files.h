#pragma once

#include "core/files.h"
#include "core/json.h"

namespace sandtable {

/// What an import or an export has made.
struct WrittenFiles {
    std::vector<Path> files; ///< The one to open comes first.
    std::string text;        ///< A few lines on what it found.
    Json facts{};            ///< The same, for programs.
};

} // namespace sandtable
