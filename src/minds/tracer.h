#pragma once

#include "compile/decisions/decision.h"
#include "compile/program.h"
#include "tasks/world_host.h"

namespace sandtable {

/// A node of a tree or an HTN, while a mind is at it.
struct TracedNode {
    std::size_t index = 0; ///< Its place in Behavior::marks, which `locateNode` names.
    const NodeLabel& label;
    const Call* call = nullptr;       ///< Null for an HTN's node, which may have none or several.
    std::span<const Value> variables; ///< Those of its own file.
};

/// The parts of a tick, in their order.
enum class TickPhase : std::uint8_t { Commands, Sense, Think, Orders, Move, Fight, Report };

/// Follows thinking node by node, and changes none of it. No run stores this much: a debugger runs
/// the ticks that it cares about again, with a tracer.
class Tracer {
public:
    virtual ~Tracer() = default;

    virtual void completed(TickPhase /*phase*/) {}

    /// One behavior is about to think. Returns whether to follow it; if so, the host shows the
    /// world as that behavior sees it until `end`.
    virtual bool begin(const Program& /*program*/, const WorldHost& /*host*/) { return true; }
    virtual void end(Status /*answer*/) {}

    /// A node is `fresh` unless it was running before. Its `answered` follows those of its
    /// children in a tree, and comes before them in an HTN.
    virtual void entered(const TracedNode& /*node*/, bool /*fresh*/) {}
    virtual void answered(const TracedNode& /*node*/, Status /*answer*/) {}
    virtual void halted(const TracedNode& /*node*/) {}
    /// The user has laid down the node's answer, or the outcome of its task in an HTN.
    virtual void forced(const TracedNode& /*node*/, Status /*result*/) {}

    /// The innermost node has run a condition, query or instant action. The arguments stop short
    /// of the first that had no value.
    virtual void ran(const Call& /*call*/, std::span<const Value> /*arguments*/,
                     bool /*succeeded*/) {}
    /// The innermost node has made its decision, which `held` unless it is null.
    virtual void decided(const Decision& /*decision*/, const Decision::Case* /*held*/) {}

    /// It is about to give a variable a value, which may be the one that it has. The index is a
    /// place in Behavior::variables, which `locateVariable` names.
    virtual void wrote(std::size_t /*variable*/, const Value& /*before*/, const Value& /*after*/) {}
};

} // namespace sandtable
