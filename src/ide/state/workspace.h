#pragma once

#include "ide/state/background.h"
#include "ide/state/folder_listing.h"
#include "ide/state/open_document.h"
#include "model/project.h"

#include <QUndoGroup>
#include <deque>

namespace sandtable {
class Catalog;
}

namespace sandtable::ide {

/// The open documents, the project as they make it, and its problems.
///
/// Documents of several projects may be open together, so opening one never closes another.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(std::shared_ptr<const Catalog> catalog);
    ~Workspace() override;

    /// With the user's own tasks: those of the project that `followTasksOf` last named a document
    /// of, or else of the root's. A compiler that is given it puts its own project's in their
    /// place.
    [[nodiscard]] const std::shared_ptr<const Catalog>& catalog() const { return catalog_; }
    void followTasksOf(const Path& document);
    /// What those tasks were read from, broken ones included.
    [[nodiscard]] const std::map<Path, TaskFile>& taskFiles() const { return taskFiles_; }

    /// The folder of the project being worked in. Empty until something is opened.
    [[nodiscard]] const Path& root() const { return root_; }
    void setRoot(const Path& folder);

    /// The project's documents, on disk or in a recording.
    [[nodiscard]] std::vector<Path> projectFiles() const;

    /// Makes a recording's documents, which lie under `folder`, ready to be opened like files.
    void mount(const Path& folder, const Project& documents);
    /// What a file's project starts from: all its recording's documents, or else none.
    [[nodiscard]] Project projectAround(const Path& file) const;

    /// In the order they were opened.
    [[nodiscard]] std::vector<OpenDocument*> documents() const;
    [[nodiscard]] std::vector<OpenDocument*> modifiedDocuments() const;
    /// Null if it is not open.
    [[nodiscard]] OpenDocument* find(const Path& path) const;

    /// Null if the file cannot be read. One that is open already is returned as it is.
    OpenDocument* open(const Path& path, Diagnostics& diagnostics);
    /// Writes nothing until it is saved. Null if there is such a file already.
    OpenDocument* create(const Path& path, Document content, Diagnostics& diagnostics);
    /// Drops any unsaved changes.
    void close(OpenDocument& document);

    struct Revision {
        OpenDocument* document = nullptr;
        Path path;
        Document content;
    };
    /// Changes several documents before it announces any. It is how `applyJointly` and its undo
    /// take effect, and leaves the histories to them.
    void revise(const std::vector<Revision>& revisions);

    /// With another path than the document's own, the old file stays as it was last saved.
    bool save(OpenDocument& document, const Path& path, Diagnostics& diagnostics);

    /// Writes every document of the project's folder, unsaved changes included, to the same place
    /// under `folder`, and moves the open ones there. Refuses to overwrite anything.
    bool saveProjectCopy(const Path& folder, Diagnostics& diagnostics);
    /// False for a file outside the project's folder, and for the program's own assets.
    [[nodiscard]] bool belongsInCopy(const Path& file) const;

    /// Reads again what other programs may have changed, except documents with unsaved changes.
    void refresh();
    /// Whether the change being announced comes from that, and so not from the user.
    [[nodiscard]] bool isRefreshing() const { return isRefreshing_; }
    /// Marks as modified the documents whose files are gone. A refresh does this too.
    void markDeleted();

    /// The snapshot in which a document's references resolve, unsaved changes included. It is
    /// empty unless the document is open, or one that is refers to it.
    [[nodiscard]] const Project& projectOf(const Path& document) const;

    /// Of every open document and what it refers to, errors first. They follow an edit shortly.
    [[nodiscard]] const std::vector<Diagnostic>& problems() const { return problems_; }
    /// Those that only reading a 3D model shows. They stay among the problems until the next call.
    void setModelProblems(const Diagnostics& problems);
    [[nodiscard]] bool isChecking() const { return checker_.isBusy(); }

    /// Its active history is that of the document last worked on.
    [[nodiscard]] QUndoGroup& histories() { return histories_; }
    /// May be null.
    [[nodiscard]] OpenDocument* active() const;
    void activate(OpenDocument* document);

Q_SIGNALS:
    void rootChanged();
    /// Just before the copy becomes the root.
    void projectCopied(const sandtable::Path& folder);
    /// One was opened, closed, saved or moved, or is now modified or no longer.
    void documentsChanged();
    void documentMoved(const sandtable::Path& from, const sandtable::Path& to);
    /// An edit, an undo, a redo or a reload. The snapshots have it already.
    void documentEdited(const sandtable::Path& path);
    /// After any of the above that may have changed a snapshot.
    void projectChanged();
    void catalogChanged();
    void problemsChanged();
    void editRefused(const QString& reason);
    /// A plain sentence about what another program did to an open file.
    void notice(const QString& text);

private:
    struct Snapshot {
        Project project;
        std::vector<Path> documents; ///< The open ones that belong to it.
        Diagnostics unreadable;
    };

    OpenDocument* adopt(std::unique_ptr<OpenDocument> document);
    void takeEdit(OpenDocument& document);
    void takeSnapshots();
    void takeTasks();
    void check();

    std::shared_ptr<const Catalog> catalog_;
    /// A panel's rows point into the catalog that they were made from, until it has rebuilt them.
    std::deque<std::shared_ptr<const Catalog>> formerCatalogs_;
    std::map<Path, TaskFile> taskFiles_;
    Path followed_;
    Path root_;
    QUndoGroup histories_;
    std::vector<std::unique_ptr<OpenDocument>> documents_;
    std::map<Path, Snapshot> snapshots_; ///< By their roots.
    std::map<Path, Project> recordings_; ///< By their folders.
    std::vector<Diagnostic> problems_;
    Diagnostics modelProblems_;
    bool isRefreshing_ = false;
    Background checker_;
};

} // namespace sandtable::ide
