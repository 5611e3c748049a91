#include "core/files.h"

#include "core/utf8.h"
#include "platform/file_system.h"
#include "platform/this_process.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <limits>
#include <memory>

namespace sandtable {
namespace {

namespace fs = std::filesystem;

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unitAt = [&](std::size_t i) -> std::uint32_t {
        const auto first = static_cast<unsigned char>(bytes[i]);
        const auto second = static_cast<unsigned char>(bytes[i + 1]);
        return bigEndian ? (first * 256U) + second : (second * 256U) + first;
    };
    std::string text;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        std::uint32_t point = unitAt(i);
        if ((point & 0xFC00U) == 0xD800U && i + 3 < bytes.size()) {
            i += 2;
            point = 0x10000U + ((point & 0x3FFU) << 10U) + (unitAt(i) & 0x3FFU);
        }
        appendUtf8(text, point);
    }
    return text;
}

bool wasWritten(const Path& path, std::error_code error, Diagnostics& diagnostics) {
    if (error) {
        diagnostics.error({displayPath(path)}, "cannot write the file: " + error.message());
    }
    return !error;
}

/// The first `count` bytes of a file that has at most `most`.
std::optional<std::string> readUpTo(const Path& path, std::size_t count, std::uintmax_t most,
                                    Diagnostics& diagnostics) {
    const auto fail = [&](const std::string& cause) {
        diagnostics.error({displayPath(path)}, "cannot read the file: " + cause);
        return std::nullopt;
    };
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) {
        return fail(error.message());
    }
    if (!fs::is_regular_file(status)) {
        return fail(fs::is_directory(status) ? "it is a folder" : "it is not an ordinary file");
    }
    const std::uintmax_t size = fs::file_size(path, error);
    if (error || size > most) {
        return fail(error ? error.message() : fmt::format("it is larger than {} MB", most >> 20U));
    }
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                               &std::fclose);
    if (!file) {
        return fail(std::generic_category().message(errno));
    }
    std::string bytes(std::min<std::uintmax_t>(size, count), '\0');
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (std::ferror(file.get()) != 0) {
        return fail(std::generic_category().message(errno));
    }
    return bytes;
}

} // namespace

/// UTF-16 shows by its byte order mark, or else by the zero beside its first, ASCII, character.
std::string decodedText(std::string bytes) {
    if (bytes.size() >= 2 && (bytes.starts_with("\xFF\xFE") || bytes[1] == 0)) {
        bytes = fromUtf16(bytes, false);
    } else if (bytes.size() >= 2 && (bytes.starts_with("\xFE\xFF") || bytes[0] == 0)) {
        bytes = fromUtf16(bytes, true);
    }
    if (bytes.starts_with(byteOrderMark)) {
        bytes.erase(0, byteOrderMark.size());
    }
    return bytes;
}

std::optional<std::string> readBytes(const Path& path, std::size_t most, Diagnostics& diagnostics) {
    return readUpTo(path, most, most, diagnostics);
}

std::optional<std::string> readStartOf(const Path& path, std::size_t count,
                                       Diagnostics& diagnostics) {
    return readUpTo(path, count, std::numeric_limits<std::uintmax_t>::max(), diagnostics);
}

std::optional<std::string> readTextFile(const Path& path, Diagnostics& diagnostics) {
    std::optional<std::string> bytes = readBytes(path, maxTextFileBytes, diagnostics);
    return bytes ? std::optional(decodedText(std::move(*bytes))) : std::nullopt;
}

bool writeFile(const Path& path, std::string_view content, Diagnostics& diagnostics) {
    return wasWritten(path, platform::replaceFile(path, content, platform::Readers::AsBefore),
                      diagnostics);
}

bool writeSecretFile(const Path& path, std::string_view content, Diagnostics& diagnostics) {
    return wasWritten(path, platform::replaceFile(path, content, platform::Readers::OwnerOnly),
                      diagnostics);
}

Path programFolder() {
    return platform::programPath().parent_path();
}

Path bundledFolder() {
    static const Path folder = [] {
        std::error_code error;
        const Path bundle = programFolder().parent_path() / "share" / "sandtable";
        // In a build these are links into the checkout; a file should have only one name.
        return fs::weakly_canonical(bundle / "assets", error).parent_path();
    }();
    return folder;
}

bool liesUnder(const Path& path, const Path& folder) {
    const Path relative = path.lexically_relative(folder);
    return !folder.empty() && !relative.empty() && *relative.begin() != "..";
}

std::string displayPath(const Path& path) {
    std::error_code ignored;
    const Path here = fs::current_path(ignored);
    return (liesUnder(path, here) ? path.lexically_relative(here) : path).string();
}

} // namespace sandtable
