#pragma once

#include <map>
#include <optional>
#include <string>

namespace sandtable::dis {

/// Finds the UDP datagrams in captured packets, over IPv4 or IPv6. It puts IPv4 fragments together.
class UdpFinder {
public:
    /// `link` is as libpcap numbers it. Nothing if it is not known. With a port, only what goes to
    /// or from that is found.
    static std::optional<UdpFinder> forLink(int link, std::optional<int> port);

    /// As much as was captured of the datagram that this packet is, or completes. It is good until
    /// the next call.
    std::optional<std::string_view> datagramIn(std::string_view packet);

private:
    struct Fragments {
        std::map<std::size_t, std::string> byOffset;
        std::optional<std::size_t> length; ///< Known once the last has come.
    };

    UdpFinder(int link, std::optional<int> port) : link_(link), port_(port) {}

    [[nodiscard]] std::string_view ipIn(std::string_view packet) const;
    std::string_view udpInIpv4(std::string_view ip);

    int link_;
    std::optional<int> port_;
    std::map<std::string, Fragments> unfinished_; ///< By their addresses and identification.
    std::string joined_;
};

/// An Ethernet frame that takes the datagram from 127.0.0.1 to the same.
std::string loopbackPacketOf(std::string_view datagram, int port);

} // namespace sandtable::dis
