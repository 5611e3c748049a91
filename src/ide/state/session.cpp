#include "ide/state/session.h"

#include "ide/state/break_control.h"
#include "ide/state/debug_settings.h"
#include "ide/state/recent_files.h"
#include "ide/state/recordings.h"
#include "ide/state/scene_picker.h"
#include "ide/state/shown_transfer.h"
#include "model/htn_query.h"
#include "model/project_file.h"
#include "model/study_path.h"
#include "model/suffixes.h"
#include "record/recording/recording.h"
#include "tasks/catalog.h"

// Opening and closing. The selection, changes and the user's tasks are in session_*.cpp.

namespace sandtable::ide {
namespace {

QString nameOf(const Path& path) {
    return QString::fromStdString(normalPath(path).filename().string());
}

} // namespace

Session::Session()
    : workspace_(standardCatalog()),
      transfer_(std::make_unique<ShownTransfer>(workspace_, selection_)) {
    picker_ = std::make_unique<ScenePicker>();
    recordings_ = std::make_unique<Recordings>(workspace_.catalog(), run_.tiles());
    connect(recordings_.get(), &Recordings::ready, this, &Session::enterRecording);
    connect(recordings_.get(), &Recordings::failed, this, &Session::failed);
    connect(recordings_.get(), &Recordings::notice, this, &Session::notice);
    connect(&run_, &RunControl::notice, this, &Session::notice);
    connect(&workspace_, &Workspace::notice, this, &Session::notice);
    connect(&workspace_, &Workspace::editRefused, this, [this](const QString& reason) {
        emit notice(tr("Nothing was changed: %1.").arg(reason));
        playback_.inspect(selection_.entity()); // The next frame puts back what a view had moved.
    });
    connect(&workspace_, &Workspace::documentMoved, this, &Session::followMove);
    connect(&workspace_, &Workspace::documentEdited, this, &Session::followEdit);
    connect(&selection_, &Selection::documentChanged, this,
            [this] { workspace_.followTasksOf(selection_.document()); });
    connect(&selection_, &Selection::objectSelected, this, &Session::followObject);
    connect(&playback_, &Playback::frameChanged, this, &Session::followFrame);
    debugSettings_ = std::make_unique<DebugSettings>(workspace_);
    connect(debugSettings_.get(), &DebugSettings::notice, this, &Session::notice);
    breaks_ = std::make_unique<BreakControl>(*this);
}

Session::~Session() = default;

OpenDocument* Session::scene() const {
    return workspace_.find(run_.scene());
}

OpenDocument* Session::shown() const {
    return workspace_.find(selection_.document());
}

const Document* Session::shownContent() const {
    if (const OpenDocument* document = shown()) {
        return &document->content();
    }
    const Project* ofRun = playback_.documents();
    return ofRun ? ofRun->find(selection_.document()) : nullptr;
}

bool Session::open(const Path& path) {
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) {
        return openFolder(normalPath(path));
    }
    if (path.filename() == projectFileName) {
        return openFolder(normalPath(path).parent_path());
    }
    if (isStudyPath(path)) {
        emit studyRequested(normalPath(path));
        return true;
    }
    if (Recording::seemsToBe(path)) {
        return recordings_->open(path);
    }
    Diagnostics diagnostics;
    OpenDocument* document = workspace_.open(path, diagnostics);
    if (!document) {
        emit failed(tr("%1 could not be opened.").arg(nameOf(path)), diagnostics);
        return false;
    }
    present(*document);
    emit opened(document->path());
    return true;
}

/// Opens the project's scene that was last used, or its first that can be read; or else a tree.
bool Session::openFolder(const Path& folder) {
    const std::vector<Path> files = documentsUnder(folder);
    std::vector<Path> candidates = recentFiles();
    std::erase_if(candidates,
                  [&](const Path& file) { return std::ranges::count(files, file) == 0; });
    candidates.insert(candidates.end(), files.begin(), files.end());
    Diagnostics diagnostics;
    OpenDocument* first = nullptr;
    for (const std::string_view ending : {sceneSuffix, treeSuffix, statesSuffix, htnSuffix}) {
        for (const Path& file : candidates) {
            if (!first && file.string().ends_with(ending)) {
                first = workspace_.open(file, diagnostics);
            }
        }
    }
    if (first) {
        present(*first);
        turnGraphTo(folder, files);
    } else if (diagnostics.hasErrors()) {
        emit failed(tr("Nothing in %1 could be opened.").arg(nameOf(folder)), diagnostics);
        return false;
    } else {
        emit notice(
            tr("%1 has no scenes or trees yet. The File menu makes new ones.").arg(nameOf(folder)));
    }
    workspace_.setRoot(folder);
    emit opened(folder);
    return true;
}

/// Closes other projects' trees that have nothing to lose. If nobody in the scene has a behavior
/// for the graph to follow, it shows the project's first tree.
void Session::turnGraphTo(const Path& folder, const std::vector<Path>& files) {
    const bool follows = following_; // The user did not close these.
    for (OpenDocument* document : workspace_.documents()) {
        if (!liesUnder(document->path(), folder) && document->isBehavior() &&
            !document->isModified()) {
            close(*document);
        }
    }
    following_ = follows;
    const Scene* opened = scene() ? scene()->scene() : nullptr;
    const auto hasBehavior = [](const SceneObject& object) {
        return !object.properties["behaviors"].isNull();
    };
    const auto tree = std::ranges::find_if(
        files, [](const Path& file) { return file.string().ends_with(treeSuffix); });
    if (opened && std::ranges::none_of(opened->objects, hasBehavior) && tree != files.end()) {
        if (Diagnostics ignored; workspace_.open(*tree, ignored)) {
            showDocument(*tree);
        }
    }
}

bool Session::create(const Path& path, Document content) {
    Diagnostics diagnostics;
    OpenDocument* document = workspace_.create(path, std::move(content), diagnostics);
    if (!document) {
        emit failed(tr("%1 could not be made.").arg(nameOf(path)), diagnostics);
        return false;
    }
    present(*document);
    emit created(document->path());
    return true;
}

void Session::present(OpenDocument& document) {
    followedInto_.erase(document.path());
    if (!liesUnder(document.path(), workspace_.root()) && (document.scene() || !scene())) {
        workspace_.setRoot(workspace_.projectOf(document.path()).root());
    }
    if (document.scene()) {
        enterScene(document);
    } else if (document.isBehavior()) {
        showDocument(document.path());
    } else if (document.isText()) {
        showTask(document.path());
    } else {
        selection_.selectPrefab(document.path());
    }
    workspace_.activate(&document);
}

void Session::enterRecording(const OpenedRecording& recording) {
    workspace_.mount(recording.folder, recording.project);
    Diagnostics diagnostics;
    OpenDocument* scene = workspace_.open(recording.scene, diagnostics);
    if (!scene || !scene->scene()) {
        emit failed(tr("%1 could not be opened.").arg(nameOf(recording.file)), diagnostics);
        return;
    }
    workspace_.setRoot(recording.hasScene ? recording.project.root() : recording.folder);
    enterScene(*scene, &recording);
    workspace_.activate(scene);
    emit opened(recording.file);
    emit notice(recording.welcome);
}

void Session::enterScene(OpenDocument& scene, const OpenedRecording* recording) {
    recordings_->cancelOpening();
    if (scene.path() == run_.scene() && !recording) {
        return;
    }
    followedInto_.insert(run_.scene());
    followedInto_.erase(scene.path());
    jump_.reset();
    picker_->cancel();
    selection_.selectObject({});
    selection_.setEntity({});
    selection_.setCall({}, {}, {});
    wantsCommander_ = true;
    if (recording) {
        run_.setRecording(*recording);
    } else {
        run_.setScene(scene.path());
    }
    for (const Path& path : std::exchange(followedInto_, {})) {
        OpenDocument* left = workspace_.find(path);
        if (left && !left->isModified()) {
            workspace_.close(*left);
        }
    }
    showAnyDocumentBut(nullptr);
    following_ = true;
}

void Session::showAnyDocumentBut(const OpenDocument* unwanted) {
    std::vector<OpenDocument*> others = workspace_.documents();
    std::erase_if(others, [&](const OpenDocument* other) {
        return other == unwanted || !other->isBehavior();
    });
    showDocument(others.empty() ? Path() : others.back()->path());
}

void Session::close(OpenDocument& document) {
    if (document.path() == shownTask_) {
        showTask({});
    }
    if (&document == shown()) {
        showAnyDocumentBut(&document);
    }
    followedInto_.erase(document.path());
    workspace_.close(document);
}

void Session::followEdit(const Path& path) {
    const OpenDocument* document = shown();
    if (path != selection_.document() || !document || !document->isBehavior()) {
        return;
    }
    const auto isGone = [document](const NodeId& id) {
        return document->tree() ? !findNode(*document->tree(), id)
                                : !findNode(*document->htn(), id);
    };
    following_ = false;
    std::vector<NodeId> nodes = selection_.nodes();
    if (std::erase_if(nodes, isGone) > 0) {
        selection_.selectNodes(nodes);
    }
}

void Session::followMove(const Path& from, const Path& to) {
    followedInto_.erase(from);
    if (from == shownTask_) {
        showTask(to);
    }
    if (from == selection_.prefab() && selection_.focus() == Selection::Focus::Prefab) {
        selection_.selectPrefab(to);
    }
    if (from == selection_.document()) {
        following_ = false;
        selection_.setCall(to, {}, {});
    }
}

} // namespace sandtable::ide
