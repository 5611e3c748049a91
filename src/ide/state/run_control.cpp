#include "ide/state/run_control.h"

#include "compile/figures.h"
#include "compile/setup.h"
#include "ide/look/text.h"
#include "ide/state/recordings.h"
#include "model/reached_files.h"
#include "model/references.h"
#include "sim/history.h"
#include "study/expectations.h"

namespace sandtable::ide {
namespace {

enum class Difference : std::uint8_t { None, Behaviors, Objects };

/// A file that only one side has matters to a run only through a file that refers to it.
Difference differenceBetween(const Project& before, const Project& after, const Path& scene) {
    if (!relocatedPrefab(before, after, scene).empty()) {
        return Difference::Objects;
    }
    // A task's file is found by its name, so a new one may take over from another.
    Difference difference =
        before.taskFiles() == after.taskFiles() ? Difference::None : Difference::Behaviors;
    for (const auto& [path, document] : after.documents()) {
        if (!before.documents().contains(path) || runsAlike(before.find(path), document.get())) {
            continue;
        }
        if (path == scene || after.find<Prefab>(path)) {
            return Difference::Objects;
        }
        if (!after.find<Scene>(path)) {
            difference = Difference::Behaviors;
        }
    }
    return difference;
}

bool hasMissingFileTurnedUp(const Project& before, const Project& after, const Path& scene) {
    for (const Path& holder : withNamedFiles(before, std::span(&scene, 1))) {
        const References references = referencesIn(*before.find(holder));
        for (const std::string& name : references.files) {
            if (!before.resolve(name, holder) && after.resolve(name, holder)) {
                return true;
            }
        }
    }
    return false;
}

/// A new run has the edits of files anyway.
bool hasCommandsInNoFile(const Frame* frame) {
    const auto isEdit = [](const Command& command) {
        return std::holds_alternative<ReviseFiles>(command);
    };
    return frame && frame->history &&
           std::ranges::any_of(frame->history->branch.commands, [&](const auto& ofTick) {
               return !std::ranges::all_of(ofTick.second, isEdit);
           });
}

QString firstError(const Diagnostics& diagnostics) {
    return QString::fromStdString(firstErrorOf(diagnostics));
}

} // namespace

bool runsAlike(const Document* first, const Document* second) {
    if (first == second || !first || !second) {
        return first == second;
    }
    const auto* firstTree = std::get_if<Tree>(first);
    const auto* secondTree = std::get_if<Tree>(second);
    if (firstTree && secondTree) {
        return firstTree->name == secondTree->name && firstTree->root == secondTree->root &&
               firstTree->variables == secondTree->variables;
    }
    const auto* firstHtn = std::get_if<Htn>(first);
    const auto* secondHtn = std::get_if<Htn>(second);
    if (firstHtn && secondHtn) {
        const auto whatRuns = [](const Htn& htn) {
            return std::tie(htn.name, htn.root, htn.nested, htn.variables, htn.memory,
                            htn.pollInterval);
        };
        return whatRuns(*firstHtn) == whatRuns(*secondHtn);
    }
    return *first == *second;
}

RunControl::RunControl(Workspace& workspace, Playback& playback)
    : workspace_(workspace), playback_(playback) {
    connect(&workspace, &Workspace::projectChanged, this, &RunControl::followProject);
    connect(&workspace, &Workspace::documentMoved, this, &RunControl::followMove);
    connect(&playback, &Playback::loaded, this, &RunControl::reportLoad);
    connect(&playback, &Playback::commandHandled, this, &RunControl::reportCommand);
    connect(&playback, &Playback::revisionHandled, this, &RunControl::reportRevision);
}

void RunControl::setScene(const Path& scene) {
    if (scene != scene_) {
        playback_.serve(std::nullopt);
    }
    scene_ = scene;
    settings_.variant.clear();
    settings_.overrides.clear();
    canRebuild_ = true;
    rebuild();
    emit sceneChanged();
    emit settingsChanged();
}

void RunControl::setRecording(const OpenedRecording& recording) {
    playback_.serve(std::nullopt);
    scene_ = recording.scene;
    settings_ = recording.settings;
    canRebuild_ = recording.hasScene;
    load(recording.recipe);
    recorded_ = true;
    caveat_ = recording.caveat;
    emit sceneChanged();
    emit settingsChanged();
}

void RunControl::setSettings(const RunSettings& settings) {
    if (settings != settings_) {
        settings_ = settings;
        rebuild();
        emit settingsChanged();
    }
}

std::vector<std::string> RunControl::variants() const {
    const auto* scene = workspace_.projectOf(scene_).find<Scene>(scene_);
    return scene ? variantsOf(*scene) : std::vector<std::string>{};
}

bool RunControl::isAtStart() const {
    return playback_.tick() == 0 && !playback_.isPlaying() && !recorded_ && !isKept();
}

bool RunControl::hasBranches() const {
    return playback_.frame() && !playback_.isLoading() && playback_.frame()->branches.size() > 1;
}

void RunControl::play() {
    const auto& frame = playback_.frame();
    if (frame && frame->finished && !playback_.isBusy()) {
        if (frame->tick == 0 && playback_.canPlay()) {
            emit notice(tr("There is nothing to run. Select someone, and give them a behavior in "
                           "the Inspector."));
        }
        playback_.seek(0);
    }
    if (prepareToLeaveStart()) {
        playback_.play();
    }
}

void RunControl::togglePlay() {
    if (playback_.isPlaying() || playback_.seekProgress()) {
        playback_.pause();
    } else {
        play();
    }
}

void RunControl::step(Tick ticks) {
    const Tick target = playback_.tick() + ticks;
    if (playback_.isPlaying()) {
        playback_.pause();
    }
    seek(target);
}

void RunControl::seek(Tick target) {
    if (target <= 0 || prepareToLeaveStart()) {
        playback_.seek(target);
    }
}

void RunControl::seekEvent(const EventTest& wanted, bool forward) {
    if (playback_.isPlaying()) {
        playback_.pause();
    }
    if (!forward || prepareToLeaveStart()) {
        playback_.seekEvent(wanted, forward);
    }
}

void RunControl::restart() {
    if (!canRebuild_) {
        playback_.seek(0);
    } else if (!scene_.empty()) {
        rebuild();
        emit notice(
            tr("Restarted. Edits stay, and what was dragged or forced in mid-run is dropped."));
    }
}

void RunControl::give(Command command) {
    if (!prepareToLeaveStart()) {
        return;
    }
    playback_.give(std::move(command));
    if (revised_) {
        // A command in the past leaves behind the future in which the behaviors were revised.
        playback_.revise(seen_);
    }
}

bool RunControl::prepareToLeaveStart() {
    if (scene_.empty()) {
        emit notice(tr("Open a scene to run a behavior in."));
        return false;
    }
    if (revised_ && playback_.tick() == 0 && !recorded_ && !isKept()) {
        rebuild();
    }
    wantsToRun_ = playback_.isLoading();
    if (!wantsToRun_ && !playback_.canPlay()) {
        emit blocked();
        return false;
    }
    return true;
}

void RunControl::rebuild() {
    if (scene_.empty() || !canRebuild_) {
        return;
    }
    const std::vector<std::string> known = variants();
    if (std::ranges::count(known, settings_.variant) == 0) {
        settings_.variant.clear();
    }
    load(liveRun(workspace_.projectOf(scene_), scene_, settings_, workspace_.catalog(), tiles_));
}

void RunControl::load(RunRecipe recipe) {
    seen_ = workspace_.projectOf(scene_);
    revised_ = false;
    wantsToRun_ = false;
    setHeldBack(false);
    recorded_ = false;
    kept_ = false;
    caveat_.clear();
    playback_.load(std::move(recipe));
}

void RunControl::followProject() {
    if (!workspace_.find(scene_)) {
        return;
    }
    const Project& project = workspace_.projectOf(scene_);
    Difference difference = differenceBetween(seen_, project, scene_);
    const bool mayBeMended =
        heldBack_ || (playback_.isLoading() ? hasMissingFileTurnedUp(seen_, project, scene_)
                                            : !playback_.canPlay());
    if (difference == Difference::None && mayBeMended &&
        project.documents().size() != seen_.documents().size()) {
        difference = Difference::Behaviors; // A missing file may have turned up.
    }
    const Project before = std::exchange(seen_, project);
    if (difference == Difference::None) {
        return;
    }
    if (workspace_.isRefreshing() && !playback_.isLoading() &&
        hasCommandsInNoFile(playback_.frame().get())) {
        kept_ = true;
    }
    if (isAtStart() || !reviseRun(before, difference == Difference::Objects)) {
        rebuild();
        emit settingsChanged();
    }
}

/// False if the change needs a new run. One that is kept never does.
bool RunControl::reviseRun(const Project& before, bool sceneDiffers) {
    const bool isRunning = playback_.documents() && !playback_.isLoading();
    const Project& running = isRunning ? *playback_.documents() : before;
    const QString obstacle = QString::fromStdString(
        sceneDiffers ? compareFigures(running, seen_, scene_).obstacle : std::string());
    if (!obstacle.isEmpty() && !isKept()) {
        emit notice(tr("The run starts again, since %1 cannot change during one.").arg(obstacle));
        return false;
    }
    if (!obstacle.isEmpty()) {
        emit notice(tr("The run goes on as it was, since %1 cannot change during one. Restart "
                       "takes the change, and drops your commands and branches.")
                        .arg(obstacle));
    }
    for (const auto& [file, document] : running.documents()) {
        if (document && seen_.isBroken(file)) {
            Diagnostics why;
            Project(seen_).load(file, why);
            emit notice(tr("The run keeps the last good version. %1").arg(firstLineOf(why)));
        }
    }
    revised_ = true;
    playback_.revise(seen_);
    return true;
}

void RunControl::followMove(const Path& from, const Path& to) {
    if (from == scene_) {
        scene_ = to;
    }
    // The run knows its files by their paths.
    rebuild();
}

void RunControl::reportLoad(const Diagnostics& diagnostics) {
    if (std::exchange(wantsToRun_, false) && !playback_.canPlay()) {
        emit blocked();
    }
    if (settings_.asHtn && diagnostics.hasErrors()) {
        emit notice(tr("The scene cannot run as HTNs: %1.").arg(firstError(diagnostics)));
    }
}

void RunControl::reportCommand(const Command& command, const Diagnostics& diagnostics) {
    const QString what = QString::fromStdString(describe(command));
    emit notice(diagnostics.hasErrors()
                    ? tr("Could not %1: %2.").arg(what, firstError(diagnostics))
                    : tr("Command: %1. It changes only this run, and rewinds with it.").arg(what));
}

void RunControl::reportRevision(bool changed, const Diagnostics& diagnostics) {
    setHeldBack(diagnostics.hasErrors());
    if (changed) {
        emit notice(tr("The run takes the edit from here on. Restart uses it throughout."));
    }
}

void RunControl::setHeldBack(bool heldBack) {
    if (std::exchange(heldBack_, heldBack) != heldBack) {
        emit heldBackChanged();
    }
}

} // namespace sandtable::ide
