#pragma once

#include "core/files.h"
#include "model/suffixes.h"

#include <array>

namespace sandtable {

/// A script comes first, so that it takes over from the placeholder of the same name.
inline constexpr std::array taskSuffixes{luaTaskSuffix, placeholderSuffix};

/// One of the user's own tasks, as it was typed. The file's name gives the node type and the
/// language. What the text means is the catalog's business, so any text can be opened and saved.
struct TaskFile {
    std::string text;

    bool operator==(const TaskFile&) const = default;
};

/// Whether the name ends in one of the `taskSuffixes`.
bool isTaskPath(const Path& path);

} // namespace sandtable
