#include "ide/state/run_worker.h"

#include "debug/breaks/hit_finder.h"

#include <algorithm>
#include <utility>

namespace sandtable::ide {
namespace {

/// However fast the run goes, frames come no closer together than this.
constexpr std::chrono::milliseconds framePeriod{30};

/// A run that falls further behind the clock than this does not try to catch up.
constexpr std::chrono::milliseconds longestLag{250};

template <class... Kinds>
bool isOneOf(const RunWorker::Request& request) {
    return (std::holds_alternative<Kinds>(request) || ...);
}

bool endsASeek(const RunWorker::Request& request) {
    const auto* pace = std::get_if<RunWorker::Pace>(&request);
    return isOneOf<RunWorker::Seek, RunWorker::Load>(request) || (pace && pace->speed == 0);
}

} // namespace

RunWorker::RunWorker(std::function<void()> ready)
    : ready_(std::move(ready)), thread_([this](const std::stop_token& stop) { serve(stop); }) {}

std::size_t RunWorker::request(Request request) {
    const std::scoped_lock lock(mutex_);
    if (isOneOf<Load>(request)) {
        std::erase_if(requests_, [](const Numbered& old) {
            return !isOneOf<Inspect, Guard, Serve>(old.request);
        });
    }
    if (endsASeek(request)) {
        const auto lastCommand =
            std::find_if(requests_.rbegin(), requests_.rend(),
                         [](const Numbered& old) { return isOneOf<Give, Revise>(old.request); });
        if (lastCommand == requests_.rend()) {
            interrupted_ = true;
        }
        if (isOneOf<Seek>(request)) {
            const auto isSeek = [](const Numbered& old) { return isOneOf<Seek>(old.request); };
            requests_.erase(std::remove_if(lastCommand.base(), requests_.end(), isSeek),
                            requests_.end());
        }
    }
    requests_.push_back({std::move(request), ++issued_});
    wake_.notify_one();
    return issued_;
}

RunWorker::Report RunWorker::takeReport() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(report_, std::nullopt).value_or(Report{});
}

void RunWorker::serve(const std::stop_token& stop) {
    const std::stop_callback onStop(stop, [this] {
        const std::scoped_lock lock(mutex_);
        requests_.clear();
        interrupted_ = true;
    });
    while (true) {
        const std::optional<Numbered> next = awaitWork(stop);
        if (stop.stop_requested()) {
            return;
        }
        if (next) {
            std::visit([this](const auto& request) { carryOut(request); }, next->request);
            done_ = next->number;
        } else if (speed_ > 0) {
            play();
        } else if (source_->attend() == agents_) {
            continue;
        }
        publish();
    }
}

/// Nothing when it is time for the next tick, or to answer outside agents.
std::optional<RunWorker::Numbered> RunWorker::awaitWork(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    const auto hasRequest = [this] { return !requests_.empty(); };
    const bool requested =
        speed_ > 0 ? wake_.wait_until(lock, stop, std::max(nextTick_, nextFrame_), hasRequest)
        : agents_  ? wake_.wait_for(lock, stop, framePeriod, hasRequest)
                   : wake_.wait(lock, stop, hasRequest);
    if (!requested) {
        return std::nullopt;
    }
    Numbered next = std::move(requests_.front());
    requests_.pop_front();
    interrupted_ = false;
    return next;
}

void RunWorker::carryOut(const Load& load) {
    Diagnostics diagnostics;
    source_ = load.recipe(diagnostics);
    speed_ = 0;
    outcomes_.push_back({Load{}, source_->canPlay(), std::move(diagnostics)});
    if (serving_) {
        carryOut(Serve{serving_});
    }
}

void RunWorker::carryOut(const Serve& serve) {
    Diagnostics diagnostics;
    const bool accepted = source_ && source_->serve(serve.options, diagnostics);
    serving_ = diagnostics.hasErrors() ? std::nullopt : serve.options;
    outcomes_.push_back({serve, accepted, std::move(diagnostics)});
}

void RunWorker::carryOut(const Seek& seek) {
    caught_ = false;
    if (source_) {
        std::size_t seen = source_->events().size();
        source_->seek(seek.target, [&] {
            position_ = source_->tick();
            for (; seek.until && seen < source_->events().size(); ++seen) {
                if (seek.until(source_->events()[seen])) {
                    return true;
                }
            }
            return interrupted_.load();
        });
        nextTick_ = Clock::now();
    }
}

void RunWorker::carryOut(const Pace& pace) {
    if (!pace.starts && speed_ == 0) {
        return;
    }
    speed_ = source_ && source_->canPlay() ? pace.speed : 0;
    caught_ = false;
    nextTick_ = Clock::now();
}

void RunWorker::carryOut(const Give& give) {
    Diagnostics diagnostics;
    const bool accepted = source_ && source_->give(give.command, diagnostics);
    outcomes_.push_back({give, accepted, std::move(diagnostics)});
}

void RunWorker::carryOut(const Revise& revise) {
    Diagnostics diagnostics;
    const bool accepted = source_ && source_->revise(*revise.project, diagnostics);
    outcomes_.push_back({Revise{}, accepted, std::move(diagnostics)});
}

void RunWorker::carryOut(const Inspect& inspect) {
    inspected_ = inspect.name;
}

void RunWorker::carryOut(const Arrange& arrange) {
    if (source_) {
        source_->arrange(arrange.request);
    }
}

void RunWorker::carryOut(const Guard& guard) {
    finder_ = guard.finder;
}

RunWorker::Clock::duration RunWorker::tickPeriod() const {
    return std::chrono::duration_cast<Clock::duration>(
        std::chrono::duration<double>(tickLength_ / speed_));
}

/// Takes the steps that are due, for at most one frame's time.
void RunWorker::play() {
    const Clock::time_point start = Clock::now();
    nextFrame_ = start + framePeriod;
    nextTick_ = std::max(nextTick_, start - longestLag);
    const Interrupted isOutOfTime = [this] {
        return Clock::now() >= nextFrame_ + framePeriod / 2 || interrupted_;
    };
    while (nextTick_ <= start && !isOutOfTime()) {
        const RunSource::Readiness readiness = source_->awaitAgents();
        if (readiness == RunSource::Readiness::Waiting) {
            continue;
        }
        if (readiness == RunSource::Readiness::Commanded && finder_) {
            history_ = source_->history();
        }
        const std::optional<bool> stops =
            finder_ && history_ ? finder_->stopsOn(history_, source_->tick() + 1, isOutOfTime)
                                : false;
        if (!stops) {
            return; // Earlier hits are still being counted.
        }
        if (!source_->step() || *stops) {
            caught_ = *stops;
            speed_ = 0;
            return;
        }
        nextTick_ += tickPeriod();
    }
}

void RunWorker::publish() {
    Report report{.done = done_, .playing = speed_ > 0, .caught = caught_};
    if (source_) {
        report.frame = source_->frame(inspected_);
        report.documents = source_->documents();
        report.agents = agents_ = source_->attend();
        history_ = report.frame->history;
        position_ = report.frame->tick;
        tickLength_ = report.frame->scenario->tickLength;
    }
    const std::scoped_lock lock(mutex_);
    const bool announced = report_.has_value();
    if (report_) {
        report.outcomes = std::move(report_->outcomes);
    }
    std::ranges::move(std::exchange(outcomes_, {}), std::back_inserter(report.outcomes));
    report_ = std::move(report);
    if (!announced) {
        ready_();
    }
}

} // namespace sandtable::ide
