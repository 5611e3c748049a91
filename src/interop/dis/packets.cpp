#include "interop/dis/packets.h"

#include <pcap/pcap.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

namespace sandtable::dis {
namespace {

constexpr unsigned udpProtocol = 17;
constexpr std::size_t udpHeader = 8;
constexpr std::size_t ipv4Header = 20;
constexpr std::size_t ipv6Header = 40;
constexpr std::size_t etherTypeAt = 12;

// Past the end there are zeros, and nothing.

unsigned byteAt(std::string_view bytes, std::size_t at) {
    return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0U;
}

unsigned wordAt(std::string_view bytes, std::size_t at) {
    return (byteAt(bytes, at) << 8U) | byteAt(bytes, at + 1);
}

std::string_view from(std::string_view bytes, std::size_t at) {
    return bytes.substr(std::min(at, bytes.size()));
}

std::string bigEndian(std::span<const std::size_t> words) {
    std::string bytes;
    for (const std::size_t word : words) {
        bytes += static_cast<char>(word >> 8U);
        bytes += static_cast<char>(word);
    }
    return bytes;
}

} // namespace

std::optional<UdpFinder> UdpFinder::forLink(int link, std::optional<int> port) {
    constexpr std::array known{DLT_EN10MB,     DLT_NULL, DLT_LOOP, DLT_LINUX_SLL,
                               DLT_LINUX_SLL2, DLT_RAW,  DLT_IPV4, DLT_IPV6};
    return std::ranges::count(known, link) > 0 ? std::optional(UdpFinder(link, port))
                                               : std::nullopt;
}

std::string_view UdpFinder::ipIn(std::string_view packet) const {
    if (link_ == DLT_NULL || link_ == DLT_LOOP) {
        return from(packet, 4);
    }
    if (link_ != DLT_EN10MB && link_ != DLT_LINUX_SLL && link_ != DLT_LINUX_SLL2) {
        return packet;
    }
    const std::size_t typeAt =
        link_ == DLT_EN10MB ? etherTypeAt : (link_ == DLT_LINUX_SLL ? 14 : 0);
    unsigned type = wordAt(packet, typeAt);
    packet = from(packet, link_ == DLT_LINUX_SLL2 ? 20 : typeAt + 2);
    while (type == 0x8100 || type == 0x88A8) { // The tag of a virtual network.
        type = wordAt(packet, 2);
        packet = from(packet, 4);
    }
    return type == 0x0800 || type == 0x86DD ? packet : "";
}

std::string_view UdpFinder::udpInIpv4(std::string_view ip) {
    constexpr unsigned moreFollow = 0x2000;
    constexpr std::size_t mostUnfinished = 256;
    constexpr std::size_t mostFragments = 128;
    if (byteAt(ip, 9) != udpProtocol || ip.size() < ipv4Header) {
        return {};
    }
    const std::string_view payload =
        from(ip.substr(0, wordAt(ip, 2)), std::size_t{4} * (byteAt(ip, 0) & 15U));
    const std::size_t offset = std::size_t{8} * (wordAt(ip, 6) & 0x1FFFU);
    const bool isLast = (wordAt(ip, 6) & moreFollow) == 0;
    if (offset == 0 && isLast) {
        return payload;
    }
    if (unfinished_.size() > mostUnfinished) {
        unfinished_.clear();
    }
    const std::string key = std::string(ip.substr(12, 8)).append(ip.substr(4, 2));
    Fragments& fragments = unfinished_[key];
    fragments.byOffset[offset] = payload;
    fragments.length = isLast ? offset + payload.size() : fragments.length;
    joined_.clear();
    for (const auto& [start, part] : fragments.byOffset) {
        joined_ += start == joined_.size() ? part : "";
    }
    const bool isWhole = joined_.size() == fragments.length;
    if (isWhole || fragments.byOffset.size() > mostFragments) {
        unfinished_.erase(key);
    }
    return isWhole ? std::string_view(joined_) : "";
}

std::optional<std::string_view> UdpFinder::datagramIn(std::string_view packet) {
    const std::string_view ip = ipIn(packet);
    const unsigned version = byteAt(ip, 0) >> 4U;
    std::string_view udp = version == 4 ? udpInIpv4(ip) : "";
    if (version == 6 && byteAt(ip, 6) == udpProtocol) {
        udp = from(ip, ipv6Header);
    }
    const auto isAt = [&](std::size_t at) { return static_cast<int>(wordAt(udp, at)) == port_; };
    if (udp.size() <= udpHeader || (port_ && !isAt(0) && !isAt(2))) {
        return std::nullopt;
    }
    return from(udp.substr(0, wordAt(udp, 4)), udpHeader);
}

std::string loopbackPacketOf(std::string_view datagram, int port) {
    constexpr std::size_t hops = 64;
    const std::size_t length = udpHeader + datagram.size();
    std::array<std::size_t, 10> ip{
        0x4500, ipv4Header + length, 0, 0x4000, (hops << 8U) | udpProtocol, 0, 0x7F00, 1, 0x7F00,
        1};
    std::size_t sum = std::accumulate(ip.begin(), ip.end(), std::size_t{0});
    while (sum > 0xFFFF) {
        sum = (sum & 0xFFFFU) + (sum >> 16U);
    }
    ip[5] = ~sum & 0xFFFFU;
    const auto place = static_cast<std::size_t>(port);
    return std::string(etherTypeAt, '\0') + bigEndian(std::array<std::size_t, 1>{0x0800}) +
           bigEndian(ip) + bigEndian(std::array<std::size_t, 4>{place, place, length, 0}) +
           std::string(datagram);
}

} // namespace sandtable::dis
