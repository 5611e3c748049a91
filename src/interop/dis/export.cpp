#include "interop/dis/export.h"

#include "core/json_text.h"
#include "interop/dis/capture.h"

#include <thread>

namespace sandtable::dis {
namespace {

std::optional<CaptureKind> kindToWrite(const Path& file) {
    const std::map<Path, CaptureKind> kinds{
        {".pcap", CaptureKind::Pcap}, {".dislog", CaptureKind::Log}, {".raw", CaptureKind::Raw}};
    const auto found = kinds.find(file.extension());
    return found != kinds.end() ? std::optional(found->second) : std::nullopt;
}

/// False if the wait is interrupted.
bool awaitMoment(std::chrono::steady_clock::time_point moment,
                 const std::function<bool()>& goesOn) {
    constexpr std::chrono::milliseconds longestSleep(50);
    while (goesOn()) {
        const auto now = std::chrono::steady_clock::now();
        if (now >= moment) {
            return true;
        }
        std::this_thread::sleep_until(std::min(moment, now + longestSleep));
    }
    return false;
}

} // namespace

std::string Emission::text() const {
    return fmt::format("{} Entity State, {} Fire and {} Detonation PDUs, over {} s", states, fires,
                       detonations, formatNumber(duration));
}

std::optional<Emission> sayRun(const FrameFeed& feed, Seconds duration, const Path& projectRoot,
                               const Outlet& outlet, const ProgressReport& progress,
                               Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errorCount();
    const std::optional<CaptureKind> kind = kindToWrite(outlet.file);
    if (!kind && !outlet.file.empty()) {
        diagnostics.error({displayPath(outlet.file)},
                          "the name must end in .pcap, .dislog or .raw");
    }
    const std::optional<TypeTable> table = TypeTable::load(projectRoot, diagnostics);
    const auto socket =
        outlet.address ? UdpSocket::sendingTo(*outlet.address, diagnostics) : nullptr;
    if (!table || diagnostics.errorCount() > errors) {
        return std::nullopt;
    }
    Emitter emitter(outlet.voice, *table);
    Emission emission;
    std::string content = kind ? openingOf(*kind) : "";
    const auto start = std::chrono::steady_clock::now();
    Frame frame;
    for (std::vector<Event> events; diagnostics.errorCount() == errors && feed(frame, events);) {
        if (frame.tick == 0 && !frame.scenario->earth && !outlet.voice.center) {
            diagnostics.warning({frame.scenario->name},
                                "the scene lies nowhere on earth, so it is put at 0 N 0 E",
                                "give it a center");
        }
        const std::chrono::duration<double> due(socket ? frame.time / outlet.speed : 0);
        if (!awaitMoment(start + std::chrono::duration_cast<std::chrono::nanoseconds>(due), [&] {
                return progress(socket ? "Sending" : "Writing",
                                frame.time / std::max(duration, 1.0));
            })) {
            return std::nullopt;
        }
        for (const Pdu& pdu : emitter.pdusOf(frame)) {
            ++*std::array{&emission.states, &emission.fires, &emission.detonations}.at(pdu.type -
                                                                                       1U);
            const std::string datagram = encode(pdu);
            content += kind ? entryOf(*kind, frame.time, datagram) : "";
            if (socket && !socket->send(datagram, diagnostics)) {
                return std::nullopt;
            }
        }
        if (content.size() > maxLogBytes) {
            diagnostics.error({displayPath(outlet.file)},
                              fmt::format("it would be larger than {} MB", maxLogBytes >> 20U),
                              "write less of the run");
        }
        emission.duration = frame.time;
    }
    const bool isDone = diagnostics.errorCount() == errors &&
                        (!kind || writeFile(outlet.file, content, diagnostics));
    return isDone ? std::optional(emission) : std::nullopt;
}

} // namespace sandtable::dis
