#include "fuzz/subject.h"
#include "remote/agent_server.h"
#include "sim/timeline.h"

#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <fmt/format.h>

namespace sandtable::fuzz {
namespace {

/// The token is new for each server, and takes this one's place.
constexpr std::string_view tokenMark = "TOKEN";

std::vector<std::string> sampleConversations() {
    const std::string opening =
        R"({"type": "hello", "version": 1, "name": "a", "token": "TOKEN", "rate": 20})"
        "\n"
        R"({"type": "claim", "entities": ["West", "East"]})"
        "\r\n";
    const std::string reply =
        R"({"type": "reply", "tick": 0, "orders": [{"entity": "West", "task": "Wait", "args": {"seconds": 1}}]})"
        "\n"
        R"({"type": "reply", "tick": 1})"
        "\n";
    std::vector<std::string> conversations;
    for (
        const char* next :
        {R"({"type": "catalog"})", R"({"type": "release", "entities": ["East"]})",
         R"({"type": "query", "id": 1, "entity": "West", "task": "IsNear", "args": {"target": "East"}})"}) {
        conversations.push_back(fmt::format("{}{}\n{}", opening, next, reply));
    }
    return conversations;
}

/// Returns once the server has hung up too, and so has read it all. It makes no blocking call,
/// which the fuzzer's alarm would interrupt.
void sendAndHangUp(const std::string& bytes, int port) {
    namespace asio = boost::asio;
    asio::io_context context;
    asio::ip::tcp::socket socket(context);
    const auto finish = [&context] {
        context.run();
        context.restart();
    };
    socket.async_connect({asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(port)},
                         asio::detached);
    finish();
    asio::async_write(socket, asio::buffer(bytes), asio::detached);
    finish();
    boost::system::error_code ignored;
    ignored = socket.shutdown(asio::socket_base::shutdown_send, ignored);
    std::string answers;
    asio::async_read(socket, asio::dynamic_buffer(answers), asio::detached);
    finish();
}

/// All that one client sends, from its hello on. It counts as accepted if it drives someone.
bool converse(std::string_view input) {
    constexpr Tick mostTicks = 8;
    Diagnostics diagnostics;
    const std::unique_ptr<AgentServer> server = AgentServer::start({}, diagnostics);
    require(server != nullptr, "the server listens");
    std::string bytes(input);
    if (const std::size_t mark = bytes.find(tokenMark); mark != std::string::npos) {
        bytes.replace(mark, tokenMark.size(), server->status().token);
    }
    sendAndHangUp(bytes, server->status().port);
    Timeline timeline(duel(), 1);
    bool hasDriven = false;
    for (Tick tick = 1; tick <= mostTicks; ++tick) {
        const RunMoment now{*duel(), timeline.world()};
        server->attend(now, {});
        for (const Command& command : server->takeCommands(now, false)) {
            hasDriven = timeline.give(command, diagnostics) || hasDriven;
        }
        timeline.seek(tick);
    }
    return hasDriven;
}

} // namespace

Subject agentConnections() {
    return {"connections", sampleConversations, converse};
}

} // namespace sandtable::fuzz
