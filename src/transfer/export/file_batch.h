#pragma once

#include "core/files.h"

namespace sandtable {

inline constexpr std::size_t maxExportedFileBytes = std::size_t{256} << 20U;

/// A file as it is, whatever its encoding. Nothing if it is not there, unreadable or too large.
std::optional<std::string> bytesOf(const Path& path);

/// Replaces several files, all or none. What has not been committed is undone on destruction.
class FileBatch {
public:
    FileBatch() = default;
    FileBatch(const FileBatch&) = delete;
    FileBatch& operator=(const FileBatch&) = delete;
    ~FileBatch();

    /// Writes the content beside the file. A link is followed, and permissions are kept. A file
    /// that has this content already is left alone.
    bool stage(const Path& file, std::string_view content, Diagnostics& diagnostics);

    bool commit(Diagnostics& diagnostics);

private:
    struct Entry {
        Path target;
        Path fresh;
        Path backup; ///< Empty if there was no such file.
    };

    std::vector<Entry> entries_;
    std::vector<Path> newFolders_;
};

/// Whether there is a file at the path that is not known to hold just that.
bool holdsOtherThan(const Path& path, std::string_view content);

} // namespace sandtable
