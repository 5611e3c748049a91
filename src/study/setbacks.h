#pragma once

#include "world/event.h"

#include <map>

namespace sandtable {

/// A failed verdict tells of this many setbacks.
inline constexpr std::size_t maxToldSetbacks = 5;

/// Something that went wrong in a run, and so may be why an expectation failed.
struct Setback {
    Tick tick = 0;    ///< When it first happened.
    ObjectId entity;  ///< To whom. Nobody, if it was the director.
    std::string what; ///< A sentence without its subject.
    int times = 1;    ///< Counting the later ones that had the same cause.
};

/// Picks the setbacks out of a run's events: failed actions, behaviors and cues, node faults,
/// refused fire missions and lost messages. A repeat is only counted, so that what fails all the
/// time cannot push out what failed once.
class Setbacks {
public:
    void note(std::span<const Event> events);

    /// The last few, oldest first.
    [[nodiscard]] std::vector<Setback> latest() const;

private:
    struct Entry {
        std::string cause;
        Setback setback;
    };
    struct Complaint {
        Tick tick = 0;
        std::string reason;
        bool endedAction = false;
    };

    void add(const Event& event);

    std::vector<Entry> entries_;
    std::map<ObjectId, Complaint> lastComplaints_;
};

/// "at 3 s, FO: missed 'go' from TL: FO is not on Net (and 2 more like it)".
std::string describe(const Setback& setback, const Scenario& scenario);

} // namespace sandtable
