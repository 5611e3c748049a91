#include "ide/shell/files/file_commands.h"

#include "ide/decisions/training_view.h"
#include "ide/look/text.h"
#include "ide/shell/actions.h"
#include "ide/shell/files/new_files.h"
#include "ide/shell/files/recording_commands.h"
#include "ide/shell/prompts.h"
#include "ide/state/joint_edit.h"
#include "ide/state/recent_files.h"
#include "ide/state/recordings.h"
#include "ide/state/samples.h"
#include "ide/state/shown_transfer.h"
#include "model/recording_folder.h"
#include "model/suffixes.h"

#include <QFileDialog>
#include <QMenu>

namespace sandtable::ide {
namespace {

std::string endingOf(const Document& document) {
    if (const auto* tree = std::get_if<Tree>(&document)) {
        return tree->isNetwork ? statesSuffix : treeSuffix;
    }
    if (std::holds_alternative<Htn>(document)) {
        return htnSuffix;
    }
    return std::holds_alternative<Scene>(document) ? sceneSuffix : prefabSuffix;
}

QString folderToBrowse(const Path& root) {
    const std::optional<Path> recording = recordingAround(root);
    return toQString(recording ? recording->parent_path() : root);
}

/// A run knows its files by their paths, and so cannot go on once one has another.
bool mayMoveFilesOfRun(Session& session, QWidget* window) {
    return !session.run().isKept() ||
           ask(window, FileCommands::tr("Saving elsewhere starts the run again."),
               FileCommands::tr("Its commands and branches will be lost, unless you first use "
                                "Save Recording."),
               {FileCommands::tr("&Go On")});
}

/// Asks about each policy that has been learned from one of those documents, and not kept.
bool mayEndTrainings(const std::vector<OpenDocument*>& closing, QWidget* window) {
    return std::ranges::all_of(window->findChildren<TrainingView*>(), [&](TrainingView* view) {
        if (!view->hasUnkeptPolicy() || std::ranges::count(closing, &view->plan()) == 0) {
            return true;
        }
        const std::optional<int> answer =
            ask(window, FileCommands::tr("Keep the policy that was learned?"),
                FileCommands::tr("Otherwise it will be lost."),
                {FileCommands::tr("&Keep Policy"), FileCommands::tr("&Discard")});
        if (answer == 0) {
            view->keep();
        }
        return answer == 1 || !view->hasUnkeptPolicy();
    });
}

bool mayDropComments(const std::vector<OpenDocument*>& documents, QWidget* window) {
    QStringList dropped;
    for (const OpenDocument* document : documents) {
        for (const std::string& comment : document->commentsThatSavingDrops()) {
            dropped.append(document->fileName() + ": " + toQString(comment));
        }
    }
    return mayLoseComments(window, dropped);
}

} // namespace

FileCommands::FileCommands(Session& session, QWidget* window)
    : QObject(window),
      session_(session),
      window_(window),
      newTree_(makeAction(this, {"newTree", tr("&New Tree…"), "tree", QKeySequence::New},
                          [this] { createTree(session_, window_); })),
      open_(makeAction(this, {"open", tr("&Open…"), "open", QKeySequence::Open},
                       [this] { chooseFile(); })),
      save_(makeAction(this, {"save", tr("&Save"), "save", QKeySequence::Save},
                       [this] {
                           takeStock();
                           const auto together = savedTogetherWith(*target());
                           together.size() > 1 ? saveAll(together) : save(*target());
                       })),
      saveAs_(makeAction(this, {"saveAs", tr("Save &As…")},
                         [this] {
                             takeStock();
                             saveAs(*target());
                         })),
      saveAsHtn_(makeAction(this, {"saveAsHtn", tr("Save as &HTN…")}, [this] { saveAsHtn(); })),
      saveAll_(makeAction(this, {"saveAll", tr("Save A&ll"), {}, tr("Ctrl+Shift+S")},
                          [this] {
                              takeStock();
                              saveAll(session_.workspace().modifiedDocuments());
                          })),
      close_(makeAction(this, {"closeTree", tr("&Close Tree"), {}, tr("Ctrl+W")},
                        [this] { close(*frontTab()); })) {
    Workspace& workspace = session.workspace();
    connect(&session, &Session::opened, this, [](const Path& path) {
        // A sample is listed anyway, and becomes the user's work when it is saved.
        if (!Samples().isCopiedScene(path)) {
            rememberFile(path);
        }
    });
    connect(&session.recordings(), &Recordings::saved, this, rememberFile);
    connect(&workspace, &Workspace::documentsChanged, this, &FileCommands::updateActions);
    connect(&workspace.histories(), &QUndoGroup::activeStackChanged, this,
            &FileCommands::updateActions);
    connect(&session.selection(), &Selection::documentChanged, this, &FileCommands::updateActions);
    connect(&session, &Session::shownTaskChanged, this, &FileCommands::updateActions);
    updateActions();
}

void FileCommands::fill(QMenu& menu, const QList<QAction*>& newActions) {
    menu.addAction(makeAction(this, {"newProject", tr("Ne&w Project…"), "new"},
                              [this] { startProject(session_, window_); }));
    menu.addAction(newTree_);
    menu.addAction(makeAction(this, {"newStates", tr("New State Networ&k…"), "states"},
                              [this] { createStateNetwork(session_, window_); }));
    menu.addAction(makeAction(this, {"newHtn", tr("New H&TN…"), "htn"},
                              [this] { createHtn(session_, window_); }));
    menu.addAction(makeAction(this, {"newProfile", tr("New Hu&man Profile…"), "dials"},
                              [this] { createDataFile(session_, window_, DataKind::Profile); }));
    menu.addAction(makeAction(this, {"newRules", tr("New Fu&zzy Rules…"), "choice"},
                              [this] { createDataFile(session_, window_, DataKind::Rules); }));
    menu.addAction(makeAction(this, {"newScene", tr("New Sc&ene…"), "scene", tr("Ctrl+Shift+N")},
                              [this] { createScene(session_, window_); }));
    menu.addActions(newActions);
    menu.addSeparator();
    menu.addAction(open_);
    menu.addAction(
        makeAction(this, {"openFolder", tr("Open Project &Folder…"), "folder", tr("Ctrl+Shift+O")},
                   [this] { chooseFolder(); }));
    QMenu* recent = menu.addMenu(tr("Open &Recent"));
    recent->setObjectName("recentFiles");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecent(*recent); });
    menu.addSeparator();
    menu.addActions({save_, saveAs_, saveAsHtn_, saveAll_});
    menu.addAction(
        makeAction(this, {"saveProjectCopy", tr("Save a Copy of the &Project…")}, [this] {
            takeStock();
            saveProjectCopy();
        }));
    menu.addAction(saveRecordingAction(session_, window_));
    menu.addSeparator();
    menu.addAction(close_);
    menu.addAction(
        makeAction(this, {"quit", tr("&Quit"), {}, tr("Ctrl+Q")}, [this] { window_->close(); }));
}

/// The document last worked on.
OpenDocument* FileCommands::target() const {
    if (OpenDocument* active = session_.workspace().active()) {
        return active;
    }
    return session_.shown() ? session_.shown() : session_.scene();
}

OpenDocument* FileCommands::frontTab() const {
    OpenDocument* task = session_.workspace().find(session_.shownTask());
    return task ? task : session_.shown();
}

void FileCommands::updateActions() {
    const OpenDocument* document = target();
    save_->setText(document ? tr("&Save %1").arg(withoutMnemonics(document->fileName()))
                            : tr("&Save"));
    save_->setEnabled(document != nullptr);
    saveAs_->setEnabled(document != nullptr);
    saveAll_->setEnabled(document != nullptr);
    const OpenDocument* shown = frontTab();
    saveAsHtn_->setEnabled(shown && shown->tree());
    close_->setText(shown && shown->htn() ? tr("&Close HTN") : tr("&Close Tree"));
    if (shown && shown->task()) {
        close_->setText(tr("&Close Task"));
    } else if (shown && shown->isText()) {
        close_->setText(tr("&Close File"));
    }
    close_->setEnabled(shown != nullptr);
}

void FileCommands::saveAsHtn() {
    takeStock();
    const Path tree = session_.selection().document();
    const Path path =
        askForNewBehavior(session_, window_, tr("Save as HTN"), htnSuffix, toQString(stemOf(tree)));
    if (path.empty()) {
        return;
    }
    translator_.start([this, tree, path, project = session_.workspace().projectOf(tree),
                       catalog = session_.workspace().catalog(),
                       options = session_.transfer().options()](const Background::Cancelled&) {
        Diagnostics problems;
        std::optional<Translation> translation =
            translateTree(project, tree, *catalog, problems, options);
        const std::vector<OwnHtn> files =
            translation ? ownHtnsOf(std::move(*translation), path) : std::vector<OwnHtn>();
        return [this, files, problems] {
            if (files.empty()) {
                showFailure(window_, tr("The tree could not be translated."), problems);
            } else {
                createAndSave(files);
            }
        };
    });
}

/// Makes all of them or none, and shows the first.
void FileCommands::createAndSave(const std::vector<OwnHtn>& files) {
    Workspace& workspace = session_.workspace();
    Diagnostics problems;
    std::vector<OpenDocument*> created;
    for (const OwnHtn& file : files) {
        if (OpenDocument* document = workspace.create(file.path, file.htn, problems)) {
            created.push_back(document);
        }
    }
    if (created.size() < files.size()) {
        std::ranges::for_each(created, [&](OpenDocument* document) { session_.close(*document); });
        showFailure(window_, tr("The HTN was not saved. Give it another name."), problems);
    } else if (session_.open(files.front().path)) {
        saveAll(created);
    }
}

void FileCommands::chooseFile() {
    const QString file = QFileDialog::getOpenFileName(
        window_, tr("Open"), folderToBrowse(session_.workspace().root()),
        tr("Sandtable files (*.scene.json *.tree.json "
           "*.states.json *.htn.json *.human.json *.rules.json *.policy.json *.training.json "
           "*.task.lua *.task.json *.study.json *.sandrun);;All files (*)"));
    if (!file.isEmpty()) {
        session_.open(toPath(file));
    }
}

void FileCommands::chooseFolder() {
    const QString folder = QFileDialog::getExistingDirectory(
        window_, tr("Open Project Folder"), folderToBrowse(session_.workspace().root()));
    if (!folder.isEmpty()) {
        session_.open(toPath(folder));
    }
}

/// Brings up to date which documents have something to lose.
void FileCommands::takeStock() {
    commitTyping();
    session_.workspace().markDeleted();
}

bool FileCommands::save(OpenDocument& document) {
    if (!document.isModified() && !document.changedOnDisk()) {
        emit session_.notice(tr("%1 has no changes to save.").arg(document.fileName()));
        return true;
    }
    if (document.isReadOnly()) {
        return saveElsewhere(document);
    }
    if (document.changedOnDisk() &&
        !agreesToReplace(window_, tr("Another program has changed %1.").arg(document.fileName()),
                         tr("Saving replaces those changes with yours."))) {
        return false;
    }
    return mayDropComments({&document}, window_) && write(document, document.path());
}

/// For a document that is read-only.
bool FileCommands::saveElsewhere(OpenDocument& document) {
    const QString question = (recordingAround(document.path()) ? tr("%1 is part of a recording.")
                                                               : tr("%1 is read-only."))
                                 .arg(document.fileName());
    const QString thisFile = tr("Save This File &As…");
    if (!session_.workspace().belongsInCopy(document.path())) {
        return ask(window_, question, tr("A copy of the project would not include it."),
                   {thisFile}) &&
               saveAs(document);
    }
    const auto answer =
        ask(window_, question,
            tr("A copy of the whole project keeps its scenes and trees working together."),
            {tr("Copy the &Project…"), thisFile});
    return answer &&
           (*answer == 0 ? saveProjectCopy() && !document.isModified() : saveAs(document));
}

bool FileCommands::saveAs(OpenDocument& document) {
    if (!mayMoveFilesOfRun(session_, window_)) {
        return false;
    }
    const std::string ending =
        document.isText()
            ? document.path().filename().string().substr(stemOf(document.path()).size())
            : endingOf(document.content());
    const Path start = document.isReadOnly() ? toPath(QDir::homePath()) / document.path().filename()
                                             : document.path();
    const QString chosen = QFileDialog::getSaveFileName(window_, tr("Save As"), toQString(start),
                                                        "*" + toQString(ending), nullptr,
                                                        QFileDialog::DontConfirmOverwrite);
    if (chosen.isEmpty()) {
        return false;
    }
    const Path path = normalPath(withEnding(toPath(chosen), ending));
    if (path == document.path()) {
        return save(document);
    }
    return mayReplace(window_, path) && mayDropComments({&document}, window_) &&
           write(document, path);
}

bool FileCommands::saveAll(const std::vector<OpenDocument*>& documents) {
    QStringList names;
    for (OpenDocument* document : documents) {
        // A copy of the project saves several.
        if (document->isModified() && !save(*document)) {
            return false;
        }
        names.append(document->fileName());
    }
    if (names.size() > 1) {
        emit session_.notice(tr("Saved %1.").arg(names.join(", ")));
    }
    return true;
}

bool FileCommands::saveProjectCopy() {
    if (!mayMoveFilesOfRun(session_, window_)) {
        return false;
    }
    const QString folder = QFileDialog::getExistingDirectory(
        window_, tr("Choose a Folder for the Copy"), QDir::homePath());
    if (folder.isEmpty() || !mayDropComments(session_.workspace().documents(), window_)) {
        return false;
    }
    Diagnostics diagnostics;
    if (!session_.workspace().saveProjectCopy(toPath(folder), diagnostics)) {
        showFailure(window_, tr("The project was not copied. Your changes are still open."),
                    diagnostics);
        return false;
    }
    rememberFile(toPath(folder));
    QString done = tr("You are now working in the copy, in %1.").arg(folder);
    for (const OpenDocument* left : session_.workspace().modifiedDocuments()) {
        done += tr(" %1 is not part of it, and is still unsaved.").arg(left->fileName());
    }
    emit session_.notice(done);
    return true;
}

bool FileCommands::write(OpenDocument& document, const Path& path) {
    Diagnostics diagnostics;
    if (!session_.workspace().save(document, path, diagnostics)) {
        showFailure(window_,
                    tr("%1 was not saved. Your changes are still open.").arg(document.fileName()),
                    diagnostics);
        return false;
    }
    rememberFile(path);
    emit session_.notice(tr("Saved %1.").arg(toQString(displayPath(path))));
    return true;
}

bool FileCommands::mayDiscard(const std::vector<OpenDocument*>& modified) {
    if (modified.empty()) {
        return true;
    }
    QStringList names;
    for (const OpenDocument* document : modified) {
        names.append(document->fileName());
    }
    const auto answer = ask(window_, tr("Save your changes?"),
                            tr("Otherwise you lose those in:\n%1").arg(names.join('\n')),
                            {tr("&Save"), tr("&Discard")});
    return answer && (*answer == 1 || saveAll(modified));
}

void FileCommands::close(OpenDocument& document) {
    takeStock();
    if (mayEndTrainings({&document}, window_) &&
        (!document.isModified() || mayDiscard({&document}))) {
        session_.close(document);
    }
}

bool FileCommands::mayQuit() {
    takeStock();
    return mayEndTrainings(session_.workspace().documents(), window_) &&
           mayAbandonRecording(session_, window_) &&
           mayDiscard(session_.workspace().modifiedDocuments());
}

void FileCommands::fillRecent(QMenu& menu) {
    menu.clear();
    for (const Path& path : recentFiles()) {
        const QString text = toQString(path.filename()) + "  —  " + toQString(path.parent_path());
        menu.addAction(withoutMnemonics(text), this, [this, path] { session_.open(path); });
    }
    if (menu.isEmpty()) {
        menu.addAction(tr("Nothing yet"))->setEnabled(false);
    }
}

} // namespace sandtable::ide
