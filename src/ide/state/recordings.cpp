#include "ide/state/recordings.h"

#include "ide/look/text.h"
#include "ide/state/stored_run.h"
#include "model/suffixes.h"
#include "record/recording/recorder.h"
#include "record/recording/reproduction.h"

#include <QDeadlineTimer>

namespace sandtable::ide {
namespace {

/// All but how it plays.
OpenedRecording describeRecording(const Recording& recording) {
    const RecordedRun& run = recording.run();
    OpenedRecording opened{.file = normalPath(recording.file()),
                           .folder = run.folder,
                           .project = run.documentsAt(run.current(), run.current().last + 1),
                           .scene = run.scene};
    for (const auto& [tree, translation] : run.substitutes) {
        opened.project.forget(translation); // A translation is the run's, and not for editing.
    }
    opened.settings.seed = run.seed;
    opened.settings.variant = run.changes.variant;
    opened.settings.overrides = run.changes.settings;
    opened.settings.asHtn = !run.substitutes.empty();
    opened.settings.form = run.translation.form;
    opened.hasScene = opened.project.find<Scene>(run.scene) != nullptr;
    if (!opened.hasScene) {
        opened.scene = run.folder / (run.folder.stem().string() + sceneSuffix);
        opened.project.put(opened.scene, Scene{.name = run.scenario->name});
    }
    opened.welcome = Recordings::tr("Opened %1.").arg(toQString(opened.file.filename()));
    if (!run.complete) {
        opened.welcome += Recordings::tr(" It breaks off at %1 s, where its run was cut short.")
                              .arg(run.scenario->timeAt(run.current().last));
    }
    return opened;
}

/// Nothing if it is damaged, or the work is cancelled.
std::optional<OpenedRecording> prepareRecording(const std::shared_ptr<Recording>& recording,
                                                Reproduction again, Diagnostics& diagnostics,
                                                const Background::Cancelled& cancelled) {
    OpenedRecording opened = describeRecording(*recording);
    if (again.timeline) {
        opened.recipe = liveRun(std::move(again.timeline));
        opened.welcome += Recordings::tr(" This release reproduces it exactly.");
        return opened;
    }
    std::optional<RunRecipe> stored = storedRun(recording, diagnostics, cancelled);
    if (!stored) {
        return std::nullopt;
    }
    opened.recipe = std::move(*stored);
    if (!recording->run().scene.empty()) {
        opened.caveat = Recordings::tr("%1, so this plays the stored results.")
                            .arg(capitalized(toQString(again.obstacle)));
        opened.welcome +=
            Recordings::tr(" Sandtable %1 recorded it.").arg(toQString(recording->run().release));
    }
    return opened;
}

} // namespace

Recordings::Recordings(std::shared_ptr<const Catalog> catalog, std::shared_ptr<TileCache> tiles)
    : catalog_(std::move(catalog)), tiles_(std::move(tiles)) {}

bool Recordings::open(const Path& file) {
    const QString name = toQString(file.filename());
    const QString failure = tr("%1 could not be opened.").arg(name);
    Diagnostics refusal;
    const std::shared_ptr<Recording> recording = Recording::open(file, refusal);
    if (!recording) {
        emit failed(failure, refusal);
        return false;
    }
    opener_.start([this, recording, name, failure](const Background::Cancelled& cancelled) {
        const auto stops = saying(tr("Checking %1 against this release…").arg(name), cancelled);
        Diagnostics diagnostics;
        auto opened = prepareRecording(
            recording, reproduce(recording->run(), catalog_, {.tiles = tiles_}, stops), diagnostics,
            stops);
        return [this, opened = std::move(opened), diagnostics, failure] {
            if (opened) {
                emit ready(*opened);
            } else {
                emit failed(failure, diagnostics);
            }
        };
    });
    return true;
}

void Recordings::save(const Path& file, std::shared_ptr<const Frame> frame) {
    saver_.start([this, file, frame = std::move(frame)](const Background::Cancelled& cancelled) {
        const QString name = toQString(file.filename());
        Diagnostics diagnostics;
        const bool done =
            saveRecording(file, *frame, diagnostics, saying(tr("Saving %1…").arg(name), cancelled));
        return [this, file, name, done, diagnostics] {
            if (done) {
                emit saved(file);
                emit notice(tr("Saved %1.").arg(toQString(displayPath(file))));
            } else {
                emit failed(tr("%1 was not saved. The run is still open.").arg(name), diagnostics);
            }
        };
    });
}

Background::Cancelled Recordings::saying(const QString& text,
                                         const Background::Cancelled& cancelled) {
    return [this, text, cancelled, next = QDeadlineTimer(0)]() mutable {
        if (next.hasExpired()) {
            next.setRemainingTime(std::chrono::seconds(2));
            QMetaObject::invokeMethod(
                this, [this, text] { emit notice(text); }, Qt::QueuedConnection);
        }
        return cancelled();
    };
}

} // namespace sandtable::ide
