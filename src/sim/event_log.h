#pragma once

#include "world/event.h"

namespace sandtable {

/// Events in the order they happened. A copy is cheap at any size, and later additions to the
/// original never touch it, so another thread may read it.
class EventLog {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    const Event& operator[](std::size_t index) const;

    /// How many happened at or before the tick.
    [[nodiscard]] std::size_t countThrough(Tick tick) const;

    void append(std::span<const Event> events);
    void dropAfter(Tick tick);

private:
    static constexpr std::size_t chunkSize = 128;
    std::vector<std::shared_ptr<const std::vector<Event>>> chunks_;
    std::size_t size_ = 0;
};

} // namespace sandtable
