#pragma once

#include "transfer/translation/formula.h"
#include "transfer/translation/held_set.h"

namespace sandtable {

/// A test, split by what the HTN holds: for each state, the formula that is left to evaluate. So
/// whatever the held goal decides is folded away as tests are combined.
class Guard {
public:
    struct Case {
        HeldSet when;
        Formula then;

        bool operator==(const Case&) const = default;
    };

    /// False in every state.
    Guard() = default;
    /// False in the other states.
    explicit Guard(const HeldSet& when, const Formula& then = Formula(true)) { add(when, then); }

    /// No two share a state or a formula, and none is empty or false.
    [[nodiscard]] const std::vector<Case>& cases() const { return cases_; }

    /// The states in which it can be true, and those in which it always is.
    [[nodiscard]] HeldSet possible() const;
    [[nodiscard]] HeldSet certain() const;

    [[nodiscard]] std::size_t termCount() const;
    [[nodiscard]] Footprint reads() const;

    /// The same in these states, and false in the others.
    [[nodiscard]] Guard within(const HeldSet& states) const;
    /// The opposite in these states, and false in the others.
    [[nodiscard]] Guard oppositeWithin(const HeldSet& states) const;

    friend Guard operator&(const Guard& left, const Guard& right);
    friend Guard operator|(const Guard& left, const Guard& right);
    bool operator==(const Guard&) const = default;

private:
    void add(const HeldSet& when, const Formula& then);

    std::vector<Case> cases_;
};

} // namespace sandtable
