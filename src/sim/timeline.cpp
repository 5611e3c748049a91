#include "sim/timeline.h"

#include "compile/figures.h"
#include "world/digest.h"

#include <algorithm>
#include <utility>

namespace sandtable {

Timeline::Timeline(const std::shared_ptr<const Setup>& setup, Seed seed, const RunOptions& run,
                   const HistoryOptions& history)
    : simulation_(drawnFor(setup, seed), run),
      tiles_(run.tiles),
      options_(history),
      branches_(1),
      world_(simulation_.begin(seed)) {
    current().name = "Original";
    keepKeyframe();
}

bool Timeline::finished() const {
    return !hasPendingCommands() && simulation_.isOver(world_);
}

bool Timeline::step() {
    if (finished()) {
        current().end = tick();
        return false;
    }
    recent_.clear();
    spare_.clear();
    advance();
    return true;
}

void Timeline::seek(Tick target, const std::function<bool()>& interrupted) {
    target = std::max<Tick>(target, 0);
    if (!recent_.empty() && target >= recent_.front().tick && target < tick()) {
        recent_.resize(static_cast<std::size_t>(target - recent_.front().tick) + 1);
        spare_.push_back(std::exchange(world_, std::move(recent_.back())));
        recent_.pop_back();
        return;
    }
    // Someone who goes back a little is likely to go back a little more.
    const Tick stretch = options_.keyframeInterval;
    const bool steppingBack = target < tick() && tick() - target <= stretch;
    // As many worlds as the keyframes leave room for, which for a large scene is few.
    constexpr Tick fewestRecent = 4;
    const std::size_t bytes = std::prev(current().keyframes.upper_bound(target))->second.bytes;
    const std::size_t room = options_.memoryBudget - std::min(keptBytes_, options_.memoryBudget);
    const Tick mostRecent =
        std::min(stretch, std::max(fewestRecent, static_cast<Tick>(room / bytes)));
    if (target < tick() || current().keyframeFor(target).tick > tick()) {
        restore(target);
    }
    while (tick() < target && !(interrupted && interrupted())) {
        if (steppingBack) {
            if (target - tick() <= mostRecent) {
                keepRecent();
            }
            advance();
        } else if (!step()) {
            return;
        }
    }
}

bool Timeline::give(const Command& command, Diagnostics& diagnostics) {
    const Scenario& scenario = *setup().scenario;
    if (tick() >= scenario.ticksIn(scenario.duration)) {
        diagnostics.error({}, "the scene's duration is up", "step back to change the run");
        return false;
    }
    World trial = withPendingCommands();
    if (!simulation_.apply(trial, command, diagnostics)) {
        return false;
    }
    if (tick() < furthest()) {
        fork();
    }
    current().commands[tick() + 1].push_back(command);
    current().end.reset();
    snapshots_.erase(branch());
    return true;
}

std::optional<Command> Timeline::revisionTo(const Project& project) {
    World trial = withPendingCommands();
    const Project& inForce = simulation_.setupOf(trial).project;
    ReviseFiles revision;
    for (const auto& [path, document] : project.documents()) {
        const bool canChange = document && (isBehavior(&*document) || textIn(*document) != nullptr);
        const Document* old = inForce.find(path);
        if (canChange && (old == nullptr || *old != *document)) {
            revision.documents.emplace(path, formatDocument(*document));
        }
    }
    if (const FigureChanges figures = compareFigures(inForce, project, setup().file);
        figures.obstacle.empty()) {
        for (const Path& file : figures.files) {
            revision.documents.emplace(file, formatDocument(*project.find(file)));
        }
    }
    const std::uint64_t before = trial.revision;
    Diagnostics errors; // The caller learns of these when it gives the command.
    if (revision.documents.empty() ||
        (simulation_.apply(trial, revision, errors) && trial.revision == before)) {
        return std::nullopt;
    }
    return revision;
}

std::size_t Timeline::historyBytes() const {
    std::map<const World*, std::size_t> distinct; // Branches share the keyframes before they part.
    for (const Branch& branch : branches_) {
        for (const auto& [at, keyframe] : branch.keyframes) {
            distinct.emplace(keyframe.world.get(), keyframe.bytes);
        }
    }
    std::size_t total = 0;
    for (const auto& [world, bytes] : distinct) {
        total += bytes;
    }
    return total;
}

std::shared_ptr<const Frame> Timeline::frame(ObjectId inspected) {
    const std::optional<World> preview =
        hasPendingCommands() ? std::optional(withPendingCommands()) : std::nullopt;
    const World& shown = preview ? *preview : world_;
    Frame frame = frameOf(simulation_.setupOf(shown), shown, inspected);
    frame.finished = finished();
    if (frame.finished) {
        current().end = tick();
    }
    frame.furthest = furthest();
    frame.last = current().end.value_or(frame.scenario->ticksIn(frame.scenario->duration));
    frame.branch = current().serial;
    for (const auto& [at, commands] : current().commands) {
        frame.commands.push_back(at);
    }
    frame.mesh = simulation_.meshOf(shown);
    frame.events = events();
    frame.history = history();
    frame.branches = branches();
    frame.bookmarks = bookmarks_;
    return std::make_shared<const Frame>(std::move(frame));
}

const Setup& Timeline::setupShown() {
    return hasPendingCommands() ? simulation_.setupOf(withPendingCommands()) : setupInForce();
}

World Timeline::withPendingCommands() {
    World world = world_;
    Diagnostics none;
    for (const Command& command : current().commandsAt(tick() + 1)) {
        simulation_.apply(world, command, none);
    }
    return world;
}

void Timeline::advance() {
    const std::span<const Event> happened =
        simulation_.step(world_, current().commandsAt(tick() + 1));
    if (tick() > furthest()) {
        current().furthest = tick();
        current().events.append(happened);
        if (tick() % spacing_ == 0) {
            keepKeyframe();
        }
    }
}

void Timeline::keepRecent() {
    if (spare_.empty()) {
        recent_.push_back(world_);
        return;
    }
    spare_.back() = world_;
    recent_.push_back(std::move(spare_.back()));
    spare_.pop_back();
}

void Timeline::keepKeyframe() {
    const std::size_t bytes = bytesIn(world_);
    current().keyframes.emplace(tick(),
                                Branch::Keyframe{std::make_shared<const World>(world_), bytes});
    keptBytes_ += bytes;
    if (keptBytes_ > options_.memoryBudget) {
        thinOut();
    }
}

/// Drops every other keyframe, and keeps half as many from now on. Seeks get slower, never wrong.
void Timeline::thinOut() {
    spacing_ = std::min(2 * spacing_, Tick{1} << 40U);
    for (Branch& branch : branches_) {
        std::erase_if(branch.keyframes,
                      [this](const auto& kept) { return kept.first % spacing_ != 0; });
    }
    keptBytes_ = historyBytes();
}

/// Goes to the last keyframe at or before the tick.
void Timeline::restore(Tick target) {
    world_ = current().keyframeFor(target);
    recent_.clear();
}

} // namespace sandtable
