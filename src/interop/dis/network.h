#pragma once

#include "interop/dis/exercise.h"

#include <chrono>
#include <functional>
#include <memory>

namespace sandtable::dis {

/// A UDP address. It is loopback unless the user names another.
struct Address {
    std::string host = "127.0.0.1";
    int port = 3000;
};

/// "3000", "127.0.0.1:3000" or "[::1]:3000". The host is a number, or "localhost".
std::optional<Address> parseAddress(std::string_view text);
std::string toString(const Address& address);

/// One UDP socket, for receiving or for sending.
class UdpSocket {
public:
    /// Each is null, with an error, if the system refuses. A multicast group is joined.
    static std::unique_ptr<UdpSocket> listeningAt(const Address& address, Diagnostics& diagnostics);
    static std::unique_ptr<UdpSocket> sendingTo(const Address& address, Diagnostics& diagnostics);

    struct Parts;
    explicit UdpSocket(std::unique_ptr<Parts> parts);
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;
    ~UdpSocket();

    /// With the port that the system chose, if 0 was asked for.
    [[nodiscard]] Address address() const;

    /// Gives what arrives to the listener, until that is full or `goesOn`, which is asked a few
    /// times a second, says no.
    void listen(Listener& listener, const std::function<bool(Seconds elapsed)>& goesOn);
    bool send(std::string_view datagram, Diagnostics& diagnostics);

private:
    std::unique_ptr<Parts> parts_;
};

} // namespace sandtable::dis
