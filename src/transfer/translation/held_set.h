#pragma once

#include <cstdint>
#include <vector>

namespace sandtable {

/// A set of the states that one HTN can be in when a walk begins. State 0 is "holds nothing". The
/// interrupt goals follow in the order of the HTN, so those under any one node make a range. A goal
/// with a task has three states (running, succeeded, failed), and any other has one.
class HeldSet {
public:
    static constexpr std::size_t nothingHeld = 0;
    static constexpr std::size_t statesOfATask = 3;

    static HeldSet of(std::size_t state) { return range(state, state + 1); }
    static HeldSet range(std::size_t first, std::size_t end);

    [[nodiscard]] bool empty() const { return words_.empty(); }
    [[nodiscard]] bool has(std::size_t state) const { return hasAny(state, state + 1); }
    [[nodiscard]] bool hasAny(std::size_t first, std::size_t end) const {
        return next(first) < end;
    }

    /// The lowest state from `from` on, or SIZE_MAX.
    [[nodiscard]] std::size_t next(std::size_t from) const;
    /// The highest state. There must be one.
    [[nodiscard]] std::size_t last() const;

    friend HeldSet operator|(HeldSet left, const HeldSet& right);
    friend HeldSet operator&(HeldSet left, const HeldSet& right);
    friend HeldSet operator-(HeldSet left, const HeldSet& right);
    bool operator==(const HeldSet&) const = default;

private:
    void trim();

    std::vector<std::uint64_t> words_; ///< The last is never zero.
};

} // namespace sandtable
