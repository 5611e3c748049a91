#include "remote/switchboard.h"

#include "core/json_text.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <fmt/format.h>

#include <array>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <utility> // Before Asio, which lacks it in Boost 1.74.

namespace sandtable {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;

struct Switchboard::Parts {
    void accept();

    /// False if the connection has too much waiting already.
    bool deliver(Arrival arrival, std::size_t bytes) {
        constexpr std::size_t overhead = 1024; // So that a flood of short lines counts too.
        const std::scoped_lock lock(mutex);
        if (bytes > 0) {
            if (backlogs[arrival.line] + bytes > maxBacklogBytes || backlog > 8 * maxBacklogBytes) {
                return false;
            }
            backlogs[arrival.line] += bytes + overhead;
            backlog += bytes + overhead;
        }
        arrivals.push_back(std::move(arrival));
        arrived.notify_one();
        return true;
    }

    // The network thread's own.
    asio::io_context context;
    asio::ip::tcp::acceptor acceptor{context};
    asio::steady_timer pause{context};
    std::map<Line, std::shared_ptr<Connection>> connections;
    Line made = 0;

    // Shared.
    int port = 0;
    std::mutex mutex;
    std::condition_variable arrived;
    std::vector<Arrival> arrivals;
    std::map<Line, std::size_t> backlogs;
    std::size_t backlog = 0; ///< Of all, those that have ended too.

    std::jthread thread;
};

class Switchboard::Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(Parts& parts, Line line, asio::ip::tcp::socket socket)
        : parts_(parts), line_(line), socket_(std::move(socket)), timer_(parts.context) {}

    void begin() {
        ErrorCode ignored;
        ignored = socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
        after(std::chrono::seconds(5), [this] { refuse("timeout", "no hello came within 5 s"); });
        read();
    }

    void send(const Json& message) {
        if (isClosing_) {
            return;
        }
        waiting_ += formatJsonLine(message) + '\n';
        if (waiting_.size() > maxBacklogBytes) {
            close(); // It does not read, so it cannot be told why.
        } else if (writing_.empty()) {
            write();
        }
    }

    void refuse(std::string_view code, std::string text) {
        send(errorMessage(code, std::move(text), true));
        hangUp();
    }

    /// It goes on reading for a while: to close with input unread could destroy the last words.
    void hangUp() {
        if (!std::exchange(isClosing_, true)) {
            parts_.deliver({line_, {}}, 0);
            after(std::chrono::seconds(1), [this] { close(); });
            if (writing_.empty()) {
                write();
            }
        }
    }

private:
    void after(std::chrono::seconds delay, std::function<void()> act) {
        timer_.expires_after(delay);
        timer_.async_wait([self = shared_from_this(), act = std::move(act)](ErrorCode error) {
            if (!error) {
                act();
            }
        });
    }

    void close() {
        if (!std::exchange(isClosing_, true)) {
            parts_.deliver({line_, {}}, 0);
        }
        ErrorCode ignored;
        ignored = socket_.close(ignored);
        timer_.cancel();
        parts_.connections.erase(line_);
    }

    void read() {
        socket_.async_read_some(asio::buffer(chunk_), [this, self = shared_from_this()](
                                                          ErrorCode error, std::size_t size) {
            if (error) {
                close();
                return;
            }
            split({chunk_.data(), size});
            read();
        });
    }

    void split(std::string_view text) {
        while (!text.empty() && !isClosing_) {
            const std::size_t end = text.find('\n');
            partial_ += text.substr(0, end);
            text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
            if (partial_.size() > maxLineBytes) {
                refuse("too_long", fmt::format("a line may have at most {} bytes", maxLineBytes));
            } else if (end != std::string_view::npos) {
                parse(std::exchange(partial_, {}));
            }
        }
    }

    void parse(const std::string& text) {
        ++lines_;
        if (text.find_first_not_of(" \t\r") == std::string::npos) {
            return;
        }
        Diagnostics diagnostics;
        std::optional<Json> message = parseJson(text, {}, diagnostics);
        if (!message || !message->isObject()) {
            refuse("malformed", fmt::format("line {}: {}", lines_,
                                            message ? "a message must be an object"
                                                    : diagnostics.all().front().message));
        } else if (!parts_.deliver({line_, std::move(*message)}, text.size())) {
            refuse("flood", "too much was sent before the run could take it");
        } else {
            timer_.cancel();
        }
    }

    void write() {
        if (writing_.empty()) {
            writing_ = std::exchange(waiting_, {});
        }
        if (!writing_.empty()) {
            socket_.async_write_some(
                asio::buffer(writing_),
                [this, self = shared_from_this()](ErrorCode error, std::size_t size) {
                    writing_.erase(0, size);
                    error ? close() : write();
                });
        } else if (ErrorCode ignored; isClosing_) {
            ignored = socket_.shutdown(asio::socket_base::shutdown_send, ignored);
        }
    }

    Parts& parts_;
    Line line_;
    asio::ip::tcp::socket socket_;
    asio::steady_timer timer_;
    std::array<char, 65'536> chunk_{};
    std::string partial_;
    std::size_t lines_ = 0;
    std::string writing_;
    std::string waiting_;
    bool isClosing_ = false;
};

void Switchboard::Parts::accept() {
    acceptor.async_accept([this](ErrorCode error, asio::ip::tcp::socket socket) {
        if (!acceptor.is_open()) {
            return;
        }
        if (error) { // As when there are no descriptors left.
            pause.expires_after(std::chrono::milliseconds(100));
            pause.async_wait([this](ErrorCode /*never*/) { accept(); });
            return;
        }
        // Those that are being turned away take room too, but only so much.
        if (connections.size() < 2 * maxConnections) {
            const auto connection = std::make_shared<Connection>(*this, ++made, std::move(socket));
            connections.emplace(made, connection);
            connection->begin();
            if (connections.size() > maxConnections) {
                connection->refuse("full",
                                   fmt::format("there are {} connections already", maxConnections));
            }
        }
        accept();
    });
}

std::unique_ptr<Switchboard> Switchboard::open(const std::string& host, int port,
                                               Diagnostics& diagnostics) {
    ErrorCode error;
    const asio::ip::address address = asio::ip::make_address(host, error);
    if (error) {
        diagnostics.error({}, fmt::format("'{}' is no numeric address", host),
                          "write one such as 127.0.0.1");
        return nullptr;
    }
    auto parts = std::make_unique<Parts>();
    try {
        parts->acceptor = {parts->context, {address, static_cast<std::uint16_t>(port)}};
        parts->port = parts->acceptor.local_endpoint().port();
    } catch (const boost::system::system_error& failure) {
        diagnostics.error({}, fmt::format("cannot listen on {}, port {}: {}", host, port,
                                          failure.code().message()));
        return nullptr;
    }
    parts->accept();
    parts->thread = std::jthread([context = &parts->context] { context->run(); });
    return std::unique_ptr<Switchboard>(new Switchboard(std::move(parts)));
}

Switchboard::Switchboard(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Switchboard::~Switchboard() {
    asio::post(parts_->context, [&parts = *parts_] {
        ErrorCode ignored;
        ignored = parts.acceptor.close(ignored);
        for (const auto& [line, connection] : parts.connections) {
            connection->hangUp();
        }
    });
}

int Switchboard::port() const {
    return parts_->port;
}

std::vector<Switchboard::Arrival> Switchboard::take(std::chrono::milliseconds patience) {
    std::unique_lock lock(parts_->mutex);
    if (patience.count() > 0) {
        parts_->arrived.wait_for(lock, patience, [this] { return !parts_->arrivals.empty(); });
    }
    parts_->backlogs.clear();
    parts_->backlog = 0;
    return std::exchange(parts_->arrivals, {});
}

void Switchboard::send(Line line, Json message) {
    asio::post(parts_->context, [&parts = *parts_, line, message = std::move(message)] {
        if (const auto found = parts.connections.find(line); found != parts.connections.end()) {
            std::shared_ptr(found->second)->send(message);
        }
    });
}

void Switchboard::hangUp(Line line) {
    asio::post(parts_->context, [&parts = *parts_, line] {
        if (const auto found = parts.connections.find(line); found != parts.connections.end()) {
            found->second->hangUp();
        }
    });
}

Json errorMessage(std::string_view code, std::string text, bool isFatal) {
    return Json::Object{
        {"type", "error"}, {"code", code}, {"message", std::move(text)}, {"fatal", isFatal}};
}

} // namespace sandtable
