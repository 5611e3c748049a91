#pragma once

#include "core/files.h"
#include "interop/dis/exercise.h"
#include "interop/progress.h"

namespace sandtable::dis {

inline constexpr std::size_t maxLogBytes = std::size_t{256}
                                           << 20U; ///< Of a `.dislog`, or raw PDUs.
inline constexpr std::uintmax_t maxCaptureBytes = std::uintmax_t{2} << 30U;
inline constexpr int usualPort = 3000;

enum class CaptureKind : std::uint8_t { Log, Pcap, Raw };

/// Going by a file's first bytes. Nothing if it is none of those.
std::optional<CaptureKind> captureKindOf(std::string_view start);

/// Nothing if it has errors, or is interrupted.
std::optional<Exercise> readCapture(const Path& file, const Hearing& hearing,
                                    const ProgressReport& progress, Diagnostics& diagnostics);

/// What a file of that kind begins with, and what it has for one datagram. A pcap file shows them
/// as UDP to port 3000 on loopback.
std::string openingOf(CaptureKind kind);
std::string entryOf(CaptureKind kind, Seconds time, std::string_view datagram);

} // namespace sandtable::dis
