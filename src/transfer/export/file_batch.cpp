#include "transfer/export/file_batch.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <iterator>

namespace sandtable {
namespace {

bool fileHolds(const Path& path, std::string_view content) {
    std::error_code error;
    if (std::filesystem::file_size(path, error) != content.size() || error) {
        return false;
    }
    std::ifstream file(path, std::ios::binary);
    std::string bytes(content.size(), '\0');
    return file.read(bytes.data(), std::ssize(bytes)) && bytes == content;
}

bool refuseToWrite(const Path& file, std::string_view cause, Diagnostics& diagnostics) {
    diagnostics.error({displayPath(file)}, fmt::format("cannot write the file: {}", cause));
    return false;
}

} // namespace

FileBatch::~FileBatch() {
    std::error_code ignored;
    for (const Entry& entry : entries_) {
        std::filesystem::remove(entry.fresh, ignored);
        std::filesystem::remove(entry.backup, ignored);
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
    if (fileHolds(target, content)) {
        return true;
    }
    const auto beside = [&, number = entries_.size()](std::string_view role) {
        return target.parent_path() / fmt::format(".sandtable-{}-{}.{}", ::getpid(), number, role);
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

} // namespace sandtable
