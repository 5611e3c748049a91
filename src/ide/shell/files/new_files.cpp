#include "ide/shell/files/new_files.h"

#include "ide/decisions/examples.h"
#include "ide/look/text.h"
#include "ide/shell/files/new_scene_dialog.h"
#include "ide/shell/prompts.h"
#include "model/htn_format.h"
#include "model/new_project.h"
#include "model/states_format.h"
#include "model/suffixes.h"

#include <QInputDialog>

namespace sandtable::ide {
namespace {

Path pathOfNewFile(Session& session, const QString& typed, const char* folder, const char* ending) {
    const Path& root = session.workspace().root();
    const Path place = (root.empty() ? normalPath(".") : root) / folder;
    return withEnding(place / toPath(typed.trimmed().replace('/', '_')), ending);
}

} // namespace

Path withEnding(const Path& path, const std::string& ending) {
    if (path.string().ends_with(ending)) {
        return path;
    }
    const bool isJson = path.extension() == ".json";
    return path.parent_path() / ((isJson ? stemOf(path) : path.filename().string()) + ending);
}

Path askForNewBehavior(Session& session, QWidget* window, const QString& title, const char* ending,
                       const QString& proposed) {
    QInputDialog dialog(window);
    dialog.setWindowTitle(title);
    dialog.setTextValue(proposed);
    dialog.setLabelText(QObject::tr("Name of the file, in the project's trees folder:"));
    dialog.setOkButtonText(QObject::tr("Create"));
    const bool named =
        dialog.exec() == QDialog::Accepted && !dialog.textValue().trimmed().isEmpty();
    return named ? pathOfNewFile(session, dialog.textValue(), "trees", ending) : Path();
}

void createTree(Session& session, QWidget* window) {
    if (const Path path = askForNewBehavior(session, window, QObject::tr("New Tree"), treeSuffix);
        !path.empty()) {
        session.create(path, Tree{.name = titleOf(path, "")});
    }
}

void createStateNetwork(Session& session, QWidget* window) {
    if (const Path path =
            askForNewBehavior(session, window, QObject::tr("New State Network"), statesSuffix);
        !path.empty()) {
        session.create(path, newStateNetwork(titleOf(path, "")));
    }
}

void createDataFile(Session& session, QWidget* window, DataKind kind) {
    const bool isProfile = kind == DataKind::Profile;
    const char* folder = isProfile ? "profiles" : "trees";
    const QString typed = QInputDialog::getText(
        window, isProfile ? QObject::tr("New Human Profile") : QObject::tr("New Fuzzy Rules"),
        QObject::tr("Name of the file, in the project's %1 folder:").arg(folder));
    if (typed.trimmed().isEmpty()) {
        return;
    }
    const Path path = pathOfNewFile(session, typed, folder, std::string(suffixOf(kind)).c_str());
    session.create(path, DataFile{isProfile ? exampleProfile(titleOf(path, " ")) : exampleRules()});
}

void createHtn(Session& session, QWidget* window) {
    if (const Path path = askForNewBehavior(session, window, QObject::tr("New HTN"), htnSuffix);
        !path.empty()) {
        Htn htn{.name = titleOf(path, "")};
        deriveIds(htn);
        session.create(path, htn);
    }
}

void createScene(Session& session, QWidget* window) {
    if (const std::optional<NewScene> scene = askForNewScene(window)) {
        const Path path = pathOfNewFile(session, scene->name, "scenes", sceneSuffix);
        session.create(path, startedFrom(scene->ground, titleOf(path, " ")));
    }
}

void startProject(Session& session, QWidget* window) {
    const std::optional<NewScene> wanted = askForNewProject(window);
    if (!wanted) {
        return;
    }
    Diagnostics diagnostics;
    const Path folder = wanted->place / toPath(wanted->name);
    if (!createProject(folder, wanted->ground, diagnostics)) {
        showFailure(window, QObject::tr("The project was not made."), diagnostics);
        return;
    }
    session.open(folder);
}

} // namespace sandtable::ide
