#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <system_error>

namespace sandtable::platform {

using Path = std::filesystem::path;

enum class Readers : std::uint8_t { AsBefore, OwnerOnly };

/// Gives the file its new content in one step, once that is on the disk. It goes through links and
/// makes the folder. A pipe or a device cannot be replaced, and is written to.
std::error_code replaceFile(const Path& path, std::string_view content, Readers readers);

/// Why this user may not write to a file that exists. A rename would replace it even so.
std::error_code writeRefusal(const Path& path);

/// Gives each of two files the other's name, in one step. False where the system cannot.
bool exchangeFiles(const Path& first, const Path& second);

/// Stays with a file when it is renamed.
enum class FileId : std::uint64_t {};

std::optional<FileId> fileIdOf(const Path& path);

/// A new folder that only its owner may enter, whose name is `start` and some letters.
Path makeUniqueFolder(const Path& start, std::error_code& error);

/// Keeps out other programs that ask for the same file. The system lifts it if this one dies.
/// Where a file system has no locks, as on some clusters, it keeps nobody out.
class FileLock {
public:
    /// The error is `operation_would_block` if another program holds it.
    FileLock(const Path& file, std::error_code& error);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    int descriptor_;
};

} // namespace sandtable::platform
