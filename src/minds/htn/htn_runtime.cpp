#include "minds/htn/htn_runtime.h"

#include "minds/htn/replanning.h"

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

/// Once one tick's walks have visited this many nodes, `again` waits for the next tick.
constexpr std::size_t maxVisitsPerTick = 4 * maxHtnSize;

/// One behavior's HTNs for one tick.
class HtnWalker {
public:
    HtnWalker(const HtnProgram& program, Mind& mind)
        : htn_{program, mind},
          program_(program),
          mind_(mind),
          memory_(mind.behavior()),
          now_(mind.world().tick) {}

    Status think() {
        const std::optional<ReplanCause> cause = findReplanCause(htn_);
        memory_.counters[HtnCounters::lastThought] = now_;
        if (!cause) {
            return Status::Running;
        }
        Json details;
        details.set("trigger", cause->trigger);
        mind_.log(EventKind::Replan, cause->goal->label, std::move(details));
        memory_.counters[HtnCounters::lastTrigger] = codeOfTrigger(cause->trigger);
        memory_.counters[HtnCounters::lastAskingNetwork] = cause->network;
        memory_.counters[HtnCounters::lastAskingStep] =
            cause->network == absent
                ? absent
                : memory_.counters[HtnCounters::held(static_cast<std::size_t>(cause->network))];
        memory_.counters[HtnCounters::lastAgains] = 0;
        const Status status = run(0);
        memory_.counters[HtnCounters::lastWalk] = now_;
        memory_.counters[HtnCounters::lastWalkChanged] =
            changed_ || mind_.changedSomething() ? 1 : 0;
        return status;
    }

private:
    /// One walk of one network. What it held at the start is what its tests see throughout.
    struct Walk {
        std::size_t number = 0;
        const HtnNetwork& network;
        std::span<Value> variables;
        std::span<Status> marks;
        const HtnStep* held = nullptr;
        Status outcome = Status::Idle; ///< Idle unless the held goal has a task.
    };

    /// Walks a network, and again for as long as it asks to.
    Status run(std::size_t number) {
        while (true) {
            const Status status = walk(number);
            if (status != Status::Running) {
                drop(number);
                return status;
            }
            const HtnStep* const goal = htn_.heldIn(number);
            if (goal->action != HtnAction::Again || visits_ > maxVisitsPerTick ||
                std::ranges::count(agains_, std::pair(number, goal)) > 0) {
                return status;
            }
            agains_.emplace_back(number, goal);
            ++memory_.counters[HtnCounters::lastAgains];
        }
    }

    Status walk(std::size_t number) {
        const HtnNetwork& network = program_.networks[number];
        const std::vector<HtnStep>& steps = network.steps;
        const Walk walk{number,
                        network,
                        htn_.variablesOf(program_.scopes[network.scope]),
                        std::span(memory_.marks).subspan(network.firstStep, steps.size()),
                        htn_.heldIn(number),
                        htn_.outcomeIn(number)};
        if (htn_.orderIn(number) && !walk.held->stacked) {
            takeForced(number, *walk.held);
        }
        const std::size_t first = firstStepOf(walk);
        std::ranges::fill(walk.marks.subspan(first), Status::Idle);
        std::ranges::replace(walk.marks, Status::Running, Status::Success);
        memory_.counters[HtnCounters::walkedAt(number)] = now_;
        for (std::size_t i = first; i < steps.size();) {
            const HtnStep& step = steps[i];
            const Status status = visitTraced(walk, i);
            ++visits_;
            walk.marks[i] = status;
            if (reachedGoal_ || step.type == HtnNodeType::Goal ||
                step.type == HtnNodeType::InterruptGoal ||
                (step.stacked && status == Status::Running)) {
                markPathTo(walk, i);
                return status;
            }
            i = status == Status::Failure ? step.end : i + 1;
        }
        return Status::Failure;
    }

    Status visitTraced(const Walk& walk, std::size_t index) {
        const HtnStep& step = walk.network.steps[index];
        Tracer* const tracer = mind_.tracer();
        if (tracer == nullptr) {
            return visit(walk, step);
        }
        tracer->entered(htn_.traced(walk.number, step),
                        &step != walk.held || hasEnded(walk.outcome));
        const Status answer = visit(walk, step);
        tracer->answered(htn_.traced(walk.number, step), answer);
        return answer;
    }

    /// A stacked primitive that polls is asked about on every walk, so that a busy nested HTN
    /// cannot put its poll off for ever.
    [[nodiscard]] std::size_t firstStepOf(const Walk& walk) const {
        const bool resumes = walk.held != nullptr && walk.held->stacked &&
                             !walk.held->triggers.poll &&
                             firedTrigger(htn_, walk.number, *walk.held).empty();
        return resumes ? static_cast<std::size_t>(walk.held - walk.network.steps.data()) : 0;
    }

    static void markPathTo(const Walk& walk, std::size_t last) {
        const std::vector<HtnStep>& steps = walk.network.steps;
        for (std::size_t i = 0; i < last;) {
            if (steps[i].end > last) {
                walk.marks[i++] = walk.marks[last];
            } else {
                i = steps[i].end;
            }
        }
    }

    static Status statusFor(bool succeeded) {
        return succeeded ? Status::Success : Status::Failure;
    }

    std::optional<Status> takeForced(std::size_t number, const HtnStep& step) {
        const std::optional<Status> forced =
            memory_.forcings.empty() ? std::nullopt
                                     : memory_.takeForced(htn_.traced(number, step).index);
        if (forced && mind_.tracer() != nullptr) {
            mind_.tracer()->forced(htn_.traced(number, step), *forced);
        }
        return forced;
    }

    /// A step that is forced does nothing, and gives up what it was doing.
    Status obey(const Walk& walk, const HtnStep& step, Status result) {
        if (htn_.heldIn(walk.number) == &step) {
            stop(walk.number);
        }
        if (step.hasTest()) {
            forgetAnswers(step.test);
            memory_.marks[markOf(program_, step.test)] = result;
        }
        return keepResult(walk, step, result);
    }

    Status keepResult(const Walk& walk, const HtnStep& step, Status status) {
        if (step.result) {
            mind_.write(walk.variables[*step.result],
                        status == Status::Running ? Value() : Value(status == Status::Success));
        }
        return status;
    }

    Status visit(const Walk& walk, const HtnStep& step) {
        // An interrupt goal is still held. What is forced is the outcome of its task.
        if (step.type != HtnNodeType::InterruptGoal) {
            if (const std::optional<Status> forced = takeForced(walk.number, step)) {
                return obey(walk, step, *forced);
            }
        }
        switch (step.type) {
        case HtnNodeType::Compound: break;
        case HtnNodeType::Constraint: return statusFor(holds(walk, step.test));
        case HtnNodeType::Primitive:
            return keepResult(walk, step, step.stacked ? workOn(walk, step) : act(walk, step));
        case HtnNodeType::Goal:
            if (step.action == HtnAction::Finish) {
                return statusFor(holds(walk, step.test));
            }
            mind_.reachGoal(step.label);
            reachedGoal_ = true;
            break;
        case HtnNodeType::InterruptGoal: hold(walk, step); return Status::Running;
        }
        return Status::Success;
    }

    /// Holds a stacked primitive until its task or its nested HTN ends.
    Status workOn(const Walk& walk, const HtnStep& step) {
        const bool held = htn_.heldIn(walk.number) == &step;
        Status status = held ? walk.outcome : Status::Running;
        if (step.action == HtnAction::AddGoal) {
            status = addGoal(walk, step);
        } else {
            collect(walk, step);
        }
        if (status == Status::Running) {
            hold(walk, step);
        } else if (held) {
            release(walk.number);
        }
        return status;
    }

    Status act(const Walk& walk, const HtnStep& step) {
        switch (step.action) {
        case HtnAction::Remember: return statusFor(holds(walk, step.test));
        case HtnAction::StartTimer: return statusFor(startTimer(walk, step));
        case HtnAction::AddGoal: return addGoal(walk, step);
        case HtnAction::Collect: collect(walk, walk.network.steps[step.target]); break;
        case HtnAction::Stop: stop(walk.number); break;
        case HtnAction::Drop:
            for (const std::size_t addGoal : step.awaited) {
                dropIfThere(walk.network.steps[addGoal].target);
            }
            break;
        case HtnAction::Suspend: suspendAwaited(walk.number, step); break;
        default:
            return statusFor(std::ranges::all_of(
                step.calls, [&](const Call& call) { return mind_.run(call, walk.variables); }));
        }
        return Status::Success;
    }

    void forgetAnswers(const HtnCheck& test) {
        for (const HtnCheck& operand : test.operands) {
            memory_.marks[markOf(program_, operand)] = Status::Idle;
        }
    }

    /// Leaves the answer for the debugger, and none for the operands that are not asked.
    bool holds(const Walk& walk, const HtnCheck& test) {
        forgetAnswers(test);
        const bool result = answer(walk, test);
        memory_.marks[markOf(program_, test)] = statusFor(result);
        return result;
    }

    bool answer(const Walk& walk, const HtnCheck& test) {
        using enum HtnTest::Kind;
        const auto operandHolds = [&](const HtnCheck& operand) { return holds(walk, operand); };
        const auto subject = [&] { return &walk.network.steps[test.subject]; };
        switch (test.kind) {
        case True: return true;
        case False: break;
        case All: return std::ranges::all_of(test.operands, operandHolds);
        case Any: return std::ranges::any_of(test.operands, operandHolds);
        case Not: return std::ranges::none_of(test.operands, operandHolds);
        case AtLeast:
            return std::cmp_greater_equal(std::ranges::count_if(test.operands, operandHolds),
                                          test.subject);
        case Idle:
            return walk.held == nullptr || walk.held->action == HtnAction::Pause ||
                   walk.held->action == HtnAction::Again;
        case In:
            return walk.held != nullptr && walk.held >= subject() &&
                   walk.held < walk.network.steps.data() + subject()->end;
        case Running: return walk.held == subject() && walk.outcome == Status::Running;
        case Succeeded: return walk.held == subject() && walk.outcome == Status::Success;
        case Failed: return walk.held == subject() && walk.outcome == Status::Failure;
        case Finished: return walk.held == subject() && walk.outcome != Status::Running;
        case Expired: return deadlineOf(walk, test.subject) <= now_;
        case Expression:
        case Task: return test.call && mind_.run(*test.call, walk.variables);
        }
        return false;
    }

    bool startTimer(const Walk& walk, const HtnStep& step) {
        const std::optional<Value> seconds =
            mind_.evaluate(step.calls.front(), "seconds", walk.variables);
        if (seconds) {
            store(deadlineOf(walk, step.target),
                  now_ + mind_.scenario().ticksIn(seconds->number()));
        }
        return seconds.has_value();
    }

    void collect(const Walk& walk, const HtnStep& goal) {
        const Call& call = goal.calls.front();
        if (htn_.heldIn(walk.number) == &goal && walk.outcome == Status::Success &&
            call.type->code.collect &&
            mind_.statusOf(htn_.orderIn(walk.number)) == Status::Success) {
            mind_.collect(call, htn_.orderIn(walk.number), walk.variables);
        }
    }

    Status addGoal(const Walk& walk, const HtnStep& step) {
        if (step.calls.empty()) {
            return run(step.target);
        }
        const Call& call = step.calls.front();
        const HtnScope& scope = program_.scopes[program_.networks[step.target].scope];
        const std::span<Value> callee = htn_.variablesOf(scope).first(scope.resetCount);
        if (htn_.heldIn(step.target) == nullptr &&
            !mind_.enter(call, walk.variables, std::span(scope.variables).first(scope.resetCount),
                         callee)) {
            return Status::Failure;
        }
        const Status status = run(step.target);
        if (status == Status::Success && !reachedGoal_) {
            mind_.leave(call, walk.variables, callee);
        }
        return status;
    }

    /// A goal that is held already goes on, unless its task has ended or was suspended: then that
    /// is ordered anew.
    void hold(const Walk& walk, const HtnStep& goal) {
        if (htn_.heldIn(walk.number) != &goal || hasEnded(walk.outcome) ||
            htn_.isSuspended(walk.number)) {
            release(walk.number);
            store(memory_.counters[HtnCounters::held(walk.number)],
                  &goal - walk.network.steps.data());
            if (goal.placesOrder()) {
                memory_.counters[HtnCounters::order(walk.number)] = static_cast<std::int64_t>(
                    mind_.place(goal.calls.front(), walk.variables).index());
            }
        }
        for (const std::size_t addGoal : walk.network.addGoals) {
            if (!std::ranges::binary_search(goal.awaited, addGoal)) {
                dropIfThere(walk.network.steps[addGoal].target);
            }
        }
    }

    void stop(std::size_t number) {
        if (const HtnStep* const goal = htn_.heldIn(number)) {
            for (const std::size_t addGoal : goal->awaited) {
                dropIfThere(program_.networks[number].steps[addGoal].target);
            }
        }
        release(number);
    }

    void suspendAwaited(std::size_t caller, const HtnStep& step) {
        for (const std::size_t addGoal : step.awaited) {
            const std::size_t number = program_.networks[caller].steps[addGoal].target;
            if (const HtnStep* const goal = htn_.heldIn(number)) {
                suspendAwaited(number, *goal);
            }
            if (htn_.orderIn(number) && mind_.statusOf(htn_.orderIn(number)) == Status::Running) {
                releaseOrder(number);
            }
        }
    }

    void dropIfThere(std::size_t number) {
        if (htn_.heldIn(number) != nullptr) {
            drop(number);
        }
    }

    void drop(std::size_t number) {
        const HtnNetwork& network = program_.networks[number];
        release(number);
        std::erase_if(agains_, [number](const auto& again) { return again.first == number; });
        for (const std::size_t addGoal : network.addGoals) {
            dropIfThere(network.steps[addGoal].target);
        }
        std::ranges::replace(
            std::span(memory_.marks).subspan(network.firstStep, network.steps.size()),
            Status::Running, Status::Idle);
    }

    void release(std::size_t number) {
        releaseOrder(number);
        store(memory_.counters[HtnCounters::held(number)], absent);
    }

    void releaseOrder(std::size_t number) {
        if (const OrderId order = htn_.orderIn(number)) {
            if (mind_.tracer() != nullptr && mind_.statusOf(order) == Status::Running) {
                mind_.tracer()->halted(htn_.traced(number, *htn_.heldIn(number)));
            }
            mind_.release(order);
        }
        memory_.counters[HtnCounters::order(number)] = absent;
    }

    void store(std::int64_t& place, std::int64_t value) {
        changed_ = changed_ || place != value;
        place = value;
    }

    [[nodiscard]] std::int64_t& deadlineOf(const Walk& walk, std::size_t timer) const {
        const std::size_t first = program_.scopes[walk.network.scope].firstTimer;
        return memory_.counters[HtnCounters::deadline(program_, first + timer)];
    }

    RunningHtn htn_;
    const HtnProgram& program_;
    Mind& mind_;
    Behavior& memory_;
    std::int64_t now_;

    bool changed_ = false;
    bool reachedGoal_ = false;
    std::size_t visits_ = 0;
    /// By network. Each gets one more walk in a tick while its HTN is there, so none can spin.
    std::vector<std::pair<std::size_t, const HtnStep*>> agains_;
};

} // namespace

void prepare(const HtnProgram& program, Behavior& behavior, const Host& host) {
    behavior.variables.assign(program.variableCount, {});
    behavior.counters.assign(HtnCounters::deadline(program, program.timerCount), absent);
    behavior.marks.assign(program.stepCount + program.termCount, Status::Idle);
    for (const HtnScope& scope : program.scopes) {
        resetVariables(
            scope.variables,
            std::span(behavior.variables).subspan(scope.firstVariable, scope.variables.size()),
            host);
    }
}

Status think(const HtnProgram& program, Mind& mind) {
    return HtnWalker(program, mind).think();
}

} // namespace sandtable
