#pragma once

#include "compile/call.h"
#include "compile/decisions/decision.h"
#include "minds/behavior_view.h"
#include "tasks/actor.h"
#include "world/event.h"

namespace sandtable {

class Tracer;
class Witness;

/// An order, or an instant action's effect, on its way from a mind to the world.
struct Effect {
    Order order;
    std::string fault; ///< Why the arguments had no value. The order then fails as it starts.
};

/// What one entity's minds want done, from one tick's thinking.
struct Outbox {
    struct Ending {
        BehaviorId behavior;
        Status status = Status::Success;
    };

    std::vector<OrderId> released;
    std::vector<Effect> effects;
    std::vector<Event> events;
    std::vector<Ending> endings;
    std::vector<Value> scratch; ///< For arguments, so that a steady tick allocates nothing.
};

/// One behavior's means of thinking for one tick. Every kind of runtime runs its leaves through
/// this, so the world cannot tell them apart. `variables` is the block of the leaf's own file.
class Mind final : private Actor {
public:
    Mind(const Catalog& catalog, const Scenario& scenario, const World& world, ObjectId self,
         Agent& agent, Behavior& behavior, Outbox& outbox);

    using Actor::scenario;
    using Actor::world;
    [[nodiscard]] const WorldHost& host() const override { return host_; }
    [[nodiscard]] Behavior& behavior() const { return behavior_; }
    [[nodiscard]] Signals signals() const { return agent_.signals; }

    /// From now on, tells the witness all that this mind senses and does.
    void testifyTo(Witness& witness) { witness_ = &witness; }
    [[nodiscard]] Witness* witness() const { return witness_; } ///< Usually null.

    /// From now on, the runtime tells the tracer of each node, and this of what the nodes do.
    void traceTo(Tracer& tracer) { tracer_ = &tracer; }
    [[nodiscard]] Tracer* tracer() const { return tracer_; }

    /// Runs a condition, query or instant action. An argument with no value makes it fail.
    bool run(const Call& call, std::span<Value> variables);

    /// Makes a decision's steps in turn, up to the first that fails. They count as one node.
    bool run(std::span<const Decision::Step> steps, std::span<Value> variables);

    /// Places a lasting action's order, which stays Running until a later tick, whatever happens.
    OrderId place(const Call& call, std::span<const Value> variables);

    /// Failure if the world no longer knows the order.
    [[nodiscard]] Status statusOf(OrderId order) const;

    /// Takes the results of an order that succeeded. Needed only if the type has `code.collect`.
    void collect(const Call& call, OrderId order, std::span<Value> variables);

    /// Lets go of an order, which is cancelled if it is still running. Every order placed must be
    /// released, unless the behavior ends. The world takes a tick's releases oldest first, and
    /// before its new orders; an order released on the tick it was placed never starts.
    void release(OrderId order);

    /// The value of one argument, within its parameter's range; nothing, and a logged fault, if it
    /// has none. For the arguments of control nodes.
    std::optional<Value> evaluate(const Call& call, std::string_view parameter,
                                  std::span<const Value> variables);

    /// Resets a called file's variables, and copies in the inputs of the Subtree `call`. False,
    /// with a logged fault and `callee` untouched, if an input has no value.
    bool enter(const Call& call, std::span<const Value> caller,
               std::span<const DeclaredVariable> declared, std::span<Value> callee);

    /// Copies the outputs of the Subtree `call` back.
    void leave(const Call& call, std::span<Value> caller, std::span<const Value> callee);

    /// The variable is one of the behavior's.
    void write(Value& variable, const Value& value);

    /// Gives the variable that a control node names this value.
    void assign(const Call& call, std::span<Value> variables, const Value& value) {
        write(variables[call.bindings.front().variable], value);
    }

    /// A control node's next random number, from the sequence that a task at its address would
    /// have.
    double drawFor(const Call& call, std::string_view purpose) {
        call_ = &call;
        return draw(purpose);
    }

    /// Logs why a control node fails, unless it failed so the last time.
    void logFault(const Call& call, const Fault& fault);

    /// Gives the debugger the reason why a control node fails.
    void explain(const Call& call, const Text& reason) { noteFailure(call.label.address, reason); }

    void forgetFailure(const Text& address);

    /// Logs that the behavior reached this goal. The runtime then answers Success.
    void reachGoal(const NodeLabel& goal);

    void log(EventKind kind, const NodeLabel& label, Json details);

    /// Whether, so far, this mind has placed an order, had an effect, taken a message, drawn a
    /// random number or given a variable a different value.
    [[nodiscard]] bool changedSomething() const { return changed_; }

private:
    void setResult(std::string_view name, const Value& value) override;
    [[nodiscard]] OrderId order() const override { return collecting_; }
    void blame(Fault fault) override { fault_ = std::move(fault); }
    bool takeMessage(std::size_t index) override;
    double draw(std::string_view purpose) override;
    void perform(TaskId task, std::span<const Value> arguments) override;

    bool attempt(const Call& call, std::span<Value> variables);
    [[nodiscard]] const Host& expressionHost() const;
    std::optional<Fault> evaluateAll(const Call& call, std::span<const Value> variables,
                                     std::vector<Value>& slots) const;
    [[nodiscard]] Order orderFor(const Call& call) const;
    bool noteFailure(const Text& address, const Text& reason);

    WorldHost host_;
    Agent& agent_;
    Behavior& behavior_;
    Outbox& outbox_;
    Witness* witness_ = nullptr;
    Tracer* tracer_ = nullptr;
    bool changed_ = false;

    // The leaf whose code is running.
    const Call* call_ = nullptr;
    std::span<Value> variables_;
    OrderId collecting_;
    std::optional<Fault> fault_;
};

/// A variable that holds `own`, unless it is shared, as a debugger shows it.
VariableView viewOf(const DeclaredVariable& variable, const Value& own, const Host& host);

/// Gives each variable its default.
void resetVariables(std::span<const DeclaredVariable> declared, std::span<Value> variables,
                    const Host& host);

} // namespace sandtable
