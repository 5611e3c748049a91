#pragma once

#include "core/diagnostic.h"
#include "core/json.h"

#include <chrono>
#include <memory>

namespace sandtable {

inline constexpr std::size_t maxConnections = 64;
inline constexpr std::size_t maxLineBytes = std::size_t{1} << 20U;
/// Of what one connection has sent and the run has yet to take, and again the other way.
inline constexpr std::size_t maxBacklogBytes = std::size_t{8} << 20U;

/// Lines of JSON to and from TCP connections. A thread of its own does all reading, parsing and
/// writing, so no call here waits for a peer. It drops a connection that breaks a limit.
class Switchboard {
public:
    using Line = std::uint64_t; ///< Numbers a connection.

    struct Arrival {
        Line line = 0;
        Json message; ///< An object, or null if the connection has ended.
    };

    /// `host` is a numeric address, and port 0 any free one. Null if it cannot listen there.
    static std::unique_ptr<Switchboard> open(const std::string& host, int port,
                                             Diagnostics& diagnostics);
    /// Gives what is still to be sent a second to get out.
    ~Switchboard();

    [[nodiscard]] int port() const;

    /// All that has arrived. If that is nothing, it waits up to `patience` for something.
    std::vector<Arrival> take(std::chrono::milliseconds patience);
    void send(Line line, Json message);
    /// After all that was sent before.
    void hangUp(Line line);

private:
    class Connection;
    struct Parts;

    explicit Switchboard(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

/// The protocol's message for something that went wrong. After a fatal one the server hangs up.
Json errorMessage(std::string_view code, std::string text, bool isFatal);

} // namespace sandtable
