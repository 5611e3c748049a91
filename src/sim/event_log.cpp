#include "sim/event_log.h"

#include <algorithm>
#include <ranges>

namespace sandtable {

const Event& EventLog::operator[](std::size_t index) const {
    return (*chunks_[index / chunkSize])[index % chunkSize];
}

std::size_t EventLog::countThrough(Tick tick) const {
    const auto indices = std::views::iota(std::size_t{0}, size_);
    const auto isThrough = [&](std::size_t index) { return (*this)[index].tick <= tick; };
    return static_cast<std::size_t>(std::ranges::partition_point(indices, isThrough) -
                                    indices.begin());
}

void EventLog::append(std::span<const Event> events) {
    while (!events.empty()) {
        // A copy of this log may be reading the last chunk, so a new one takes its place.
        std::vector<Event> chunk;
        const std::size_t filled = size_ % chunkSize;
        const std::size_t added = std::min(events.size(), chunkSize - filled);
        chunk.reserve(filled + added);
        if (filled > 0) {
            std::ranges::copy(std::span(*chunks_.back()).first(filled), std::back_inserter(chunk));
            chunks_.pop_back();
        }
        std::ranges::copy(events.first(added), std::back_inserter(chunk));
        chunks_.push_back(std::make_shared<const std::vector<Event>>(std::move(chunk)));
        size_ += added;
        events = events.subspan(added);
    }
}

void EventLog::dropAfter(Tick tick) {
    size_ = countThrough(tick);
    chunks_.resize((size_ + chunkSize - 1) / chunkSize);
}

} // namespace sandtable
