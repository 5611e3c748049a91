#pragma once

#include "cli/console.h"
#include "remote/agent_server.h"

namespace sandtable::cli {

/// Serves outside agents for a run on the command line, and keeps its time if that is real.
class AgentDesk {
public:
    /// With no port it does nothing. Otherwise it says where it listens, or why it cannot.
    AgentDesk(std::optional<int> port, AgentServerOptions options, Console& console,
              Diagnostics& diagnostics);

    /// Waits until the next tick may begin, and returns its commands. Ctrl-C ends the wait.
    std::vector<Command> commandsAfter(const RunMoment& now, bool isOver);

private:
    using Clock = std::chrono::steady_clock;

    Console& console_;
    bool realTime_;
    std::unique_ptr<AgentServer> server_;
    Clock::time_point nextTick_;
};

} // namespace sandtable::cli
