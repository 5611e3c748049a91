#include "ide/shell/files/recording_commands.h"

#include "ide/look/text.h"
#include "ide/shell/actions.h"
#include "ide/shell/prompts.h"
#include "ide/state/recordings.h"
#include "ide/state/samples.h"
#include "ide/state/session.h"
#include "model/recording_folder.h"
#include "model/suffixes.h"

#include <QFileDialog>

namespace sandtable::ide {
namespace {

/// The recording that is open, or else one in the project, if that is the user's own.
Path suggestedRecording(Session& session) {
    const Path& scene = session.run().scene();
    const Path& root = session.workspace().root();
    const Path folder = isUsersOwn(root) ? root : toPath(QDir::homePath());
    return recordingAround(scene).value_or(folder / (stemOf(scene) + recordingSuffix));
}

void askAndSaveRecording(Session& session, QWidget* window) {
    if (session.recordings().isSaving()) {
        emit session.notice(Session::tr("The last recording is still being saved."));
        return;
    }
    session.playback().pause();
    const QString chosen = QFileDialog::getSaveFileName(
        window, Session::tr("Save Recording"), toQString(suggestedRecording(session)),
        Session::tr("Recordings (*.sandrun)"), nullptr, QFileDialog::DontConfirmOverwrite);
    if (chosen.isEmpty()) {
        return;
    }
    Path file = normalPath(toPath(chosen));
    if (file.extension() != recordingSuffix) {
        file += recordingSuffix;
    }
    if (!mayReplace(window, file)) {
        return;
    }
    // Another run may have loaded while the dialogs were open.
    if (const auto& frame = session.playback().frame(); frame && frame->history) {
        session.recordings().save(file, frame);
    }
}

} // namespace

QAction* saveRecordingAction(Session& session, QWidget* window) {
    QAction* action = makeAction(
        window, {"saveRecording", Session::tr("Save Recor&ding…"), {}, Session::tr("Ctrl+Alt+S")},
        [&session, window] { askAndSaveRecording(session, window); });
    const auto update = [&session, action] {
        const Frame* frame = session.frame();
        action->setEnabled(frame && frame->history && session.playback().canPlay());
    };
    QObject::connect(&session.playback(), &Playback::frameChanged, action, update);
    update();
    return action;
}

bool mayAbandonRecording(Session& session, QWidget* window) {
    return !session.recordings().isSaving() ||
           ask(window, Session::tr("A recording is still being saved."),
               Session::tr("If you quit before the status bar says that it is saved, it is lost."),
               {Session::tr("&Quit Anyway")});
}

} // namespace sandtable::ide
