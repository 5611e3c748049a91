#include "minds/tree/ticker.h"

#include <utility>

namespace sandtable {
namespace {

/// A network takes at most one transition in a tick, so none can spin. The current state and the
/// interrupted one are both marked as running, which is all that an edit has to carry over.
class StatesTick {
public:
    using Index = Ticker::Index;
    using Way = TreeProgram::Way;

    StatesTick(Ticker& ticker, const TreeProgram& program, Behavior& behavior, Index node)
        : ticker_(ticker),
          program_(program),
          behavior_(behavior),
          ways_(program.networks[program.nodes[node].extra]) {
        Index first = none;
        for (Index child = node + 1; child < program.nodes[node].end;
             child = program.nodes[child].end) {
            if (program.nodes[child].control == Control::State) {
                first = first == none ? child : first;
                if (behavior.marks[child] == Status::Running) {
                    (isInterruptedState(program, behavior, child) ? interrupted_ : current_) =
                        child;
                }
            }
        }
        if (current_ == none) {
            enter(interrupted_ != none ? interrupted_ : first);
        }
    }

    Status tick() {
        if (const Way* way = firstOpen(Status::Running)) {
            return take(*way);
        }
        const Status outcome = runState();
        if (outcome == Status::Running) {
            return outcome;
        }
        if (const Way* way = firstOpen(outcome)) {
            return take(*way);
        }
        if (interrupted_ != none) {
            ticker_.halt(current_);
            enter(interrupted_);
            runState();
            return Status::Running;
        }
        return std::ranges::count(ways_, current_, &Way::from) == 0 ? outcome : Status::Running;
    }

private:
    static constexpr Index none = 0;

    /// How the current state's body stands afterwards.
    Status runState() {
        const Index body = bodyOfState(program_, current_);
        const Status answer = ticker_.tick(current_);
        behavior_.marks[current_] = Status::Running;
        if (body == program_.nodes[current_].end) {
            return answer;
        }
        if (answer != Status::Running) {
            behavior_.marks[body] = answer;
        } // The user forced that.
        return behavior_.marks[body];
    }

    static bool isDue(TransitionTime time, Status outcome) {
        switch (outcome) {
        case Status::Success:
            return time == TransitionTime::AfterSuccess || time == TransitionTime::AfterEither;
        case Status::Failure:
            return time == TransitionTime::AfterFailure || time == TransitionTime::AfterEither;
        default: return time == TransitionTime::Anytime;
        }
    }

    const Way* firstOpen(Status outcome) {
        for (const Way& way : ways_) {
            const bool applies = way.from == none ? way.to != current_ : way.from == current_;
            if (applies && isDue(way.terms.time, outcome) &&
                (!way.terms.interrupts || interrupted_ == none) &&
                ticker_.tick(way.node) == Status::Success) {
                return &way;
            }
        }
        return nullptr;
    }

    Status take(const Way& way) {
        for (const Way& other : ways_) {
            const auto marks = behavior_.marks.begin();
            if (&other != &way) {
                std::fill(marks + other.node, marks + program_.nodes[other.node].end, Status::Idle);
            }
        }
        if (way.to == none) {
            return way.terms.succeeds ? Status::Success : Status::Failure;
        }
        if (way.terms.interrupts) {
            ticker_.suspend(current_);
            behavior_.marks[current_] = Status::Running; // It may not have been ticked yet.
            interruption(current_) = 1;
            interrupted_ = current_;
        } else {
            ticker_.halt(current_);
            if (way.from == none && interrupted_ != none && interrupted_ != way.to) {
                ticker_.halt(std::exchange(interrupted_, none));
            }
        }
        enter(way.to);
        runState();
        return Status::Running;
    }

    void enter(Index state) {
        current_ = state;
        interruption(state) = 0;
        interrupted_ = interrupted_ == state ? none : interrupted_;
    }

    std::int64_t& interruption(Index state) {
        return behavior_.counters[program_.nodes[state].counters];
    }

    Ticker& ticker_;
    const TreeProgram& program_;
    Behavior& behavior_;
    std::span<const Way> ways_;
    Index current_ = none;
    Index interrupted_ = none;
};

} // namespace

Status tickStates(Ticker& ticker, const TreeProgram& program, Behavior& behavior,
                  Ticker::Index node) {
    return StatesTick(ticker, program, behavior, node).tick();
}

Ticker::Index bodyOfState(const TreeProgram& program, Ticker::Index state) {
    Ticker::Index child = state + 1;
    while (child < program.nodes[state].end &&
           program.nodes[child].control == Control::Transition) {
        child = program.nodes[child].end;
    }
    return child;
}

bool isInterruptedState(const TreeProgram& program, const Behavior& behavior, Ticker::Index node) {
    return program.nodes[node].control == Control::State &&
           behavior.marks[node] == Status::Running &&
           behavior.counters[program.nodes[node].counters] != 0;
}

} // namespace sandtable
