#include "minds/tree/ticker.h"

namespace sandtable {
namespace {

/// The decorators that let their child run, or not, by a timer, a test or what has gone before.
class GateTick {
public:
    GateTick(Ticker& ticker, const TreeProgram& program, Mind& mind, Ticker::Index node)
        : ticker_(ticker),
          mind_(mind),
          node_(node),
          call_(program.calls[node]),
          counters_(program.nodes[node].counters) {}

    Status timeout(bool fresh) {
        std::int64_t& deadline = counter(0);
        if (fresh) {
            const auto ticks = duration();
            if (!ticks) {
                return Status::Failure;
            }
            deadline = now() + *ticks;
        }
        if (now() < deadline) {
            return tickChild();
        }
        mind_.explain(call_, "its time ran out");
        return Status::Failure;
    }

    Status cooldown(bool fresh) {
        std::int64_t& readyAt = counter(0);
        std::int64_t& length = counter(1);
        if (fresh) {
            const auto ticks = now() < readyAt ? std::nullopt : duration();
            if (!ticks) {
                return Status::Failure;
            }
            length = *ticks;
        }
        const Status answer = tickChild();
        if (answer != Status::Running) {
            readyAt = now() + length;
        }
        return answer;
    }

    Status hold(bool fresh) {
        std::int64_t& endsAt = counter(0);
        std::int64_t& length = counter(1);
        if (fresh) {
            const auto ticks = duration();
            if (!ticks) {
                return Status::Failure;
            }
            length = *ticks;
        }
        const Status answer = tickChild();
        if (answer == Status::Success) {
            endsAt = now() + length;
        }
        return answer == Status::Failure && now() < endsAt ? Status::Success : answer;
    }

    Status delay(bool fresh) {
        std::int64_t& opensAt = counter(0);
        if (fresh) {
            const auto ticks = duration();
            if (!ticks) {
                return Status::Failure;
            }
            opensAt = now() + *ticks;
        }
        return now() < opensAt ? Status::Running : tickChild();
    }

    Status runOnce() {
        std::int64_t& ended = counter(0);
        if (ended == static_cast<std::int64_t>(Status::Idle)) {
            const Status answer = tickChild();
            ended = static_cast<std::int64_t>(answer == Status::Running ? Status::Idle : answer);
            return answer;
        }
        const Status answer = answerNamed("afterward").value_or(static_cast<Status>(ended));
        if (answer == Status::Failure) {
            mind_.explain(call_, "its child has had its one run");
        }
        return answer;
    }

    Status precondition(bool fresh) {
        if (!fresh && !call_.argument("every_tick").value.constant()->boolean()) {
            return tickChild();
        }
        const auto holds = mind_.evaluate(call_, "test", ticker_.variables(node_));
        if (!holds) {
            return Status::Failure;
        }
        return holds->boolean() ? tickChild() : answerNamed("otherwise").value_or(Status::Failure);
    }

private:
    [[nodiscard]] std::optional<Status> answerNamed(std::string_view argument) const {
        const std::string_view word = call_.argument(argument).value.constant()->text().view();
        if (word == "same") {
            return std::nullopt;
        }
        return word == "success" ? Status::Success : Status::Failure;
    }

    std::optional<Tick> duration() {
        const auto seconds = mind_.evaluate(call_, "seconds", ticker_.variables(node_));
        return seconds ? std::optional(mind_.scenario().ticksIn(seconds->number())) : std::nullopt;
    }

    Status tickChild() { return ticker_.tick(node_ + 1); }
    [[nodiscard]] Tick now() const { return mind_.world().tick; }
    std::int64_t& counter(std::size_t which) {
        return mind_.behavior().counters[counters_ + which];
    }

    Ticker& ticker_;
    Mind& mind_;
    Ticker::Index node_;
    const Call& call_;
    std::size_t counters_;
};

} // namespace

Status tickGate(Ticker& ticker, const TreeProgram& program, Mind& mind, Ticker::Index node,
                bool fresh) {
    GateTick gate(ticker, program, mind, node);
    switch (program.nodes[node].control) {
    case Control::Timeout: return gate.timeout(fresh);
    case Control::Cooldown: return gate.cooldown(fresh);
    case Control::Hold: return gate.hold(fresh);
    case Control::Delay: return gate.delay(fresh);
    case Control::RunOnce: return gate.runOnce();
    default: return gate.precondition(fresh);
    }
}

} // namespace sandtable
