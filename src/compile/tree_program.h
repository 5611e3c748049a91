#pragma once

#include "compile/decisions/decision.h"
#include "compile/linker.h"
#include "compile/program.h"
#include "compile/state_network.h"

namespace sandtable {

// Both count the nodes of subtrees, once for each call.
inline constexpr std::size_t maxProgramNodes = 100'000;
inline constexpr std::size_t maxProgramDepth = 500;

/// A tree with its subtrees spliced in, flattened depth first. A node's first child follows it, and
/// each child's `end` is the next one.
struct TreeProgram {
    struct Node {
        Control control = Control::Task;
        bool lasting = false;
        std::uint32_t end = 0;
        std::uint32_t parent = 0;
        std::uint32_t scope = 0;
        std::uint32_t counters = 0; ///< Where its own begin in Behavior::counters.
        /// A ForEach's place in Behavior::variables, for its items; a choice's in `decisions`; or
        /// a network's in `networks`.
        std::uint32_t extra = 0;
        /// For a Condition that asks only whether a variable is true: its place in the same.
        std::optional<std::uint32_t> flag{};
    };

    struct Scope : ProgramScope {
        std::size_t root = 0;
    };

    /// A transition, by the places of its nodes. Zero is no state: any to leave, or none to enter.
    struct Way {
        std::uint32_t node = 0;
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        TransitionTerms terms;
    };

    std::vector<Node> nodes;
    std::vector<Call> calls; ///< One for each node.
    std::vector<Scope> scopes;
    std::size_t variableCount = 0;
    std::size_t counterCount = 0;
    std::vector<Decision> decisions;
    std::vector<std::vector<Way>> networks; ///< In the order of trying.

    /// The node's end if it has no child of that rank.
    [[nodiscard]] std::uint32_t childAt(std::uint32_t node, std::int64_t rank) const {
        std::uint32_t child = node + 1;
        for (; rank > 0 && child < nodes[node].end; --rank) {
            child = nodes[child].end;
        }
        return child;
    }
};

/// How many numbers a node remembers, besides its status.
std::size_t countersOf(const TreeProgram::Node& node);

/// Nothing if it has errors, which go to the linker's diagnostics.
std::optional<Program> buildTreeProgram(Linker& linker, const Path& file);

} // namespace sandtable
