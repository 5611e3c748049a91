#include "ide/state/open_document.h"

#include "core/json_comments.h"
#include "model/recording_folder.h"
#include "model/suffixes.h"

#include <QFileInfo>
#include <cassert>
#include <functional>

namespace sandtable::ide {

/// A step of the history that has been taken already. One function crosses it in either direction.
class OpenDocument::Step : public QUndoCommand {
public:
    using Crossing = std::function<void(Document&)>;

    Step(OpenDocument& document, const QString& text, Crossing crossing)
        : QUndoCommand(text), document_(document), crossing_(std::move(crossing)) {}

    void undo() override { cross(); }

    void redo() override {
        // Pushing a step redoes it, but by then the change has been made.
        if (std::exchange(pushed_, true)) {
            cross();
        }
    }

private:
    void cross() {
        crossing_(document_.content_);
        emit document_.changed();
    }

    OpenDocument& document_;
    Crossing crossing_;
    bool pushed_ = false;
};

std::optional<OpenDocument::Stored> OpenDocument::readStored(const Path& path,
                                                             Diagnostics& diagnostics) {
    auto text = readTextFile(path, diagnostics);
    if (!text) {
        return std::nullopt;
    }
    auto content = parseDocument(*text, displayPath(path), diagnostics);
    if (!content) {
        return std::nullopt;
    }
    return Stored{std::move(*text), std::move(*content)};
}

std::unique_ptr<OpenDocument> OpenDocument::read(const Path& path, Diagnostics& diagnostics) {
    auto stored = readStored(path, diagnostics);
    if (!stored) {
        return nullptr;
    }
    auto document = std::make_unique<OpenDocument>(path, stored->content);
    document->stored_ = std::move(stored);
    document->history_.setClean();
    return document;
}

std::unique_ptr<OpenDocument> OpenDocument::recorded(const Path& path, const Document& content) {
    auto document = std::make_unique<OpenDocument>(path, content);
    document->stored_ = Stored{formatDocument(content), content};
    document->history_.setClean();
    return document;
}

OpenDocument::OpenDocument(Path path, Document content)
    : path_(std::move(path)), content_(std::move(content)) {
    history_.resetClean();
    connect(&history_, &QUndoStack::cleanChanged, this, &OpenDocument::modifiedChanged);
}

OpenDocument::~OpenDocument() {
    history_.disconnect(this); // It announces that it is clean as it goes.
}

QString OpenDocument::fileName() const {
    return QString::fromStdString(path_.filename().string());
}

const Document& OpenDocument::contentInForce() const {
    return stored_ && path_.native().ends_with(luaTaskSuffix) ? stored_->content : content_;
}

bool OpenDocument::apply(const Edit& edit) {
    const Document before = content_;
    EditResult result = applyEdit(edit, content_);
    if (!result.inverse) {
        emit refused(QString::fromStdString(result.refusal));
        return false;
    }
    if (content_ != before) {
        const QString text = QString::fromStdString(result.inverse->description).simplified();
        auto applyAndInvert = [next = std::move(*result.inverse)](Document& content) mutable {
            EditResult crossed = applyEdit(next, content);
            assert(crossed.inverse);
            if (crossed.inverse) {
                next = std::move(*crossed.inverse);
            }
        };
        history_.push(new Step(*this, text, std::move(applyAndInvert)));
        emit changed();
    }
    return true;
}

void OpenDocument::assume(const Path& path, Document content) {
    if (path == formerPath_) {
        formerPath_.clear();
    } else if (path != path_ && formerPath_.empty() && stored_) {
        formerPath_ = path_;
    }
    path_ = path;
    content_ = std::move(content);
}

bool OpenDocument::isInRecording() const {
    const std::optional<Path> recording = recordingAround(path_);
    return recording && !QFileInfo(*recording).isDir();
}

bool OpenDocument::isReadOnly() const {
    if (isInRecording()) {
        return true;
    }
    const QFileInfo file(path_);
    QFileInfo folder(file.path());
    while (!folder.exists() && !folder.isRoot()) {
        folder.setFile(folder.path());
    }
    return !folder.isWritable() || (file.exists() && !file.isWritable());
}

std::vector<std::string> OpenDocument::commentsThatSavingDrops() const {
    if (matchesStored() || isText()) {
        return {};
    }
    return withCommentsOf(storedText(), formatDocument(content_)).dropped;
}

bool OpenDocument::changedOnDisk() const {
    Diagnostics ignored;
    const auto onDisk = readTextFile(path_, ignored);
    if (!onDisk) {
        return QFileInfo(path_).exists();
    }
    return onDisk != overruled_ && (!stored_ || *onDisk != stored_->text);
}

void OpenDocument::overruleDisk() {
    Diagnostics ignored;
    overruled_ = readTextFile(path_, ignored);
    inConflict_ = false;
    history_.resetClean(); // No step of the history is what the file holds.
    emit modifiedChanged();
}

bool OpenDocument::markIfDeleted() {
    if (history_.cleanIndex() < 0 || isInRecording() ||
        QFileInfo(formerPath_.empty() ? path_ : formerPath_).exists()) {
        return false;
    }
    history_.resetClean();
    return true;
}

std::string OpenDocument::text() const {
    if (isText()) {
        return *textIn(content_);
    }
    return matchesStored() ? storedText()
                           : withCommentsOf(storedText(), formatDocument(content_)).text;
}

void OpenDocument::recover(Document content, const std::string& base) {
    Diagnostics ignored;
    if (auto then = parseDocument(base, path_.string(), ignored); then && base != storedText()) {
        stored_ = Stored{base, std::move(*then)};
    }
    replaceContent(std::move(content), tr("Recover %1").arg(fileName()));
    if (changedOnDisk()) {
        inConflict_ = true;
        history_.resetClean();
    }
    emit changed();
}

bool OpenDocument::saveTo(const Path& path, Diagnostics& diagnostics) {
    std::string saved = text();
    Diagnostics ignored;
    // Not writing also keeps a byte order mark, or UTF-16, which the text no longer shows.
    if (readTextFile(path, ignored) != saved && !writeFile(path, saved, diagnostics)) {
        return false;
    }
    // Reading it back brings up to date the lines that problems are reported at.
    if (auto reread = parseDocument(saved, displayPath(path), ignored); reread == content_) {
        content_ = std::move(reread).value_or(content_);
    }
    // The file under the old name goes, unless another program has put something else there.
    if (const Path former = std::exchange(formerPath_, {});
        !former.empty() && path == path_ && readTextFile(former, ignored) == stored_->text) {
        std::error_code kept;
        std::filesystem::remove(former, kept);
    }
    path_ = path;
    stored_ = Stored{std::move(saved), content_};
    overruled_.reset();
    inConflict_ = false;
    history_.setClean();
    return true;
}

bool OpenDocument::reload(Diagnostics& diagnostics) {
    auto stored = readStored(path_, diagnostics);
    if (!stored) {
        return false;
    }
    if (stored->content.index() != content_.index()) {
        diagnostics.error({displayPath(path_)}, "the file is now another kind of document");
        return false;
    }
    take(std::move(*stored));
    return true;
}

void OpenDocument::reload(const Document& recorded) {
    if (recorded.index() == content_.index()) {
        take({formatDocument(recorded), recorded});
    }
}

void OpenDocument::take(Stored stored) {
    replaceContent(stored.content, tr("Reload %1").arg(fileName()));
    stored_ = std::move(stored);
    overruled_.reset();
    inConflict_ = false;
    history_.setClean();
    emit changed();
}

void OpenDocument::replaceContent(Document content, const QString& step) {
    Document before = std::exchange(content_, std::move(content));
    if (content_ != before) {
        auto swapContent = [other = std::move(before)](Document& content) mutable {
            std::swap(other, content);
        };
        history_.push(new Step(*this, step, std::move(swapContent)));
    }
}

} // namespace sandtable::ide
