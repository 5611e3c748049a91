#pragma once

#include "remote/agent_server.h"
#include "sim/command.h"
#include "sim/frame.h"

#include <functional>

namespace sandtable {
class Project;
}

namespace sandtable::ide {

/// Picks out events. It may be called on the playback thread.
using EventTest = std::function<bool(const Event&)>;

/// Where frames come from. It is made and used on the playback thread alone.
class RunSource {
public:
    RunSource() = default;
    RunSource(const RunSource&) = delete;
    RunSource& operator=(const RunSource&) = delete;
    virtual ~RunSource() = default;

    /// False if there is a scene to show but nothing to play.
    [[nodiscard]] virtual bool canPlay() const = 0;

    /// The documents that are running at the playhead, translations included.
    [[nodiscard]] virtual std::shared_ptr<const Project> documents() = 0;

    /// As far as the run has been simulated.
    [[nodiscard]] virtual const EventLog& events() const = 0;

    [[nodiscard]] virtual Tick tick() const = 0;

    /// False at the end of the run.
    virtual bool step() = 0;

    /// Stops short at the end of the run, or as soon as `interrupted` says so.
    virtual void seek(Tick target, const std::function<bool()>& interrupted) = 0;

    /// `inspected` names the entity or unit whose behaviors the frame shows. It may be empty.
    virtual std::shared_ptr<const Frame> frame(std::string_view inspected) = 0;

    /// False, with the reason in `diagnostics`, if the command is refused.
    virtual bool give(const Command& command, Diagnostics& diagnostics) = 0;

    /// Brings the running behaviors up to those of `project`. False if nothing changed, either
    /// because nothing differs or because of the errors in `diagnostics`.
    virtual bool revise(const Project& project, Diagnostics& diagnostics) = 0;

    virtual void arrange(const BranchRequest& request) = 0;

    /// With no options it stops listening for outside agents. False if it cannot listen.
    virtual bool serve(const std::optional<AgentServerOptions>& options, Diagnostics& diagnostics) {
        if (options) {
            diagnostics.error({}, "stored results cannot be driven");
        }
        return !options;
    }
    /// Answers those agents, and returns what they have to do with the run. Nothing if none may
    /// come.
    virtual std::optional<AgentServerStatus> attend() { return std::nullopt; }

    /// Null if the run cannot be simulated again.
    virtual std::shared_ptr<const History> history() { return nullptr; }

    enum class Readiness : std::uint8_t { Waiting, Ready, Commanded };
    /// Before each step. It may wait a moment for those agents, and gives their commands.
    virtual Readiness awaitAgents() { return Readiness::Ready; }
};

/// Makes a source, never null. If it cannot play, `diagnostics` says why.
using RunRecipe = std::function<std::unique_ptr<RunSource>(Diagnostics& diagnostics)>;

} // namespace sandtable::ide
