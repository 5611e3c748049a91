#pragma once

#include "minds/htn/running_htn.h"

namespace sandtable {

/// Why an HTN walks, and the interrupt goal that asked for it.
struct ReplanCause {
    std::string_view trigger;
    const HtnStep* goal = nullptr;
    std::int64_t network = absent; ///< The goal's, if the trigger is its own.
};

/// Nothing if it need not walk on this tick.
std::optional<ReplanCause> findReplanCause(const RunningHtn& htn);

/// The first of the triggers of the goal that this network holds. Empty if none has fired.
std::string_view firedTrigger(const RunningHtn& htn, std::size_t number, const HtnStep& goal);

} // namespace sandtable
