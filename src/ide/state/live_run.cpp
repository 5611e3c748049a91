#include "ide/state/live_run.h"

#include "sim/timeline.h"
#include "study/verification.h"

#include <QDeadlineTimer>
#include <QThread>
#include <algorithm>

namespace sandtable::ide {
namespace {

class LiveRun : public RunSource {
public:
    LiveRun(const std::shared_ptr<const Setup>& setup, bool canPlay, Seed seed,
            const RunOptions& options)
        : LiveRun(std::make_shared<Timeline>(setup, seed, options), canPlay) {}
    LiveRun(std::shared_ptr<Timeline> timeline, bool canPlay)
        : canPlay_(canPlay), owned_(std::move(timeline)) {}

    [[nodiscard]] bool canPlay() const override { return canPlay_; }
    [[nodiscard]] const EventLog& events() const override { return timeline_.events(); }
    [[nodiscard]] Tick tick() const override { return timeline_.tick(); }

    /// A copy, since the timeline's own go with it.
    [[nodiscard]] std::shared_ptr<const Project> documents() override {
        const Setup* shown = &timeline_.setupShown();
        if (std::exchange(copied_, shown) != shown) {
            documents_ = std::make_shared<const Project>(shown->project);
        }
        return documents_;
    }

    bool step() override {
        if (!canPlay_ || timeline_.step()) {
            return canPlay_;
        }
        if (server_) {
            server_->announceEnd();
        }
        return false;
    }

    void seek(Tick target, const std::function<bool()>& interrupted) override {
        if (canPlay_) {
            timeline_.seek(server_ ? std::min(target, timeline_.furthest()) : target, interrupted);
        }
        // It stops short for a silent client, so that the window can say whom the run waits for.
        QDeadlineTimer patience(std::chrono::seconds(1));
        while (server_ && timeline_.tick() < target && !(interrupted && interrupted())) {
            if (awaitAgents() == Readiness::Waiting) {
                if (patience.hasExpired()) {
                    return;
                }
                continue;
            }
            if (!step()) {
                return;
            }
            patience.setRemainingTime(std::chrono::seconds(1));
        }
    }

    std::shared_ptr<const Frame> frame(std::string_view inspected) override {
        return timeline_.frame(timeline_.setup().scenario->find(inspected));
    }

    bool give(const Command& command, Diagnostics& diagnostics) override {
        return timeline_.give(command, diagnostics);
    }

    bool revise(const Project& project, Diagnostics& diagnostics) override {
        const auto revision = timeline_.revisionTo(project);
        return revision && timeline_.give(*revision, diagnostics);
    }

    void arrange(const BranchRequest& request) override { timeline_.arrange(request); }

    bool serve(const std::optional<AgentServerOptions>& options,
               Diagnostics& diagnostics) override {
        server_.reset();
        server_ = options && canPlay_ ? AgentServer::start(*options, diagnostics) : nullptr;
        return server_ || !options;
    }

    std::optional<AgentServerStatus> attend() override {
        if (isLive()) {
            server_->attend(now(), {});
        }
        return server_ ? std::optional(server_->status()) : std::nullopt;
    }

    std::shared_ptr<const History> history() override { return timeline_.history(); }

    Readiness awaitAgents() override {
        if (!isLive()) {
            return Readiness::Ready;
        }
        if (!server_->attend(now(), std::chrono::milliseconds(10))) {
            return Readiness::Waiting;
        }
        const std::optional<World> preview = timeline_.hasPendingCommands()
                                                 ? std::optional(timeline_.withPendingCommands())
                                                 : std::nullopt;
        const std::vector<Command> commands = server_->takeCommands(
            {timeline_.setupInForce(), preview ? *preview : timeline_.world()},
            timeline_.finished());
        for (const Command& command : commands) {
            Diagnostics tooLate; // The duration is up.
            timeline_.give(command, tooLate);
        }
        return commands.empty() ? Readiness::Ready : Readiness::Commanded;
    }

private:
    /// The past is played from its commands, and the agents hear nothing of that.
    [[nodiscard]] bool isLive() const {
        return server_ && timeline_.tick() == timeline_.furthest();
    }
    [[nodiscard]] RunMoment now() const { return {timeline_.setupInForce(), timeline_.world()}; }

    std::unique_ptr<AgentServer> server_;
    std::shared_ptr<const Project> documents_;
    const Setup* copied_ = nullptr;
    bool canPlay_;
    std::shared_ptr<Timeline> owned_;
    Timeline& timeline_ = *owned_;
};

/// A thread pays for itself from a few hundred objects on. One processor is left for the window.
RunOptions optionsFor(const Setup& setup, std::shared_ptr<TileCache> tiles) {
    constexpr std::size_t objectsEach = 400;
    const int useful = static_cast<int>(setup.scenario->objects.size() / objectsEach);
    return {.threads = std::clamp(std::min(useful, QThread::idealThreadCount() - 1), 1, 8),
            .tiles = std::move(tiles)};
}

} // namespace

Project withFilesOf(const RunSettings& settings, Project project, const Path& scene) {
    for (const std::string& setting : settings.overrides) {
        Diagnostics reportedOnCompiling;
        project.loadSetting(setting, scene, reportedOnCompiling);
    }
    return project;
}

RunRecipe liveRun(Project project, Path scene, RunSettings settings,
                  std::shared_ptr<const Catalog> catalog, std::shared_ptr<TileCache> tiles) {
    project = withFilesOf(settings, std::move(project), scene);
    return [project = std::move(project), scene = std::move(scene), settings = std::move(settings),
            catalog = std::move(catalog), tiles = std::move(tiles)](Diagnostics& diagnostics) {
        const SceneChanges changes = settings.changes();
        auto setup = compileScene(project, scene, catalog, diagnostics, changes);
        if (setup && settings.asHtn) {
            setup = withHtns(*setup, diagnostics, {.form = settings.form});
        }
        const bool canPlay = setup != nullptr;
        if (!canPlay) {
            setup = compileStillScene(project, scene, catalog, changes);
        }
        return std::make_unique<LiveRun>(setup, canPlay, settings.seed, optionsFor(*setup, tiles));
    };
}

RunRecipe liveRun(std::shared_ptr<const Setup> setup, Seed seed, std::shared_ptr<TileCache> tiles) {
    return [setup = std::move(setup), seed, tiles = std::move(tiles)](Diagnostics& /*none*/) {
        return std::make_unique<LiveRun>(setup, true, seed, optionsFor(*setup, tiles));
    };
}

RunRecipe liveRun(std::shared_ptr<Timeline> timeline) {
    return [timeline = std::move(timeline)](Diagnostics& /*none*/) {
        return std::make_unique<LiveRun>(timeline, true);
    };
}

} // namespace sandtable::ide
