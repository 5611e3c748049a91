#include "cli/agent_desk.h"

#include <fmt/format.h>

#include <thread>

namespace sandtable::cli {

AgentDesk::AgentDesk(std::optional<int> port, AgentServerOptions options, Console& console,
                     Diagnostics& diagnostics)
    : console_(console), realTime_(options.realTime) {
    if (!port) {
        return;
    }
    options.port = *port;
    server_ = AgentServer::start(options, diagnostics);
    if (server_) {
        const AgentServerStatus status = server_->status();
        console.say(fmt::format(
            "Listening on {}, port {}. The token is {}\n", status.host, status.port,
            options.accessFile.empty() ? status.token : "in " + displayPath(options.accessFile)));
    }
}

std::vector<Command> AgentDesk::commandsAfter(const RunMoment& now, bool isOver) {
    using namespace std::chrono_literals;
    if (!server_) {
        return {};
    }
    const auto progress = [this] { return "waiting for " + server_->status().awaited; };
    while (!server_->attend(now, 50ms)) {
        if (console_.interrupted(progress)) {
            return {};
        }
    }
    if (realTime_) {
        // A run that has fallen far behind the clock does not try to catch up.
        nextTick_ = nextTick_ < Clock::now() - 250ms ? Clock::now() : nextTick_;
        nextTick_ += std::chrono::duration_cast<Clock::duration>(
            std::chrono::duration<double>(now.setup.scenario->tickLength));
        while (Clock::now() < nextTick_ && !console_.interrupted()) {
            std::this_thread::sleep_until(std::min(nextTick_, Clock::now() + 2ms));
            server_->attend(now, 0ms);
        }
    }
    return server_->takeCommands(now, isOver);
}

} // namespace sandtable::cli
