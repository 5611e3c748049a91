#include "record/frame_feed.h"

#include "record/recording/recording.h"
#include "sim/object_frames.h"
#include "sim/replay.h"

#include <utility>

namespace sandtable {

FrameFeed feedOf(std::shared_ptr<const History> history, Tick last) {
    return [replay = std::make_shared<Replay>(std::move(history)), last,
            hasBegun = false](Frame& frame, std::vector<Event>& events) mutable {
        events.clear();
        if (std::exchange(hasBegun, true)) {
            if (replay->tick() >= last || replay->finished()) {
                return false;
            }
            const std::span<const Event> happened = replay->step();
            events.assign(happened.begin(), happened.end());
        }
        showWorldIn(frame, replay->setup(), replay->world());
        frame.scenario = replay->setup().scenario;
        return true;
    };
}

FrameFeed feedOf(std::shared_ptr<Recording> recording, Diagnostics& diagnostics) {
    std::optional<EventLog> log = recording->eventsOf(recording->run().current(), diagnostics);
    return [recording = std::move(recording), log = std::move(log), &diagnostics,
            tick = Tick{0}](Frame& frame, std::vector<Event>& events) mutable {
        const RecordedBranch& branch = recording->run().current();
        std::optional<Frame> stored =
            tick <= branch.last ? recording->frameAt(branch, tick, {}, diagnostics) : std::nullopt;
        if (!stored || !log) {
            return false;
        }
        frame = std::move(*stored);
        events.clear();
        for (std::size_t index = log->countThrough(tick - 1); index < log->countThrough(tick);
             ++index) {
            events.push_back((*log)[index]);
        }
        ++tick;
        return true;
    };
}

} // namespace sandtable
