#include "minds/tree/ticker.h"

namespace sandtable {
namespace {

/// A loop starts its child again at once only after a resumed tick. So no tick is wasted between
/// lasting actions, and a child that never takes time cannot spin.
class LoopTick {
public:
    LoopTick(Ticker& ticker, const TreeProgram& program, Mind& mind, Ticker::Index node)
        : ticker_(ticker), program_(program), mind_(mind), node_(node) {}

    Status forever() {
        const bool resumed = childIsRunning();
        if (tickChild() != Status::Running && resumed) {
            tickChild();
        }
        return Status::Running;
    }

    /// Goes on for as long as its child answers `onward`.
    Status counted(bool fresh, Status onward) {
        constexpr std::int64_t unlimited = -1;
        std::int64_t& turnsLeft = counter();
        if (fresh) {
            const auto times = mind_.evaluate(call(), "times", variables());
            if (!times) {
                return Status::Failure;
            }
            turnsLeft = times->isNone() ? unlimited : static_cast<std::int64_t>(times->number());
        }
        for (bool resumed = true; turnsLeft != 0 && resumed;) {
            resumed = childIsRunning();
            if (const Status answer = tickChild(); answer != onward) {
                return answer;
            }
            turnsLeft -= turnsLeft == unlimited ? 0 : 1;
        }
        return turnsLeft == 0 ? onward : Status::Running;
    }

    Status forEach(bool fresh) {
        Value& list = mind_.behavior().variables[program_.nodes[node_].extra];
        std::int64_t& done = counter();
        if (fresh) {
            const auto items = mind_.evaluate(call(), "items", variables());
            if (!items) {
                return Status::Failure;
            }
            list = *items;
            done = 0;
        }
        for (bool resumed = true; done < std::ssize(list.items()) && resumed; ++done) {
            resumed = childIsRunning();
            if (!resumed) {
                mind_.assign(call(), variables(), list.items()[static_cast<std::size_t>(done)]);
            }
            if (const Status answer = tickChild(); answer != Status::Success) {
                return answer;
            }
        }
        return done < std::ssize(list.items()) ? Status::Running : Status::Success;
    }

private:
    [[nodiscard]] bool childIsRunning() const {
        return mind_.behavior().marks[node_ + 1] == Status::Running;
    }
    Status tickChild() { return ticker_.tick(node_ + 1); }
    [[nodiscard]] const Call& call() const { return program_.calls[node_]; }
    std::span<Value> variables() { return ticker_.variables(node_); }
    std::int64_t& counter() { return mind_.behavior().counters[program_.nodes[node_].counters]; }

    Ticker& ticker_;
    const TreeProgram& program_;
    Mind& mind_;
    Ticker::Index node_;
};

} // namespace

Status tickLoop(Ticker& ticker, const TreeProgram& program, Mind& mind, Ticker::Index node,
                bool fresh) {
    LoopTick loop(ticker, program, mind, node);
    switch (program.nodes[node].control) {
    case Control::Forever: return loop.forever();
    case Control::Repeat: return loop.counted(fresh, Status::Success);
    case Control::Retry: return loop.counted(fresh, Status::Failure);
    default: return loop.forEach(fresh);
    }
}

} // namespace sandtable
