#include "transfer/export/file_batch.h"

#include "platform/file_system.h"
#include "platform/this_process.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace sandtable {
namespace {

/// A rename would replace the file even so.
bool isReadOnly(const Path& path, const std::filesystem::file_status& status) {
    using enum std::filesystem::perms;
    return (status.permissions() & (owner_write | group_write | others_write)) == none ||
           static_cast<bool>(platform::writeRefusal(path));
}

bool refuseToWrite(const Path& file, std::string_view cause, Diagnostics& diagnostics) {
    diagnostics.error({displayPath(file)}, fmt::format("cannot write the file: {}", cause));
    return false;
}

} // namespace

std::optional<std::string> bytesOf(const Path& path) {
    Diagnostics ignored;
    return readBytes(path, maxExportedFileBytes, ignored);
}

FileBatch::~FileBatch() {
    std::error_code ignored;
    for (const Entry& entry : entries_) {
        std::filesystem::remove(entry.fresh, ignored);
        std::filesystem::remove(entry.backup, ignored);
    }
    for (const Path& folder : newFolders_) {
        std::filesystem::remove(folder, ignored); // Only if nothing was committed to it.
    }
}

bool FileBatch::stage(const Path& file, std::string_view content, Diagnostics& diagnostics) {
    namespace fs = std::filesystem;
    std::error_code error;
    const Path target = fs::weakly_canonical(file, error);
    if (error) {
        return refuseToWrite(file, error.message(), diagnostics);
    }
    const fs::file_status status = fs::status(target, error);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        return refuseToWrite(file, "something that is not a file has its name", diagnostics);
    }
    if (bytesOf(target) == content) {
        return true;
    }
    if (fs::exists(status) && isReadOnly(target, status)) {
        return refuseToWrite(file, "it is read-only", diagnostics);
    }
    if (!fs::exists(target.parent_path(), error)) {
        newFolders_.push_back(target.parent_path());
    }
    const auto beside = [&, number = entries_.size()](std::string_view role) {
        return target.parent_path() /
               fmt::format(".sandtable-{}-{}.{}", platform::processId(), number, role);
    };
    entries_.push_back({target, beside("new"), fs::exists(status) ? beside("old") : Path()});
    const Entry& entry = entries_.back();
    if (Diagnostics problems; !writeFile(entry.fresh, content, problems)) {
        diagnostics.error({displayPath(file)}, problems.all().front().message);
        return false;
    }
    if (!fs::exists(status)) {
        return true;
    }
    fs::permissions(entry.fresh, status.permissions(), error);
    fs::copy_file(target, entry.backup, fs::copy_options::overwrite_existing, error);
    return !error || refuseToWrite(file, error.message(), diagnostics);
}

bool FileBatch::commit(Diagnostics& diagnostics) {
    for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
        std::error_code error;
        std::filesystem::rename(entry->fresh, entry->target, error);
        if (!error) {
            continue;
        }
        std::for_each(entries_.begin(), entry, [](const Entry& replaced) {
            std::error_code ignored;
            if (replaced.backup.empty()) {
                std::filesystem::remove(replaced.target, ignored);
            } else {
                std::filesystem::rename(replaced.backup, replaced.target, ignored);
            }
        });
        return refuseToWrite(entry->target, error.message(), diagnostics);
    }
    return true;
}

bool holdsOtherThan(const Path& path, std::string_view content) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored) && bytesOf(path) != content;
}

} // namespace sandtable
