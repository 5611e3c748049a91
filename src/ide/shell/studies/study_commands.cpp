#include "ide/shell/studies/study_commands.h"

#include "ide/look/text.h"
#include "ide/shell/actions.h"
#include "ide/shell/files/new_files.h"
#include "ide/shell/prompts.h"
#include "ide/shell/studies/study_window.h"
#include "model/object_format.h"
#include "model/recording_folder.h"
#include "model/suffixes.h"

#include <QInputDialog>
#include <QMainWindow>
#include <QMenu>

namespace sandtable::ide {
namespace {

void showStudy(const WindowParts& parts, std::unique_ptr<StudyDraft> draft) {
    const auto saveProject = [&window = parts.window] {
        window.findChild<QAction*>("saveAll")->trigger();
    };
    auto* study = new StudyWindow(parts.session, std::move(draft), saveProject, parts.window);
    study->show();
}

/// Its scene is opened too, for the form to offer its names.
void openStudy(const WindowParts& parts, const Path& file) {
    for (StudyWindow* open : parts.window.findChildren<StudyWindow*>()) {
        if (open->file() == file && open->isVisible()) {
            open->raise();
            open->activateWindow();
            return;
        }
    }
    Diagnostics diagnostics;
    std::unique_ptr<StudyDraft> draft = StudyDraft::read(file, diagnostics);
    if (!draft) {
        emit parts.session.failed(
            QObject::tr("%1 could not be opened.").arg(toQString(file.filename())), diagnostics);
        return;
    }
    const std::optional<Path> scene = findForPlan(draft->content()["scene"].string(), file);
    if (scene && !isStudyPath(*scene) && !parts.session.hasCommands()) {
        parts.session.open(*scene);
    }
    showStudy(parts, std::move(draft));
}

void createStudy(const WindowParts& parts) {
    const Path scene = parts.session.run().scene();
    if (scene.empty() || recordingAround(scene)) {
        emit parts.session.notice(QObject::tr("Open a scene's file to make a study of."));
        return;
    }
    const Path root = parts.session.workspace().root();
    bool isNamed = false;
    const QString name =
        QInputDialog::getText(&parts.window, QObject::tr("New Study"),
                              QObject::tr("Name of the file, in the project's studies folder:"),
                              QLineEdit::Normal, toQString(stemOf(scene)), &isNamed)
            .trimmed();
    if (!isNamed || name.isEmpty()) {
        return;
    }
    const Path file =
        withEnding(root / "studies" / toPath(QString(name).replace('/', '_')), studySuffix);
    if (std::error_code ignored; std::filesystem::exists(file, ignored)) {
        openStudy(parts, file);
        return;
    }
    const bool isFoundByName = findForPlan(scene.filename().string(), file) == scene;
    const Path reference =
        isFoundByName ? scene.filename() : scene.lexically_relative(file.parent_path());
    Json content = Json::Object{{"format", studyFormat},
                                {"version", formatVersion},
                                {"name", toStdString(name)},
                                {"scene", reference.string()},
                                {"seeds", 20}};
    if (const std::string& variant = parts.session.run().settings().variant; !variant.empty()) {
        content.set("variant", variant);
    }
    showStudy(parts, std::make_unique<StudyDraft>(file, content, std::string()));
}

} // namespace

void addStudyCommands(QMenu& menu, const WindowParts& parts) {
    menu.addAction(makeAction(&parts.window,
                              {"newStudy", QObject::tr("New Stud&y of This Scene…"), "table"},
                              [parts] { createStudy(parts); }));
    QObject::connect(&parts.session, &Session::studyRequested, &parts.window,
                     [parts](const Path& file) { openStudy(parts, file); });
}

bool closeStudyWindows(QMainWindow& window) {
    return std::ranges::all_of(window.findChildren<StudyWindow*>(), [](StudyWindow* study) {
        return !study->isVisible() || study->close();
    });
}

} // namespace sandtable::ide
