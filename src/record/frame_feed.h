#pragma once

#include "sim/frame.h"
#include "sim/history.h"

#include <functional>

namespace sandtable {

class Recording;

/// A run, tick after tick from 0. Each call overwrites a frame's time, objects and combat, and the
/// events of that tick. False once there are no more.
using FrameFeed = std::function<bool(Frame& frame, std::vector<Event>& events)>;

/// Runs a history again, to its end or to `last`.
FrameFeed feedOf(std::shared_ptr<const History> history, Tick last);

/// The stored results of a recording's current branch. It ends early, with an error, where they are
/// damaged. `diagnostics` must outlive it.
FrameFeed feedOf(std::shared_ptr<Recording> recording, Diagnostics& diagnostics);

} // namespace sandtable
