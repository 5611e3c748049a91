#pragma once

#include "core/files.h"
#include "model/suffixes.h"

namespace sandtable {

/// The documents of an open recording have paths under its own, as if it were a folder. This is
/// the recording that a path lies in, or is, if any.
inline std::optional<Path> recordingAround(Path path) {
    for (; path.has_filename(); path = path.parent_path()) {
        if (path.extension() == recordingSuffix) {
            return path;
        }
    }
    return std::nullopt;
}

} // namespace sandtable
