#pragma once

#include "ide/state/run_source.h"
#include "remote/agent_server.h"

#include <QObject>
#include <limits>

namespace sandtable {
class HitFinder;
}

namespace sandtable::ide {

class RunWorker;

/// A behavior as it is partway through a tick's thinking.
struct MidTick {
    Tick tick = 0;
    std::string entity;
    BehaviorView behavior;
};

/// The one clock: the frame that every panel shows, and the controls that move it.
///
/// No call waits for the run, which goes on in another thread.
class Playback : public QObject {
    Q_OBJECT

public:
    static constexpr double slowest = 0.1;
    static constexpr double fastest = std::numeric_limits<double>::infinity();

    Playback();
    ~Playback() override;

    /// Null until a scene has loaded.
    [[nodiscard]] const std::shared_ptr<const Frame>& frame() const { return frame_; }

    /// The documents that run in `frame`, translations included. Null when `frame` is.
    [[nodiscard]] const Project* documents() const { return documents_.get(); }

    /// The frame's tick, or while a seek or a load is under way, where that will end.
    [[nodiscard]] Tick tick() const;

    /// False while the scene has errors.
    [[nodiscard]] bool canPlay() const { return canPlay_; }
    [[nodiscard]] bool isPlaying() const { return playing_; }
    [[nodiscard]] double speed() const { return speed_; }

    /// Whether `frame` has yet to show the effect of some call.
    [[nodiscard]] bool isBusy() const { return done_ < issued_; }
    [[nodiscard]] bool isLoading() const { return done_ < loadRequest_; }

    /// From 0 to 1, while a seek is under way.
    [[nodiscard]] std::optional<double> seekProgress() const;

    /// Replaces the run, and pauses at its tick 0.
    void load(RunRecipe recipe);

    void play();
    /// Also stops a seek, where it has got to.
    void pause();
    void setSpeed(double speed);
    void seek(Tick target);
    /// Goes to the nearest tick after or before the frame's that has such an event. Forward, that
    /// may be further than the run has been simulated, and is its end if there is none.
    void seekEvent(const EventTest& wanted, bool forward);

    /// Chooses the entity or unit whose behaviors the frames show.
    void inspect(const std::string& name);

    /// Lets outside agents connect to this run and later ones. With no options, no longer.
    void serve(std::optional<AgentServerOptions> options);
    /// Nothing unless it listens.
    [[nodiscard]] const std::optional<AgentServerStatus>& agents() const { return agents_; }

    void give(Command command);
    void revise(const Project& project);

    /// Switches to a branch, renames or drops one, or sets or removes a bookmark.
    void arrange(BranchRequest request);

    /// Playing then pauses on every tick that has a stop. May be null.
    void stopAtHitsOf(std::shared_ptr<HitFinder> finder);
    /// Until the next move, frames of that tick and entity show this in place of the tick's end.
    /// It must follow the seek to that tick at once.
    void showMidTick(MidTick midTick) { midTick_ = std::move(midTick); }

Q_SIGNALS:
    /// It has been told to play, seek, load, or change the run.
    void moved();
    /// Playing has paused at a breakpoint.
    void caught();
    void servingFailed(const sandtable::Diagnostics& diagnostics);
    void frameChanged();
    /// Playing, speed, or being busy.
    void stateChanged();

    /// If the run cannot play, `diagnostics` says why.
    void loaded(const sandtable::Diagnostics& diagnostics);
    /// The command was refused if `diagnostics` has errors.
    void commandHandled(const sandtable::Command& command,
                        const sandtable::Diagnostics& diagnostics);
    /// Unless `changed`, either nothing differed or `diagnostics` has errors.
    void revisionHandled(bool changed, const sandtable::Diagnostics& diagnostics);

private:
    void takeReport();
    void noteRequest(std::size_t number);
    void noteMove();
    void applyMidTick();

    std::shared_ptr<const Frame> frame_;
    std::optional<AgentServerStatus> agents_;
    std::shared_ptr<const Project> documents_;
    std::optional<MidTick> midTick_;
    bool canPlay_ = false;
    bool playing_ = false;
    double speed_ = 1;
    Tick destination_ = 0;

    // The numbers of requests to the worker.
    std::size_t issued_ = 0;
    std::size_t done_ = 0;
    std::size_t loadRequest_ = 0;
    std::size_t seekRequest_ = 0;
    std::size_t paceRequest_ = 0;

    std::unique_ptr<RunWorker> worker_;
};

} // namespace sandtable::ide
