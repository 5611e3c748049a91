#include "interop/dis/capture.h"

#include "interop/dis/log_lines.h"
#include "interop/dis/packets.h"

#include <fmt/format.h>
#include <pcap/pcap.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace sandtable::dis {
namespace {

constexpr std::size_t reportEvery = 4096;

const char* stageOf(const Listener& listener) {
    return listener.isKeeping() ? "Reading" : "Counting";
}

/// As `find_first_of` would give it, which is several times as slow.
std::size_t lengthOfLine(std::string_view text) {
    constexpr std::size_t step = 1024;
    for (std::size_t at = 0; at < text.size(); at += step) {
        const std::string_view piece = text.substr(at, step);
        if (const std::size_t end = std::min(piece.find('\n'), piece.find('\r'));
            end != std::string_view::npos) {
            return at + end;
        }
    }
    return text.size();
}

bool readLog(const Path& file, std::string_view text, Listener& listener,
             const ProgressReport& progress, Diagnostics& diagnostics) {
    const auto size = static_cast<double>(text.size());
    for (int number = 1; !text.empty() && !listener.isFull(); ++number) {
        const std::size_t end = lengthOfLine(text);
        const bool isUnfinished = end == text.size();
        const std::string_view line = text.substr(0, end);
        text.remove_prefix(
            std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
        if (isBlankLogLine(line)) {
            continue;
        }
        const std::optional<LoggedDatagram> logged = parseLogLine(line);
        std::string_view bytes = logged ? std::string_view(logged->bytes) : "";
        const Decoding outcome = logged ? listener.hear(bytes, logged->time) : Decoding::Foreign;
        if (!logged || (isUnfinished && outcome == Decoding::CutShort &&
                        logged->bytes.size() != recordersBuffer)) {
            diagnostics.error(
                {displayPath(file), {number, 1}},
                logged ? "the last datagram breaks off"
                       : "this is not a time and a datagram, in base64 or as lists of bytes",
                isUnfinished ? "the file may have been cut short" : "");
            return false;
        }
        listener.noteFlaw(outcome, number);
        if (!listener.checkDuration() ||
            (number % reportEvery == 0 &&
             !progress(stageOf(listener), 1 - (static_cast<double>(text.size()) / size)))) {
            return false;
        }
    }
    return true;
}

bool readRaw(const Path& file, std::string_view bytes, Listener& listener,
             Diagnostics& diagnostics) {
    const std::size_t size = bytes.size();
    const Decoding outcome = listener.hear(bytes, std::nullopt);
    if (outcome != Decoding::Whole) {
        diagnostics.error({displayPath(file)},
                          fmt::format("the PDU at byte {} is {}", size - bytes.size(),
                                      outcome == Decoding::CutShort ? "cut short" : "malformed"));
    }
    return outcome == Decoding::Whole;
}

bool readPcap(const Path& file, Listener& listener, const ProgressReport& progress,
              Diagnostics& diagnostics) {
    const auto refuse = [&](const std::string& cause) {
        diagnostics.error({displayPath(file)}, "cannot read the capture: " + cause);
        return false;
    };
    std::error_code ignored;
    const std::uintmax_t size = std::filesystem::file_size(file, ignored);
    if (size > maxCaptureBytes) {
        return refuse(fmt::format("it is larger than {} MB", maxCaptureBytes >> 20U));
    }
    std::array<char, PCAP_ERRBUF_SIZE> message{};
    // An absolute path, since "-" would be the standard input.
    const std::unique_ptr<pcap_t, decltype(&pcap_close)> capture(
        pcap_open_offline(std::filesystem::absolute(file, ignored).c_str(), message.data()),
        &pcap_close);
    if (!capture) {
        return refuse(message.data());
    }
    std::optional<UdpFinder> finder =
        UdpFinder::forLink(pcap_datalink(capture.get()), listener.hearing().port);
    if (!finder) {
        return refuse(
            fmt::format("its link type, {}, is not Ethernet, loopback, Linux cooked or raw IP",
                        pcap_datalink(capture.get())));
    }
    pcap_pkthdr* header = nullptr;
    const u_char* data = nullptr;
    std::optional<time_t> epoch;
    for (std::size_t count = 1; !listener.isFull(); ++count) {
        if (const int status = pcap_next_ex(capture.get(), &header, &data); status != 1) {
            return status == PCAP_ERROR_BREAK || refuse(pcap_geterr(capture.get()));
        }
        if (std::optional<std::string_view> datagram =
                finder->datagramIn({reinterpret_cast<const char*>(data), header->caplen})) {
            epoch = epoch.value_or(header->ts.tv_sec);
            const Seconds time = std::difftime(header->ts.tv_sec, *epoch) +
                                 (static_cast<double>(header->ts.tv_usec) / 1e6);
            const Decoding outcome = listener.hear(*datagram, time);
            listener.noteFlaw(outcome == Decoding::Foreign ? Decoding::Whole
                                                           : outcome); // Other traffic is no flaw.
            if (!listener.checkDuration()) {
                return false;
            }
        }
        if (count % reportEvery == 0 &&
            !progress(stageOf(listener), static_cast<double>(std::ftell(pcap_file(capture.get()))) /
                                             static_cast<double>(size))) {
            return false;
        }
    }
    return true;
}

bool readInto(Listener& listener, const Path& file, CaptureKind kind,
              const ProgressReport& progress, Diagnostics& diagnostics) {
    bool isRead = false;
    if (kind == CaptureKind::Pcap) {
        isRead = readPcap(file, listener, progress, diagnostics);
    } else if (std::optional<std::string> bytes = readBytes(file, maxLogBytes, diagnostics)) {
        isRead = kind == CaptureKind::Raw ? readRaw(file, *bytes, listener, diagnostics)
                                          : readLog(file, decodedText(std::move(*bytes)), listener,
                                                    progress, diagnostics);
    }
    if (listener.isFull()) {
        diagnostics.error(
            {displayPath(file)},
            fmt::format("an import may have at most {} entities, and fewer than {} PDUs to keep",
                        maxEntities, maxKeptPdus));
    }
    return isRead && !listener.isFull();
}

std::string littleEndian(std::initializer_list<std::uint32_t> words) {
    std::string bytes;
    for (const std::uint32_t word : words) {
        for (const unsigned shift : {0U, 8U, 16U, 24U}) {
            bytes += static_cast<char>(word >> shift);
        }
    }
    return bytes;
}

} // namespace

std::optional<CaptureKind> captureKindOf(std::string_view start) {
    constexpr std::array<std::string_view, 5> marks{"\xD4\xC3\xB2\xA1", "\xA1\xB2\xC3\xD4",
                                                    "\x4D\x3C\xB2\xA1", "\xA1\xB2\x3C\x4D",
                                                    "\x0A\x0D\x0D\x0A"};
    if (std::ranges::count(marks, start.substr(0, 4)) > 0) {
        return CaptureKind::Pcap;
    }
    std::string_view bytes = start;
    if (Pdu pdu; decode(bytes, pdu) != Decoding::Foreign) {
        return CaptureKind::Raw;
    }
    return looksLikeLog(decodedText(std::string(start))) ? std::optional(CaptureKind::Log)
                                                         : std::nullopt;
}

std::optional<Exercise> readCapture(const Path& file, const Hearing& hearing,
                                    const ProgressReport& progress, Diagnostics& diagnostics) {
    constexpr std::size_t enoughToTell = 4096;
    const std::optional<std::string> start = readStartOf(file, enoughToTell, diagnostics);
    if (!start) {
        return std::nullopt;
    }
    const CaptureKind kind = captureKindOf(*start).value_or(CaptureKind::Log);
    // A large file is refused sooner if its PDUs are first counted, and not stored.
    std::error_code ignored;
    if (std::filesystem::file_size(file, ignored) > maxLogBytes / 2) {
        Listener counter(hearing, displayPath(file), diagnostics);
        counter.countOnly();
        if (!readInto(counter, file, kind, progress, diagnostics) || !counter.checkDuration()) {
            return std::nullopt;
        }
    }
    Listener listener(hearing, displayPath(file), diagnostics);
    return readInto(listener, file, kind, progress, diagnostics) ? listener.finish() : std::nullopt;
}

std::string openingOf(CaptureKind kind) {
    constexpr std::uint32_t version = 0x0004'0002;
    constexpr std::uint32_t longestPacket = 65'535;
    switch (kind) {
    case CaptureKind::Pcap:
        return littleEndian({0xA1B2C3D4, version, 0, 0, longestPacket, DLT_EN10MB});
    case CaptureKind::Log: return "# Start, ENCODING_BASE64, written by Sandtable\n";
    case CaptureKind::Raw: break;
    }
    return {};
}

std::string entryOf(CaptureKind kind, Seconds time, std::string_view datagram) {
    if (kind != CaptureKind::Pcap) {
        return kind == CaptureKind::Log ? formatLogLine(time, datagram) : std::string(datagram);
    }
    const std::string packet = loopbackPacketOf(datagram, usualPort);
    const auto microseconds = static_cast<std::uint64_t>(std::llround(time * 1e6));
    const auto size = static_cast<std::uint32_t>(packet.size());
    return littleEndian({static_cast<std::uint32_t>(microseconds / 1'000'000),
                         static_cast<std::uint32_t>(microseconds % 1'000'000), size, size}) +
           packet;
}

} // namespace sandtable::dis
