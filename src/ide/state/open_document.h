#pragma once

#include "model/edit.h"

#include <QObject>
#include <QUndoStack>

namespace sandtable::ide {

/// A document being worked on, with the one history that every panel shares.
class OpenDocument : public QObject {
    Q_OBJECT

public:
    /// Null if the file cannot be read.
    static std::unique_ptr<OpenDocument> read(const Path& path, Diagnostics& diagnostics);

    /// One of a recording's. It is unmodified, though not on disk, and read-only.
    static std::unique_ptr<OpenDocument> recorded(const Path& path, const Document& content);

    /// A document that is not on disk yet.
    OpenDocument(Path path, Document content);
    ~OpenDocument() override;

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] QString fileName() const;
    /// Where the file still is, if the document has been renamed and not saved since. Else empty.
    [[nodiscard]] const Path& formerPath() const { return formerPath_; }

    [[nodiscard]] const Document& content() const { return content_; }
    // Null for a document of another kind.
    [[nodiscard]] const Tree* tree() const { return std::get_if<Tree>(&content_); }
    [[nodiscard]] const Htn* htn() const { return std::get_if<Htn>(&content_); }
    [[nodiscard]] const Scene* scene() const { return std::get_if<Scene>(&content_); }
    [[nodiscard]] const TaskFile* task() const { return std::get_if<TaskFile>(&content_); }

    /// Of a task or a data file.
    [[nodiscard]] bool isText() const { return textIn(content_) != nullptr; }
    /// What checks and runs use. For a script that is the saved text, since half a statement may
    /// well compile, and then fail in a run.
    [[nodiscard]] const Document& contentInForce() const;

    /// Whether it is a tree or an HTN.
    [[nodiscard]] bool isBehavior() const { return sandtable::isBehavior(&content_); }

    /// Makes the edit, as a step that can be undone. One that changes nothing leaves no step.
    /// False if it is refused, which `refused` explains.
    bool apply(const Edit& edit);

    /// For Workspace::revise. It leaves no step in the history, and announces nothing.
    void assume(const Path& path, Document content);

    [[nodiscard]] QUndoStack& history() { return history_; }

    /// Whether there is anything to lose by closing it.
    [[nodiscard]] bool isModified() const { return !history_.isClean(); }
    [[nodiscard]] bool isReadOnly() const;

    /// The file's comments on parts that have been deleted, which a save would take with them.
    [[nodiscard]] std::vector<std::string> commentsThatSavingDrops() const;
    /// Whether another program has changed the file since it was read or saved. A file that cannot
    /// be read counts as changed, and one that is gone does not.
    [[nodiscard]] bool changedOnDisk() const;

    /// Whether a refresh found both unsaved changes and a changed file, and the user has yet to
    /// choose. Saving, reloading and `overruleDisk` settle it.
    [[nodiscard]] bool isInConflict() const { return inConflict_; }
    void setInConflict(bool inConflict) { inConflict_ = inConflict; }
    /// Lets the next save replace the file as it is now, without a question.
    void overruleDisk();

    /// What a save writes: the file's own text, unless the content has changed.
    [[nodiscard]] std::string text() const;
    /// The file as it was last read or written. Empty if it never was.
    [[nodiscard]] std::string storedText() const { return stored_ ? stored_->text : ""; }

    /// Takes unsaved work from an earlier start of the program, as a step that can be undone.
    /// `base` is the stored text of that time, so a file that has changed since is a conflict.
    void recover(Document content, const std::string& base);

    /// Writes to `path`, which becomes the document's. A failure changes nothing.
    bool saveTo(const Path& path, Diagnostics& diagnostics);

    /// Takes the content from the file again, as a step that can be undone. A failure changes
    /// nothing.
    bool reload(Diagnostics& diagnostics);

    /// The same from a recording that has been opened again.
    void reload(const Document& recorded);

    /// If the file is gone, this is the last copy, and counts as modified until it is saved.
    /// True if that is news.
    bool markIfDeleted();

Q_SIGNALS:
    /// By an edit, an undo, a redo or a reload.
    void changed();
    void modifiedChanged();
    void refused(const QString& reason);

private:
    class Step;

    /// The file as it was last read or written.
    struct Stored {
        std::string text;
        Document content;
    };

    static std::optional<Stored> readStored(const Path& path, Diagnostics& diagnostics);
    void take(Stored stored);
    void replaceContent(Document content, const QString& step);
    [[nodiscard]] bool isInRecording() const;
    [[nodiscard]] bool matchesStored() const { return stored_ && stored_->content == content_; }

    Path path_;
    Path formerPath_;
    Document content_;
    std::optional<Stored> stored_;
    std::optional<std::string> overruled_; ///< Another program's text, which may be replaced.
    bool inConflict_ = false;
    QUndoStack history_;
};

} // namespace sandtable::ide
