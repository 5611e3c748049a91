#pragma once

#include "core/units.h"

#include <optional>
#include <string>

namespace sandtable::dis {

// The lines of a `.dislog`: eight bytes of nanoseconds and a datagram, each in base64 or as a list
// of signed bytes in brackets, apart or run together. `#` begins a comment. A line tells its own
// encoding, since the header may name the wrong one.

/// A recorder cuts off what is longer.
inline constexpr std::size_t recordersBuffer = 8192;

struct LoggedDatagram {
    Seconds time = 0;
    std::string bytes;
};

bool isBlankLogLine(std::string_view line);
std::optional<LoggedDatagram> parseLogLine(std::string_view line);
/// With its newline.
std::string formatLogLine(Seconds time, std::string_view datagram);

/// Whether the first line that is not blank begins with a time and a PDU.
bool looksLikeLog(std::string_view start);

} // namespace sandtable::dis
