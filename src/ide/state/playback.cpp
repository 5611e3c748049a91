#include "ide/state/playback.h"

#include "ide/state/run_worker.h"
#include "model/project.h"

namespace sandtable::ide {

Playback::Playback()
    : worker_(std::make_unique<RunWorker>([this] {
          QMetaObject::invokeMethod(this, &Playback::takeReport, Qt::QueuedConnection);
      })) {}

Playback::~Playback() = default;

Tick Playback::tick() const {
    const bool moving = done_ < std::max(seekRequest_, loadRequest_);
    return moving || !frame_ ? destination_ : frame_->tick;
}

std::optional<double> Playback::seekProgress() const {
    if (done_ >= seekRequest_ || isLoading() || !frame_) {
        return std::nullopt;
    }
    const Tick from = destination_ > frame_->tick ? frame_->tick : 0;
    const auto gone = static_cast<double>(worker_->position() - from);
    return std::clamp(gone / static_cast<double>(std::max<Tick>(destination_ - from, 1)), 0.0, 1.0);
}

void Playback::load(RunRecipe recipe) {
    noteMove();
    playing_ = false;
    destination_ = 0;
    loadRequest_ = worker_->request(RunWorker::Load{std::move(recipe)});
    noteRequest(loadRequest_);
}

void Playback::play() {
    noteMove();
    playing_ = true;
    paceRequest_ = worker_->request(RunWorker::Pace{speed_});
    noteRequest(paceRequest_);
}

void Playback::pause() {
    playing_ = false;
    paceRequest_ = worker_->request(RunWorker::Pace{0});
    noteRequest(paceRequest_);
}

void Playback::setSpeed(double speed) {
    speed_ = std::max(speed, slowest);
    if (playing_) {
        noteRequest(worker_->request(RunWorker::Pace{.speed = speed_, .starts = false}));
    } else {
        emit stateChanged();
    }
}

void Playback::seek(Tick target) {
    noteMove();
    destination_ = std::max<Tick>(target, 0);
    seekRequest_ = worker_->request(RunWorker::Seek{destination_});
    noteRequest(seekRequest_);
}

void Playback::seekEvent(const EventTest& wanted, bool forward) {
    if (!frame_) {
        return;
    }
    const EventLog none; // The frame's are of a run that is being replaced.
    const EventLog& events = isLoading() ? none : frame_->events;
    const std::size_t split = events.countThrough(forward ? tick() : tick() - 1);
    for (std::size_t gone = 0; gone < (forward ? events.size() - split : split); ++gone) {
        if (const Event& event = events[forward ? split + gone : split - 1 - gone]; wanted(event)) {
            seek(event.tick);
            return;
        }
    }
    if (forward && done_ >= seekRequest_) {
        noteMove();
        destination_ = frame_->last;
        seekRequest_ = worker_->request(RunWorker::Seek{destination_, wanted});
        noteRequest(seekRequest_);
    }
}

void Playback::inspect(const std::string& name) {
    noteRequest(worker_->request(RunWorker::Inspect{name}));
}

void Playback::serve(std::optional<AgentServerOptions> options) {
    noteRequest(worker_->request(RunWorker::Serve{std::move(options)}));
}

void Playback::give(Command command) {
    noteMove();
    noteRequest(worker_->request(RunWorker::Give{std::move(command)}));
}

void Playback::revise(const Project& project) {
    noteMove();
    noteRequest(worker_->request(RunWorker::Revise{std::make_shared<Project>(project)}));
}

void Playback::arrange(BranchRequest request) {
    const bool switches = std::holds_alternative<SwitchBranch>(request);
    if (switches || std::holds_alternative<DropBranch>(request) ||
        std::holds_alternative<TakeBackCommand>(request)) {
        noteMove();
    }
    noteRequest(worker_->request(RunWorker::Arrange{std::move(request)}));
    if (switches) {
        seek(tick()); // The other branch may not have been simulated this far.
    }
}

void Playback::stopAtHitsOf(std::shared_ptr<HitFinder> finder) {
    noteRequest(worker_->request(RunWorker::Guard{std::move(finder)}));
}

void Playback::noteMove() {
    midTick_.reset();
    emit moved();
}

void Playback::applyMidTick() {
    if (!midTick_ || !frame_ || frame_->tick != midTick_->tick ||
        frame_->inspected != frame_->scenario->find(midTick_->entity)) {
        return;
    }
    Frame frame = *frame_;
    const auto shown =
        std::ranges::find(frame.behaviors, midTick_->behavior.name, &BehaviorView::name);
    if (shown == frame.behaviors.end()) {
        frame.behaviors.push_back(midTick_->behavior);
    } else {
        *shown = midTick_->behavior;
    }
    frame_ = std::make_shared<const Frame>(std::move(frame));
}

void Playback::noteRequest(std::size_t number) {
    issued_ = number;
    emit stateChanged();
}

void Playback::takeReport() {
    RunWorker::Report report = worker_->takeReport();
    const bool wasBusy = isBusy();
    const bool wasPlaying = playing_;
    done_ = report.done;
    if (isLoading()) {
        return; // It tells of a run that has been replaced.
    }
    frame_ = std::move(report.frame);
    applyMidTick();
    documents_ = std::move(report.documents);
    agents_ = std::move(report.agents);
    if (done_ >= paceRequest_) {
        playing_ = report.playing;
    }
    for (const RunWorker::Outcome& outcome : report.outcomes) {
        if (const auto* give = std::get_if<RunWorker::Give>(&outcome.request)) {
            emit commandHandled(give->command, outcome.diagnostics);
        } else if (std::holds_alternative<RunWorker::Revise>(outcome.request)) {
            emit revisionHandled(outcome.accepted, outcome.diagnostics);
        } else if (std::holds_alternative<RunWorker::Serve>(outcome.request)) {
            if (outcome.diagnostics.hasErrors()) {
                emit servingFailed(outcome.diagnostics);
            }
        } else {
            canPlay_ = outcome.accepted;
            emit loaded(outcome.diagnostics);
        }
    }
    emit frameChanged();
    if (wasBusy || wasPlaying != playing_) {
        emit stateChanged();
    }
    if (wasPlaying && !playing_ && report.caught && done_ >= seekRequest_) {
        emit caught();
    }
}

} // namespace sandtable::ide
