#include "ide/state/disk_watch.h"

#include "ide/look/text.h"
#include "ide/state/workspace.h"

#include <set>

namespace sandtable::ide {

DiskWatch::DiskWatch(Workspace& workspace, QObject* parent)
    : QObject(parent), workspace_(workspace) {
    quiet_.setSingleShot(true);
    quiet_.setInterval(200);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &quiet_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!quiet_.isActive()) { // A folder may never be quiet, if a log is written there.
            quiet_.start();
        }
    });
    connect(&quiet_, &QTimer::timeout, this, &DiskWatch::look);
    connect(&workspace, &Workspace::projectChanged, this, &DiskWatch::followProject);
    followProject();
}

void DiskWatch::followProject() {
    const auto watchFolderOf = [this](const Path& file) {
        if (!stamps_.contains(file.parent_path())) {
            survey(file.parent_path());
        }
    };
    std::set<const Project*> projects;
    for (const OpenDocument* document : workspace_.documents()) {
        watchFolderOf(document->path());
        projects.insert(&workspace_.projectOf(document->path()));
    }
    for (const Project* project : projects) {
        for (const auto& [file, content] : project->documents()) {
            watchFolderOf(file);
        }
    }
}

void DiskWatch::look() {
    bool changed = false;
    for (const auto& [folder, stamps] : stamps_) {
        changed = survey(folder) || changed;
    }
    if (changed) {
        workspace_.refresh();
    }
}

bool DiskWatch::survey(const Path& folder) {
    namespace fs = std::filesystem;
    std::map<Path, Stamp> found;
    QStringList paths;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error);
         !error && entry != fs::end(entry) && found.size() < maxProjectDocuments;
         entry.increment(error)) {
        if (std::error_code unreadable; isDocumentPath(entry->path())) {
            found[entry->path()] = {entry->last_write_time(unreadable),
                                    entry->file_size(unreadable)};
            paths.append(toQString(entry->path()));
        }
    }
    if (!error) {
        // A file that was replaced, as most editors save, has to be watched anew.
        watcher_.addPaths(paths << toQString(folder));
    }
    return std::exchange(stamps_[folder], found) != found;
}

} // namespace sandtable::ide
