#pragma once

#include "ide/state/run_source.h"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace sandtable {
class HitFinder;
}

namespace sandtable::ide {

/// The thread that owns a run. It carries out requests in order, keeps time while playing, and
/// sleeps otherwise.
class RunWorker {
public:
    struct Load {
        RunRecipe recipe;
    };
    struct Seek {
        Tick target = 0;
        EventTest until{}; ///< If given, it stops short at the first new event that passes.
    };
    /// Simulated seconds to a real one. Zero pauses, and infinity does not wait.
    struct Pace {
        double speed = 0;
        bool starts = true; ///< If not, a run that has paused by itself stays so.
    };
    struct Give {
        Command command;
    };
    struct Revise {
        std::shared_ptr<const Project> project;
    };
    struct Inspect {
        std::string name;
    };
    struct Arrange {
        BranchRequest request;
    };
    struct Guard {
        std::shared_ptr<HitFinder> finder; ///< Playing pauses at its stops. May be null.
    };
    /// It holds for later runs too, each of which has a token of its own.
    struct Serve {
        std::optional<AgentServerOptions> options;
    };
    using Request = std::variant<Load, Seek, Pace, Give, Revise, Inspect, Arrange, Guard, Serve>;

    /// How a Load, Give, Revise or Serve went.
    struct Outcome {
        Request request;
        bool accepted = false;
        Diagnostics diagnostics;
    };

    /// All that has happened since the last report was taken.
    struct Report {
        std::shared_ptr<const Frame> frame; ///< The latest, or null if there is no run.
        std::shared_ptr<const Project> documents;
        std::size_t done = 0; ///< The number of the last request carried out.
        bool playing = false;
        bool caught = false; ///< Whether it was a breakpoint that ended the playing.
        std::vector<Outcome> outcomes;
        std::optional<AgentServerStatus> agents;
    };

    /// `ready` is called on the worker's thread, and not again until the report is taken.
    explicit RunWorker(std::function<void()> ready);

    /// Returns the request's number. A Seek replaces one that waits, and a Seek, Load or pause
    /// interrupts one under way, unless a command is waiting for it to arrive.
    std::size_t request(Request request);

    Report takeReport();

    /// Where the playhead is now, even in the middle of a seek.
    [[nodiscard]] Tick position() const { return position_; }

private:
    using Clock = std::chrono::steady_clock;
    struct Numbered {
        Request request;
        std::size_t number = 0;
    };

    void serve(const std::stop_token& stop);
    std::optional<Numbered> awaitWork(const std::stop_token& stop);
    void carryOut(const Load& load);
    void carryOut(const Seek& seek);
    void carryOut(const Pace& pace);
    void carryOut(const Give& give);
    void carryOut(const Revise& revise);
    void carryOut(const Inspect& inspect);
    void carryOut(const Arrange& arrange);
    void carryOut(const Guard& guard);
    void carryOut(const Serve& serve);
    void play();
    void publish();
    [[nodiscard]] Clock::duration tickPeriod() const;

    std::function<void()> ready_;

    // The worker's own.
    std::unique_ptr<RunSource> source_;
    std::string inspected_;
    std::shared_ptr<HitFinder> finder_;
    std::shared_ptr<const History> history_; ///< As of the last report.
    bool caught_ = false;
    std::optional<AgentServerOptions> serving_;
    std::optional<AgentServerStatus> agents_; ///< As of the last report.
    Seconds tickLength_ = 0;
    double speed_ = 0;
    Clock::time_point nextTick_;
    Clock::time_point nextFrame_;
    std::size_t done_ = 0;
    std::vector<Outcome> outcomes_;

    // Shared.
    std::atomic<Tick> position_ = 0;
    std::atomic<bool> interrupted_ = false;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::deque<Numbered> requests_;
    std::size_t issued_ = 0;
    std::optional<Report> report_;

    std::jthread thread_;
};

} // namespace sandtable::ide
