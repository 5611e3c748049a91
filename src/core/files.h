#pragma once

#include "core/diagnostic.h"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace sandtable {

using Path = std::filesystem::path;

inline constexpr std::size_t maxTextFileBytes = std::size_t{32} << 20U;

/// Returns UTF-8 with no byte order mark, whether the file was UTF-8 or UTF-16.
std::optional<std::string> readTextFile(const Path& path, Diagnostics& diagnostics);

/// An ordinary file of at most `most` bytes, as it is.
std::optional<std::string> readBytes(const Path& path, std::size_t most, Diagnostics& diagnostics);

/// The first bytes of an ordinary file, or fewer if it has no more.
std::optional<std::string> readStartOf(const Path& path, std::size_t count,
                                       Diagnostics& diagnostics);

/// As UTF-8 with no byte order mark, if they are that or UTF-16.
std::string decodedText(std::string bytes);

/// Replaces the file in one step, creating its folder if need be: a crash or a full disk leaves
/// the old content whole.
bool writeFile(const Path& path, std::string_view content, Diagnostics& diagnostics);

/// The same for a file that only its owner may read, even while it is being written.
bool writeSecretFile(const Path& path, std::string_view content, Diagnostics& diagnostics);

/// The folder that the running program is in, beside its helpers.
Path programFolder();

/// The folder that holds the bundled `assets`, `scenes` and `trees`, built or installed.
Path bundledFolder();

/// By their names alone. A folder lies under itself, and nothing under an empty path.
bool liesUnder(const Path& path, const Path& folder);

/// How messages name a file: relative to the working directory if it lies under it.
std::string displayPath(const Path& path);

} // namespace sandtable
