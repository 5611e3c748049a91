#include "interop/dis/log_lines.h"

#include "interop/dis/pdu.h"

#include <charconv>
#include <cmath>

namespace sandtable::dis {
namespace {

constexpr std::string_view base64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::size_t timeBytes = 8;

std::optional<std::string> bytesOfBase64(std::string_view text) {
    static const std::array<int, 256> values = [] {
        std::array<int, 256> table{};
        table.fill(-1);
        for (std::size_t value = 0; value < base64Digits.size(); ++value) {
            table.at(static_cast<unsigned char>(base64Digits[value])) = static_cast<int>(value);
        }
        return table;
    }();
    std::string bytes(text.size(), '\0');
    auto end = bytes.begin();
    unsigned held = 0;
    unsigned bits = 0;
    for (const char letter : text) {
        if (const int value = values.at(static_cast<unsigned char>(letter)); value >= 0) {
            held = (held << 6U) | static_cast<unsigned>(value);
            bits += 6;
        } else if (letter == '=' || letter == ',') {
            bits = 0;
        } else if (letter != ' ' && letter != '\t') {
            return std::nullopt;
        }
        if (bits >= 8) {
            bits -= 8;
            *end++ = static_cast<char>(held >> bits);
        }
    }
    bytes.erase(end, bytes.end());
    return bytes;
}

std::optional<std::string> bytesOfLists(std::string_view text) {
    std::string bytes;
    for (std::size_t at = 0;
         (at = text.find_first_not_of("[], \t", at)) != std::string_view::npos;) {
        int value = 0;
        const auto [stop, error] =
            std::from_chars(text.data() + at, text.data() + text.size(), value);
        if (error != std::errc() || value < -128 || value > 255) {
            return std::nullopt;
        }
        bytes += static_cast<char>(value);
        at = static_cast<std::size_t>(stop - text.data());
    }
    return bytes;
}

std::string base64Of(std::string_view bytes) {
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view group = bytes.substr(at, 3);
        unsigned held = 0;
        for (std::size_t byte = 0; byte < 3; ++byte) {
            held =
                (held << 8U) | (byte < group.size() ? static_cast<unsigned char>(group[byte]) : 0U);
        }
        for (unsigned digit = 0; digit < 4; ++digit) {
            text += digit <= group.size() ? base64Digits[(held >> (18 - (6 * digit))) & 63U] : '=';
        }
    }
    return text;
}

} // namespace

bool isBlankLogLine(std::string_view line) {
    const std::size_t first = line.find_first_not_of(" \t");
    return first == std::string_view::npos || line[first] == '#';
}

std::optional<LoggedDatagram> parseLogLine(std::string_view line) {
    line = line.substr(0, line.find('#'));
    const std::optional<std::string> bytes =
        line.find('[') != std::string_view::npos ? bytesOfLists(line) : bytesOfBase64(line);
    if (!bytes || bytes->size() <= timeBytes) {
        return std::nullopt;
    }
    std::uint64_t nanoseconds = 0;
    for (const char byte : bytes->substr(0, timeBytes)) {
        nanoseconds = (nanoseconds << 8U) | static_cast<unsigned char>(byte);
    }
    return LoggedDatagram{static_cast<double>(static_cast<std::int64_t>(nanoseconds)) / 1e9,
                          bytes->substr(timeBytes)};
}

std::string formatLogLine(Seconds time, std::string_view datagram) {
    const auto nanoseconds = static_cast<std::uint64_t>(std::llround(time * 1e9));
    std::string bytes;
    for (std::size_t byte = timeBytes; byte-- > 0;) {
        bytes += static_cast<char>(nanoseconds >> (8 * byte));
    }
    return base64Of(bytes) + ',' + base64Of(datagram) + '\n';
}

bool looksLikeLog(std::string_view start) {
    while (!start.empty()) {
        const std::string_view line = start.substr(0, start.find_first_of("\r\n"));
        start.remove_prefix(std::min(line.size() + 1, start.size()));
        if (!isBlankLogLine(line)) {
            const std::optional<LoggedDatagram> logged =
                parseLogLine(line.substr(0, line.find_last_not_of('-') + 1));
            std::string_view bytes = logged ? std::string_view(logged->bytes) : "";
            Pdu pdu;
            return decode(bytes, pdu) != Decoding::Foreign;
        }
    }
    return false;
}

} // namespace sandtable::dis
