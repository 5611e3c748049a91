#pragma once

#include "debug/breaks/breakpoint.h"
#include "model/project_file.h"

namespace sandtable {

inline constexpr std::size_t maxWatches = 100;

/// An expression whose value the user follows.
struct Watch {
    std::string expression;
    std::string entity{}; ///< Whom it is asked of. May be empty.
    Path file{};          ///< The tree or HTN whose variables it reads. May be empty.

    bool operator==(const Watch&) const = default;
};

/// What the debugger keeps with a project.
struct DebugFile {
    std::vector<Breakpoint> breakpoints;
    std::vector<Watch> watches;

    bool operator==(const DebugFile&) const = default;
};

/// Paths in the text are relative to `root`, or to the bundled library. `file` names it in
/// diagnostics. It checks shape only: a breakpoint whose node is gone is read like any other.
std::optional<DebugFile> parseDebugFile(std::string_view text, const std::string& file,
                                        const Path& root, Diagnostics& diagnostics);

std::string formatDebugFile(const DebugFile& content, const Path& root);

} // namespace sandtable
