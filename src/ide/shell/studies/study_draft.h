#pragma once

#include "ide/panels/setting.h"

#include <QObject>

namespace sandtable::ide {

/// A study's file as it is being edited. It need not be sound, and keeps keys that no form knows.
class StudyDraft : public QObject {
    Q_OBJECT

public:
    /// `onDisk` is the file's text, or empty for a study that has never been saved.
    StudyDraft(Path file, Json content, std::string onDisk);

    /// Null if the file cannot be read as a JSON object.
    static std::unique_ptr<StudyDraft> read(const Path& file, Diagnostics& diagnostics);

    [[nodiscard]] const Path& file() const { return file_; }
    [[nodiscard]] const Json& content() const { return versions_[current_]; }
    [[nodiscard]] bool isModified() const { return onDisk_.empty() || content() != saved_; }
    /// Whether another program has written the file since it was read or saved.
    [[nodiscard]] bool isOutOfDate() const;

    /// All of it, for a form to edit.
    Setting whole();
    void undo();
    void redo();
    /// Takes what the file now has, as an edit that can be undone.
    bool reload(Diagnostics& diagnostics);
    [[nodiscard]] std::vector<std::string> commentsThatSavingDrops() const;
    bool save(Diagnostics& diagnostics);

Q_SIGNALS:
    /// Or was saved.
    void changed();

private:
    void take(Json content);

    Path file_;
    std::vector<Json> versions_;
    std::size_t current_ = 0;
    Json saved_;
    std::string onDisk_;
};

} // namespace sandtable::ide
