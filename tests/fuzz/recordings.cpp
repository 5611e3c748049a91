#include "fuzz/subject.h"
#include "record/recording/fault.h"
#include "record/recording/recording.h"
#include "record/recording/scenery.h"
#include "record/recording/stretch.h"
#include "sim/timeline.h"
#include "transfer/export/file_batch.h"

namespace sandtable::fuzz {
namespace {

// Compression would refuse nearly every change before our readers saw it. So an input is a whole
// file, or else a letter and then the scenery or a stretch as it is once decompressed.
constexpr char sceneryMark = 'c';
constexpr char stretchMark = 't';
constexpr Tick stretchTicks = 40;

std::vector<std::string> sampleRecordings() {
    Timeline timeline(duel(), 1);
    StretchWriter writer(duel()->scenario->objects.size(),
                         [](const Path& file) { return file.filename().string(); });
    while (writer.ticks() < stretchTicks) {
        timeline.seek(timeline.tick() + 4);
        const std::shared_ptr<const Frame> frame = timeline.frame(ObjectId(0));
        writer.setBehaviors(ObjectId(0), frame->behaviors);
        writer.add(*frame);
    }
    Scenario onEarth = *duel()->scenario;
    onEarth.earth = Georeference{{36, -121}};
    return {bytesOf(bundledFolder() / "tests/record/first_format.sandrun").value_or(""),
            sceneryMark + decompressed(packScenery(onEarth)),
            stretchMark + decompressed(writer.finish())};
}

void readStretch(const std::string& bytes) {
    const Scenario& scenario = *duel()->scenario;
    const StretchReader reader(bytes, stretchTicks,
                               {scenario.objects.size(), scenario.weapons.size(), "/"});
    for (const Tick offset : {Tick{0}, stretchTicks - 1}) {
        Frame frame;
        frame.scenario = duel()->scenario;
        frame.inspected = ObjectId(0);
        reader.readWorld(offset, frame);
        reader.readMind(offset, frame);
    }
}

bool readRecording(std::string_view input) {
    if (input.starts_with(sceneryMark) || input.starts_with(stretchMark)) {
        try {
            const std::string bytes = compressed(input.substr(1));
            input.starts_with(sceneryMark) ? static_cast<void>(unpackScenery(bytes))
                                           : readStretch(bytes);
            return true;
        } catch (const RecordingFault&) {
            return false;
        }
    }
    Diagnostics diagnostics;
    const auto recording = Recording::open(scratchFile("it.sandrun", input), diagnostics);
    if (recording) {
        for (const RecordedBranch& branch : recording->run().branches) {
            recording->frameAt(branch, branch.last, {}, diagnostics);
            recording->eventsOf(branch, diagnostics);
        }
    }
    return !diagnostics.hasErrors();
}

} // namespace

Subject recordings() {
    return {"recordings", sampleRecordings, readRecording};
}

} // namespace sandtable::fuzz
