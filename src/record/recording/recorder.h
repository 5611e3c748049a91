#pragma once

#include "record/frame_feed.h"
#include "sim/frame.h"
#include "sim/replay.h"

namespace sandtable {

/// Records a run as it goes. The file is whole at every moment, and about a second behind.
class Recorder {
public:
    /// `world` is at tick 0. A failure, here or later, leaves any earlier file of that name.
    Recorder(const Path& file, const Setup& setup, const World& world, Diagnostics& diagnostics);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();

    /// After each tick, with the commands that it began with, which change no files. Another thread
    /// does the writing, so a failure is known some ticks late.
    /// False if the recording has failed, and nothing more can be added.
    bool note(const World& world, std::span<const Event> events, Diagnostics& diagnostics,
              std::span<const Command> commands = {});

    /// `ended` says that the run was over, and not merely stopped.
    bool close(const World& world, bool ended, Diagnostics& diagnostics);

private:
    struct Parts;
    bool attempt(const std::function<void()>& work, Diagnostics& diagnostics);

    Path file_;
    const Setup& setup_;
    std::unique_ptr<Parts> parts_; ///< Null once it has failed.
};

/// Records what another simulation did: results, with no documents and no hashes. The feed has at
/// least one frame. False if it fails or is interrupted, which leaves any earlier file of that
/// name.
bool saveFrames(const Path& file, const std::shared_ptr<const Scenario>& scenario,
                const FrameFeed& feed, Diagnostics& diagnostics,
                const Interrupted& interrupted = {});

/// Records every branch and bookmark of the run that a frame with a history is of, by running it
/// again. False if it fails or is interrupted, which leaves any earlier file of that name.
bool saveRecording(const Path& file, const Frame& frame, Diagnostics& diagnostics,
                   const Interrupted& interrupted = {});

} // namespace sandtable
