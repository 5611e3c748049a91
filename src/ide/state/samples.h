#pragma once

#include "core/files.h"

namespace sandtable::ide {

class Session;

/// In the user's documents folder.
Path usualSamplesFolder();

/// The bundled scenes, trees and studies, and the user's own copy of them. The copy is a project
/// like any other, so its trees hide the library's of the same names.
struct Samples {
    Path bundle = bundledFolder();
    Path copy = usualSamplesFolder();

    /// Gives the copy whatever it lacks, and opens what stands there for a file or folder of the
    /// bundle. If that cannot be made, it opens the original. A notice says which.
    bool open(Session& session, const Path& original) const;

    /// Whether a file or folder is among the samples of an installed program. Those of a source
    /// checkout are not, since developers edit them in place.
    [[nodiscard]] bool isInstalled(const Path& path) const;

    /// Whether it is the copy of a bundled scene.
    [[nodiscard]] bool isCopiedScene(const Path& file) const;
};

/// Whether it is the bundle's folder, or among its samples or assets. No recording is.
bool isBundled(const Path& path);

/// Whether a file or folder is a place for the user's work: neither bundled nor in a recording.
bool isUsersOwn(const Path& path);

} // namespace sandtable::ide
