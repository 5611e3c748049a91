#include "core/json_text.h"
#include "remote/agent_server.h"
#include "scenes.h"

#include <boost/asio/ip/tcp.hpp>
#include <fmt/format.h>

#include <thread>
#include <utility>

namespace sandtable::bench {
namespace {

constexpr int walkerCount = 500;
constexpr Tick ticksToALeg = 100;

/// Each turns round every five seconds.
std::shared_ptr<const Setup> walkersByTree() {
    const auto leg = [](int y) {
        return fmt::format(
            R"({{"type": "ForceSuccess", "children": [{{"type": "Timeout", "args": {{"seconds": 5}},
            "children": [{{"type": "MoveTo", "args": {{"target": "{{offset(self, {}, 20)}}"}}}}]}}]}})",
            y);
    };
    const std::map<Path, std::string> files{
        {"/bench/pace.tree.json",
         fmt::format(R"({{"format": "sandtable-tree", "version": 1, "root": {{"type": "Forever",
            "children": [{{"type": "Sequence", "children": [{}, {}]}}]}}}})",
                     leg(0), leg(180))},
        {"/bench/walkers.scene.json",
         fmt::format(
             R"({{"format": "sandtable-scene", "version": 1, "terrain": {{"size": [400, 400]}},
            "objects": [{{"name": "All", "prefab": "unit"}},
              {{"name": "Field", "prefab": "area", "points": [[-150, -150], [150, -150], [150, 150], [-150, 150]]}},
              {{"name": "Walker", "prefab": "soldier", "count": {}, "scatter_in": "Field", "parent": "All",
                "behaviors": [{{"file": "pace.tree.json"}}]}}]}})",
             walkerCount)}};
    Project project("/bench", bundledFolder());
    for (const auto& [file, text] : files) {
        Diagnostics ignored;
        project.put(file, parseDocument(text, file, ignored).value_or(Tree()));
    }
    return compiled(project, "/bench/walkers.scene.json");
}

/// Parses every percept, and gives the orders that the tree would.
void driveWalkers(const AgentServerStatus& access) {
    boost::asio::ip::tcp::iostream server(access.host, std::to_string(access.port));
    server.socket().set_option(boost::asio::ip::tcp::no_delay(true));
    server << fmt::format(R"({{"type": "hello", "version": 1, "name": "bench", "token": "{}"}})",
                          access.token)
           << '\n'
           << R"({"type": "claim", "entities": ["All"]})" << '\n'
           << std::flush;
    for (std::string line; std::getline(server, line);) {
        Diagnostics ignored;
        const Json message = parseJson(line, {}, ignored).value_or(Json());
        const auto tick = static_cast<Tick>(message["tick"].number());
        Json orders = Json::Array{};
        for (const Json::Member& walker : tick % ticksToALeg == 0
                                              ? std::span(message["entities"].members())
                                              : std::span<const Json::Member>()) {
            const Json::Array& at = walker.value["self"]["position"].items();
            const Json target =
                Json::Array{at[0], at[1].number() + (tick / ticksToALeg % 2 == 0 ? 20 : -20)};
            orders.push(Json::Object{{"entity", walker.key},
                                     {"task", "MoveTo"},
                                     {"args", Json::Object{{"target", target}}}});
        }
        if (message["type"].string() == "percepts") {
            server << formatJsonLine(
                          Json::Object{{"type", "reply"}, {"tick", tick}, {"orders", orders}})
                   << '\n'
                   << std::flush;
        }
    }
}

/// A tick of 500 walkers: run by trees, or by a client in lock-step at 10 Hz, whose time counts
/// too.
void tickOfWalkers(benchmark::State& state) {
    static const std::shared_ptr<const Setup> setup = walkersByTree();
    Diagnostics diagnostics;
    std::jthread client;
    const auto server = state.range() == 0 ? nullptr : AgentServer::start({}, diagnostics);
    if (server) {
        client = std::jthread(driveWalkers, server->status());
    }
    Simulation simulation(setup);
    World world = simulation.begin(1);
    const auto step = [&] {
        while (server && !server->attend({*setup, world}, std::chrono::milliseconds(50))) {
        }
        simulation.step(world, server ? server->takeCommands({*setup, world}, false)
                                      : std::vector<Command>());
    };
    while (world.tick < openingTicks) {
        step();
    }
    while (state.KeepRunning()) {
        step();
    }
    if (std::ssize(world.pilots) != state.range()) {
        state.SkipWithError("the client does not drive them all");
    }
}

BENCHMARK(tickOfWalkers)
    ->Name("Walkers")
    ->ArgName("outside")
    ->Arg(0)
    ->Arg(walkerCount)
    ->UseRealTime()
    ->Apply(overTimedTicks);

} // namespace

} // namespace sandtable::bench
