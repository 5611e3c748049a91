#pragma once

#include "compile/call.h"

namespace sandtable {

struct TreeProgram;
struct HtnProgram;

/// One call of one file, with variables of its own.
struct ProgramScope {
    Path file;
    std::string prefix; ///< The addresses of the calling nodes above it, each followed by `/`.
    std::vector<DeclaredVariable> variables;
    std::size_t firstVariable = 0; ///< Where they begin in Behavior::variables.
};

/// What a node is in every kind of mind.
struct ProgramNode {
    const ProgramScope* scope = nullptr;
    std::string_view id; ///< In its scope's file.
    const NodeLabel* label = nullptr;
    bool hasResult = true; ///< Only then can it be forced.
};

/// A behavior file, with all that it calls, ready to run. Every entity that runs it shares it.
struct Program {
    Path file;
    Text name;
    /// The file's own variables, which take the first places in Behavior::variables.
    std::vector<DeclaredVariable> variables;
    /// One alternative for each runtime.
    std::variant<std::shared_ptr<const TreeProgram>, std::shared_ptr<const HtnProgram>> body;

    // An index of the body, which its builder makes, so that other code need not know its kind.
    std::vector<const ProgramScope*> scopes{};
    std::vector<ProgramNode> nodes{}; ///< One for each of Behavior::marks.
    std::vector<const Call*> calls{}; ///< All that its nodes ask or do.

    /// A hash of its file and all that it refers to. The linker sets it.
    std::uint64_t content = 0;

    /// Null if the body is of another kind.
    template <class Body>
    [[nodiscard]] const Body* as() const {
        const auto* held = std::get_if<std::shared_ptr<const Body>>(&body);
        return held != nullptr ? held->get() : nullptr;
    }
};

/// The programs of a run. An edit in mid-run makes a new table, in which each file keeps its id.
struct Programs {
    std::vector<Program> all;
    std::uint64_t revision = 0; ///< A hash of the content of every file that went into them.

    const Program& operator[](ProgramId id) const { return all[id.index()]; }
};

} // namespace sandtable
