#pragma once

#include "compile/event_functions.h"
#include "compile/setup.h"
#include "tasks/world_host.h"

namespace sandtable {

/// Answers one call of an event function by counting events as they pass, so that no log is kept.
class EventTally {
public:
    /// The question's names must have been checked.
    EventTally(const EventQuestion& question, const Setup& setup);

    /// Takes the events of one tick. Arguments are evaluated then, with these variables, so that
    /// `'Squad'.commander` means whoever commands when the event happens.
    void note(std::span<const Event> events, std::span<const Value> variables,
              const WorldHost& host);

    [[nodiscard]] Value answer(const Scenario& scenario, Tick now) const;

    /// The newest event that it counted, or null.
    [[nodiscard]] const Event* last() const { return count_ > 0 ? &last_ : nullptr; }

private:
    struct Filter {
        std::string key;
        Term value;
    };

    [[nodiscard]] bool isOfItsSort(const Event& event) const;

    EventFunction function_;
    std::string name_;
    std::optional<EventKind> kind_; ///< Nothing if the question is about a node.
    std::vector<NodeLabel> branch_; ///< The actions under the nodes of that name.
    std::optional<Term> who_;
    std::vector<Filter> filters_;
    std::size_t count_ = 0;
    Event last_;
};

} // namespace sandtable
