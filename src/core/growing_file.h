#pragma once

#include "core/files.h"

#include <fstream>

namespace sandtable {

/// A log that is written as a run goes, since it may be too large to hold.
class GrowingFile {
public:
    /// Starts it empty, creating its folder if need be.
    GrowingFile(const Path& path, Diagnostics& diagnostics);

    void append(std::string_view text);

    /// False if any of it could not be written.
    bool close(Diagnostics& diagnostics);

private:
    bool check(Diagnostics& diagnostics);

    Path path_;
    std::ofstream stream_;
    int error_ = 0; ///< The errno of the first failure.
};

} // namespace sandtable
