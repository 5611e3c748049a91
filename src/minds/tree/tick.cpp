#include "minds/tracer.h"
#include "minds/tree/ticker.h"
#include "minds/tree/tree_runtime.h"

#include <algorithm>

namespace sandtable {
namespace {

constexpr Status opposite(Status status) {
    if (status == Status::Running) {
        return status;
    }
    return status == Status::Success ? Status::Failure : Status::Success;
}

constexpr Status unlessRunning(Status status, Status instead) {
    return status == Status::Running ? status : instead;
}

/// One tick of one tree. A node is *fresh* if it was not running before, and otherwise *resumed*.
class TreeTick final : public Ticker {
public:
    TreeTick(const TreeProgram& program, Mind& mind)
        : program_(program),
          nodes_(program.nodes),
          mind_(mind),
          behavior_(mind.behavior()),
          marks_(behavior_.marks),
          tracer_(mind.tracer()),
          isUnwatched_(tracer_ == nullptr && mind.witness() == nullptr &&
                       behavior_.forcings.empty()) {}

    Status tickRoot() {
        const Status answer = tick(0);
        if (!goal_) {
            return answer;
        }
        std::ranges::replace(marks_, Status::Running, Status::Idle);
        for (Index node = *goal_; node != 0; node = nodes_[node].parent) {
            marks_[node] = Status::Success;
        }
        return marks_[0] = Status::Success;
    }

private:
    static constexpr std::int64_t suspended = -1; ///< In place of an order.

    Status tick(Index node) override {
        if (goal_) {
            return Status::Running; // The behavior is over, and the callers need only unwind.
        }
        const bool fresh = marks_[node] != Status::Running;
        if (fresh) {
            clearMarks(node);
        }
        if (tracer_ != nullptr) {
            tracer_->entered(traced(node), fresh);
        }
        const std::optional<Status> forced = takeForced(node, fresh);
        const Status answer = forced ? *forced : apply(node, fresh);
        if (answer != Status::Running) {
            haltChildren(node);
        }
        marks_[node] = answer;
        if (tracer_ != nullptr) {
            tracer_->answered(traced(node), answer);
        }
        return answer;
    }

    void clearMarks(Index node) {
        std::fill(marks_.begin() + node, marks_.begin() + nodes_[node].end, Status::Idle);
    }

    /// What a Condition on a bare variable would answer, where nothing else would come of asking
    /// it. Idle for any other node.
    [[nodiscard]] Status peek(Index node) const {
        const std::optional<Index> flag = nodes_[node].flag;
        if (!flag || !isUnwatched_ || goal_ || !behavior_.failures.empty() ||
            !behavior_.variables[*flag].isBool()) {
            return Status::Idle;
        }
        return behavior_.variables[*flag].boolean() ? Status::Success : Status::Failure;
    }

    /// Whether it is a sequence that would start, and fail at such a guard.
    [[nodiscard]] bool isBarred(Index node) const {
        const Control control = nodes_[node].control;
        return (control == Control::Sequence || control == Control::ReactiveSequence) &&
               marks_[node] != Status::Running && node + 1 < nodes_[node].end &&
               peek(node + 1) == Status::Failure;
    }

    /// Most of a reactive tree's tick goes on guards, so the simplest are settled here.
    Status tickChild(Index node) {
        if (const Status answer = peek(node); answer != Status::Idle) {
            return marks_[node] = answer;
        }
        if (isBarred(node)) {
            clearMarks(node);
            return marks_[node] = marks_[node + 1] = Status::Failure;
        }
        return tick(node);
    }

    /// A node that is forced does nothing, and gives up what it was doing.
    std::optional<Status> takeForced(Index node, bool fresh) {
        const std::optional<Status> forced =
            behavior_.forcings.empty() ? std::nullopt : behavior_.takeForced(node);
        if (forced && !fresh && hasOrder(node)) {
            mind_.release(orderOf(node));
        }
        if (forced && tracer_ != nullptr) {
            tracer_->forced(traced(node), *forced);
        }
        return forced;
    }

    Status apply(Index node, bool fresh) {
        using enum Status;
        const Index child = node + 1;
        switch (nodes_[node].control) {
        case Control::Task:
            return nodes_[node].lasting ? lastingTask(node, fresh) : briefTask(node);
        case Control::Sequence: return inOrder(node, resumePoint(node, Success), Success);
        case Control::Selector: return inOrder(node, resumePoint(node, Failure), Failure);
        case Control::ReactiveSequence: return inOrder(node, child, Success);
        case Control::ReactiveSelector: return inOrder(node, child, Failure);
        case Control::SequenceWithMemory: return withMemory(node);
        case Control::AsyncSequence: return stepwise(node, Success);
        case Control::AsyncSelector: return stepwise(node, Failure);
        case Control::TryCatch: return tryCatch(node);
        case Control::Parallel: return parallel(node);
        case Control::ParallelAll: return parallelAll(node);
        case Control::IfThenElse: return ifThenElse(node);
        case Control::WhileDoElse: return whileDoElse(node);
        case Control::Forever:
        case Control::Repeat:
        case Control::Retry:
        case Control::ForEach: return tickLoop(*this, program_, mind_, node, fresh);
        case Control::KeepRunningUntilFailure: return tick(child) == Failure ? Failure : Running;
        case Control::Inverter: return opposite(tick(child));
        case Control::ForceSuccess: return unlessRunning(tick(child), Success);
        case Control::ForceFailure: return unlessRunning(tick(child), Failure);
        case Control::Timeout:
        case Control::Cooldown:
        case Control::Hold:
        case Control::Delay:
        case Control::RunOnce:
        case Control::Precondition: return tickGate(*this, program_, mind_, node, fresh);
        case Control::Subtree: return subtree(node, fresh);
        case Control::Goal: return goal(node);
        case Control::Scripted: return scripted(node);
        case Control::WeightedRandom: return tickWeightedRandom(*this, program_, mind_, node);
        case Control::WaitUntil: return waitUntil(node);
        case Control::Choice: return tickChoice(*this, program_, mind_, node, fresh);
        case Control::Option: return tick(child);
        case Control::States: return tickStates(*this, program_, behavior_, node);
        case Control::State: return state(node);
        case Control::Transition: return transition(node);
        }
        return Failure;
    }

    void halt(Index node) override {
        if (marks_[node] != Status::Running) {
            return;
        }
        if (hasOrder(node)) {
            mind_.release(orderOf(node));
        }
        if (tracer_ != nullptr) {
            tracer_->halted(traced(node));
        }
        haltChildren(node);
        marks_[node] = Status::Idle;
    }

    void suspend(Index branch) override {
        for (Index node = branch; node < nodes_[branch].end; ++node) {
            if (marks_[node] == Status::Running && hasOrder(node) &&
                mind_.statusOf(orderOf(node)) == Status::Running) {
                mind_.release(orderOf(node));
                counter(node) = suspended;
                if (tracer_ != nullptr) {
                    tracer_->halted(traced(node));
                }
            }
        }
    }

    /// Of a node that is running.
    bool hasOrder(Index node) { return nodes_[node].lasting && counter(node) != suspended; }

    void haltChildren(Index node) {
        for (Index child = node + 1; child < nodes_[node].end; child = nodes_[child].end) {
            halt(child);
        }
    }

    /// Halts a branch that has lost its turn, and clears its marks, which no longer explain
    /// anything.
    void dismiss(Index node) {
        if (marks_[node] != Status::Idle) {
            halt(node);
            clearMarks(node);
        }
    }

    Status briefTask(Index node) {
        return mind_.run(call(node), variables(node)) ? Status::Success : Status::Failure;
    }

    Status lastingTask(Index node, bool fresh) {
        if (fresh || counter(node) == suspended) {
            counter(node) =
                static_cast<std::int64_t>(mind_.place(call(node), variables(node)).index());
            return Status::Running;
        }
        const Status status = mind_.statusOf(orderOf(node));
        if (status == Status::Success) {
            mind_.collect(call(node), orderOf(node), variables(node));
        }
        if (status != Status::Running) {
            mind_.release(orderOf(node));
        }
        return status;
    }

    /// The running child. If an edit took that away, the first child not yet passed.
    [[nodiscard]] Index resumePoint(Index node, Status passed) const {
        Index pending = nodes_[node].end;
        for (Index child = node + 1; child < nodes_[node].end; child = nodes_[child].end) {
            if (marks_[child] == Status::Running) {
                return child;
            }
            if (marks_[child] != passed) {
                pending = std::min(pending, child);
            }
        }
        return pending;
    }

    /// Goes on to the next child for as long as each answers `onward`.
    Status inOrder(Index node, Index child, Status onward) {
        Status answer = onward;
        for (; answer == onward && child < nodes_[node].end; child = nodes_[child].end) {
            answer = tickChild(child);
        }
        for (; child < nodes_[node].end; child = nodes_[child].end) {
            dismiss(child);
        }
        return answer;
    }

    Status withMemory(Index node) {
        std::int64_t& rank = counter(node);
        for (Index child = childAt(node, rank); child < nodes_[node].end;
             child = nodes_[child].end) {
            const bool fresh = marks_[child] != Status::Running;
            if (const Status answer = tick(child); answer != Status::Success) {
                return answer;
            }
            ++rank;
            if (fresh && nodes_[child].end < nodes_[node].end) {
                return Status::Running;
            }
        }
        rank = 0;
        return Status::Success;
    }

    Status stepwise(Index node, Status onward) {
        for (Index child = resumePoint(node, onward); child < nodes_[node].end;
             child = nodes_[child].end) {
            const bool fresh = marks_[child] != Status::Running;
            if (const Status answer = tick(child); answer != onward) {
                return answer;
            }
            if (fresh && nodes_[child].end < nodes_[node].end) {
                return Status::Running;
            }
        }
        return onward;
    }

    Status tryCatch(Index node) {
        const auto isLast = [&](Index child) { return nodes_[child].end == nodes_[node].end; };
        Index child = resumePoint(node, Status::Success);
        bool catches =
            child < nodes_[node].end && isLast(child) && marks_[child] == Status::Running;
        for (; child < nodes_[node].end && !isLast(child); child = nodes_[child].end) {
            const Status answer = catches ? Status::Failure : tick(child);
            if (answer == Status::Running) {
                return answer;
            }
            catches = answer == Status::Failure;
        }
        return catches ? unlessRunning(tick(child), Status::Failure) : Status::Success;
    }

    Status parallelAll(Index node) {
        int children = 0;
        int failures = 0;
        bool goesOn = false;
        for (Index child = node + 1; child < nodes_[node].end; child = nodes_[child].end) {
            const bool isDue = marks_[child] == Status::Idle || marks_[child] == Status::Running;
            const Status answer = isDue ? tick(child) : marks_[child];
            ++children;
            failures += answer == Status::Failure ? 1 : 0;
            goesOn = goesOn || answer == Status::Running;
        }
        if (goesOn) {
            return Status::Running;
        }
        return failures < threshold(node, "failures", children) ? Status::Success : Status::Failure;
    }

    Status parallel(Index node) {
        int children = 0;
        int successes = 0;
        int failures = 0;
        const auto tally = [&](Status status) {
            successes += status == Status::Success ? 1 : 0;
            failures += status == Status::Failure ? 1 : 0;
        };
        for (Index child = node + 1; child < nodes_[node].end; child = nodes_[child].end) {
            ++children;
            tally(marks_[child]);
        }
        const int successesNeeded = threshold(node, "successes", children);
        const int failuresNeeded = threshold(node, "failures", children);
        for (Index child = node + 1; child < nodes_[node].end; child = nodes_[child].end) {
            if (marks_[child] == Status::Idle || marks_[child] == Status::Running) {
                tally(tick(child));
            }
            if (successes >= successesNeeded) {
                return Status::Success;
            }
            if (failures == failuresNeeded || children - failures < successesNeeded) {
                return Status::Failure;
            }
        }
        return Status::Running;
    }

    [[nodiscard]] int threshold(Index node, std::string_view name, int children) const {
        const Value& given = *call(node).argument(name).value.constant();
        const int count = given.isNone() ? -1 : static_cast<int>(given.number());
        return count < 0 ? std::max(0, children + 1 + count) : count;
    }

    Status ifThenElse(Index node) {
        for (Index branch = childAt(node, 1); branch < nodes_[node].end;
             branch = nodes_[branch].end) {
            if (marks_[branch] == Status::Running) {
                return tick(branch);
            }
        }
        const Status answer = tick(node + 1);
        return answer == Status::Running ? answer : branchFor(node, answer);
    }

    Status whileDoElse(Index node) {
        const Status answer = tick(node + 1);
        if (answer == Status::Running) {
            return answer;
        }
        const Index other = childAt(node, answer == Status::Success ? 2 : 1);
        if (other < nodes_[node].end) {
            dismiss(other);
        }
        return branchFor(node, answer);
    }

    Status branchFor(Index node, Status condition) {
        const Index branch = childAt(node, condition == Status::Success ? 1 : 2);
        return branch < nodes_[node].end ? tick(branch) : Status::Failure;
    }

    Status waitUntil(Index node) {
        const auto holds = mind_.evaluate(call(node), "test", variables(node));
        if (!holds) {
            return Status::Failure;
        }
        return holds->boolean() ? Status::Success : Status::Running;
    }

    /// It goes on when its body has ended, until its network leaves it.
    Status state(Index node) {
        const Index body = bodyOfState(program_, node);
        if (body < nodes_[node].end &&
            (marks_[body] == Status::Idle || marks_[body] == Status::Running)) {
            tick(body);
        }
        return Status::Running;
    }

    Status transition(Index node) {
        if (mind_.evaluate(call(node), "when", variables(node)) != Value(true)) {
            return Status::Failure;
        }
        return node + 1 < nodes_[node].end ? tick(node + 1) : Status::Success;
    }

    Status subtree(Index node, bool fresh) {
        const Index root = node + 1;
        if (fresh &&
            !mind_.enter(call(node), variables(node), scope(root).variables, variables(root))) {
            return Status::Failure;
        }
        const Status answer = tick(root);
        if (answer == Status::Success) {
            mind_.leave(call(node), variables(node), variables(root));
        }
        return answer;
    }

    Status goal(Index node) {
        mind_.reachGoal(call(node).label);
        goal_ = node;
        return Status::Running;
    }

    Status scripted(Index node) {
        const std::string_view letters =
            call(node).argument("returns").value.constant()->text().view();
        const std::size_t next = static_cast<std::size_t>(counter(node)) % letters.size();
        counter(node) = static_cast<std::int64_t>((next + 1) % letters.size());
        if (letters[next] == 'R') {
            return Status::Running;
        }
        return letters[next] == 'S' ? Status::Success : Status::Failure;
    }

    [[nodiscard]] Index childAt(Index node, std::int64_t rank) const {
        return program_.childAt(node, rank);
    }

    [[nodiscard]] const Call& call(Index node) const { return program_.calls[node]; }
    [[nodiscard]] const TreeProgram::Scope& scope(Index node) const {
        return program_.scopes[nodes_[node].scope];
    }
    std::span<Value> variables(Index node) override {
        return std::span(behavior_.variables)
            .subspan(scope(node).firstVariable, scope(node).variables.size());
    }
    TracedNode traced(Index node) { return {node, call(node).label, &call(node), variables(node)}; }
    std::int64_t& counter(Index node) { return behavior_.counters[nodes_[node].counters]; }
    OrderId orderOf(Index node) { return OrderId(static_cast<std::size_t>(counter(node))); }

    const TreeProgram& program_;
    std::span<const TreeProgram::Node> nodes_;
    Mind& mind_;
    Behavior& behavior_;
    std::span<Status> marks_;
    Tracer* tracer_;
    bool isUnwatched_;
    std::optional<Index> goal_;
};

} // namespace

Status think(const TreeProgram& program, Mind& mind) {
    return TreeTick(program, mind).tickRoot();
}

} // namespace sandtable
