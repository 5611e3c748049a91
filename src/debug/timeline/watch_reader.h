#pragma once

#include "debug/breaks/debug_file.h"
#include "debug/timeline/watch_series.h"
#include "sim/replay.h"
#include "study/probe.h"

namespace sandtable {

/// Compiles an expression as an expectation's, but of any type. The fault is for the user to read.
std::variant<SceneTest, Fault> compileSceneWatch(const std::string& source, const Setup& setup);

/// Evaluates one watch on tick after tick of one run. A watch of the scene may use all that an
/// expectation may; one of an entity, all that a node of its file may.
class WatchReader {
public:
    WatchReader(Watch watch, const Setup& setup);

    /// It must be shown every tick from 0, in order, with that tick's events. Those of tick 0 are
    /// the `openingEvents`.
    void note(const Replay& replay, std::span<const Event> events);
    /// At the tick that was noted last.
    [[nodiscard]] Outcome read(const Replay& replay);

private:
    [[nodiscard]] Outcome readForEntity(const Setup& setup, const World& world);
    [[nodiscard]] Outcome evaluate(const Setup& setup, const Viewpoint& view,
                                   std::span<const DeclaredVariable> declared,
                                   std::span<const Value> values);

    Watch watch_;
    std::optional<Fault> refusal_;
    std::unique_ptr<SceneTest> test_; ///< The probe points to it.
    std::optional<Probe> probe_;
    /// For each version of the behavior files.
    std::map<std::uint64_t, std::variant<Expression, ExpressionError>> compiled_;
};

/// Reads the history of several watches in one pass over a branch, a stretch at a time.
class WatchSweep {
public:
    struct Stretch {
        Tick through = -1;                              ///< The last tick that has been read.
        std::vector<std::vector<WatchReading>> changes; ///< For each watch, since the last stretch.
    };

    explicit WatchSweep(std::vector<Watch> watches) : watches_(std::move(watches)) {}

    /// Goes on from where it stopped to the furthest tick of the history, which may have grown. It
    /// stops early once it is interrupted or, having read a tick, has had `enough`.
    Stretch advance(Replay& replay, const Interrupted& interrupted = {},
                    const Interrupted& enough = {});

private:
    void readAll(const Replay& replay, std::span<const Event> events, Stretch& stretch);

    std::vector<Watch> watches_;
    std::vector<WatchReader> readers_;
    std::vector<WatchReading> latest_;
    Tick through_ = -1;
};

/// To two decimal places, unless that would leave nothing of a number.
std::string textOfReading(const WatchReading& reading);

} // namespace sandtable
