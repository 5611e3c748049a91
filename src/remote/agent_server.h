#pragma once

#include "core/files.h"
#include "remote/agent_link.h"
#include "sim/command.h"

namespace sandtable {

inline constexpr int agentProtocolVersion = 1;

struct AgentServerOptions {
    std::string host = "127.0.0.1";
    int port = 0; ///< Any free one.
    /// If given, the address and the token are written there, for their owner alone.
    Path accessFile{};
    bool realTime = false;
    /// In real time, how late a reply may be, in simulated time.
    Seconds patience = 2;
    int clients = 1; ///< So many must have claimed someone before the run goes on at all.

    bool operator==(const AgentServerOptions&) const = default;
};

struct AgentServerStatus {
    struct Client {
        std::string name;
        std::size_t entities = 0;
        bool isStalled = false;

        bool operator==(const Client&) const = default;
    };

    std::string host;
    int port = 0;
    std::string token;
    std::vector<Client> clients;
    std::string awaited; ///< Whom the run waits for, if anyone: "a reply from soar".

    bool operator==(const AgentServerStatus&) const = default;
};

/// Lets other programs drive entities of one run, as docs/agent-protocol.md describes. It never
/// touches the run: whoever steps that calls `attend` until it is true, and then gives it the
/// commands. So the run is whole without its clients.
class AgentServer {
public:
    /// Null if it cannot listen.
    static std::unique_ptr<AgentServer> start(const AgentServerOptions& options,
                                              Diagnostics& diagnostics);
    /// Announces the end, and removes the access file.
    ~AgentServer();

    /// Answers the clients, and sends the percepts that are due. Returns whether the next tick may
    /// begin. If it may not yet, this waits up to `patience` for news.
    bool attend(const RunMoment& now, std::chrono::milliseconds patience);

    /// For the next tick. They also hand back whoever the world has as driven by a client that is
    /// gone.
    /// If the run `isOver` without them there are none, unless a client may yet give it work. Then
    /// there is at least one, so that it goes on in a replay too.
    std::vector<Command> takeCommands(const RunMoment& now, bool isOver);

    /// Tells the clients that the run is over, and hangs up on them. Others may still come.
    void announceEnd();

    [[nodiscard]] AgentServerStatus status() const;

private:
    AgentServer(AgentServerOptions options, std::unique_ptr<Switchboard> switchboard);

    [[nodiscard]] std::string awaited() const;
    void follow(const RunMoment& now);
    void receive(const Switchboard::Arrival& arrival, const RunMoment& now);
    [[nodiscard]] bool mayYetHaveWork(const RunMoment& now) const;
    void greet(const Switchboard::Arrival& hello, const RunMoment& now);
    void dispatch(AgentLink& link, const Json& message, const RunMoment& now);
    std::optional<std::vector<ObjectId>> entitiesNamed(const AgentLink& link, const Json& names,
                                                       const RunMoment& now);
    void drop(Switchboard::Line line, std::string_view code, std::string reason);

    AgentServerOptions options_;
    std::unique_ptr<Switchboard> switchboard_;
    std::string token_;
    std::map<std::string, AgentLink> links_; ///< By name, which is the order of their commands.
    std::set<Switchboard::Line> dropped_;    ///< Those that have yet to end.
    /// In lock-step, what a client sends after a reply waits for its next percepts. Otherwise the
    /// tick on which it counts would depend on the network.
    std::map<Switchboard::Line, std::vector<Switchboard::Arrival>> early_;
    std::optional<Tick> tick_;
    std::chrono::steady_clock::time_point refilledAt_;
    bool hasBegun_ = false;
};

} // namespace sandtable
