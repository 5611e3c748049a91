#include "platform/file_system.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

namespace sandtable::platform {
namespace {

namespace fs = std::filesystem;

std::error_code lastError() {
    return {errno, std::generic_category()};
}

std::error_code writeAll(int file, std::string_view content) {
    while (!content.empty()) {
        const ssize_t written = ::write(file, content.data(), content.size());
        if (written < 0 && errno != EINTR) {
            return lastError();
        }
        content.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    return {};
}

std::error_code writeInPlace(const Path& path, std::string_view content) {
    const int file = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (file < 0) {
        return lastError();
    }
    const std::error_code error = writeAll(file, content);
    ::close(file);
    return error;
}

} // namespace

std::error_code replaceFile(const Path& path, std::string_view content, Readers readers) {
    const bool isSecret = readers == Readers::OwnerOnly;
    struct stat old{};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return writeInPlace(path, content);
    }
    std::error_code error = exists ? writeRefusal(path) : std::error_code();
    if (error) {
        return error;
    }
    const Path target = fs::weakly_canonical(fs::absolute(path, error), error); // Through links.
    if (error || (!fs::create_directories(target.parent_path(), error) && error)) {
        return error;
    }

    static std::atomic<int> drafts = 0;
    const Path draft = target.parent_path() / fmt::format(".sandtable-{}-{}", ::getpid(), ++drafts);
    const int file =
        ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, isSecret ? 0600 : 0666);
    if (file < 0) {
        return lastError();
    }
    if (exists && !isSecret) {
        ::fchmod(file, old.st_mode); // Not every file system has permissions.
    }
    error = writeAll(file, content);
    if (!error && ::fsync(file) != 0) {
        error = lastError();
    }
    ::close(file);
    if (!error) {
        fs::rename(draft, target, error);
    }
    if (error) {
        ::unlink(draft.c_str());
    }
    return error;
}

std::error_code writeRefusal(const Path& path) {
    return ::access(path.c_str(), W_OK) != 0 ? lastError() : std::error_code();
}

bool exchangeFiles(const Path& first, const Path& second) {
    return ::renameat2(AT_FDCWD, first.c_str(), AT_FDCWD, second.c_str(), RENAME_EXCHANGE) == 0;
}

std::optional<FileId> fileIdOf(const Path& path) {
    struct stat status{};
    return ::stat(path.c_str(), &status) == 0 ? std::optional(FileId{status.st_ino}) : std::nullopt;
}

Path makeUniqueFolder(const Path& start, std::error_code& error) {
    std::string name = start.string() + "XXXXXX";
    error = ::mkdtemp(name.data()) == nullptr ? lastError() : std::error_code();
    return error ? Path() : Path(name);
}

FileLock::FileLock(const Path& file, std::error_code& error)
    : descriptor_(::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
    const bool isRefused =
        descriptor_ < 0 || (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK);
    error = isRefused ? lastError() : std::error_code();
}

FileLock::~FileLock() {
    if (descriptor_ >= 0) {
        ::close(descriptor_);
    }
}

} // namespace sandtable::platform
