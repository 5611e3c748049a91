#pragma once

#include "compile/setup.h"

namespace sandtable {

/// Names a run's documents as its recording does: `project/trees/sentry.tree.json`, or
/// `library/assets/prefabs/soldier.prefab.json`. Their references resolve as they did on disk.
class PortablePaths {
public:
    PortablePaths() = default; ///< For a run with no documents.
                               /// `others` are the files that came into the run later.
    explicit PortablePaths(const Setup& setup, std::span<const Path> others = {});

    [[nodiscard]] std::string operator()(const Path& path) const;

private:
    [[nodiscard]] bool keepsReferences(const Setup& setup) const;

    Path base_;
    Path library_; ///< Empty if it is named as part of the project.
    std::string top_ = "project";
};

/// The folder that an open recording's documents seem to be in: the file itself, so that no file
/// on disk can have the path of one.
Path folderOfRecording(const Path& file);

/// The path, in that folder, of a name that a recording holds. Throws if it would lead outside.
Path pathInRecording(const Path& folder, std::string_view name);

} // namespace sandtable
