#include "ide/shell/sharing/share_commands.h"

#include "ide/look/text.h"
#include "ide/shell/actions.h"
#include "ide/shell/prompts.h"
#include "ide/shell/sharing/brief_dialog.h"
#include "ide/shell/sharing/compare_window.h"
#include "ide/shell/sharing/pack_dialog.h"
#include "ide/shell/sharing/project_dialog.h"
#include "ide/state/samples.h"
#include "ide/state/shown_transfer.h"
#include "model/recording_folder.h"

#include <QDir>
#include <QMenu>

namespace sandtable::ide {
namespace {

void editProjectSettings(Session& session, QWidget& window) {
    const Path root = session.workspace().root();
    Diagnostics diagnostics;
    if (!isUsersOwn(root)) {
        emit session.notice(QObject::tr("The library and recordings have no settings. Start a new "
                                        "project, or save a copy of this one."));
    } else if (const auto settings = readProjectFile(root, diagnostics)) {
        if (ProjectDialog(root, *settings, &window).exec() == QDialog::Accepted) {
            session.workspace().refresh();
            session.transfer().refresh();
        }
    } else {
        showFailure(&window, QObject::tr("The project's settings cannot be read."), diagnostics);
    }
}

void compareShownTree(Session& session, QWidget& window) {
    const OpenDocument* shown = session.shown();
    if (shown == nullptr || shown->tree() == nullptr) {
        emit session.notice(QObject::tr("Open a tree first."));
        return;
    }
    showComparison(session, shown->path(), window);
}

template <class Dialog>
void runOnOpenDocuments(Session& session, QWidget& window) {
    if (session.scene() == nullptr && session.shown() == nullptr) {
        emit session.notice(QObject::tr("Open a scene or a tree first."));
        return;
    }
    session.playback().pause();
    Dialog(session, &window).exec();
}

} // namespace

void addShareCommands(QMenu& menu, Session& session, QWidget& window) {
    const auto add = [&](const ActionSpec& spec, void (*run)(Session&, QWidget&)) {
        menu.addAction(makeAction(&window, spec, [&session, &window, run] {
            commitTyping();
            run(session, window);
        }));
    };
    menu.addSeparator();
    add({"compareTree", QObject::tr("&Compare Versions of the Tree…"), "branch"}, compareShownTree);
    add({"printBrief", QObject::tr("Print a &Brief…"), "report", QObject::tr("Ctrl+P")},
        runOnOpenDocuments<BriefDialog>);
    add({"packProject", QObject::tr("Pac&k Project…"), "folder"}, runOnOpenDocuments<PackDialog>);
    add({"projectSettings", QObject::tr("Project Settin&gs…"), "settings"}, editProjectSettings);
}

Path suggestedFolderFor(Session& session, const Path& document) {
    const Path& root = session.workspace().root();
    return isUsersOwn(root) && !recordingAround(document) ? root : toPath(QDir::homePath());
}

} // namespace sandtable::ide
