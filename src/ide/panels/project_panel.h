#pragma once

#include "core/files.h"

#include <QWidget>
#include <map>
#include <set>

class QFileSystemWatcher;
class QTreeWidget;
class QTreeWidgetItem;

namespace sandtable::ide {

class EmptyHint;
class Session;

/// The project's files and the bundled library's. A file can be dragged out, as a URL.
class ProjectPanel : public QWidget {
    Q_OBJECT

public:
    explicit ProjectPanel(Session& session, QWidget* parent = nullptr);

Q_SIGNALS:
    /// The user wants to place an object of this prefab in the scene.
    void placeRequested(const std::string& prefab);

private:
    void rescan();
    void addFiles(const std::set<Path>& files, const Path& base, QTreeWidgetItem* top);
    void markOpenFiles();
    void activate(const Path& file);
    void showMenu(const QPoint& at);

    Session& session_;
    QTreeWidget* tree_;
    EmptyHint* hint_;
    QFileSystemWatcher* watcher_;
    Path root_;
    std::set<Path> files_;
    std::map<Path, bool> expanded_; ///< For the folders that have been shown.
};

} // namespace sandtable::ide
