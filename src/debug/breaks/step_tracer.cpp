#include "debug/breaks/step_tracer.h"

#include "minds/htn/htn_counters.h"

namespace sandtable {

std::span<const Event> StepTracer::traceTick() {
    thoughts_ = 0;
    return replay_.step(this);
}

const Outline& StepTracer::outlineOf(ProgramId program) {
    const Setup& setup = replay_.setup();
    return outlines_.try_emplace(&(*setup.programs)[program], setup, program).first->second;
}

bool StepTracer::begin(const Program& program, const WorldHost& host) {
    host_ = &host;
    next_ = {replay_.tick(), thoughts_++, 0};
    open_.clear();
    resuming_.clear();
    if (!follows(next_)) {
        return false;
    }
    if (const auto* htn = program.as<HtnProgram>()) {
        reportEndedTasks(*htn);
    }
    return true;
}

/// No walk asks an interrupt goal how its task went, so this answers for it, before the walk.
void StepTracer::reportEndedTasks(const HtnProgram& htn) {
    const Agent& agent = replay_.world().agent(host().view().self);
    for (std::size_t number = 0; number < htn.networks.size(); ++number) {
        const std::int64_t held = behavior().counters[HtnCounters::held(number)];
        const std::int64_t placed = behavior().counters[HtnCounters::order(number)];
        if (held == absent || placed == absent) {
            continue;
        }
        const Order* order = agent.findOrder(OrderId(static_cast<std::size_t>(placed)));
        const Status outcome = order != nullptr ? order->status : Status::Failure;
        if (outcome == Status::Running) {
            continue;
        }
        const HtnNetwork& network = htn.networks[number];
        const auto step = static_cast<std::size_t>(held);
        if (network.steps[step].stacked) {
            resuming_.push_back(network.firstStep + step);
        } else {
            pass({NodeStep::Kind::Answer, network.firstStep + step, outcome});
        }
    }
}

void StepTracer::entered(const TracedNode& node, bool fresh) {
    open_.push_back(node.index);
    const bool resumes = std::erase(resuming_, node.index) > 0 || !fresh;
    pass({resumes ? NodeStep::Kind::Resume : NodeStep::Kind::Start, node.index});
}

void StepTracer::answered(const TracedNode& node, Status answer) {
    open_.pop_back();
    pass({NodeStep::Kind::Answer, node.index, answer});
}

void StepTracer::halted(const TracedNode& node) {
    pass({NodeStep::Kind::Halt, node.index});
}

void StepTracer::wrote(std::size_t variable, const Value& before, const Value& after) {
    if (before != after && !open_.empty()) {
        pass({NodeStep::Kind::Write, open_.back(), Status::Idle, variable, &after});
    }
}

void StepTracer::pass(NodeStep step) {
    step.spot = next_;
    ++next_.step;
    take(step);
}

} // namespace sandtable
