#include "fuzz/subject.h"
#include "interop/dis/capture.h"
#include "interop/dis/emitter.h"
#include "interop/dis/reenactment.h"
#include "sim/timeline.h"

namespace sandtable::fuzz {
namespace {

const dis::TypeTable& libraryTable() {
    static Diagnostics diagnostics;
    static const dis::TypeTable table =
        dis::TypeTable::load(bundledFolder(), diagnostics).value_or(dis::TypeTable());
    return table;
}

std::vector<std::string> sampleCaptures() {
    constexpr std::size_t enough = 1200;
    std::vector<std::string> captures;
    for (const dis::CaptureKind kind :
         {dis::CaptureKind::Log, dis::CaptureKind::Pcap, dis::CaptureKind::Raw}) {
        std::string& capture = captures.emplace_back(dis::openingOf(kind));
        dis::Emitter emitter({}, libraryTable());
        Timeline timeline(duel(), 1);
        while (capture.size() < enough && timeline.step()) {
            for (const dis::Pdu& pdu : emitter.pdusOf(*timeline.frame())) {
                capture +=
                    dis::entryOf(kind, duel()->scenario->timeAt(timeline.tick()), dis::encode(pdu));
            }
        }
    }
    return captures;
}

bool readDis(std::string_view input) {
    constexpr int mostTicks = 100;
    Diagnostics diagnostics;
    const auto exercise = dis::readCapture(
        scratchFile("it.dislog", input), {}, [](std::string_view, double) { return true; },
        diagnostics);
    const auto run =
        exercise ? dis::reenact(*exercise, "it", libraryTable(), duel()->project, {}, diagnostics)
                 : std::nullopt;
    Frame frame;
    std::vector<Event> events;
    for (int tick = 0; run && tick < mostTicks && run->feed(frame, events); ++tick) {
        for (const ObjectFrame& object : frame.objects) {
            require(std::isfinite(object.position.x + object.position.y + object.position.z +
                                  object.heading + object.speed),
                    "an entity is somewhere");
        }
    }
    require(run || diagnostics.hasErrors(), "a refusal has a reason");
    return run.has_value();
}

} // namespace

Subject disCaptures() {
    return {"dis", sampleCaptures, readDis};
}

} // namespace sandtable::fuzz
