#include "interop/dis/network.h"

// clang-format off
#include <utility> // Before Asio, which lacks it in Boost 1.74.
// clang-format on

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/multicast.hpp>
#include <boost/asio/ip/udp.hpp>
#include <fmt/format.h>

#include <charconv>

namespace sandtable::dis {

namespace asio = boost::asio;

struct UdpSocket::Parts {
    asio::io_context context;
    asio::ip::udp::socket socket{context};
    asio::ip::udp::endpoint place;
};

namespace {

std::unique_ptr<UdpSocket> openSocket(const Address& address, bool listens,
                                      Diagnostics& diagnostics) {
    constexpr int roomForBursts = 8 << 20;
    auto parts = std::make_unique<UdpSocket::Parts>();
    try {
        parts->place = {asio::ip::make_address(address.host),
                        static_cast<std::uint16_t>(address.port)};
        parts->socket.open(parts->place.protocol());
        if (listens) {
            // Several programs on one machine may hear an exercise that is broadcast.
            parts->socket.set_option(
                asio::socket_base::reuse_address(!parts->place.address().is_loopback()));
            parts->socket.set_option(asio::socket_base::receive_buffer_size(roomForBursts));
            parts->socket.bind(parts->place);
            parts->place = parts->socket.local_endpoint();
        } else {
            parts->socket.set_option(asio::socket_base::broadcast(true));
        }
        if (listens && parts->place.address().is_multicast()) {
            parts->socket.set_option(asio::ip::multicast::join_group(parts->place.address()));
        }
    } catch (const boost::system::system_error& fault) {
        diagnostics.error(
            {toString(address)},
            fmt::format("cannot {}: {}", listens ? "listen" : "send", fault.code().message()));
        return nullptr;
    }
    return std::make_unique<UdpSocket>(std::move(parts));
}

} // namespace

std::optional<Address> parseAddress(std::string_view text) {
    Address address;
    if (const std::size_t colon = text.rfind(':'); colon != std::string_view::npos) {
        const std::string_view host = text.substr(0, colon);
        const bool isBracketed = host.starts_with('[') && host.ends_with(']');
        if (host != "localhost") {
            address.host = isBracketed ? host.substr(1, host.size() - 2) : host;
        }
        text.remove_prefix(colon + 1);
    }
    boost::system::error_code isNoHost;
    asio::ip::make_address(address.host, isNoHost);
    const auto [stop, error] =
        std::from_chars(text.data(), text.data() + text.size(), address.port);
    const bool isPort = error == std::errc() && stop == text.data() + text.size() &&
                        address.port >= 0 && address.port <= 65'535;
    return isPort && !isNoHost ? std::optional(address) : std::nullopt;
}

std::string toString(const Address& address) {
    return fmt::format(
        fmt::runtime(address.host.find(':') == std::string::npos ? "{}:{}" : "[{}]:{}"),
        address.host, address.port);
}

std::unique_ptr<UdpSocket> UdpSocket::listeningAt(const Address& address,
                                                  Diagnostics& diagnostics) {
    return openSocket(address, true, diagnostics);
}

std::unique_ptr<UdpSocket> UdpSocket::sendingTo(const Address& address, Diagnostics& diagnostics) {
    return openSocket(address, false, diagnostics);
}

UdpSocket::UdpSocket(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

UdpSocket::~UdpSocket() = default;

Address UdpSocket::address() const {
    return {parts_->place.address().to_string(), parts_->place.port()};
}

void UdpSocket::listen(Listener& listener, const std::function<bool(Seconds)>& goesOn) {
    using Clock = std::chrono::steady_clock;
    const auto elapsed = [start = Clock::now()] {
        return std::chrono::duration<double>(Clock::now() - start).count();
    };
    std::string buffer(65'536, '\0');
    std::function<void()> awaitNext = [&] {
        parts_->socket.async_receive(asio::buffer(buffer),
                                     [&](boost::system::error_code error, std::size_t size) {
                                         if (!error) {
                                             std::string_view datagram(buffer.data(), size);
                                             listener.noteFlaw(listener.hear(datagram, elapsed()));
                                         }
                                         if (error != asio::error::operation_aborted) {
                                             awaitNext();
                                         }
                                     });
    };
    awaitNext();
    while (!listener.isFull() && goesOn(elapsed())) {
        parts_->context.run_for(std::chrono::milliseconds(50));
    }
    awaitNext = [] {};
    parts_->socket.cancel();
    parts_->context.run();
}

bool UdpSocket::send(std::string_view datagram, Diagnostics& diagnostics) {
    boost::system::error_code error;
    parts_->socket.send_to(asio::buffer(datagram), parts_->place, 0, error);
    if (error) {
        diagnostics.error({toString(address())}, "cannot send: " + error.message());
    }
    return !error;
}

} // namespace sandtable::dis
