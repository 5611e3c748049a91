#pragma once

#include "compile/tree_program.h"
#include "minds/mind.h"

namespace sandtable {

/// One tick of one tree, as the rules that have files of their own see it.
class Ticker {
public:
    using Index = std::uint32_t;

    virtual ~Ticker() = default;

    virtual Status tick(Index node) = 0;
    /// Ends a running branch, and leaves the marks of what has ended in it.
    virtual void halt(Index node) = 0;
    /// Cancels a branch's running orders, each of which is placed anew when its node is next
    /// ticked.
    virtual void suspend(Index node) = 0;
    /// Those of the node's file.
    virtual std::span<Value> variables(Index node) = 0;
};

// In gates.cpp, loops.cpp, weighted_random.cpp, choice.cpp and states.cpp.
Status tickGate(Ticker& ticker, const TreeProgram& program, Mind& mind, Ticker::Index node,
                bool fresh);
Status tickLoop(Ticker& ticker, const TreeProgram& program, Mind& mind, Ticker::Index node,
                bool fresh);
Status tickWeightedRandom(Ticker& ticker, const TreeProgram& program, Mind& mind,
                          Ticker::Index node);
Status tickChoice(Ticker& ticker, const TreeProgram& program, Mind& mind, Ticker::Index node,
                  bool fresh);
Status tickStates(Ticker& ticker, const TreeProgram& program, Behavior& behavior,
                  Ticker::Index node);

/// What a State runs, or the state's end.
Ticker::Index bodyOfState(const TreeProgram& program, Ticker::Index state);
bool isInterruptedState(const TreeProgram& program, const Behavior& behavior, Ticker::Index node);

} // namespace sandtable
