#pragma once

#include "interop/dis/emitter.h"
#include "interop/dis/network.h"
#include "interop/progress.h"
#include "record/frame_feed.h"

namespace sandtable::dis {

/// Where a run goes as DIS: to a file, to the network, or both.
struct Outlet {
    Path file{}; ///< `*.pcap`, `*.dislog` or `*.raw`.
    std::optional<Address> address{};
    double speed = 1; ///< Of sending, as a multiple of real time.
    Voice voice{};
};

struct Emission {
    std::size_t states = 0;
    std::size_t fires = 0;
    std::size_t detonations = 0;
    Seconds duration = 0;

    /// "412 Entity State, 30 Fire and 30 Detonation PDUs, over 61 s"
    [[nodiscard]] std::string text() const;
};

/// Nothing if it fails or is interrupted, which leaves any earlier file of that name. `duration` is
/// for the progress, and the project's table gives the types.
std::optional<Emission> sayRun(const FrameFeed& feed, Seconds duration, const Path& projectRoot,
                               const Outlet& outlet, const ProgressReport& progress,
                               Diagnostics& diagnostics);

} // namespace sandtable::dis
