#include "core/growing_file.h"

#include <cerrno>

namespace sandtable {

GrowingFile::GrowingFile(const Path& path, Diagnostics& diagnostics) : path_(path) {
    std::error_code ignored; // Opening the file will say what is wrong.
    std::filesystem::create_directories(path.parent_path(), ignored);
    stream_.open(path, std::ios::binary);
    check(diagnostics);
}

void GrowingFile::append(std::string_view text) {
    if (stream_ && !(stream_ << text)) {
        error_ = errno;
    }
}

bool GrowingFile::close(Diagnostics& diagnostics) {
    stream_.close();
    return check(diagnostics);
}

bool GrowingFile::check(Diagnostics& diagnostics) {
    if (!stream_) {
        const std::error_code cause(error_ != 0 ? error_ : errno, std::generic_category());
        diagnostics.error({displayPath(path_)}, "cannot write the file: " + cause.message());
    }
    return static_cast<bool>(stream_);
}

} // namespace sandtable
