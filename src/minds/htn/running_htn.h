#pragma once

#include "minds/htn/htn_counters.h"
#include "minds/mind.h"
#include "minds/tracer.h"

namespace sandtable {

inline bool hasEnded(Status outcome) {
    return outcome == Status::Success || outcome == Status::Failure;
}

/// What a behavior's HTNs hold, while its mind thinks. A `number` is a network's.
struct RunningHtn {
    const HtnProgram& program;
    Mind& mind;

    /// Null if the network is not there.
    [[nodiscard]] const HtnStep* heldIn(std::size_t number) const {
        const std::int64_t step = mind.behavior().counters[HtnCounters::held(number)];
        return step == absent ? nullptr
                              : &program.networks[number].steps[static_cast<std::size_t>(step)];
    }

    [[nodiscard]] OrderId orderIn(std::size_t number) const {
        const std::int64_t order = mind.behavior().counters[HtnCounters::order(number)];
        return order == absent ? OrderId() : OrderId(static_cast<std::size_t>(order));
    }

    /// Idle unless the held goal has a task.
    [[nodiscard]] Status outcomeIn(std::size_t number) const {
        const OrderId order = orderIn(number);
        if (!order) {
            return isSuspended(number) ? Status::Running : Status::Idle;
        }
        const Forcing* const forcing =
            mind.behavior().forcings.empty()
                ? nullptr
                : mind.behavior().forcingOf(traced(number, *heldIn(number)).index);
        return forcing != nullptr ? forcing->result : mind.statusOf(order);
    }

    [[nodiscard]] bool isSuspended(std::size_t number) const {
        return !orderIn(number) && heldIn(number) != nullptr && heldIn(number)->placesOrder();
    }

    [[nodiscard]] std::span<Value> variablesOf(const HtnScope& scope) const {
        return std::span(mind.behavior().variables)
            .subspan(scope.firstVariable, scope.variables.size());
    }

    [[nodiscard]] TracedNode traced(std::size_t number, const HtnStep& step) const {
        const HtnNetwork& network = program.networks[number];
        return {network.firstStep + static_cast<std::size_t>(&step - network.steps.data()),
                step.label, nullptr, variablesOf(program.scopes[network.scope])};
    }
};

} // namespace sandtable
