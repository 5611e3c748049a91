#pragma once

#include "compile/linker.h"
#include "compile/program.h"

namespace sandtable {

/// How deep HTNs may nest in each other.
inline constexpr std::size_t maxHtnNesting = 256;

/// An HtnTest with its names resolved.
struct HtnCheck {
    HtnTest::Kind kind = HtnTest::Kind::True;
    std::vector<HtnCheck> operands;
    /// The step or the timer that it asks about, or AtLeast's count.
    std::size_t subject = 0;
    std::optional<Call> call; ///< For a Task or an Expression.
    std::size_t term = 0;     ///< Its place among all the terms of the program.
};

struct HtnTriggers {
    Signals signals;
    bool poll = false;
    bool nextTick = false;
    bool timer = false;
    bool changed = false;
};

/// An HtnNode with its names resolved. Steps refer to each other by their place in their network.
struct HtnStep {
    NodeId id;
    HtnNodeType type = HtnNodeType::Compound;
    HtnAction action = HtnAction::Plain;
    NodeLabel label;
    std::size_t end = 0; ///< The first step that is not under this one.

    HtnCheck test;
    /// The one task, timer or Subtree; or a Set for each assignment.
    std::vector<Call> calls;
    std::optional<std::size_t> result;
    /// StartTimer's timer, Collect's step, or AddGoal's network.
    std::size_t target = 0;
    std::vector<std::size_t> awaited; ///< Sorted. A stacked AddGoal awaits itself.
    bool stacked = false;
    HtnTriggers triggers;

    [[nodiscard]] bool hasTest() const {
        return type == HtnNodeType::Constraint || action == HtnAction::Remember ||
               action == HtnAction::Finish;
    }
    /// Of a goal or a stacked primitive: whether to hold it is to have a task carried out.
    [[nodiscard]] bool placesOrder() const { return action == HtnAction::Plain && !calls.empty(); }
};

/// One HTN at one place where it can be added. It holds at most one interrupt goal.
struct HtnNetwork {
    std::vector<HtnStep> steps;        ///< Depth first.
    std::vector<std::size_t> addGoals; ///< The steps that add other networks.
    std::size_t scope = 0;
    std::size_t firstStep = 0; ///< Among all the steps of the program.
};

/// One file's data map at one place where it can be added: its variables, then its memory.
struct HtnScope : ProgramScope {
    std::size_t network = 0;    ///< The file's root.
    std::size_t resetCount = 0; ///< How many of the variables are not memory.
    std::size_t firstTimer = 0;
    Seconds pollInterval = 0;
};

/// An HTN file with the HTNs nested in it, ready to run. The outermost comes first in each list.
struct HtnProgram {
    std::vector<HtnNetwork> networks;
    std::vector<HtnScope> scopes;
    std::size_t stepCount = 0;
    std::size_t termCount = 0;
    std::size_t variableCount = 0;
    std::size_t timerCount = 0;
};

/// Nothing if it has errors, which go to the linker's diagnostics.
std::optional<Program> buildHtnProgram(Linker& linker, const Path& file);

} // namespace sandtable
