#pragma once

#include "core/files.h"
#include "core/json.h"
#include "model/key_order.h"

namespace sandtable {

// What a project may have at its root, besides documents.
inline constexpr std::string_view projectFileName = "sandtable-project.json";
inline constexpr std::string_view debugFileName = "sandtable-debug.json";
inline constexpr std::string_view typeTableName = "dis-types.json";

inline constexpr std::size_t maxProjectFieldLength = 200; ///< In characters.

/// What a project says of itself. The file is optional, and marks the project's root.
struct ProjectFile {
    std::string name{};
    std::string marking{}; ///< One line, for every brief, report, export and picture.
    Json unknown{};        ///< Keys that this release does not know, kept for saving.
    KeyOrder order{};

    bool operator==(const ProjectFile&) const = default;
};

/// Why the text cannot be a project's name or marking: "must be one line". Empty if it can.
std::string objectionToProjectField(std::string_view text);

/// `file` names it in diagnostics.
std::optional<ProjectFile> parseProjectFile(std::string_view text, const std::string& file,
                                            Diagnostics& diagnostics);
std::string formatProjectFile(const ProjectFile& content);

/// Blank if the folder has none, and nothing if it has one that cannot be read.
std::optional<ProjectFile> readProjectFile(const Path& root, Diagnostics& diagnostics);
bool writeProjectFile(const Path& root, const ProjectFile& content, Diagnostics& diagnostics);

/// The nearest folder with a project file, from `path` upward.
std::optional<Path> markedRootOf(const Path& path);

/// Whether it lies in another project within the root's folder, such as a pack.
bool liesInInnerProject(const Path& path, const Path& root);

/// Whether the name is one that users' own work has, so that no log or recording may take it.
bool isSourcePath(const Path& path);

/// The marking of the project that a file or folder lies in, or empty. A project file that cannot
/// be read is an error, so that nothing goes out unmarked by accident.
std::string markingOf(const Path& path, Diagnostics& diagnostics);

/// For one report on several files: each distinct marking of theirs, joined by " / ".
std::string markingOfAll(std::span<const Path> paths, Diagnostics& diagnostics);

} // namespace sandtable
