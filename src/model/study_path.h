#pragma once

#include "core/files.h"
#include "model/suffixes.h"

/// A study is no Document, since nothing refers to one. `batch` reads it.
namespace sandtable {

inline constexpr std::string_view studyFormat = "sandtable-study";

inline bool isStudyPath(const Path& path) {
    return path.native().ends_with(studySuffix);
}

/// Where a file that a study or a training names may be: beside it, in its project, or in the
/// library, if there is one.
std::vector<Path> candidatesForPlan(std::string_view reference, const Path& plan,
                                    const Path& library);

/// The first of those that is there, with the bundled library.
std::optional<Path> findForPlan(const std::string& reference, const Path& plan);

/// The CSV file that a study with this text takes its design from, if it has one and that is there.
std::optional<Path> designFileOf(std::string_view text, const Path& study);

/// The file's name less `.study.json`.
inline std::string stemOfStudy(const Path& file) {
    return (isStudyPath(file) ? file.stem() : file).stem().string();
}

} // namespace sandtable
