#pragma once

#include "model/project.h"

#include <span>

namespace sandtable {

/// The loaded ones of `files`, each once and followed by the files that it names, at any depth.
/// Prefabs and tasks go by name, and are not among them.
std::vector<Path> withNamedFiles(const Project& project, std::span<const Path> files);

/// Likewise, but only behaviors, and only those that they call.
std::vector<Path> withCalledFiles(const Project& project, std::span<const Path> files);

/// Likewise, but only trees, and only those that they run as subtrees.
std::vector<Path> withSubtrees(const Project& project, std::span<const Path> files);

} // namespace sandtable
