#pragma once

#include "core/files.h"

namespace sandtable {

/// A folder of its own under the system's temporary one, which goes with all that it holds.
class TemporaryFolder {
public:
    /// If it cannot be made, that is reported and the path is empty.
    explicit TemporaryFolder(Diagnostics& diagnostics);
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const Path& path() const { return path_; }

private:
    Path path_;
};

} // namespace sandtable
