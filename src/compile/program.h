#pragma once

#include "compile/call.h"

namespace sandtable {

struct TreeProgram;
struct HtnProgram;

/// A behavior file, with all that it calls, ready to run. Every entity that runs it shares it.
struct Program {
    Path file;
    Text name;
    /// The file's own variables, which take the first places in Behavior::variables.
    std::vector<DeclaredVariable> variables;
    std::variant<std::shared_ptr<const TreeProgram>, std::shared_ptr<const HtnProgram>> body;
    std::uint64_t content =
        0; ///< A hash of its file and all that it refers to. The linker sets it.
};

/// The programs of a run. An edit in mid-run makes a new table, in which each file keeps its id.
struct Programs {
    std::vector<Program> all;
    std::uint64_t revision = 0; ///< A hash of the content of every file that went into them.

    const Program& operator[](ProgramId id) const { return all[id.index()]; }
};

} // namespace sandtable
