#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace sandtable {

/// A change that can alter a condition's answer. HTNs replan on these instead of polling.
enum class Signal : std::uint8_t {
    InboxChanged,    ///< A message arrived, was taken or expired.
    CarryingChanged, ///< Anyone picked up or dropped an item, or got in or out of a vehicle.
    UnitChanged,     ///< A unit's strength or commander changed.
    ObjectSwitched,  ///< An object was switched on or off.
    Intervention,    ///< The user changed something in mid-run. Every HTN replans on this.
    ContactsChanged, ///< The entity saw, lost sight of, learned of or forgot an enemy.
    EventNoticed,    ///< The entity noticed an event.
    StatusChanged,   ///< Its stance, rules of engagement, weapon or state of suppression changed.
    UnitVariableChanged, ///< Anyone wrote a unit's variable.
};

class Signals {
public:
    Signals() = default;
    Signals(Signal signal) : bits_(1U << static_cast<unsigned>(signal)) {}

    static Signals all() {
        Signals every;
        every.bits_ = ~every.bits_;
        return every;
    }

    Signals& operator|=(Signals other) {
        bits_ |= other.bits_;
        return *this;
    }
    friend Signals operator|(Signals left, Signals right) { return left |= right; }

    [[nodiscard]] bool overlaps(Signals other) const { return (bits_ & other.bits_) != 0; }
    [[nodiscard]] bool empty() const { return bits_ == 0; }
    [[nodiscard]] std::vector<Signal> list() const;
    bool operator==(const Signals&) const = default;

    void visit(auto& field) const { field("bits", bits_); }

private:
    std::uint32_t bits_ = 0;
};

/// As files spell it: "inbox_changed".
std::string_view toString(Signal signal);
std::optional<Signal> parseSignal(std::string_view name);

} // namespace sandtable
