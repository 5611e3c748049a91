#include "record/recording/staged_file.h"

#include "model/document.h"
#include "model/project_file.h"
#include "platform/child_process.h"
#include "platform/this_process.h"
#include "record/recording/fault.h"

#include <fmt/format.h>

#include <charconv>
#include <utility>

namespace sandtable {
namespace {

namespace fs = std::filesystem;
using platform::fileIdOf;

void expectWritten(const std::error_code& error) {
    if (error) {
        throw RecordingFault("cannot write the recording: " + error.message());
    }
}

void removeIfThere(const Path& path) {
    std::error_code ignored;
    fs::remove(path, ignored);
}

} // namespace

StagedFile::StagedFile(const Path& path) {
    std::error_code error;
    path_ = fs::weakly_canonical(fs::absolute(path, error), error); // Through links.
    expectWritten(error);
    if (isSourcePath(path_)) {
        throw RecordingFault("that is a document's name", "end a recording's name in .sandrun");
    }
    if (fileIdOf(path_) && !fs::is_regular_file(path_, error)) {
        throw RecordingFault("cannot write the recording: it needs a file, and this is a folder, "
                             "pipe or device");
    }
    if (fileIdOf(path_)) {
        expectWritten(platform::writeRefusal(path_));
    }
    fs::create_directories(path_.parent_path(), error);
    expectWritten(error);
    removeLeftovers();
}

StagedFile::~StagedFile() {
    draft_.reset();
    removeIfThere(hidden("draft"));
    removeIfThere(hidden("earlier"));
}

Path StagedFile::hidden(std::string_view ending) const {
    return path_.parent_path() /
           fmt::format(".{}.{}.{}", path_.filename().string(), platform::processId(), ending);
}

/// Those of a writer to the same name that was killed.
void StagedFile::removeLeftovers() const {
    const std::string start = '.' + path_.filename().string() + '.';
    std::error_code error;
    for (fs::directory_iterator entry(path_.parent_path(), error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (!name.starts_with(start)) {
            continue;
        }
        int writer = 0;
        const std::string_view ending =
            std::from_chars(name.data() + start.size(), name.data() + name.size(), writer).ptr;
        if (writer > 0 && (ending == ".draft" || ending == ".earlier") &&
            (writer == platform::processId() || !platform::mayBeRunning(writer))) {
            removeIfThere(entry->path());
        }
    }
}

void StagedFile::openDraft() {
    const Path draft = hidden("draft");
    if (fileIdOf(draft)) {
        draft_.emplace(draft, Database::Mode::Write);
        if (draft_->tryToBegin()) {
            for (const SqlStatement& statement : std::exchange(missed_, {})) {
                draft_->run(statement);
            }
            return;
        }
        // Someone opened it while it was published. They keep it, and the draft starts afresh.
        draft_.reset();
        removeIfThere(draft);
    }
    missed_.clear();
    if (published_) {
        expectOwnFile();
        std::error_code error;
        fs::copy_file(path_, draft, error);
        expectWritten(error);
    }
    draft_.emplace(draft, Database::Mode::Write);
    draft_->run({"BEGIN"});
}

void StagedFile::expectOwnFile() const {
    if (fileIdOf(path_) != published_) {
        throw RecordingFault("another program has moved or replaced the recording");
    }
}

void StagedFile::write(std::vector<SqlStatement> statements) {
    if (!draft_) {
        openDraft();
    }
    for (SqlStatement& statement : statements) {
        draft_->run(statement);
        if (published_) {
            unpublished_.push_back(std::move(statement));
        }
    }
}

void StagedFile::publish() {
    if (!draft_) {
        return;
    }
    draft_->run({"COMMIT"});
    draft_.reset();
    const Path draft = hidden("draft");
    const auto id = fileIdOf(draft);
    if (published_) {
        expectOwnFile();
    } else {
        std::error_code ignored; // There may be no earlier file, or no links on this file system.
        fs::create_hard_link(path_, hidden("earlier"), ignored);
    }
    // Where files cannot be exchanged, each draft starts as a copy.
    if (!published_ || !platform::exchangeFiles(draft, path_)) {
        std::error_code error;
        fs::rename(draft, path_, error);
        expectWritten(error);
    }
    published_ = id;
    missed_ = std::exchange(unpublished_, {});
}

bool StagedFile::restoreEarlier() {
    if (!published_) {
        return fileIdOf(path_).has_value();
    }
    if (fileIdOf(path_) != published_) {
        return false;
    }
    std::error_code error;
    fs::rename(hidden("earlier"), path_, error);
    return !error;
}

} // namespace sandtable
