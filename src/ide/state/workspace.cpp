#include "ide/state/workspace.h"

#include "compile/project_catalog.h"
#include "compile/setup.h"
#include "ide/look/text.h"
#include "model/recording_folder.h"

#include <QScopedValueRollback>
#include <algorithm>

namespace sandtable::ide {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostFormerCatalogs = 16;

} // namespace

Workspace::Workspace(std::shared_ptr<const Catalog> catalog) : catalog_(std::move(catalog)) {}

Workspace::~Workspace() {
    histories_.disconnect(); // It announces each history that goes.
}

void Workspace::setRoot(const Path& folder) {
    if (folder != root_) {
        root_ = folder;
        takeTasks();
        emit rootChanged();
    }
}

std::vector<Path> Workspace::projectFiles() const {
    std::vector<Path> files = documentsUnder(root_);
    for (const auto& document : documents_) {
        std::erase(files, document->formerPath());
    }
    const Project recorded = projectAround(root_);
    for (const auto& [path, document] : recorded.documents()) {
        if (belongsInCopy(path)) {
            files.push_back(path);
        }
    }
    return files;
}

void Workspace::mount(const Path& folder, const Project& documents) {
    recordings_[folder] = documents;
    for (const auto& [path, content] : documents.documents()) {
        if (OpenDocument* open = find(path)) {
            open->reload(*content);
        }
    }
    takeSnapshots();
}

Project Workspace::projectAround(const Path& file) const {
    for (auto folder = recordingAround(file); folder;
         folder = recordingAround(folder->parent_path())) {
        if (const auto found = recordings_.find(*folder); found != recordings_.end()) {
            return found->second;
        }
    }
    return Project::around(file);
}

std::vector<OpenDocument*> Workspace::documents() const {
    std::vector<OpenDocument*> all;
    all.reserve(documents_.size());
    for (const auto& document : documents_) {
        all.push_back(document.get());
    }
    return all;
}

std::vector<OpenDocument*> Workspace::modifiedDocuments() const {
    std::vector<OpenDocument*> modified = documents();
    std::erase_if(modified, [](const OpenDocument* document) { return !document->isModified(); });
    return modified;
}

OpenDocument* Workspace::find(const Path& path) const {
    const auto found = std::ranges::find(documents_, path, &OpenDocument::path);
    return found == documents_.end() ? nullptr : found->get();
}

OpenDocument* Workspace::open(const Path& path, Diagnostics& diagnostics) {
    if (OpenDocument* already = find(normalPath(path))) {
        return already;
    }
    const Project around = projectAround(normalPath(path));
    const Document* recorded = around.find(path);
    auto document = recorded ? OpenDocument::recorded(normalPath(path), *recorded)
                             : OpenDocument::read(normalPath(path), diagnostics);
    return document ? adopt(std::move(document)) : nullptr;
}

OpenDocument* Workspace::create(const Path& path, Document content, Diagnostics& diagnostics) {
    std::error_code ignored;
    if (fs::exists(path, ignored) || find(normalPath(path)) || projectAround(path).find(path)) {
        diagnostics.error({displayPath(path)}, "there is a file of that name already");
        return nullptr;
    }
    return adopt(std::make_unique<OpenDocument>(normalPath(path), std::move(content)));
}

OpenDocument* Workspace::adopt(std::unique_ptr<OpenDocument> document) {
    OpenDocument* adopted = documents_.emplace_back(std::move(document)).get();
    histories_.addStack(&adopted->history());
    connect(adopted, &OpenDocument::changed, this, [this, adopted] { takeEdit(*adopted); });
    connect(adopted, &OpenDocument::modifiedChanged, this, &Workspace::documentsChanged);
    connect(adopted, &OpenDocument::refused, this, &Workspace::editRefused);
    takeSnapshots();
    emit documentsChanged();
    emit projectChanged();
    return adopted;
}

void Workspace::close(OpenDocument& document) {
    const auto found = std::ranges::find(documents_, document.path(), &OpenDocument::path);
    // It outlives the signals, for the sake of whoever still points into it.
    const std::unique_ptr<OpenDocument> closing = std::move(*found);
    documents_.erase(found);
    histories_.removeStack(&closing->history());
    takeSnapshots();
    emit documentsChanged();
    emit projectChanged();
}

void Workspace::revise(const std::vector<Revision>& revisions) {
    std::map<Path, Path> moves;
    for (const auto& [document, path, content] : revisions) {
        if (document->path() != path) {
            moves[document->path()] = path;
        }
        document->assume(path, content);
    }
    takeSnapshots();
    for (const auto& [from, to] : moves) {
        emit documentMoved(from, to);
    }
    for (const Revision& revision : revisions) {
        emit revision.document->changed();
    }
    emit documentsChanged();
}

bool Workspace::save(OpenDocument& document, const Path& path, Diagnostics& diagnostics) {
    const Path from = document.path();
    const Path to = normalPath(path);
    if (to != from && find(to)) {
        diagnostics.error({displayPath(to)}, "that file is open", "close it, or use another name");
        return false;
    }
    {
        // Nobody may hear of the new path before the snapshots have it.
        const QSignalBlocker quiet(document);
        if (!document.saveTo(to, diagnostics)) {
            return false;
        }
    }
    takeSnapshots();
    if (to != from) {
        emit documentMoved(from, to);
    }
    emit documentsChanged();
    emit projectChanged();
    return true;
}

void Workspace::markDeleted() {
    for (OpenDocument* document : documents()) {
        if (document->markIfDeleted()) {
            emit notice(
                tr("%1 is no longer on disk. Save it to keep it.").arg(document->fileName()));
        }
    }
}

void Workspace::refresh() {
    const QScopedValueRollback refreshing(isRefreshing_, true);
    markDeleted();
    for (OpenDocument* document : documents()) {
        const bool changed = document->changedOnDisk();
        const bool wasInConflict = document->isInConflict();
        document->setInConflict(changed && document->isModified());
        if (!changed) {
            continue;
        }
        const QString name = document->fileName();
        if (document->isInConflict()) {
            if (!wasInConflict) {
                emit notice(tr("%1 has changed on disk, and has unsaved changes here.").arg(name));
            }
            continue;
        }
        const Document before = document->content();
        Diagnostics why; // A file that is half written will be tried again.
        if (!document->reload(why)) {
            emit notice(tr("%1 has changed on disk and cannot be read. The earlier version is "
                           "still open. %2")
                            .arg(name, firstLineOf(why)));
        } else if (document->content() != before) {
            emit notice(tr("Reloaded %1, which another program changed. Undo brings back the "
                           "earlier version.")
                            .arg(name));
        }
    }
    takeSnapshots();
    emit projectChanged();
}

const Project& Workspace::projectOf(const Path& document) const {
    for (const auto& [root, snapshot] : snapshots_) {
        if (std::ranges::count(snapshot.documents, document) > 0) {
            return snapshot.project;
        }
    }
    for (const auto& [root, snapshot] : snapshots_) {
        if (snapshot.project.find(document)) {
            return snapshot.project;
        }
    }
    static const Project none;
    return none;
}

OpenDocument* Workspace::active() const {
    const auto found = std::ranges::find_if(documents_, [this](const auto& document) {
        return &document->history() == histories_.activeStack();
    });
    return found == documents_.end() ? nullptr : found->get();
}

void Workspace::activate(OpenDocument* document) {
    histories_.setActiveStack(document ? &document->history() : nullptr);
}

void Workspace::takeEdit(OpenDocument& document) {
    activate(&document);
    // An edit may drop the reference to a broken file, which only a fresh snapshot would forget.
    if (std::ranges::any_of(
            snapshots_, [](const auto& entry) { return entry.second.unreadable.hasErrors(); })) {
        takeSnapshots();
    } else {
        for (auto& [root, snapshot] : snapshots_) {
            snapshot.project.put(document.path(), document.contentInForce());
            snapshot.project.load(document.path(), snapshot.unreadable);
        }
        takeTasks();
        check();
    }
    emit documentEdited(document.path());
    emit projectChanged();
}

void Workspace::takeSnapshots() {
    snapshots_.clear();
    for (const auto& document : documents_) {
        const Project project = projectAround(document->path());
        snapshots_.try_emplace(project.root(), Snapshot{project})
            .first->second.documents.push_back(document->path());
    }
    for (auto& [root, snapshot] : snapshots_) {
        for (const auto& document : documents_) {
            snapshot.project.put(document->path(), document->contentInForce());
        }
        snapshot.project.loadTasks();
        for (const Path& path : snapshot.documents) {
            snapshot.project.load(path, snapshot.unreadable);
            if (snapshot.project.find<Scene>(path)) {
                snapshot.project.loadPrefabs(path); // Those that could be placed, too.
            }
        }
    }
    takeTasks();
    check();
}

void Workspace::followTasksOf(const Path& document) {
    followed_ = document;
    takeTasks();
}

void Workspace::takeTasks() {
    const auto ofRoot = snapshots_.find(root_);
    const Project& project = !find(followed_) && ofRoot != snapshots_.end() ? ofRoot->second.project
                                                                            : projectOf(followed_);
    std::map<Path, TaskFile> files;
    for (const Path& file : project.taskFiles()) {
        files[file] = *project.find<TaskFile>(file);
    }
    if (files == taskFiles_) {
        return;
    }
    taskFiles_ = std::move(files);
    formerCatalogs_.push_back(std::exchange(catalog_, catalogFor(project, catalog_)));
    if (formerCatalogs_.size() > mostFormerCatalogs) {
        formerCatalogs_.pop_front();
    }
    emit catalogChanged();
}

void Workspace::setModelProblems(const Diagnostics& problems) {
    if (toString(problems) != toString(modelProblems_)) {
        modelProblems_ = problems;
        check();
    }
}

void Workspace::check() {
    checker_.start([this, snapshots = snapshots_, catalog = catalog_,
                    ofModels = modelProblems_](const Background::Cancelled& cancelled) {
        Diagnostics found = ofModels;
        for (const auto& [root, snapshot] : snapshots) {
            found.add(snapshot.unreadable);
            for (const Path& path : snapshot.documents) {
                // A tree that is yet to be begun is at fault only where something runs it.
                const Tree* tree = snapshot.project.find<Tree>(path);
                const bool isBlank = tree != nullptr && !tree->root && tree->loose.empty();
                if (!cancelled() && !isBlank) {
                    checkDocument(snapshot.project, path, catalog, found);
                }
            }
        }
        std::vector<Diagnostic> problems = found.all();
        std::ranges::stable_sort(problems, {}, &Diagnostic::severity);
        return [this, problems = std::move(problems)] {
            problems_ = problems;
            emit problemsChanged();
        };
    });
}

} // namespace sandtable::ide
